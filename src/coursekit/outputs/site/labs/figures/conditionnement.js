import { count, number } from "../../browser/french.js";
import { drawValley, numbered, pointSliders, toSliders } from "../core/scenery.js";
import { decades, ladder, slider, toggle } from "../core/state.js";
import { norm } from "../numerics/algebra.js";
import { exact, gradient, run } from "../numerics/methods.js";
import { valley } from "../numerics/problems.js";

const felt = ({ kappa, standard }) => (standard ? 1 : kappa);
const bestStep = (state) => ({ alpha: (2 * felt(state)) / (felt(state) + 1) });

function describe(kappa, [flat, steep], errors, optimal) {
  if (errors[0] === 0) return "Vous partez du minimum : il n’y a rien à faire.";
  const steps = errors.findIndex((error) => error < 1e-6 * errors[0]);
  const pace = steps < 0
    ? `Après ${count(errors.length - 1, "pas")}, l’erreur n’est toujours pas divisée par 10⁶.`
    : `Il faut ${count(steps, "pas")} pour diviser l’erreur par 10⁶.`;
  if (optimal) {
    if (kappa === 1) return `Les courbes de niveau sont des cercles : le gradient vise le minimum. ${pace}`;
    return `Chaque direction est orthogonale à la précédente. Au pire, l’erreur en norme A est multipliée
      par (κ − 1)/(κ + 1) = ${number((kappa - 1) / (kappa + 1))}. ${pace}`;
  }
  const factors = kappa === 1
    ? `Avec κ = 1, les deux directions ont le même facteur, ${number(steep)}.`
    : `À chaque pas, x est multiplié par ${number(flat)} et y par ${number(steep)}.`;
  if (steps >= 0 || steep > -1) return `${factors} ${pace}`;
  return `${factors} ${steep < -1 ? "Au-delà de 2/L, les itérés divergent." : "À 2/L, ils rebondissent sans fin."}`;
}

export default {
  controls: {
    kappa: ladder("Conditionnement κ", 10, decades(1, 100), { wide: true }),
    alpha: slider("Pas α", 1.7, 0.05, 2.2, 0.01, {
      wide: true,
      show: (value, state) => `${number(value)}/L = ${number(value / (2 * felt(state)))}`,
      when: ({ optimal }) => !optimal,
    }),
    standard: toggle("Standardiser"),
    optimal: toggle("Pas optimal"),
    ...pointSliders(["Départ x₀", "Départ y₀"], [-4, 1], [4.5, 1.8], { wide: true }),
  },
  presets: {
    "α = 1/L": { alpha: 1, optimal: false },
    "α = 2/(L + μ)": (state) => ({ ...bestStep(state), optimal: false }),
    "α = 2/L": { alpha: 2, optimal: false },
  },
  tunings: [bestStep],
  panels: ["map", "decay", "factors"],
  split: 0.46,

  draw({ map, factors, decay }, state) {
    const { alpha, standard, optimal, x, y } = state;
    const kappa = felt(state);
    // Standardising measures y in another unit: v = √κ y, so that f = x² + v².
    const stretch = standard ? Math.sqrt(state.kappa) : 1;
    const descend = (k, start) =>
      run(gradient, valley(k), start, { step: optimal ? exact : alpha / (2 * k), tol: 1e-12, maxiter: 2000 }).points;
    const start = [x, y * stretch];
    const points = descend(kappa, start);
    const relative = (path) => numbered(path.slice(0, 101).map((point) => norm(point) / norm(path[0])));

    const title = standard ? "f = x² + v², avec v = √κ y" : `f = x² + ${state.kappa === 1 ? "" : number(kappa)}y²`;
    map.axes({ title, x: [-4.8, 4.8], y: [-2 * stretch, 2 * stretch], equal: true, xLabel: "x", yLabel: standard ? "v" : "y" });
    drawValley(map, kappa, standard ? stretch : 1);
    map.path(points.slice(0, 400), { color: "gradient" });
    map.mark(start);
    map.handle(start, ([x, v]) => toSliders([x, v / stretch]));

    const both = [1 - alpha / kappa, 1 - alpha];
    const xTicks = [[0, "0"], [1, "1/L"], [2, "2/L"]];
    factors.axes({ title: "Les facteurs |1 − αλ|", x: [0, 2.25], y: [-0.3, 1.3], yTicks: [0, 1].map((v) => [v, number(v)]), xTicks, xLabel: "α" });
    factors.area([[0, 1], [2.25, 1], [2.25, 1.3], [0, 1.3]], { color: "bad", opacity: 0.12 });
    factors.text([0, 1.3], "divergence", { dx: 4, dy: 12 });
    factors.curve((a) => Math.abs(1 - a / kappa), { color: "series-2", label: "λ = μ" });
    factors.curve((a) => Math.abs(1 - a), { color: "series-1", dash: true, label: "λ = L" });
    if (!optimal) {
      factors.cursor(alpha, (alpha) => ({ alpha }));
      both.forEach((factor, i) => factors.mark([alpha, Math.abs(factor)], { color: `series-${2 - i}` }));
    }

    decay.axes({ title: "L’erreur relative", x: [0, 100], y: [1e-6, 100], logY: true, xLabel: "itération k" });
    if (standard) decay.line(relative(descend(state.kappa, [x, y])), { color: "muted", dash: true, label: "sans standardiser" });
    decay.line(relative(points), { color: "gradient", exit: true });
    return describe(kappa, both, points.map(norm), optimal);
  },
};
