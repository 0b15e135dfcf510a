const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺";
const DECIMAL = String.raw`(?:\d{1,3}(?: \d{3})+|\d+)(?:\.(?:\d{3} )*\d*)?|\.\d+`;
const SCIENTIFIC = new RegExp(
  String.raw`^([+-]?) ?(?:(${DECIMAL})(?: ?e([+-]?\d+))?|(?:(${DECIMAL}) ?[×x*·.] ?)?10 ?\^ ?[({]?([+-]?\d+)[)}]?)$`,
);

function parseTerm(text) {
  const match = SCIENTIFIC.exec(text.trim().replace(/^\((.*)\)$/, "$1"));
  if (!match) return NaN;
  const [, sign, digits, exponent, factor, power] = match;
  return Number(`${sign}${(digits ?? factor ?? "1").replaceAll(" ", "")}e${exponent ?? power ?? 0}`);
}

/** Reads 0,5, 0.5, 1/2, −0,5, 1e-3, 2 × 10⁻³, 13 756 or 50 %. Anything else gives NaN. */
export function parseNumber(typed) {
  const text = typed
    .replace(/[⁰¹²³⁴-⁹⁻⁺]+/g, (run) => `^${[...run].map((c) => "0123456789-+"[SUPERSCRIPTS.indexOf(c)]).join("")}`)
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\s+/g, " ")
    .replace(/[−‐‑–—]/g, "-")
    .replaceAll(",", ".")
    .replaceAll("**", "^")
    .trim();
  const [numerator, denominator = "1", ...extra] = text.replace(/%$/, "").split(/[/⁄÷]/);
  const value = parseTerm(numerator) / parseTerm(denominator) / (text.endsWith("%") ? 100 : 1);
  return extra.length === 0 && Number.isFinite(value) ? value : NaN;
}
