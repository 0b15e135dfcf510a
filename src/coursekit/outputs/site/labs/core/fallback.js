// The gallery figure, which stands for the lab in print and without JavaScript.
// The theme opens folds for printing, and when a link leads into one.

import { element } from "../../browser/dom.js";

function target() {
  return document.getElementById(location.hash.slice(1));
}

/** Puts `live` in the place of the box's figures, and folds them under it. */
export function replaceFigures(box, live) {
  const figures = box.querySelectorAll(":scope > figure");
  const summary = element("summary", { id: `${box.id}--resume` }, "Figure fixe");
  const fold = element("details", { id: `${box.id}--figure`, class: "lab-still" }, summary);
  box.insertBefore(live, figures[0] ?? null);
  live.after(fold);
  fold.append(...figures);
  fold.open = fold.contains(target());
}

/** How to measure what the reader is looking at: the anchor being visited, or one side of the figures. */
function landmark(box) {
  const top = (node) => node?.getBoundingClientRect().top;
  if (top(target()) > -2 && top(target()) < innerHeight) return () => top(target());
  const bottom = () => box.getBoundingClientRect().bottom;
  const [before, after] = [top(box.querySelector("figure")), innerHeight - bottom()];
  return after > Math.max(0, before) ? bottom : () => top(box);
}

/** Runs `change`, which alters the height of `box`, without moving what is being read. */
export function keepingPlace(box, change) {
  const position = landmark(box);
  const before = position();
  change();
  const shift = position() - before;
  if (Math.abs(shift) >= 1) scrollBy({ top: shift, behavior: "instant" });
}
