// A program's output wraps, except its tables: their columns stay aligned, and they scroll.
import { all, element } from "./dom.js";

export const OUTPUT = ".cell-output, .sphx-glr-script-out, .cell_output";

const MATRIX_ROW = /^(array\(|\s*)\[+[^[\]]*\][\],)]*$/;
const MATRIX_START = /^(array\(|\s*)\[\[/;
// NumPy folds a long vector into aligned lines, but its columns mean nothing.
const FOLDED_VECTOR = /\[[^[\]\n]*(\n[^[\]\n]*)+\]/g;

/** Where the padding between two columns starts and ends, and where any word does. */
function edges(line) {
  const of = (pattern) =>
    [...line.matchAll(pattern)].flatMap(({ 0: gap, index }) => [`end ${index}`, `start ${index + gap.length}`]);
  const last = `end ${line.length}`;
  const padded = of(/ {2,}/g).slice(line.startsWith("  ") ? 2 : 0);
  return { padded: padded.length > 0 ? [...padded, last] : [], words: new Set([...of(/ +/g), last]) };
}

function areAligned(above, below) {
  const [a, b] = [above, below].map(edges);
  return a.padded.some((edge) => b.words.has(edge)) || b.padded.some((edge) => a.words.has(edge));
}

function tableRows(text) {
  const lines = text.replace(FOLDED_VECTOR, (vector) => vector.replace(/[^\n]/g, "_")).split("\n");
  const rows = new Set();
  let inMatrix = false;
  lines.forEach((line, index) => {
    inMatrix = MATRIX_ROW.test(line) && (inMatrix || MATRIX_START.test(line));
    if (inMatrix) rows.add(index);
    if (line.includes("]]")) inMatrix = false;
    if (index > 0 && areAligned(lines[index - 1], line)) rows.add(index - 1).add(index);
  });
  return rows;
}

/** `node` holds plain text. */
export function protectTables(node) {
  const rows = tableRows(node.textContent);
  if (rows.size === 0) return;
  const lines = node.textContent.match(/[^\n]*\n|[^\n]+/g);
  node.replaceChildren(...lines.map((line, i) => (rows.has(i) ? element("span", { class: "table-row" }, line) : line)));
}

export function layOutOutputs() {
  for (const pre of all(`:is(${OUTPUT}) pre`)) protectTables(pre);
}
