import { selectTab } from "./tabs.js";

// Measuring inside a closed fold would make the browser lay it out, so ask this first.
export const isFolded = (node) => Boolean(node.closest("details:not([open]) > :not(summary)"));

export const isShown = (node) => !isFolded(node) && node.getClientRects().length > 0;

/** Opens the folds and selects the tabs that hide a node. */
export function reveal(node) {
  for (let part = node; part.parentElement; part = part.parentElement) {
    if (part.matches("details > :not(summary)")) part.parentElement.open = true;
    if (part.matches(".tab.inactive")) selectTab(document.getElementById(part.getAttribute("aria-labelledby")));
  }
}
