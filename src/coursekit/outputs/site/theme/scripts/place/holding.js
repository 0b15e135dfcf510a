// Keeps the page where it was put while fonts, figures, labs and editors change its height.
import { linkTarget } from "../page/address.js";
import { topOf } from "./spots.js";

const READER_ACTS = ["wheel", "touchstart", "pointerdown", "keydown", "input"];
// Browsers round scroll positions to device pixels.
const ROUNDING_PX = 2;

/** Where a link's target comes to rest: just under the masthead. */
export const topLine = () => parseFloat(getComputedStyle(document.documentElement).scrollPaddingTop);

export const isAtLinkTarget = () =>
  Boolean(linkTarget()) && Math.abs(topOf(linkTarget()) - topLine()) < ROUNDING_PX;

let release = () => {};

/** Calls `position` now and after each change of layout, until the reader takes over. */
export function hold(position) {
  release();
  const listening = new AbortController();
  const { signal } = listening;
  let left;
  function apply() {
    position();
    left = { scrollY, height: document.body.offsetHeight };
  }
  const observer = new ResizeObserver(apply);
  release = () => {
    listening.abort();
    observer.disconnect();
  };
  function onScroll() {
    if (Math.abs(scrollY - left.scrollY) < ROUNDING_PX) return;
    // The browser scrolls by itself when heights change, and to a link's target. Any other scroll
    // is the reader's: the scroll bar, or a search in the page.
    if (document.body.offsetHeight !== left.height || isAtLinkTarget()) apply();
    else release();
  }
  apply();
  for (const node of [document.body, document.querySelector(".prose")]) observer.observe(node);
  addEventListener("scroll", onScroll, { signal });
  addEventListener("load", apply, { signal });
  for (const type of READER_ACTS) addEventListener(type, release, { signal, capture: true, passive: true });
}
