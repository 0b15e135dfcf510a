// Finds and orders passages. Nothing here touches the page.
import MiniSearch from "minisearch";
import SearchableMap from "minisearch/SearchableMap";
import { isSmall, makeReader, withoutNegation } from "./queries.js";
import { compoundsOf, stem } from "./words.js";

const stems = new Map();
function termOf(word) {
  if (!stems.has(word)) stems.set(word, isSmall(word) ? null : stem(word));
  return stems.get(word);
}
const compounds = (text) => compoundsOf(withoutNegation(text));
// « Gauss-Newton » answers to each of its parts, and to both in one word.
const tokenize = (text) => compounds(text).flatMap((parts) => (parts.length > 1 ? [...parts, parts.join("")] : parts));
const phraseOf = (text) => compounds(text).map((parts) => termOf(parts.join(""))).filter(Boolean).join(" ");

// A lesson explains a term; a script, an exercise, a list of questions or a lecturer's plan only uses it.
const weightOf = ({ url }) => (/^galerie|^enseigner|#ex-|entretien/.test(url) ? 0.5 : /^cours/.test(url) ? 1.3 : 1);

/**
 * Returns a function from a query to its `passages`, best first, each with the `terms` it matched.
 * They are `partial` when none holds all the query's words.
 */
export async function makeSearch(passages) {
  const uses = new Map();
  const index = new MiniSearch({
    fields: ["title", "names", "text", "code"],
    tokenize,
    processTerm(word) {
      const term = termOf(word);
      if (term) uses.set(term, (uses.get(term) ?? 0) + 1);
      return term;
    },
    searchOptions: {
      // Queries come as terms.
      tokenize: (terms) => terms.split(" "),
      processTerm: (term) => term,
      combineWith: "AND",
      boost: { title: 5, names: 4, code: 0.3 },
      boostDocument: (id) => weightOf(passages[id]),
    },
  });
  await index.addAllAsync(passages.map((passage, id) => ({ ...passage, id })), { chunkSize: 200 });
  const readingsOf = makeReader(SearchableMap.from(uses));
  // Each name of each glossary entry, the entries' own titles first.
  const entriesBy = (namesOf) => passages.flatMap((passage, id) =>
    (passage.names.length ? namesOf(passage) : []).map((name) => ({ id, terms: phraseOf(name).split(" ") })));
  const glossary = [...entriesBy(({ title }) => [title]), ...entriesBy(({ names }) => names)];

  function find(readings, options = {}) {
    const queries = readings.map((terms) => ({ combineWith: "AND", ...options, queries: terms.split(" ") }));
    return index.search({ combineWith: "OR", queries });
  }

  function wholeWords(readings) {
    const exact = find(readings);
    const phrases = readings.filter((terms) => terms.includes(" "));
    for (const hit of phrases.length ? exact.slice(0, 60) : []) {
      const text = phraseOf(`${passages[hit.id].title} ${passages[hit.id].text}`);
      if (phrases.some((phrase) => text.includes(phrase))) hit.score *= 3;
    }
    exact.sort((a, b) => b.score - a.score);
    const entries = readings
      .map((terms) => glossary.filter(({ terms: name }) => name.join("") === terms.replaceAll(" ", "")))
      .find((found) => found.length > 0) ?? [];
    // « col » and « saddle point » also lead to the sections on the « point selle ».
    const translated = entries
      .map(({ id }) => phraseOf(passages[id].title))
      .filter((title) => !readings.includes(title))
      .flatMap((title) => find([title], { fields: ["title"] }));
    return [...entries, ...exact.slice(0, 3), ...translated, ...exact];
  }

  return (query) => {
    const readings = readingsOf(query);
    // Whole words come first, so that « col » does not mean « colonne ».
    const complete = [...wholeWords(readings), ...find(readings, { prefix: (term) => term.length > 1 })];
    const partial = complete.length === 0;
    const seen = new Set();
    const hits = (partial ? find(readings, { combineWith: "OR" }) : complete)
      .filter(({ id }) => !seen.has(id) && seen.add(id));
    return { partial, passages: hits.map(({ id, terms }) => ({ ...passages[id], terms })) };
  };
}
