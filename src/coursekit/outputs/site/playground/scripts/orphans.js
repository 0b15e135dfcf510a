// Saved code that has no cell to go in is shown, never dropped or put in another cell.
import { element } from "../../browser/dom.js";
import { keyOf, savedCode } from "../../browser/saved-code.js";
import { announceChange, read, write } from "../../browser/storage.js";
import { confirmed, control, enable } from "./controls.js";
import { discard, discardedCode, homeOf } from "./discarded.js";

const ON_A_PAGE = [
  "Votre code, écrit sur une version précédente de cette page",
  "Les cellules que vous aviez modifiées ont changé depuis. Copiez ce que vous voulez reprendre.",
];
const EVERYWHERE = ["Votre code", "Voici toutes les cellules que vous avez modifiées sur cet appareil."];
const FOR_GOOD = ["Effacer ce code pour de bon\u00a0? Vous ne pourrez plus le rétablir.", "Effacer"];

let box;

async function erase({ key }, origin) {
  if (await confirmed(origin, ...FOR_GOOD)) write(key, null);
}

async function remove(entry, origin) {
  if (discard(entry.home, entry.code)) write(entry.key, null);
  else await erase(entry, origin);
}

function restore({ key, home, code }) {
  const current = read(home);
  if ((current === null || current === code || discard(home, current)) && write(home, code)) write(key, null);
}

function row(entry, position) {
  const isDiscarded = entry.key !== entry.home;
  const page = entry.home.split(":").at(-2).replace(/^cours\/(\d+)$/, "Chapitre $1");
  const rows = Math.min(entry.code.split("\n").length + 1, 15);
  const text = element("textarea", { readonly: "", rows, wrap: "off" }, entry.code);
  const actions = [["Supprimer", remove], ["Rétablir", restore], ["Effacer pour de bon", erase]];
  const buttons = actions.map(([name, action], column) => {
    const node = control(name, async (origin) => {
      await action(entry, origin);
      announceChange();
      const same = box.querySelectorAll(".cell-bar")[position]?.children[column];
      (same ?? box.querySelector("summary")).focus({ preventScroll: true });
    });
    enable(node, isDiscarded === (action !== remove));
    return node;
  });
  const title = element("span", {}, isDiscarded ? `Supprimé\u00a0: ${page}` : page);
  const bar = element("div", { class: "cell-bar" }, ...buttons);
  return element("div", { class: isDiscarded ? "cell-discarded" : "" }, element("label", {}, title, text), bar);
}

export function showOrphans(page, editable) {
  const saved = savedCode(page).filter(([key]) => key === homeOf(key));
  // Sorted by the key that it had, deleted code keeps its row.
  const orphans = [...discardedCode(), ...saved.map(([key, code]) => ({ key, home: key, code }))]
    .filter(({ home }) => (page === "*" || home.startsWith(keyOf(page, ""))) && !editable.has(home))
    .sort((a, b) => a.home.localeCompare(b.home));
  if (orphans.length === 0) return box?.remove();
  const [title, explanation] = page === "*" ? EVERYWHERE : ON_A_PAGE;
  box ??= element("details", { class: "box folded cell-orphans" });
  box.replaceChildren(
    element("summary", { class: "box-title" }, element("span", { class: "box-kind" }, title)),
    element("p", {}, explanation),
    ...orphans.map(row),
  );
  if (box.isConnected) return;
  if (page === "*") document.querySelector(".prose").append(box);
  else document.querySelector(".prose .downloads").after(box);
}
