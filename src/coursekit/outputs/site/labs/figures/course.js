import { count, number } from "../../browser/french.js";
import { drawRosenbrock, drawValley, MINIMUM, toSliders } from "../core/scenery.js";
import { decades, ladder, menu, slider } from "../core/state.js";
import { remembering } from "../numerics/algebra.js";
import { adam, armijo, bfgs, gradient, heavyBall, newton, run } from "../numerics/methods.js";
import { tuned } from "../numerics/momentum.js";
import { bowl, rastrigin, rosenbrock, valley } from "../numerics/problems.js";

const BALL = { step: 0.001, beta: 0.9 };
const polyak = (mu, L) => ({ step: tuned(L / mu).step / L, beta: tuned(L / mu).beta });
const contours = (problem, levels, minimizer) => (panel) => {
  panel.contours(levels, problem.fun, levels);
  panel.mark(minimizer, MINIMUM);
};

const FUNCTIONS = {
  rosenbrock: {
    label: "Rosenbrock", problem: rosenbrock, minimum: 0, backdrop: drawRosenbrock,
    ball: BALL, settings: { x: -1.2, y: 1 },
  },
  vallee: {
    label: "x² + 100y²", problem: valley(100), minimum: 0, backdrop: (panel) => drawValley(panel, 100, 1.5),
    ball: polyak(2, 200), settings: { x: -1.8, y: 0.2 },
  },
  cuvette: {
    label: "2x² + 3x + y² − 2", problem: bowl, minimum: -3.125, backdrop: contours(bowl, [-2.8, -2, 0, 3, 7, 12, 18], [-0.75, 0]),
    ball: polyak(2, 4), settings: { x: 1.5, y: 1.5 },
  },
  rastrigin: {
    label: "Rastrigin", problem: rastrigin, minimum: 0, backdrop: contours(rastrigin, [10, 25, 38], [0, 0]),
    ball: BALL, settings: { x: -0.7, y: 1.3 },
  },
};
const UNITS = { iterations: { label: "itérations", noun: "itération" }, evaluations: { label: "évaluations", noun: "évaluation" } };
const TOLERANCE = 1e-6;
const ADAM_STEP = 0.05;
const MOST = 300000;

const race = remembering((name, start) => {
  const { problem, ball } = FUNCTIONS[name];
  return [
    ["gradient", "gradient", gradient, { step: armijo }],
    ["heavy-ball", "boule pesante", heavyBall, ball],
    ["adam", "Adam", adam, { step: ADAM_STEP }],
    ["bfgs", "BFGS", bfgs, { step: armijo }],
    ["newton", "Newton", newton, { step: armijo, shift: true }],
  ].map(([color, label, method, options]) => ({
    color,
    label,
    ...run(method, problem, start, { ...options, tol: TOLERANCE, maxiter: 20000 }),
  }));
});

// Every one of the first iterates, then several hundred per decade: a screen shows no more.
function sampled(last) {
  const indices = [];
  for (let k = 0; k < last; k += 1 + 2 * Math.floor(k / 600)) indices.push(k);
  return [...indices, last];
}

export default {
  controls: {
    budget: ladder("Budget", MOST, [1, 2, 3, 4, 5, 6, 7, 8, 9, ...decades(10, MOST, [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8])], {
      wide: true,
      integer: true,
      show: (value, { compte }) => count(value, UNITS[compte].noun),
    }),
    fonction: menu("Fonction", FUNCTIONS),
    compte: menu("Compter en", UNITS),
    x: slider("Départ x₀", -1.2, -2, 2, 0.01),
    y: slider("Départ y₀", 1, -0.8, 1.8, 0.01),
  },
  play: { key: "budget", label: "Lancer la course" },
  panels: ["map", "decay"],
  lines: 5,
  note: `Adam prend α = ${number(ADAM_STEP)}. La boule pesante prend son réglage optimal sur les deux quadratiques,
    et ailleurs α = ${number(BALL.step)} et β = ${number(BALL.beta)}. Les autres suivent la règle d’Armijo.
    Une évaluation est un calcul de f ou de ∇f : Newton paie en plus une hessienne par itération.`,

  draw({ map, decay }, { fonction, compte, budget, x, y }) {
    const { problem, minimum, backdrop } = FUNCTIONS[fonction];
    const unit = UNITS[compte];
    map.axes({ title: "Les chemins", x: [-2.1, 2.1], y: [-0.9, 1.9], equal: true, xLabel: "x", yLabel: "y" });
    backdrop(map);
    decay.axes({ title: "La norme du gradient", x: [0.8, MOST], y: [1e-9, 1e4], logX: true, logY: true, xLabel: unit.label });
    decay.horizontal(TOLERANCE, { text: "arrivée" });
    decay.vertical(budget);

    const standings = race(fonction, [x, y]).map(({ color, label, points, slopes, costs, end, steps }) => {
      const spent = (k) => (compte === "iterations" ? k : costs[k]);
      const last = points.findLastIndex((_, k) => spent(k) <= budget);
      const shown = sampled(last);
      const style = { color, dash: `var(--lab-${color}-dash)`, exit: true };
      map.line(shown.map((k) => points[k]), { ...style, width: 1.5 });
      map.mark(points[last], { color });
      decay.line(shown.slice(1).map((k) => [spent(k), slopes[k]]), { ...style, width: 1.5, label });
      decay.mark([spent(last), Math.max(1e-9, slopes[last])], { color });
      const astray = end === "tolerance" && problem.fun(points[last]) > minimum + 1e-6;
      return { label, cost: spent(last), end: last < steps ? "running" : astray ? "astray" : end };
    });
    map.mark([x, y]);
    map.handle([x, y], toSliders);

    const priced = ({ label, cost }) => `${label} (${number(cost)})`;
    const group = (title, ends, describe = ({ label }) => label) => {
      const members = standings.filter(({ end }) => ends.includes(end)).sort((a, b) => a.cost - b.cost);
      return members.length > 0 ? `${title} : ${members.map(describe).join(", ")}.` : "";
    };
    return `${group(`Au minimum global, en ${unit.label}`, ["tolerance"], priced)}
      ${group("Sur un autre point critique", ["astray"], priced)}
      ${group("En route", ["running"])} ${group("Abandon", ["budget", "stalled", "breakdown"])} ${group("Divergence", ["diverged"])}`;
  },
};
