// The search page. Its index (see coursekit/outputs/site/search.py) weighs more than a lesson, and loads
// with the first query.
import { element } from "../../browser/dom.js";
import { count } from "../../browser/french.js";
import { makeSearch } from "./search/ranking.js";
import { SOUGHT, occurrences } from "./search/words.js";

const PAGE_SIZE = 20;
const [BEFORE, AFTER] = [60, 150];
const [field, status, list, more] = ["query", "search-status", "search-results", "search-more"].map(
  (id) => document.getElementById(id),
);

function highlighted(text, terms) {
  let done = 0;
  const pieces = occurrences(text, terms).flatMap(({ start, end }) => {
    const before = text.slice(done, start);
    done = end;
    return [before, element("mark", {}, text.slice(start, end))];
  });
  return [...pieces, text.slice(done)];
}

/** The stretch of text that holds the most of the query's words, cut between words. */
function excerpt(text, terms) {
  if (text.length < 1.5 * (BEFORE + AFTER)) return text;
  const found = occurrences(text, terms);
  const variety = ({ start }) =>
    new Set(found.filter((m) => m.start >= start && m.start < start + BEFORE).map((m) => m.term)).size;
  const best = found.reduce((a, b) => (variety(b) > variety(a) ? b : a), found[0])?.start ?? 0;
  const start = best > BEFORE ? text.lastIndexOf(" ", best - BEFORE) + 1 : 0;
  const end = text.indexOf(" ", start + BEFORE + AFTER);
  return `${start ? "… " : ""}${end < 0 ? text.slice(start) : `${text.slice(start, end).replace(/[.,]$/, "")}…`}`;
}

/** A passage's address, with the terms that its page should show (see hits.js). */
const addressOf = (url, terms) => url.replace(/#|$/, (hash) => `?${new URLSearchParams({ [SOUGHT]: terms.join(" ") })}${hash}`);

const item = ({ url, page, title, text, terms }) =>
  element(
    "li",
    {},
    element("small", {}, page),
    element("a", { href: addressOf(url, terms) }, ...highlighted(title, terms)),
    element("p", {}, ...highlighted(excerpt(text, terms), terms)),
  );

let waiting = [];
let query = "";
function showMore(number = PAGE_SIZE) {
  const items = waiting.splice(0, number).map(item);
  list.append(...items);
  more.hidden = waiting.length === 0;
  // The address holds all that Back needs to show the same list.
  const shown = list.children.length > PAGE_SIZE && { n: list.children.length };
  history.replaceState(history.state, "", query ? `?${new URLSearchParams({ q: query, ...shown })}` : location.pathname);
  return items;
}

const script = element("script", { src: document.currentScript.dataset.index });
let loading;
function loadIndex() {
  loading ??= new Promise((resolve, reject) => {
    Object.assign(script, { onload: () => resolve(makeSearch(self.searchPassages)), onerror: reject });
    document.head.append(script);
  }).catch(() => null);
  return loading;
}

function summary({ passages, partial }) {
  const quoted = `«\u00a0${query}\u00a0»`;
  if (passages.length === 0) return query && `Aucun résultat pour ${quoted}.`;
  const found = count(passages.length, "résultat", "résultats");
  return partial ? `Aucun passage ne contient tous les mots de ${quoted}. ${found} avec une partie d’entre eux.` : `${found} pour ${quoted}.`;
}

async function run(number) {
  if (field.value && !status.textContent) status.textContent = "Chargement de l’index…";
  const search = await loadIndex();
  query = field.value.trim().slice(0, field.maxLength);
  const found = search?.(query);
  waiting = found?.passages ?? [];
  status.textContent = found
    ? summary(found)
    : "L’index n’a pas pu être chargé. Vérifiez votre connexion, puis rechargez la page.";
  list.replaceChildren();
  showMore(number);
}

let timer;
field.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(() => run(), 120);
});
field.form.addEventListener("submit", (event) => {
  event.preventDefault();
  // On a phone, this puts the keyboard away.
  if (matchMedia("(hover: none)").matches) field.blur();
  run();
});
more.addEventListener("click", () => showMore()[0].querySelector("a").focus());
const asked = new URLSearchParams(location.search);
field.value ||= asked.get("q") ?? "";
if (field.value) run(Math.max(PAGE_SIZE, Number(asked.get("n")) || 0));
