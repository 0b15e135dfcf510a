// The passage to which « Reprendre » returns. It follows reading, and stays put during a quick look
// elsewhere (see STORAGE.md).
import { all } from "../../../browser/dom.js";
import { read, write } from "../../../browser/storage.js";
import { isShown, reveal } from "../page/folds.js";
import { hold } from "./holding.js";
import { landmarks, locate, nameOf, spotAt, topOf } from "./spots.js";

/** The query parameter that asks a lesson for its bookmark. */
export const RESUME = "reprendre";

// Looking a theorem up takes less than this; reading a few paragraphs takes more.
const READING_MS = 45_000;
// A longer wait between two gestures counts for this much: the reader may have walked away.
const LONGEST_PAUSE_MS = 30_000;
// The page is at rest when it moves by less than this share of a screen in this time.
const REST = { screens: 0.25, ms: 1000 };
// In screens from the bookmark: the reader is back at it, and the reader has skipped away from it.
const [AT_BOOKMARK, SKIPPED] = [0.5, 2];

const { chapter } = document.body.dataset;
const readingLine = () => innerHeight / 4;

/** The number of the chapter last read, if any. */
export function lastChapter() {
  const date = (number) => Date.parse(read(`opened:${number}`));
  const numbers = all(".menu a[data-chapter]").map((link) => link.dataset.chapter);
  return numbers.filter(date).sort((a, b) => date(b) - date(a))[0];
}

/** Where a chapter's link resumes. The section stands in for a passage that is gone. */
export function resumeAddress({ href, dataset }) {
  const section = read(`section:${dataset.chapter}`);
  return href + (read(`passage:${dataset.chapter}`) ? `?${RESUME}` : "") + (section ? `#${section}` : "");
}

function storedPassage() {
  const [fraction, ...lists] = read(`passage:${chapter}`)?.split("|") ?? [];
  const [names, unfolded] = lists.map((list) => list.split(","));
  return names && { spot: { landmarks: names, fraction: Number(fraction) }, unfolded };
}

/** One landmark in each fold or tab that is open on the screen. */
function unfoldedOnScreen() {
  const onScreen = (block) => topOf(block) < innerHeight && block.getBoundingClientRect().bottom > 0;
  const inside = landmarks().filter((block) => block.matches(":is(details, .tab) :not(summary)"));
  const pairs = inside.filter(isShown).filter(onScreen).map((block) => [block.closest("details, .tab"), block]);
  return [...new Map(pairs).values()].map(nameOf);
}

function moveBookmark() {
  const spot = spotAt(readingLine());
  const passage = [spot.fraction.toFixed(3), spot.landmarks, unfoldedOnScreen()].join("|");
  const heading = all(".prose section > :is(h2, h3)").findLast((node) => topOf(node) <= readingLine());
  write(`opened:${chapter}`, new Date().toISOString());
  write(`section:${chapter}`, heading?.parentElement.id ?? null);
  write(`passage:${chapter}`, scrollY > 0 ? passage : null);
}

/** Unfolds and shows this chapter's passage. Returns whether this edition still has it. */
export function showBookmark() {
  const { spot, unfolded } = storedPassage() ?? {};
  const found = spot && locate(spot);
  if (!found) return false;
  reveal(found.block);
  landmarks().filter((block) => unfolded.includes(nameOf(block))).forEach(reveal);
  hold(() => scrollBy(0, (locate(spot) ?? found).y() - readingLine()));
  return true;
}

function screensFromBookmark() {
  if (lastChapter() !== chapter) return Infinity;
  const spot = storedPassage()?.spot;
  const section = document.getElementById(read(`section:${chapter}`)) ?? document.body;
  const y = (spot && locate(spot)?.y()) ?? topOf(section);
  return Math.abs(y - readingLine()) / innerHeight;
}

export function followReading() {
  if (!chapter) return;
  const bookmarkDate = () => read(`opened:${lastChapter()}`);
  // On a first visit the bookmark goes wherever the reader scrolls, until it is worth protecting:
  // the reader has had time to read, or follows a link away from it.
  let firstVisit = !lastChapter();
  let following = firstVisit;
  let elsewhere = { since: bookmarkDate(), ms: 0 };
  let lastGesture = null;
  let timer = null;
  if (firstVisit) moveBookmark();

  function decide() {
    firstVisit &&= performance.now() < READING_MS || !storedPassage();
    const distance = screensFromBookmark();
    const reach = following ? SKIPPED : AT_BOOKMARK;
    following = distance < reach || (firstVisit && distance < Infinity) || elsewhere.ms >= READING_MS;
    if (!following) return;
    moveBookmark();
    elsewhere = { since: bookmarkDate(), ms: 0 };
  }

  function decideAtRest() {
    const before = scrollY;
    timer = setTimeout(() => {
      timer = null;
      if (Math.abs(scrollY - before) < REST.screens * innerHeight) decide();
      else decideAtRest();
    }, REST.ms);
  }

  // Time counts only between two gestures, so a page that is left open earns none.
  function onGesture() {
    if (document.hidden) return;
    // Quick looks do not add up when the reader goes on reading in another tab between them.
    if (elsewhere.since !== bookmarkDate()) elsewhere = { since: bookmarkDate(), ms: 0 };
    else if (lastGesture !== null && !following) {
      elsewhere.ms += Math.min(performance.now() - lastGesture, LONGEST_PAUSE_MS);
    }
    lastGesture = performance.now();
    if (timer === null) decideAtRest();
  }

  function beforeLeaving() {
    if (timer === null) return;
    clearTimeout(timer);
    timer = null;
    if (following || elsewhere.ms >= READING_MS) decide();
  }

  for (const type of ["scroll", "pointerdown", "keydown"]) addEventListener(type, onGesture);
  addEventListener("click", (event) => event.target.closest("a[href]") && beforeLeaving());
  addEventListener("pagehide", beforeLeaving);
  document.addEventListener("visibilitychange", () => {
    beforeLeaving();
    lastGesture = null;
  });
  addEventListener("popstate", () => {
    firstVisit &&= !storedPassage();
    following = false;
    lastGesture = null;
    elsewhere.ms = 0;
  });
}
