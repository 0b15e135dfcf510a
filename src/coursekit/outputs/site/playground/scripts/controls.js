// Buttons that keep their place and their label, and the question asked before a loss for good.
import { button, element } from "../../browser/dom.js";

/** Unlike `disabled`, this lets a button keep the focus. */
export const enable = (control, enabled) => control.setAttribute("aria-disabled", !enabled);

/** With `data-once`, a double tap counts as one tap (see steady.js). */
export function control(text, action) {
  const act = () => node.getAttribute("aria-disabled") !== "true" && action(node);
  const node = button(text, act, { class: "button", "data-once": "" });
  return node;
}

/** Opens in the half of the screen where `origin` is not, so no further tap there can answer it. */
export function confirmed(origin, question, action) {
  const answer = (text, value) => element("button", { class: "button", value }, text);
  const answers = element("form", { method: "dialog", class: "actions" }, answer("Annuler", ""), answer(action, "yes"));
  const side = origin.getBoundingClientRect().top < innerHeight / 2 ? "bottom" : "top";
  const attributes = { class: `cell-confirm cell-confirm-${side}`, "aria-label": question };
  const dialog = element("dialog", attributes, element("p", {}, question), answers);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) =>
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue === "yes");
    }),
  );
}
