// Fields whose text is saved on each keystroke, under a `written:` key (see STORAGE.md).
import { element, say } from "../browser/dom.js";
import { onChange, read, write } from "../browser/storage.js";

export const WRITTEN = "written:";
const NOT_SAVED =
  "Ce navigateur n’a pas pu enregistrer ce texte. Téléchargez votre TP, au bas de la page, avant de la quitter.";

/** Fills `place` with `control`, labelled, and keeps its text in step with other tabs. */
export function savedField(place, name, label, control) {
  const key = WRITTEN + name;
  // A copy of the text gives the field its height, and stands for it on paper.
  const copy = element("div", { class: "written-copy", "aria-hidden": "true" });
  const status = element("p", { class: "feedback", role: "status" });
  control.id = `champ-${name}`;
  place.append(
    element("label", { for: control.id }, label),
    element("div", { class: "written-frame" }, control, copy),
    status,
  );

  let unsaved = false;
  const mirror = () => (copy.textContent = `${control.value}\n`);
  control.addEventListener("input", () => {
    const refused = !write(key, control.value || null);
    if (refused !== unsaved) say(status, refused ? NOT_SAVED : "", "wrong");
    unsaved = refused;
    mirror();
  });
  onChange(() => {
    const stored = read(key) ?? "";
    if (!unsaved && stored !== control.value) control.value = stored;
    mirror();
  });
  return control;
}
