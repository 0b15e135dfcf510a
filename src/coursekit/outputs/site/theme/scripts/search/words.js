// Cuts text into the terms that search compares, on the search page and on the page of a result.

/** The query parameter that tells a result's page which terms were found. */
export const SOUGHT = "mots";

const WORD = /[\p{L}\p{M}\p{N}]+(?:[.,]\d+)*/gu;
const COMPOUND = new RegExp(`${WORD.source}(?:[-‐‑–_]${WORD.source})*`, "gu");

/** A word without its case or accents. */
export const plain = (word) =>
  word.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().replaceAll("œ", "oe").replaceAll(",", ".");

/** A word without its case, accents or plural. */
export const stem = (word) =>
  plain(word)
    .replace(/(?<=.{3})aux$/, "al")
    .replace(/(?<=.{3})s$/, "")
    .replace(/(?<=m..i)ma$/, "mum");

export const wordsOf = (text) => text.match(WORD) ?? [];

/** The text's words, where hyphens hold « L-BFGS » together: each as the list of its parts. */
export const compoundsOf = (text) => (text.match(COMPOUND) ?? []).map(wordsOf);

/** Where a text holds one of `terms`: { term, start, end }, in order. */
export function occurrences(text, terms) {
  const found = (word, start) => ({ term: stem(wordsOf(word).join("")), start, end: start + word.length });
  const isSought = ({ term }) => terms.includes(term);
  return [...text.matchAll(COMPOUND)].flatMap(({ 0: compound, index }) => {
    const whole = found(compound, index);
    if (isSought(whole)) return [whole];
    return [...compound.matchAll(WORD)].map((part) => found(part[0], index + part.index)).filter(isSought);
  });
}
