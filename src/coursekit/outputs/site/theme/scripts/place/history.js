// Gives each entry of the browser's history its view, for Back, Forward and reload (see STORAGE.md).
import { FORMAT } from "../../../browser/storage.js";
import { linkTarget } from "../page/address.js";
import { reveal } from "../page/folds.js";
import { showHit } from "../search/hits.js";
import { SOUGHT } from "../search/words.js";
import { RESUME, showBookmark } from "./bookmark.js";
import { hold, isAtLinkTarget } from "./holding.js";
import { currentView, restoreView } from "./views.js";

// Safari allows 100 calls to replaceState in 30 seconds, and the labs need their share.
const SAVE_DELAY_MS = 1000;

let entry;
let timer;
const partingKey = () => `${FORMAT}:place:${entry}`;

/** Once an entry is left its state cannot be written, so its very last view goes to the session. */
function notePartingView(view) {
  try {
    sessionStorage.setItem(partingKey(), JSON.stringify(view));
  } catch {
    // Storage is blocked or full: the entry's state is at most a second older.
  }
}

function partingView() {
  try {
    return JSON.parse(sessionStorage.getItem(partingKey()));
  } catch {
    return null;
  }
}

function save(view = currentView(), address = location.href) {
  clearTimeout(timer);
  notePartingView(view);
  history.replaceState({ ...history.state, place: { entry, view } }, "", address);
}

function saveSoon() {
  clearTimeout(timer);
  timer = setTimeout(() => save(), SAVE_DELAY_MS);
}

function showLinkTarget() {
  const target = linkTarget();
  if (target) reveal(target);
  hold(() => target?.scrollIntoView());
}

/** Goes where a new entry's address asks. What search or « Reprendre » added to it is then dropped. */
function arrive() {
  entry = Math.random().toString(36).slice(2);
  const address = new URL(location.href);
  const { searchParams: asked } = address;
  const shown = (asked.has(RESUME) && showBookmark()) || (asked.has(SOUGHT) && showHit(asked.get(SOUGHT)));
  if (!shown) showLinkTarget();
  for (const name of [RESUME, SOUGHT]) if (asked.has(name)) asked.delete(name);
  save(currentView(), address);
}

function enter() {
  clearTimeout(timer);
  const place = history.state?.place;
  if (!place) return arrive();
  ({ entry } = place);
  restoreView(partingView() ?? place.view);
}

function beforeFollowing(event) {
  const link = event.target.closest("a[href]");
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  // Safari does not focus the link that is tapped.
  link.focus({ preventScroll: true });
  save();
  // A browser adds no entry for a link to the present address, which would leave no way back.
  if (link.hash && link.href === location.href && !isAtLinkTarget()) {
    history.pushState(null, "", link.href);
    arrive();
  }
}

export function manageHistory() {
  // The browser would restore a number of pixels, measured with other folds open.
  history.scrollRestoration = "manual";
  addEventListener("click", beforeFollowing);
  for (const type of ["scroll", "focusin", "tab-change"]) addEventListener(type, saveSoon);
  addEventListener("toggle", saveSoon, { capture: true });
  addEventListener("pagehide", () => notePartingView(currentView()));
  addEventListener("pageshow", (event) => event.persisted && enter());
  addEventListener("popstate", () => {
    const next = history.state?.place?.entry;
    // A link to the present address may keep the entry's state.
    if (next === entry) return;
    // Back and Forward have not moved the page yet; a link has.
    if (next) notePartingView(currentView());
    enter();
  });
  enter();
}
