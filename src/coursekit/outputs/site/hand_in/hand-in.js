// A TP's handout: the answers' fields, and the button that downloads the reader's work.
import { all, element, say } from "../browser/dom.js";
import { count } from "../browser/french.js";
import { keyOf, savedCode } from "../browser/saved-code.js";
import { entries } from "../browser/storage.js";
import { WRITTEN, savedField } from "./fields.js";
import { complete } from "./notebook.js";

const { handout, offline: notebookAddress } = document.currentScript.dataset;
const page = document.querySelector("[data-page]").dataset.page;
const EXPLANATION =
  "Téléchargez un notebook qui réunit votre nom, votre code et vos réponses. Il s’exécute tel quel dans Jupyter ou Colab. Rien n’est envoyé\u00a0: c’est à vous de le remettre.";
const UNREACHABLE = "Téléchargement impossible. Vérifiez votre connexion, puis réessayez sans quitter la page.";
// The browser needs the file's address until it has finished saving it.
const SAVING_MS = 60_000;

const places = all(".written-answer");
const fields = places.map((place) => {
  const { name, label, optional } = place.dataset;
  return { name, label, optional, control: savedField(place, name, label, element("textarea", { rows: 4 })) };
});

/** What is on the page wins over what is stored: the browser may have refused to save it. */
function herCode() {
  const code = new Map(savedCode(page).map(([key, text]) => [key.slice(keyOf(page, "").length), text]));
  for (const cell of all(".cell[data-cell]")) {
    const editor = cell.querySelector("textarea");
    if (editor) code.set(cell.dataset.cell, editor.value);
  }
  return code;
}

function herAnswers() {
  const answers = new Map();
  const prefix = `${WRITTEN}${handout}-question-`;
  for (const [key, text] of Object.entries(entries()).filter(([key]) => key.startsWith(prefix))) {
    answers.set(key.slice(WRITTEN.length), { label: `Ancienne question\u00a0${Number.parseInt(key.slice(prefix.length))}`, text });
  }
  for (const { name, label, control } of fields) answers.set(name, { label, text: control.value });
  return new Map([...answers].filter(([, { text }]) => text.trim()));
}

function save(notebook, fileName) {
  const file = new Blob([`${JSON.stringify(notebook, null, 1)}\n`], { type: "application/x-ipynb+json" });
  const href = URL.createObjectURL(file);
  element("a", { href, download: fileName }).click();
  setTimeout(() => URL.revokeObjectURL(href), SAVING_MS);
}

async function download() {
  say(status, "Préparation du notebook…");
  const blank = await fetch(notebookAddress).then((response) => response.json()).catch(() => null);
  if (!blank?.cells) return say(status, UNREACHABLE, "wrong");
  const author = nameField.value.trim();
  const answers = herAnswers();
  const fileName = `${[handout, ...(author.normalize().match(/[\p{L}\p{N}]+/gu) ?? [])].join("-")}.ipynb`;
  save(complete(blank, { author, code: herCode(), answers }), fileName);

  const unanswered = fields.filter(({ name, optional }) => !optional && !answers.has(name)).length;
  const gaps = [!author && "votre nom", unanswered && count(unanswered, "réponse rédigée", "réponses rédigées")];
  const missing = gaps.filter(Boolean).join(" et ");
  say(status, `Le fichier ${fileName} est prêt.${missing && ` Il y manque ${missing}.`}`, missing ? "" : "right");
}

const signature = element("div", { class: "written-name" });
const nameField = savedField(signature, "name", "Votre nom", element("input", { type: "text", autocomplete: "name", maxlength: 100 }));
const button = element("button", { type: "button", class: "button primary" }, "Télécharger mon TP");
const status = element("p", { class: "feedback", role: "status" });
button.addEventListener("click", () => {
  // A second tap while the first is served would give two files.
  button.disabled = true;
  download().finally(() => {
    button.disabled = false;
    button.focus();
  });
});
places.at(-1).after(
  element("section", { id: "rendre", class: "hand-in" }, element("h2", {}, "Rendre votre TP"), element("p", {}, EXPLANATION), signature, button, status),
);
document.querySelector(".downloads").append(element("li", {}, element("a", { href: "#rendre" }, "Rendre mon TP")));
