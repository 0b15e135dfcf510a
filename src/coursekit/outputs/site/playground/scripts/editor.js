// A plain textarea, which phones and screen readers already know, taught Python's indentation.
import { button, element } from "../../browser/dom.js";

const INDENT = "    ";
const HELP = "Ctrl + Entrée exécute. Tab indente\u202f; Échap puis Tab quitte l’éditeur.";

export class Editor {
  constructor(number, { onInput, onRun }) {
    this.help = element("p", { class: "cell-note cell-keys", id: `aide-cellule-${number}` }, HELP);
    this.field = element("textarea", {
      "aria-label": `Code Python de la cellule ${number}`,
      "aria-describedby": this.help.id,
      rows: 1,
      wrap: "off",
      // On iOS, this also turns off curly quotes.
      spellcheck: "false",
      autocapitalize: "off",
      autocomplete: "off",
      autocorrect: "off",
      translate: "no",
    });
    this.gutter = element("div", { class: "cell-gutter", "aria-hidden": "true" });
    this.shifters = [["Désindenter", -1], ["Indenter", 1]].map(([text, direction]) =>
      button(text, () => this.#shift(direction), { class: "button cell-touch" }),
    );
    // Keeps the phone's keyboard open.
    for (const shifter of this.shifters) shifter.addEventListener("mousedown", (event) => event.preventDefault());
    this.node = element("div", { class: "cell-editor" }, this.gutter, this.field);

    this.field.addEventListener("input", () => {
      this.#number();
      onInput(this.field.value);
    });
    this.field.addEventListener("beforeinput", (event) => this.#assist(event));
    this.field.addEventListener("keydown", (event) => this.#press(event, onRun));
    this.field.addEventListener("click", () => (this.editing = true));
    this.field.addEventListener("blur", () => (this.editing = false));
  }

  show(code) {
    this.field.value = code;
    // On the line nearest to the buttons: a phone scrolls to the caret when its keyboard opens.
    const caret = this.#lineStart(code.length);
    this.field.setSelectionRange(caret, caret);
    this.#number();
  }

  /** The gutter also gives the editor its height. */
  #number() {
    this.gutter.textContent = this.field.value.split("\n").map((_, index) => index + 1).join("\n");
  }

  /** Tab indents only once the reader has started editing, so tabbing through the page goes by. */
  #press(event, onRun) {
    if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      onRun();
    } else if (event.key === "Tab") {
      if (!this.editing || event.ctrlKey || event.altKey || event.metaKey) return;
      event.preventDefault();
      this.#shift(event.shiftKey ? -1 : 1);
    } else if (event.key !== "Shift") {
      this.editing = event.key !== "Escape";
    }
  }

  /** On `beforeinput`, because phones' keyboards do not name their keys. */
  #assist(event) {
    const { value, selectionStart: start, selectionEnd: end } = this.field;
    const line = value.slice(this.#lineStart(start), start);
    if (this.replacing || !event.cancelable) return;
    if (event.inputType === "insertLineBreak") {
      event.preventDefault();
      const opensBlock = /[:([{]\s*(#[^"']*)?$/.test(line) && !/^\s*#/.test(line);
      this.#replace(start, end, `\n${line.match(/^[ \t]*/)[0]}${opensBlock ? INDENT : ""}`);
    } else if (event.inputType === "deleteContentBackward" && start === end && /^ +$/.test(line)) {
      event.preventDefault();
      this.#replace(start - (line.length % INDENT.length || INDENT.length), end, "");
    }
  }

  #lineStart(position) {
    return this.field.value.slice(0, position).lastIndexOf("\n") + 1;
  }

  #shift(direction) {
    const { value, selectionStart: start, selectionEnd: end } = this.field;
    const from = this.#lineStart(start);
    const to = `${value}\n`.indexOf("\n", Math.max(start, end - 1));
    const lines = value.slice(from, to);
    const shifted = direction > 0 ? lines.replace(/^/gm, INDENT) : lines.replace(/^( {1,4}|\t)/gm, "");
    if (shifted === lines) return;
    this.#replace(from, to, shifted);
    const caret = Math.max(from, start + shifted.length - lines.length);
    this.field.setSelectionRange(...(start === end ? [caret, caret] : [from, from + shifted.length]));
  }

  /** execCommand is the only edit that Ctrl+Z can undo. */
  #replace(from, to, text) {
    this.field.focus({ preventScroll: true });
    this.field.setSelectionRange(from, to);
    this.replacing = true;
    document.execCommand(text ? "insertText" : "delete", false, text);
    this.replacing = false;
  }
}
