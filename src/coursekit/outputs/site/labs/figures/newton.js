import { count, number, point } from "../../browser/french.js";
import { drawTerrain, MINIMUM, numbered, pointSliders, toSliders, wholeTicks } from "../core/scenery.js";
import { menu, slider, toggle } from "../core/state.js";
import { distance, eigenvalues, norm, solve } from "../numerics/algebra.js";
import { armijo, gradient, newton, run, shifted } from "../numerics/methods.js";
import { QUARTIC_MINIMIZER, quartic, terrain } from "../numerics/problems.js";

const FUNCTIONS = {
  q: { label: "q = x⁴ − 7x + 8", problem: quartic, settings: { x: 0.8, k: 0 } },
  p: { label: "p = x³ − 3x + y²", problem: terrain, settings: { x: -0.5, y: 1, k: 0 } },
};
const HORIZON = 20;
// Enough for the slowest ending, the shifted descent along the ridge x = −1.
const BUDGET = 150;
const SADDLE_X = -1;

function drawParabola(panel, points, k, shift) {
  const [[x], next] = [points[k], points[k + 1]?.[0]];
  const { f, df } = quartic;
  const [[curvature]] = shift ? shifted(quartic.hess([x])) : quartic.hess([x]);
  const model = (t) => f(x) + df(x) * (t - x) + (curvature * (t - x) ** 2) / 2;
  const zoom = Math.abs(x) > 2.2 ? 1.25 * Math.abs(x) : 0;
  const frame = zoom
    ? { x: [-zoom, zoom], y: [-0.15 * f(-zoom), f(-zoom)], yTicks: zoom > 8 ? [] : undefined }
    : { x: [-2.3, 2.4], y: x > -0.25 ? [-3, 16] : [-8, 42] };
  panel.axes({ title: `q et sa parabole à l’itération ${k}`, xLabel: "x", ...frame });
  panel.curve(f, { color: "muted", label: "q" });
  panel.curve(model, { color: "newton", dash: true, label: "parabole" });
  panel.mark([QUARTIC_MINIMIZER, f(QUARTIC_MINIMIZER)], MINIMUM);
  panel.dots(points.slice(0, k).map(([t]) => [t, f(t)]), { color: "newton", opacity: 0.5 });
  panel.line([[next, model(next)], [next, f(next)]], { color: "newton", width: 1 });
  panel.mark([x, f(x)]);
  panel.mark([next, f(next)], { color: "newton", shape: "diamond", label: "itéré suivant" });
  const [left, right] = panel.x.domain;
  if (next > right) panel.text([right, f(x)], `vers ${number(next)} →`, { anchor: "end", dy: -16 });
  if (next < left) panel.text([left, f(x)], `← vers ${number(next)}`, { dy: -16 });
  if (k === 0) panel.cursor(x, (x) => ({ x }));
}

function drawClimb(panel, points, k) {
  panel.axes({ title: "Les itérés sur p", x: [-2.2, 2.2], y: [-1.6, 1.6], equal: true, xLabel: "x", yLabel: "y" });
  drawTerrain(panel);
  panel.path(points, { color: "newton", dash: true, width: 1, opacity: 0.6 });
  if (points[k + 1]) panel.arrow(points[k], points[k + 1], { color: "newton", width: 2.5 });
  panel.mark(points[0]);
  panel.handle(points[0], toSliders);
}

function safeguards({ jac, hess }, from, to, damped, shift) {
  const H = shift ? shifted(hess(from)) : hess(from);
  const divisor = 2 ** Math.round(Math.log2(norm(solve(H, jac(from))) / distance(from, to)));
  const shifting = eigenvalues(hess(from))[0] > 0 ? "Décalage inutile." : "Hessienne décalée.";
  const damping = divisor > 1 ? `Armijo divise le pas par ${number(divisor)}.` : "Armijo garde le pas entier.";
  return `${shift ? shifting : ""} ${damped ? damping : ""}`;
}

/** How the run ends and, if that is not at a minimum, why. */
function outcome({ fonction, decale }, { points, slopes, end, steps }, where) {
  const last = points.at(-1);
  if (fonction === "p" && decale && last[0] < SADDLE_X) {
    return "À gauche du col, descendre éloigne du minimum : p n’y est pas minorée, et les itérés partent à l’infini.";
  }
  if (end === "breakdown") return `En ${where(last)}, la hessienne est singulière : le pas de Newton n’existe pas. Décalez-la.`;
  if (end === "stalled") return `En ${where(last)}, la direction de Newton ne descend pas : Armijo refuse tous les pas.`;
  if (end !== "tolerance") return `Après ${count(steps, "pas")}, le gradient vaut encore ${number(slopes.at(-1))}.`;
  const arrival = `Le gradient passe sous 10⁻⁶ en ${count(steps, "pas")}`;
  if (eigenvalues(FUNCTIONS[fonction].problem.hess(last))[0] > 0) return `${arrival}, au minimum${fonction === "p" ? " local" : ""}.`;
  if (decale) return "En x = −1, le gradient n’a pas de composante en x : même décalée, la méthode finit au point selle.";
  return `${arrival}, mais c’est au point selle !`;
}

function describe(state, trace, k) {
  const { fonction: name, amorti, decale } = state;
  const { problem } = FUNCTIONS[name];
  const { fun } = problem;
  const where = (x) => (x.length === 1 ? number(x[0], 4) : point(x));
  const [from, to] = trace.points.slice(k);
  const [before, after] = [from, to ?? from].map((x) => number(fun(x), 5));
  const change = before === after ? `reste à ${after}` : `${fun(to) > fun(from) ? "monte" : "descend"} de ${before} à ${after}`;
  const hop = to ? `De ${where(from)} à ${where(to)}, ${name} ${change}. ${safeguards(problem, from, to, amorti, decale)}` : "";
  return `${hop} ${outcome(state, trace, where)}`;
}

const pure = { k: 0, amorti: false, decale: false };

export default {
  controls: {
    ...pointSliders(["Départ x₀", "Départ y₀"], [0.8, 0], [2, 1.5], { when: ({ fonction }) => fonction === "p" }),
    fonction: menu("Fonction", FUNCTIONS),
    k: slider("Itération k", 0, 0, HORIZON, 1),
    amorti: toggle("Amortir (Armijo)"),
    decale: toggle("Décaler la hessienne"),
  },
  presets: {
    "Tout près": { ...pure, fonction: "q", x: 1 },
    "Grand saut": { ...pure, fonction: "q", x: 0.1 },
    "Courbure nulle": { ...pure, fonction: "q", x: 0 },
    "Point selle": { ...pure, fonction: "p", x: -0.9, y: 0 },
  },
  panels: ["scene", "decay"],
  split: 0.56,
  lines: 5,

  draw({ scene, decay }, state) {
    const { fonction, x, y, k, amorti, decale } = state;
    const { problem } = FUNCTIONS[fonction];
    const start = fonction === "q" ? [x] : [x, y];
    const trace = run(newton, problem, start, { step: amorti ? armijo : 1, shift: decale, tol: 1e-6, maxiter: BUDGET });
    const shown = Math.min(k, Math.max(0, trace.steps - 1));
    if (fonction === "q") drawParabola(scene, trace.points, shown, decale);
    else drawClimb(scene, trace.points, shown);

    const slow = run(gradient, problem, start, { step: 0.1, maxiter: HORIZON });
    const axis = { x: [0, HORIZON], xTicks: wholeTicks(HORIZON, 5), xLabel: "itération k" };
    decay.axes({ title: "La norme du gradient", ...axis, y: [1e-12, 1e7], logY: true });
    decay.vertical(shown);
    decay.path(numbered(slow.slopes), { color: "gradient", label: "gradient, α = 0,1" });
    decay.path(numbered(trace.slopes), { color: "newton", label: "Newton" });
    return describe(state, trace, shown);
  },
};
