import { number } from "../../browser/french.js";
import { decades, ladder, menu, slider } from "../core/state.js";
import { remembering, spread } from "../numerics/algebra.js";
import { gradient, run } from "../numerics/methods.js";
import { basin, minimizers } from "../numerics/orbits.js";
import { doubleWell, ripples, waves } from "../numerics/problems.js";

const FUNCTIONS = {
  vagues: { label: "x²/10 + sin 2x", problem: waves, y: [-2, 5], settings: { x: 4, alpha: 0.2 } },
  puits: { label: "x⁴/4 − x²/2", problem: doubleWell, y: [-0.7, 2.5], reach: 2, settings: { x: 0.1, alpha: 0.2 } },
  rastrigin: { label: "Rastrigin", problem: ripples, y: [-9, 58], settings: { x: 4.2, alpha: 0.002 } },
};
const BUDGET = 1000;
const STARTS = 240;

const survey = remembering((name, alpha) => {
  const { problem, reach = 6 } = FUNCTIONS[name];
  const minima = minimizers(problem, -30, 30);
  const half = reach / STARTS;
  const starts = spread(half - reach, reach - half, STARTS);
  return { minima, half, starts, basins: starts.map((x) => basin(problem, minima, x, alpha, BUDGET)) };
});

const colorOf = (index) => (index < 0 ? "contour" : `series-${index % 5}`);

export default {
  controls: {
    x: slider("Départ x₀", 4, -6, 6, 0.01, {
      wide: true,
      range: ({ fonction }) => [-1, 1].map((side) => side * (FUNCTIONS[fonction].reach ?? 6)),
    }),
    fonction: menu("Fonction", FUNCTIONS),
    alpha: ladder("Pas α", 0.2, decades(0.001, 1, [1, 1.5, 2, 3, 4, 4.5, 5, 6, 8])),
  },
  presets: { "Bassins morcelés": { fonction: "puits", x: 1.8, alpha: 0.6 } },
  panels: ["relief", "arrivals"],
  stacked: true,
  split: 0.56,

  draw({ relief, arrivals }, { fonction, x, alpha }) {
    const { problem, y, reach = 6 } = FUNCTIONS[fonction];
    const { f } = problem;
    const { minima, half, starts, basins } = survey(fonction, alpha);
    const lowest = Math.min(...minima.map(f));
    const isGlobal = (index) => f(minima[index]) < lowest + 1e-9;
    const frame = [-1.1 * reach, 1.1 * reach];

    relief.axes({ title: "La descente, et le bassin de chaque minimum", x: frame, y, xLabel: "x" });
    arrivals.axes({ title: "L’arrivée, selon le départ", x: frame, y: frame, xLabel: "départ x₀" });
    for (let first = 0, next = 1; first < STARTS; next++) {
      if (basins[next] === basins[first]) continue;
      const [span, color] = [[starts[first] - half, starts[next - 1] + half], colorOf(basins[first])];
      relief.band(span, { color, opacity: 0.1 });
      relief.band(span, { color, opacity: 1, rows: [0, 9] });
      arrivals.line(span.map((start) => [start, minima[basins[first]]]), { color, width: 4 });
      first = next;
    }
    relief.curve(f, { color: "muted" });
    const { points } = run(gradient, problem, [x], { step: alpha, tol: 1e-5, maxiter: BUDGET });
    relief.path(points.slice(0, 200).map(([value]) => [value, f(value)]), { color: "ink" });
    minima.forEach((minimum, index) => {
      const look = isGlobal(index) ? { shape: "star", size: 1.3 } : {};
      relief.mark([minimum, f(minimum)], { ...look, color: colorOf(index) });
    });
    relief.mark([x, f(x)]);
    relief.cursor(x, (x) => ({ x }));

    const reached = basin(problem, minima, x, alpha, BUDGET);
    arrivals.cursor(x, (x) => ({ x }));
    arrivals.mark([x, minima[reached]]);
    const share = Math.round((100 * basins.filter(isGlobal).length) / STARTS);
    const overall = `Avec ce pas, ${share} % des départs de la figure mènent à un minimum global (étoile).`;
    if (problem.df(x) === 0 && reached < 0) return `La pente est nulle au sommet : rien ne bouge. ${overall}`;
    if (reached < 0) {
      const slow = points.every((point, k) => k === 0 || problem.fun(point) <= problem.fun(points[k - 1]));
      const cause = slow ? `${BUDGET} itérations ne suffisent pas pour se poser` : "les itérés ne se posent nulle part";
      return `Depuis ${number(x)}, ${cause} (bande grise). ${overall}`;
    }
    return `Depuis ${number(x)}, la descente aboutit au minimum ${isGlobal(reached) ? "global" : "local"}
      x = ${number(Number(minima[reached].toFixed(6)))}, où f vaut ${number(Number(f(minima[reached]).toFixed(6)))}. ${overall}`;
  },
};
