import { number } from "../../browser/french.js";
import { drawRosenbrock, drawTerrain, pointSliders, toSliders } from "../core/scenery.js";
import { decades, ladder, menu } from "../core/state.js";
import { eigenvalues, move, norm, solve, spread, times } from "../numerics/algebra.js";
import { rosenbrock, terrain } from "../numerics/problems.js";
import { cauchyStep, exactStep, iteration, predicted, steihaugStep } from "../numerics/trust_region.js";

const FUNCTIONS = {
  rosenbrock: { label: "Rosenbrock", problem: rosenbrock, backdrop: drawRosenbrock, settings: { x: 0, y: 0.5 } },
  p: { label: "x³ − 3x + y²", problem: terrain, backdrop: drawTerrain, settings: { x: -0.5, y: 1 } },
};
const SOLVERS = { exact: { label: "exact", solver: exactStep }, steihaug: { label: "de Steihaug", solver: steihaugStep } };
const RADII = decades(0.01, 2, [1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 7, 8, 9]);
const [WIDTH, HEIGHT] = [2, 1.7];
const NEGLIGIBLE = 1e-12;

const inFrame = ([x, y]) => Math.abs(x) <= WIDTH && Math.abs(y) <= HEIGHT;

const rim = (radius) => spread(0, 2 * Math.PI, 90).map((t) => [radius * Math.cos(t), radius * Math.sin(t)]);

const attempt = ({ fonction, x, y, rayon, pas }) => iteration(FUNCTIONS[fonction].problem, [x, y], rayon, SOLVERS[pas].solver);

function iterate(state) {
  const { step, accepted, next, promised } = attempt(state);
  const reached = move([state.x, state.y], accepted ? 1 : 0, step);
  if (promised < NEGLIGIBLE || !inFrame(reached)) return {};
  return { ...toSliders(reached), rayon: Math.min(RADII.at(-1), Math.max(RADII[0], next)) };
}

/** The disc fills this panel whatever its radius; f and its model share their levels. */
function drawDisc(panel, { fonction, x, y, rayon }, { g, H, promised }) {
  const { fun } = FUNCTIONS[fonction].problem;
  const around = (centre) => [centre - 1.08 * rayon, centre + 1.08 * rayon];
  const xTicks = [[x - rayon, "−Δ"], [x, "0"], [x + rayon, "Δ"]];
  panel.axes({ title: "De près : f en gris, son modèle dans le disque", x: around(x), y: around(y), equal: true, xTicks, yTicks: [] });
  const range = Math.max(...rim(rayon).map((s) => predicted(g, H, s))) + promised;
  const levels = [0.02, 0.08, 0.2, 0.4, 0.7].map((share) => share * range - promised);
  const [key, height] = [[fonction, x, y, rayon], fun([x, y])];
  const model = ([u, v]) => (Math.hypot(u - x, v - y) <= rayon ? predicted(g, H, [u - x, v - y]) : NaN);
  panel.contours(key, (point) => fun(point) - height, levels);
  panel.contours(key, model, levels, { color: "trust-region" });
}

function describe({ x, y, rayon }, { H, step, promised, obtained, rho, onEdge, next, accepted }) {
  const place = !onEdge ? "Le point de Newton est dans le disque : l’agrandir ne change rien."
    : eigenvalues(H)[0] > 0 ? "Le point de Newton est hors du disque."
    : "Le modèle n’a pas de fond : pas de point de Newton.";
  const resize = next < rayon ? `réduit à ${number(next)}` : next > rayon ? "doublé" : "conservé";
  const caveat = accepted && !inFrame(move([x, y], 1, step)) ? "Le pas sort du cadre : la figure ne le suit pas."
    : accepted && onEdge && rayon === RADII.at(-1) ? "Pour voir un refus, déplacez le point."
    : next < RADII[0] || next > RADII.at(-1) ? `La figure s’arrête à Δ = ${number(next < rayon ? RADII[0] : RADII.at(-1))}.`
    : "";
  return `ρ = ${number(rho)} : le pas est ${accepted ? "accepté" : "refusé"}, le rayon ${resize}.
    Baisse promise : ${number(promised)} ; obtenue : ${number(obtained)}. ${place} ${caveat}`;
}

export default {
  controls: {
    rayon: ladder("Rayon Δ", 0.8, RADII, { wide: true, show: (value) => number(value) }),
    ...pointSliders(["Point x", "Point y"], [0, 0.5], [WIDTH, HEIGHT]),
    fonction: menu("Fonction", FUNCTIONS),
    pas: menu("Calcul du pas", SOLVERS),
  },
  presets: { "Faire une itération": iterate },
  panels: ["disc", "map", "cut"],
  split: 0.54,
  lines: 5,
  note: "Le long du pas, les variations de f et du modèle sont divisées par la baisse promise : le modèle arrive à −1, et f à −ρ.",

  draw({ disc, map, cut }, state) {
    const { fonction, x, y, rayon } = state;
    const { problem, backdrop } = FUNCTIONS[fonction];
    const here = [x, y];
    const trial = attempt(state);
    const { g, H, step, promised, rho, onEdge } = trial;
    const to = (s) => move(here, 1, s);

    drawDisc(disc, state, trial);
    map.axes({ title: "De loin", x: [-2.1, 2.1], y: [-1.8, 1.8], equal: true, xLabel: "x", yLabel: "y" });
    backdrop(map);
    const newton = eigenvalues(H)[0] > 0 ? solve(H, times(-1, g)) : [NaN, NaN];
    for (const [panel, size] of [[disc, 1.2], [map, 0.6]]) {
      panel.area(rim(rayon).map(to), { color: "trust-region", opacity: 0.12 });
      panel.ellipse(here, [rayon, rayon], { color: "trust-region", width: 1.5 });
      panel.mark(here, { size: 0.6 });
      panel.mark(to(newton), { shape: "diamond", color: "newton", size, label: "point de Newton" });
    }
    map.legend.clear();
    disc.mark(to(cauchyStep(g, H, rayon)), { shape: "square", color: "gradient", size: 1.2, label: "point de Cauchy" });
    disc.arrow(here, to(step), { label: "pas" });
    map.handle(here, toSliders, rayon);

    const title = "Le long du pas";
    if (promised < NEGLIGIBLE) {
      cut.axes({ title, x: [0, 1], y: [-1, 1], xLabel: "distance" });
      return "Le modèle ne promet plus aucune baisse : vous êtes sur un point critique.";
    }
    const length = norm(step);
    const along = (t) => times(t / length, step);
    const xTicks = [[0, "0"], [length, onEdge ? "bord" : "pas"]];
    const yTicks = [[-1, "−1"], [0, "0"], [1, "1"]];
    cut.axes({ title, x: [0, 1.4 * length], y: [-1.7, 1.2], xTicks, yTicks });
    cut.horizontal(0, { dash: "none" });
    cut.vertical(length);
    cut.curve((t) => (problem.fun(to(along(t))) - problem.fun(here)) / promised, { color: "muted", exit: true, label: "f" });
    cut.curve((t) => predicted(g, H, along(t)) / promised, { color: "trust-region", dash: true, label: "modèle" });
    cut.mark([length, -1], { color: "trust-region" });
    cut.mark([length, -rho]);
    return describe(state, trial);
  },
};
