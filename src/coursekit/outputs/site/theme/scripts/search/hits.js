// Shows, on the page of a search result, the words that were found.
import { linkTarget } from "../page/address.js";
import { isShown, reveal } from "../page/folds.js";
import { hold } from "../place/holding.js";
import { BLOCKS, topOf } from "../place/spots.js";
import { occurrences } from "./words.js";

// What starts another passage, and what no passage holds, as in coursekit/outputs/site/passages.py.
const PASSAGE = "section[id], .box[id], dt[id], .citation[id]";
const UNSEARCHED = ".katex-mathml, .cell-output, .sphx-glr-script-out, .toctree-wrapper, .contents, button";
// A hit lower on the screen than this share of it is brought up to the second one.
const [LOWEST, RAISED] = [0.75, 1 / 3];

/** The text nodes of a passage. A term owns its definition, and an exercise its hint and solution. */
function* textsOf(passage) {
  const parts = [passage];
  while (parts.at(-1).nextElementSibling?.matches("dd, .hint, .solution")) parts.push(parts.at(-1).nextElementSibling);
  for (const part of parts) {
    const walker = document.createTreeWalker(part, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT, (node) =>
      node.matches?.(`${PASSAGE}, ${UNSEARCHED}`) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT,
    );
    while (walker.nextNode()) if (walker.currentNode instanceof Text) yield walker.currentNode;
  }
}

/** The first block that holds the most of `terms`, with their ranges. */
function bestBlock(passage, terms) {
  const blocks = new Map();
  for (const text of textsOf(passage)) {
    const block = text.parentElement.closest(".tab") ?? text.parentElement.closest(`${BLOCKS}, li, dd, div`);
    for (const { term, start, end } of occurrences(text.data, terms)) {
      if (!blocks.has(block)) blocks.set(block, { block, terms: new Set(), ranges: [] });
      const range = new Range();
      range.setStart(text, start);
      range.setEnd(text, end);
      blocks.get(block).terms.add(term);
      blocks.get(block).ranges.push(range);
    }
  }
  return [...blocks.values()].sort((a, b) => b.terms.size - a.terms.size)[0];
}

/** Unfolds, marks and shows the space-separated terms. Returns whether the passage has any. */
export function showHit(terms) {
  const passage = linkTarget() ?? document.querySelector(".prose section");
  const hit = passage && bestBlock(passage, terms.split(" "));
  if (!hit) return false;
  reveal(hit.block);
  CSS.highlights?.set("found", new Highlight(...hit.ranges));
  hold(() => {
    // An editor hides the code that it replaces.
    const word = hit.ranges.find((range) => isShown(range.startContainer.parentElement));
    const strip = word?.startContainer.parentElement.closest("pre, .table-scroll");
    if (strip) strip.scrollLeft += Math.max(0, word.getBoundingClientRect().right - strip.getBoundingClientRect().right);
    passage.scrollIntoView();
    const y = topOf(word ?? hit.block);
    if (y > LOWEST * innerHeight) scrollBy(0, y - RAISED * innerHeight);
  });
  return true;
}
