// What goes on paper: every fold, except those that give an answer away. print.css holds those
// back until the reader asks for them.
import { all, element } from "../../../browser/dom.js";

const ON_REQUEST = {
  "les indications": "details.hint",
  "les solutions": "details:is(.solution, .answer)",
};

function choice(name, folds) {
  const input = element("input", { type: "checkbox", autocomplete: "off" });
  input.addEventListener("change", () => {
    for (const fold of folds) fold.classList.toggle("printed", input.checked);
  });
  return element("label", { class: "check" }, input, name);
}

/** Above a subject, which is made to be printed; under any other page. */
function offerChoices() {
  const kinds = Object.entries(ON_REQUEST).map(([name, selector]) => [name, all(selector)]);
  const choices = kinds.filter(([, folds]) => folds.length > 0).map((kind) => choice(...kind));
  if (choices.length === 0) return;
  const legend = element("legend", {}, "À l’impression, ajouter\u00a0:");
  const group = element("fieldset", { class: "print-choices" }, legend, ...choices);
  if (document.querySelector(".exam-header, [data-sheet]")) document.querySelector(".prose h1").after(group);
  else document.querySelector(".prose").append(group);
}

export function managePrinting() {
  offerChoices();
  const opened = [];
  addEventListener("beforeprint", () => {
    const withheld = `:is(${Object.values(ON_REQUEST)}):not(.printed)`;
    opened.push(...all(`details:not([open], ${withheld})`));
    for (const fold of opened) fold.open = true;
    for (const image of document.images) image.loading = "eager";
  });
  addEventListener("afterprint", () => {
    for (const fold of opened.splice(0)) fold.open = false;
  });
}
