// Puts the reader's work in the handout's notebook, whose cells coursekit.outputs.notebooks has named.

const FORMULA = /(\$\$[^$]+\$\$|\$[^$\n]+\$)/;

const escapeInline = (text) =>
  text
    .replace(/[\\`*_|~]|&(?=#?\w+;)/g, "\\$&")
    .replace(/\]([(:])/g, (_, mark) => `]&#${mark.charCodeAt(0)};`)
    .replace(/<(?=\S)/g, "&lt;");

/** Markdown that reads as it was typed, but for `$formulas$`: it would renumber « 1. … 3. … ». */
const asTyped = (text) =>
  text
    .trim()
    .split(FORMULA)
    .map((part, index) => (index % 2 ? part : escapeLines(escapeInline(part), index === 0)))
    .join("");

function escapeLines(text, opensLine) {
  const escapeStart = (line) =>
    line
      .replace(/^[ \t]+/, (indent) => "\u00a0".repeat(indent.length))
      .replace(/^\d+(?=[.)](?: |$))|^(?=[-+#>=])/, "$&\\");
  return text.split("\n").map((line, index) => (index || opensLine ? escapeStart(line) : line)).join("  \n");
}

/** Shown, not run: it could undo what the current cells define. */
function listing(code) {
  const longest = Math.max(2, ...(code.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longest + 1);
  return `${fence}python\n${code}\n${fence}`;
}

const markdownCell = (id, source) => ({ id, cell_type: "markdown", metadata: {}, source });
const titled = (title, text) => `**${title}**\n\n${asTyped(text)}`;

/** `code` maps a cell's fingerprint to her code, `answers` a field's name to its label and text. */
export function complete(notebook, { author, code, answers }) {
  const cells = new Map(notebook.cells.map((cell) => [cell.id, cell]));
  const homeless = [];
  for (const [fingerprint, source] of code) {
    const cell = cells.get(`code-${fingerprint}`);
    if (cell) cell.source = source;
    else homeless.push(listing(source));
  }
  for (const [name, { label, text }] of answers) {
    if (cells.has(name)) cells.get(name).source = titled(label, text);
    else homeless.push(titled(label, text));
  }
  // Those outputs came from the handout's unfinished code.
  for (const cell of notebook.cells) cell.outputs &&= [];

  notebook.cells.unshift(markdownCell("nom", `**Nom\u00a0:** ${asTyped(author)}`));
  if (homeless.length > 0) {
    const heading = "## Écrit sur une version précédente de l’énoncé";
    notebook.cells.push(...[heading, ...homeless].map((text, index) => markdownCell(`ancien-${index}`, text)));
  }
  return notebook;
}
