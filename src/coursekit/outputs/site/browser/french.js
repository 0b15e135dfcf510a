// Numbers as a French reader writes them.

const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const NO_BREAK = "\u00a0";
const THIN = "\u202f";

/** 10⁻⁶ for -6. */
export function power(exponent) {
  return `10${String(exponent).replace("-", "⁻").replace(/\d/g, (digit) => SUPERSCRIPTS[digit])}`;
}

function plain(value) {
  const [whole, decimals] = String(Math.abs(value)).split(".");
  const grouped = whole.length > 4 ? whole.replace(/\B(?=(\d{3})+$)/g, THIN) : whole;
  return (value < 0 ? "−" : "") + grouped + (decimals ? `,${decimals}` : "");
}

/** `value` to `digits` significant digits; integers under a million keep all theirs. */
export function number(value, digits = 3) {
  if (Number.isNaN(value)) return "indéfini";
  if (!Number.isFinite(value)) return value > 0 ? "+∞" : "−∞";
  if (Number.isInteger(value) && Math.abs(value) < 1e6) return plain(value);
  const [mantissa, exponent] = value.toExponential(digits - 1).split("e").map(Number);
  if (exponent > -4 && exponent < 6) return plain(Number(value.toPrecision(digits)));
  if (Math.abs(mantissa) === 1) return (value < 0 ? "−" : "") + power(exponent);
  return `${plain(mantissa)}${NO_BREAK}×${NO_BREAK}${power(exponent)}`;
}

/** (a ; b), rounded to the hundredth, which is all that a drawing shows. */
export function point(values) {
  const rounded = values.map((value) => number(Math.round(value * 100) / 100, 4));
  return `(${rounded.join(`${THIN};${NO_BREAK}`)})`;
}

/** « 1 itération », « 2 itérations »: French takes the plural from two. */
export function count(amount, one, many = one.endsWith("s") ? one : `${one}s`) {
  return `${number(amount)}${NO_BREAK}${amount < 2 ? one : many}`;
}

/** Collapses white space, and keeps punctuation and relations with their neighbours. */
export function typeset(text) {
  return text
    .trim()
    .replace(/[ \n]+/g, " ")
    .replace(/ ([:;?!%»])/g, `${NO_BREAK}$1`)
    .replace(/([′″])\(/g, "$1\u2060(")
    .replace(/« /g, `«${NO_BREAK}`)
    .replace(/ ([=<>≤≥≈]) /g, `${NO_BREAK}$1${NO_BREAK}`);
}
