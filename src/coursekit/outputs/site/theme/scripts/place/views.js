// A view is what Back must bring back: position, open folds, selected tabs and focus.
import { all } from "../../../browser/dom.js";
import { isShown } from "../page/folds.js";
import { selectTab } from "../page/tabs.js";
import { hold, topLine } from "./holding.js";
import { fingerprint, locate, spotAt, topOf } from "./spots.js";

const labelOf = (node) =>
  fingerprint(node.id || node.getAttribute("href") || node.getAttribute("aria-label") || node.textContent);
const namesakes = (tag, label) => all(tag).filter((node) => labelOf(node) === label);

/** Names a control in a way that the controls which scripts add or leave out do not shift. */
function addressOf(node) {
  const [tag, label] = [node.localName, labelOf(node)];
  return [tag, label, namesakes(tag, label).indexOf(node)];
}
const find = ([tag, label, rank]) => namesakes(tag, label)[rank];

export function currentView(focus = document.activeElement) {
  const focused = focus?.matches("body *") && isShown(focus);
  // The link that the reader followed is where the eye comes back.
  const inText = focused && focus.matches(".prose *") && topOf(focus) > topLine() && topOf(focus) < innerHeight;
  const y = inText && scrollY > 0 ? topOf(focus) : 0;
  return {
    spot: spotAt(y),
    height: y / innerHeight,
    folds: all("details[open] > summary").map(addressOf),
    tabs: all("[role=tab][aria-selected=true]:not(:first-child)").map((tab) => tab.id),
    focus: focused ? addressOf(focus) : null,
  };
}

export function restoreView({ spot, height, folds, tabs, focus }) {
  for (const list of all("[role=tablist]")) {
    selectTab([...list.children].find((tab) => tabs.includes(tab.id)) ?? list.firstChild);
  }
  document.activeElement?.blur();
  // Labs, editors and search results come late, with folds and controls of their own.
  const restored = new WeakSet();
  hold(() => {
    const open = folds.map(find);
    for (const summary of all("details > summary").filter((summary) => !restored.has(summary))) {
      summary.parentElement.open = open.includes(summary);
      restored.add(summary);
    }
    if (focus && document.activeElement.matches("body, [autofocus]")) find(focus)?.focus({ preventScroll: true });
    const found = locate(spot);
    if (found) scrollBy(0, found.y() - height * innerHeight);
  });
}
