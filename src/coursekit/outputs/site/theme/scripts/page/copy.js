import { all, element } from "../../../browser/dom.js";
import { OUTPUT } from "../../../browser/outputs.js";

/** The code of a block, without a doctest's prompts and answers. */
function codeOf(pre) {
  const lines = pre.textContent.trimEnd().split("\n");
  if (!pre.querySelector(".gp")) return lines.join("\n");
  const prompt = /^(>>>|\.\.\.|\$)( |$)/;
  return lines
    .filter((line) => prompt.test(line))
    .map((line) => line.replace(prompt, ""))
    .join("\n");
}

export function addCopyButtons() {
  for (const pre of all(".highlight > pre").filter((pre) => !pre.closest(OUTPUT))) {
    const attributes = { type: "button", class: "copy", "aria-live": "polite" };
    const button = element("button", attributes, "Copier");
    let restoring;
    button.addEventListener("click", async () => {
      // A shorter label must not pull the button from under the finger.
      button.style.minWidth = `${button.getBoundingClientRect().width}px`;
      try {
        await navigator.clipboard.writeText(codeOf(pre));
        button.textContent = "Copié";
      } catch {
        // Browsers keep the clipboard from pages served over plain HTTP.
        getSelection().selectAllChildren(pre);
        button.textContent = "Sélectionné, à copier";
      }
      clearTimeout(restoring);
      restoring = setTimeout(() => (button.textContent = "Copier"), 2000);
    });
    pre.before(button);
  }
}
