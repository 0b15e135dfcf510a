import { count, number } from "../../browser/french.js";
import { drawValley } from "../core/scenery.js";
import { decades, ladder } from "../core/state.js";
import { norm, remembering } from "../numerics/algebra.js";
import { adam, gradient, run } from "../numerics/methods.js";
import { valley } from "../numerics/problems.js";

const KAPPA = 10;
const START = [-4, 1.5];
const UPDATES = 200;
const SCALES = decades(1e-12, 1e6, [1, 1.5, 2, 3, 5]);
const [NEAREST, FARTHEST] = [1e-8, 1e3];

const descend = (method, step, s) => run(method, valley(KAPPA, s), START, { step, maxiter: UPDATES }).points;
const ending = (points) => Math.max(NEAREST, norm(points.at(-1)));
const sweep = (method) => remembering((step) => SCALES.map((s) => [s, ending(descend(method, step, s))]));
const [gradientSweep, adamSweep] = [sweep(gradient), sweep(adam)];

export default {
  controls: {
    s: ladder("Échelle s", 1, SCALES, { wide: true }),
    gradient: ladder("α du gradient", 0.04, decades(1e-4, 1)),
    adam: ladder("α d’Adam", 0.1, decades(0.001, 1)),
  },
  presets: Object.fromEntries([1e-10, 1e-3, 1, 1e3].map((s) => [`s = ${number(s)}`, { s }])),
  panels: ["map", "scales"],

  draw({ map, scales }, { s, gradient: gradientStep, adam: adamStep }) {
    const [plain, adaptive] = [descend(gradient, gradientStep, s), descend(adam, adamStep, s)];
    map.axes({ title: "Les chemins sur s(x² + 10y²)", x: [-4.6, 2], y: [-1.9, 1.9], equal: true, xLabel: "x", yLabel: "y" });
    drawValley(map, KAPPA, 1);
    map.path(adaptive, { color: "adam", dash: "var(--lab-adam-dash)", label: "Adam" });
    map.path(plain, { color: "gradient", label: "gradient" });
    map.mark(plain.at(-1), { color: "gradient", size: 1.2 });

    const title = `La distance au minimum après ${UPDATES} pas`;
    scales.axes({ title, x: [1e-12, 1e6], y: [NEAREST / 1e3, FARTHEST], logX: true, logY: true, xLabel: "échelle s" });
    const limit = 1 / (KAPPA * gradientStep);
    scales.band([limit, 1e6], { color: "bad", opacity: 0.12, label: "le gradient diverge" });
    scales.line(adamSweep(adamStep), { color: "adam", dash: "var(--lab-adam-dash)", label: "Adam" });
    scales.line(gradientSweep(gradientStep), { color: "gradient", exit: true, label: "gradient" });
    scales.cursor(s, (s) => ({ s }));
    scales.mark([s, ending(adaptive)], { color: "adam" });
    scales.mark([s, ending(plain)], { color: "gradient" });

    const distance = (points) => (norm(points.at(-1)) < NEAREST ? "moins de 10⁻⁸" : number(norm(points.at(-1)), 2));
    const fate = s > limit * (1 + 1e-9)
      ? `Le gradient diverge : son pas dépasse 2/L = ${number(1 / (KAPPA * s))}.`
      : `Après ${count(UPDATES, "pas")}, le gradient est à ${distance(plain)} du minimum.`;
    const remark = s < 1e-7
      ? "à cette échelle, ε = 10⁻⁸ n’est plus négligeable devant le gradient, et le freine"
      : "son chemin ne dépend presque pas de s";
    return `${fate} Adam finit à ${distance(adaptive)} : ${remark}.`;
  },
};
