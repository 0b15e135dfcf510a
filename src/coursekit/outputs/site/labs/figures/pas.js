import { count, number } from "../../browser/french.js";
import { MINIMUM, numbered } from "../core/scenery.js";
import { slider } from "../core/state.js";
import { remembering, spread } from "../numerics/algebra.js";
import { gradient, run } from "../numerics/methods.js";
import { orbit, period } from "../numerics/orbits.js";
import { QUARTIC_MINIMIZER as BEST, quartic } from "../numerics/problems.js";

const [[CURVATURE]] = quartic.hess([BEST]);
const THRESHOLD = 2 / CURVATURE;
const TOLERANCE = 0.025;

const endings = remembering((x) =>
  spread(0.001, 0.25, 250).flatMap((alpha) => orbit(quartic, x, alpha, 600, 24).map((end) => [alpha, end])),
);

function describe(alpha, x, tail) {
  const factor = 1 - alpha * CURVATURE;
  const near = `Près de x*, l’erreur est multipliée par ${number(factor)} à chaque pas.`;
  if (!Number.isFinite(tail[0])) {
    const cause = alpha < THRESHOLD ? "Le seuil ne vaut que près de x* : depuis ce départ," : near + " Ici,";
    return `${cause} chaque saut finit par mener plus haut que le précédent, et les itérés divergent.`;
  }
  const swing = Math.max(...tail.map((end) => Math.abs(end - BEST)));
  if (swing < 1e-4 && alpha < THRESHOLD) {
    const { steps } = run(gradient, quartic, [x], { step: alpha, tol: TOLERANCE, maxiter: 9000 });
    const manner = factor < 0 ? "en oscillant" : "sans osciller";
    return `${near} Les itérés convergent ${manner} : |q′| < ${number(TOLERANCE)} après ${count(steps, "pas")}.`;
  }
  if (swing < 0.02) return `${near} Vous êtes au seuil : l’oscillation ne s’amortit presque plus.`;
  const length = period(tail);
  if (length === 0) return `${near} Les itérés errent, sans converger ni suivre un cycle court.`;
  const [low, high] = [Math.min(...tail), Math.max(...tail)].map((end) => number(end, 4));
  return `${near} Les itérés finissent sur un cycle d’ordre ${length}, entre ${low} et ${high}.`;
}

export default {
  controls: {
    alpha: slider("Pas α", 0.02, 0.001, 0.25, 0.001, { wide: true }),
    x: slider("Départ x₀", 0.8, 0, 2, 0.01, { wide: true }),
  },
  presets: Object.fromEntries(
    [0.01, 0.1, 0.125, 0.16].map((alpha) => [`α = ${number(alpha)}`, { alpha, x: 0.8 }]),
  ),
  panels: ["hops", "history", "fates"],
  split: 0.48,

  draw({ hops, history, fates }, { alpha, x }) {
    const iterates = run(gradient, quartic, [x], { step: alpha, maxiter: 40 }).points.flat();
    const tail = orbit(quartic, x, alpha, 4000, 48);
    // The horizontal axis does not depend on the start, whose knob slides along it.
    const left = alpha > 0.145 ? -0.6 : -0.1;
    const top = alpha > 0.145 ? 13 : x < 0.4 || x > 1.8 ? 11 : 6;

    hops.axes({ title: "Les sauts sur q(x) = x⁴ − 7x + 8", x: [left, 2.1], y: [1, top], xLabel: "x" });
    hops.curve(quartic.f, { color: "muted" });
    hops.path(iterates.map((value) => [value, quartic.f(value)]), { color: "gradient" });
    hops.mark([BEST, quartic.f(BEST)], MINIMUM);
    hops.mark([x, quartic.f(x)]);
    hops.cursor(x, (x) => ({ x }));

    history.axes({ title: "Les itérés", x: [0, 40], y: [left, 2.1], xLabel: "itération k" });
    history.horizontal(BEST, { label: "x*" });
    history.path(numbered(iterates), { color: "gradient" });

    fates.axes({ title: "Où ils finissent", x: [0, 0.25], y: [-0.7, 2], xLabel: "α" });
    fates.dots(endings(x), { color: "muted", width: 1.5 });
    fates.band([0, THRESHOLD], { color: "good", opacity: 0.1, label: "x* attire" });
    fates.dots(tail.map((end) => [alpha, end]), { color: "gradient", width: 6 });
    fates.cursor(alpha, (alpha) => ({ alpha }));
    return describe(alpha, x, tail);
  },
};
