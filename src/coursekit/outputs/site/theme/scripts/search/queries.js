// Turns what a reader types into terms of the index: questions, hyphens, spacing and slips.
import { plain, stem, wordsOf } from "./words.js";

const SMALL_WORDS = new Set(
  "a au aux c ce d de des du en est et l la le les ou par pour qu que sur un une of the".split(" "),
);
export const isSmall = (word) => SMALL_WORDS.has(plain(word));

// In « ne suffit pas », « pas » is no step.
const NEGATION = /((?:^|\s)n(?:e |[’'])(?:\S+ ){0,2}?)pas\b/gi;
export const withoutNegation = (text) => text.replace(NEGATION, "$1");

// What makes a question of a subject, without accents or punctuation.
const ASKING = [
  "(?:veut|veulent) dire|differences? entre|liens? entre|(?:ca |comment )(?:marche|fonctionne)(?:nt)?|ca sert",
  "quoi|koi|kesako|cest|quest|comment|pourquoi|quand|combien|quel(?:le)?s?|lequel|laquelle|qui|dont|what|is|how|why",
  "sert|servent|signifie(?:nt)?|appelle|entend|definition(?! \\d)|definir|explique[rz]?|comprendre|comprends|savoir",
  "faut|doit|dois|peut|peux|puis|veux|voudrais|cherche|fait|faire|utilise[rz]?|sont|etre|ont|avoir",
  "je|j|tu|on|nous|vous|ils?|elles?|(?<=[aec] )t(?= (?:il|elle|on))|y(?= a)|me|moi|se|s(?= \\w{3})|ne|n(?= (?:est|a|y)\\b)",
  "mon|ma|mes|son|sa|ses|ca|cela|cet|cette|ces|dans|avec|entre|si|svp|stp|exactement|plutot",
];
const QUESTION = new RegExp(`(?<=^| )(?:${ASKING.join("|")})(?= |$)`, "g");

// Shorter words are too close to others for a swap, a wrong letter, or two slips to be guessed.
const SHORTEST = { swap: 3, oneSlip: 5, twoSlips: 8, part: 3 };

/** The word with each pair of neighbouring letters swapped in turn. */
const swaps = (word) =>
  Array.from({ length: word.length - 1 }, (_, i) => word.slice(0, i) + word[i + 1] + word[i] + word.slice(i + 2));

/** `vocabulary` is a SearchableMap from each term of the index to its number of uses. */
export function makeReader(vocabulary) {
  const knows = (word) => vocabulary.has(stem(word));
  const startsTerm = (word) => !vocabulary.atPrefix(stem(word)).keys().next().done;
  const commonest = (terms) => terms.sort((a, b) => vocabulary.get(b) - vocabulary.get(a))[0];
  const within = (slips) => (word) => [...vocabulary.fuzzyGet(stem(word), slips).keys()];

  /** « pointselle », « larmijo » and « regiondeconfiance » as the words that they run together. */
  function pulledApart(word, pieces) {
    const isWord = (part) => isSmall(part) || (part.length >= SHORTEST.part && knows(part));
    if (isWord(word)) return [word];
    for (let cut = 1; pieces > 1 && cut < word.length; cut++) {
      const rest = isWord(word.slice(0, cut)) && pulledApart(word.slice(cut), pieces - 1);
      if (rest && !isSmall(rest.at(-1))) return [word.slice(0, cut), ...rest];
    }
    return null;
  }

  /** The terms that a word stands for: itself, or else its likeliest mending. */
  function termsFor(word) {
    if (isSmall(word)) return [];
    // A number is never a slip, and the start of a word is still being typed.
    if (/\d/.test(word) || startsTerm(word)) return [stem(word)];
    const swapped = word.length >= SHORTEST.swap && commonest(swaps(word).filter(knows).map(stem));
    const near = swapped || (word.length >= SHORTEST.oneSlip && commonest(within(1)(word)));
    if (near) return [near];
    const apart = pulledApart(word, 2) ?? pulledApart(word, 3);
    if (apart) return apart.filter((part) => !isSmall(part)).map(stem);
    const far = word.length >= SHORTEST.twoSlips && commonest([...within(2)(word), ...swaps(word).flatMap(within(1))]);
    return [far || stem(word)];
  }

  /** « l bfgs » and « rms prop » as single words, where the course writes them so. */
  function putTogether(words) {
    const joined = [];
    for (const word of words) {
      const last = joined.at(-1);
      if (last && !isSmall(word) && knows(last + word)) joined[joined.length - 1] += word;
      else joined.push(word);
    }
    return joined;
  }

  /** The ways to read a query, likeliest first, each as its terms separated by spaces. */
  return (query) => {
    const typed = wordsOf(withoutNegation(query)).map(plain);
    const subject = (words) => {
      const rest = wordsOf(words.join(" ").replace(QUESTION, ""));
      return rest.every(isSmall) ? words : rest;
    };
    const readings = [putTogether(typed), typed].map((words) => subject(words).flatMap(termsFor).join(" "));
    return [...new Set(readings)].filter(Boolean);
  };
}
