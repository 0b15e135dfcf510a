import { count, number } from "../../browser/french.js";
import { ladder, menu, slider, toggle } from "../core/state.js";
import { spread } from "../numerics/algebra.js";
import { conditions, halvings, intervals } from "../numerics/line_search.js";
import { doubleWell, expLog, quartic } from "../numerics/problems.js";

// Beyond `span` to either side of the start, each function is higher than at the start.
const FUNCTIONS = {
  exp: { label: "eˣ − ln x", problem: expLog, span: 2.6, settings: { x: 2 } },
  q: { label: "x⁴ − 7x + 8", problem: quartic, span: 4.5, settings: { x: 0.8 } },
  puits: { label: "x⁴/4 − x²/2", problem: doubleWell, span: 5.1, settings: { x: 0.1 } },
};
const FRACTIONS = [0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];
const BARS = [["armijo", "Armijo", "series-0"], ["curvature", "courbure", "series-4"], ["wolfe", "Wolfe", "series-2"]];

const list = (ranges) =>
  ranges.map(([low, high]) => `de ${number(low)} à ${number(high)}`).join(" et ");

export default {
  controls: {
    c1: ladder("Armijo c₁", 0.1, [1e-4, 1e-3, 0.01, 0.05, ...FRACTIONS]),
    c2: ladder("Courbure c₂", 0.5, [0.05, ...FRACTIONS, 0.99]),
    x: slider("Départ x", 2, 0.05, 2.5, 0.01, { wide: true }),
    fonction: menu("Fonction", FUNCTIONS),
    forte: toggle("Wolfe forte"),
  },
  presets: {
    "Réglage usuel": { c1: 1e-4, c2: 0.9 },
    "Bord du domaine": { fonction: "exp", x: 2 },
    "q depuis 0,8": { fonction: "q", x: 0.8, c1: 1e-4, c2: 0.9 },
    "Pas trop court": { fonction: "puits", x: 0.1, c1: 1e-4, c2: 0.9 },
  },
  panels: ["ray"],
  lines: 5,

  draw({ ray }, { fonction, x, c1, c2, forte }) {
    const { problem, span } = FUNCTIONS[fonction];
    const title = "φ(α) = f(x − αf′(x)), et les pas acceptables";
    const tests = conditions(problem, x, c1, c2, forte);
    const { phi, slope } = tests;
    const pull = Math.abs(problem.df(x));
    if (pull < 1e-3) {
      ray.axes({ title, x: [0, 1], y: [phi(0) - 1, phi(0) + 1], xLabel: "pas α" });
      ray.curve(phi, { label: "φ" });
      return "La dérivée est nulle, ou presque : ce départ est un point critique, il n’y a pas de pas à chercher.";
    }
    const trials = halvings(tests.armijo);
    const lower = intervals((alpha) => phi(alpha) <= phi(0), span / pull).at(-1)?.[1] ?? 2 * trials.at(-1);
    const reach = Math.max(1.25 * lower, 1.08 * (trials.at(-2) ?? 1));
    const drop = phi(0) - Math.min(...spread(0, lower, 200).map(phi).filter(Number.isFinite));
    const top = phi(0) + 0.55 * drop;
    ray.axes({ title, x: [-0.02 * reach, reach], y: [phi(0) - 1.65 * drop, top], xLabel: "pas α" });
    const floor = ray.y.invert(ray.size[1] - 56);
    ray.yTicks = ray.yTicks.filter(([value]) => value > floor);

    const edge = x / problem.df(x);
    if (fonction === "exp") {
      ray.band([edge > 0 ? Math.min(edge, reach) : reach, reach], { color: "bad", opacity: 0.12, label: "hors du domaine" });
    }
    const accepted = {};
    BARS.forEach(([key, name, color], i) => {
      const rows = [38 - 17 * i, 52 - 17 * i];
      accepted[key] = intervals(tests[key], reach);
      ray.band([0, reach], { rows, color: "muted", opacity: 0.1 });
      for (const range of accepted[key]) ray.band(range, { rows, color, opacity: 0.75 });
      ray.text([reach, ray.y.domain[0]], name, { anchor: "end", dx: -4, dy: -rows[0] - 3 });
    });
    const above = (f) => (alpha) => (alpha >= 0 && f(alpha) >= floor ? f(alpha) : NaN);
    ray.curve(above(phi), { label: "φ" });
    ray.curve(above((alpha) => phi(0) + c1 * alpha * slope(0)), { color: "series-0", dash: true, label: "droite d’Armijo" });
    const first = accepted.curvature[0]?.[0] ?? NaN;
    const tangent = [-0.12, 0.12].map((t) => [first + t * lower, phi(first) + t * lower * c2 * slope(0)]);
    ray.line(tangent, { color: "series-4", label: "pente c₂φ′(0)" });
    const refused = { shape: "cross", color: "bad", label: "essai refusé" };
    for (const alpha of trials.slice(0, -1)) {
      // A trial that is too high, or undefined, is shown at the top of the frame.
      const height = phi(alpha) < top - 0.1 * drop ? phi(alpha) : top - 0.1 * drop;
      ray.mark([alpha, height], refused);
    }
    const beyond = trials.filter((alpha) => alpha > reach).length;
    if (beyond > 0) ray.text([reach, top - 0.1 * drop], `encore ${count(beyond, "essai")} →`, { anchor: "end", dx: -3, dy: 22 });
    ray.mark([], refused); // Keeps its place in the legend when the first trial succeeds.
    const step = trials.at(-1);
    ray.mark([step, phi(step)], { color: "good", size: 1.4, label: "pas retenu" });

    const lost = trials.filter((alpha) => !Number.isFinite(phi(alpha))).length;
    const wolfe = accepted.wolfe.length > 0
      ? `Wolfe, ceux ${list(accepted.wolfe)}`
      : `Wolfe n’en accepte aucun${c1 >= c2 ? " : il n’est garanti d’en trouver que si c₁ < c₂" : " de visible"}`;
    return `Armijo accepte les pas ${list(accepted.armijo)} ; ${wolfe}. Le rebroussement retient
      α = ${step === 1 ? "1" : `1/${1 / step}`} en ${count(trials.length, "essai")}${lost ? `, dont ${lost} hors du domaine` : ""}. Ce pas
      ${tests.curvature(step) ? "vérifie aussi" : "ne vérifie pas"} la condition de courbure.`;
  },
};
