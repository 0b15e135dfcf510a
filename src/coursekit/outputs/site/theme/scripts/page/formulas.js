import { all, element } from "../../../browser/dom.js";

const formulaAround = (node) => (node.closest ? node : node.parentElement).closest(".math");

/**
 * A copied formula becomes its LaTeX. KaTeX's copy-tex would also copy the closed solutions that a
 * selection crosses, and lose its paragraphs: here the browser itself turns the selection into text.
 */
export function copyFormulasAsLatex() {
  document.addEventListener("copy", (event) => {
    const selection = getSelection();
    if (selection.isCollapsed || event.target.closest?.("input, textarea")) return;
    const range = selection.getRangeAt(0).cloneRange();
    const selected = (selector) => all(selector).filter((node) => range.intersectsNode(node));
    const formulas = selected(".math");
    if (formulas.length === 0) return;
    const [first, last] = [range.startContainer, range.endContainer].map(formulaAround);
    if (first) range.setStartBefore(first);
    if (last) range.setEndAfter(last);
    selection.setBaseAndExtent(range.startContainer, range.startOffset, range.endContainer, range.endOffset);

    const sources = formulas.map((formula) => {
      const fence = formula.matches("div") ? "$$" : "$";
      const latex = formula.querySelector("annotation").textContent;
      return formula.appendChild(element("span", { class: "latex" }, fence + latex + fence));
    });
    const masked = [...formulas, ...selected("details:not([open])")];
    for (const node of masked) node.classList.add("copying");
    event.clipboardData.setData("text/plain", selection.toString());
    for (const node of masked) node.classList.remove("copying");
    for (const source of sources) source.remove();
    event.preventDefault();
  });
}
