import { number } from "../../browser/french.js";
import { decades, ladder, menu, toggle } from "../core/state.js";
import { spread } from "../numerics/algebra.js";
import { central, forward, spacings } from "../numerics/differences.js";

const FUNCTIONS = {
  sin: { label: "sin x", f: Math.sin, df: Math.cos },
  exp: { label: "eˣ", f: Math.exp, df: Math.exp },
  cube: { label: "x³", f: (x) => x * x * x, df: (x) => 3 * x * x },
  carre: { label: "10x²", f: (x) => 10 * x * x, df: (x) => 20 * x },
};
const QUOTIENTS = [[forward, "avant", "series-1"], [central, "centrée", "series-0"]];
const STEPS = spread(-17, 0, 205).map((exponent) => 10 ** exponent);
const FLOOR = 1e-17;

function drawDoubles(panel, x, h) {
  const [below, above] = spacings(x);
  const reach = Math.max(1.5 * h, 2.5 * above);
  const title = `Les flottants voisins, espacés de ${number(above, 2)}`;
  panel.axes({ title, x: [-reach, reach], y: [0, 1], xTicks: [[0, "x"]], yTicks: [] });
  const crowded = reach / above > 40;
  if (crowded) panel.band([-reach, reach], { color: "muted", opacity: 0.35, rows: [0, 14] });
  for (let n = 0; !crowded && n * below <= reach; n++) {
    for (const offset of [-n * below, n * above]) panel.line([[offset, 0], [offset, 0.25]], { color: "muted" });
  }
  for (const [offset, text, anchor] of [[-h, "x − h", "end"], [h, "x + h", "start"]]) {
    panel.arrow([offset, 0.8], [x + offset - x, 0.25], { color: "series-0" });
    panel.mark([offset, 0.8], { color: "series-0" });
    panel.text([offset, 0.8], text, { anchor, dx: 8 * Math.sign(offset), dy: 4 });
  }
}

export default {
  controls: {
    h: ladder("Pas h", 1e-3, decades(1e-17, 1, [1, 2, 5]), { wide: true }),
    x: ladder("Point x", 1, decades(1, 1e12, [1, 2, 5]), { wide: true }),
    fonction: menu("Fonction", FUNCTIONS),
    relatif: toggle("Pas relatif h·x", false, { when: ({ x }) => x > 1 }),
  },
  presets: {
    "h = 10⁻⁵": { h: 1e-5 },
    "h = 10⁻⁸": { h: 1e-8 },
    "Loin de l’origine": { fonction: "carre", x: 2e9, h: 1e-7, relatif: false },
  },
  panels: ["errors", "doubles"],
  stacked: true,
  split: 0.7,

  draw({ errors, doubles }, { fonction, h, x, relatif }) {
    const { f, df } = FUNCTIONS[fonction];
    const unit = relatif ? x : 1;
    const error = (quotient, step) => Math.abs(quotient(f, x, step * unit) / df(x) - 1);
    const plotted = (quotient, step) => [step, Math.max(FLOOR, error(quotient, step))];

    errors.axes({ title: "L’erreur relative sur f′(x)", x: [1e-17, 1], y: [FLOOR / 1e3, 1e3], logX: true, logY: true, xLabel: "pas h" });
    const vanishing = Math.max(1e-17, spacings(x)[0] / 2 / unit);
    errors.band([1e-17, vanishing], { color: "bad", opacity: 0.12, label: "x ± h arrondis en x" });
    errors.cursor(h, (h) => ({ h }));
    for (const [quotient, name, color] of QUOTIENTS) {
      const dash = quotient === forward ? "4 3" : "none";
      errors.line(STEPS.map((step) => plotted(quotient, step)), { color, dash, width: 1.5, label: `différence ${name}` });
      errors.mark(plotted(quotient, h), { color, size: 1.2 });
    }
    drawDoubles(doubles, x, h * unit);

    if (!Number.isFinite(f(x + h * unit))) return "Ici, f dépasse le plus grand flottant : aucun quotient n’a de sens. Rapprochez x de l’origine.";
    const quotient = central(f, x, h * unit);
    if (quotient === 0) {
      const cause = x + h * unit === x - h * unit ? "x + h et x − h s’arrondissent tous deux en x" : "f prend la même valeur arrondie en x + h et en x − h";
      return `${cause} : le quotient vaut exactement 0, alors que f′(x) = ${number(df(x))}. Un test sur le gradient conclurait à un minimum.`;
    }
    return `La différence centrée donne ${number(quotient, 8)} pour f′(x) = ${number(df(x), 8)}. Son erreur relative vaut
      ${number(error(central, h), 2)}, et celle de la différence avant ${number(error(forward, h), 2)}.`;
  },
};
