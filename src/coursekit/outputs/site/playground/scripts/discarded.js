// Code that the reader reset or deleted is kept under another key, as STORAGE.md describes.
import { entries, write } from "../../browser/storage.js";

const DISCARDED = /^code:discarded:(-?\d+):(.*)$/s;

/** The key that an entry had, or still has. */
export const homeOf = (key) => key.replace(DISCARDED, "code:$2");

/** All discarded code as { key, home, rank, code }, the latest last. */
export const discardedCode = () =>
  Object.entries(entries())
    .filter(([key]) => DISCARDED.test(key))
    .map(([key, code]) => ({ key, home: homeOf(key), rank: Number(key.match(DISCARDED)[1]), code }))
    .sort((a, b) => a.rank - b.rank);

export const discardedFrom = (home) => discardedCode().filter((entry) => entry.home === home);

/** Keeps a copy of `code`, and returns whether the browser accepted. With `oldest`, it comes back last. */
export function discard(home, code, { oldest = false } = {}) {
  const earlier = discardedFrom(home);
  const ranks = earlier.map(({ rank }) => rank);
  const rank = oldest ? Math.min(Date.now(), ...ranks) - 1 : Math.max(Date.now(), ...ranks) + 1;
  if (!write(home.replace("code:", `code:discarded:${rank}:`), code)) return false;
  for (const twin of earlier) if (twin.code === code) write(twin.key, null);
  return true;
}
