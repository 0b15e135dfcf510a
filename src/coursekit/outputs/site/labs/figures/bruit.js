import { count, number } from "../../browser/french.js";
import { MINIMUM } from "../core/scenery.js";
import { decades, ladder, menu, slider, toggle } from "../core/state.js";
import { CLOUD, descend, gap, noiseFloor } from "../numerics/stochastic.js";

const UPDATES = 2000;
const START = [-2.8, 1.5];
const DRAWS = 99;
const SCHEDULES = {
  constant: { label: "pas constant" },
  racine: { label: "α/√(1 + k)" },
  inverse: { label: "α/(1 + αk)" },
  paliers: { label: "par paliers" },
};
const UNITS = { iterations: { label: "itérations" }, exemples: { label: "exemples lus" } };

function describe({ alpha, lot, calendrier, moyenne }, { means, expected }) {
  const last = expected.at(-1);
  const averaged = moyenne ? `La moyenne des itérés finit à ${number(gap(means.at(-1)), 2)}.` : "";
  const ending = `Après ${count(UPDATES, "itération")}, l’écart moyen vaut ${number(last, 2)}`;
  if (calendrier !== "constant") {
    const manner = calendrier === "paliers" ? "est divisé par 10 toutes les 500 itérations" : "décroît";
    return `Le pas ${manner}, et le plancher baisse avec lui. ${ending}. ${averaged}`;
  }
  const floor = noiseFloor(alpha, lot);
  const reached = expected.findIndex((value) => value < 2 * floor);
  if (reached < 0) return `Le plancher est bas, ${number(floor, 2)}, mais le pas est trop court pour l’atteindre. ${ending}. ${averaged}`;
  return `L’écart moyen s’approche de son plancher, ${number(floor, 2)}, en ${count(reached, "itération")}
    (${count(reached * lot, "exemple")}), puis ne baisse plus. ${averaged}`;
}

export default {
  controls: {
    alpha: ladder("Pas α", 0.1, decades(0.001, 1.5, [1, 1.5, 2, 2.5, 3, 4, 5, 7])),
    lot: ladder("Taille du lot b", 1, [1, 2, 4, 8, 16, 32, 64, 128], { integer: true }),
    calendrier: menu("Calendrier", SCHEDULES),
    compte: menu("Compter en", UNITS),
    moyenne: toggle("Moyenner les itérés"),
    tirage: slider("Tirage n°", 1, 1, DRAWS, 1),
  },
  presets: { "Nouveau tirage": ({ tirage }) => ({ tirage: (tirage % DRAWS) + 1 }) },
  panels: ["map", "decay"],
  split: 0.42,

  draw({ map, decay }, state) {
    const { alpha, lot, calendrier, compte, moyenne, tirage } = state;
    const trace = descend(START, { alpha, batch: lot, schedule: calendrier, seed: tirage, updates: UPDATES });

    map.axes({ title: "Chercher le centre d’un nuage", x: [-3, 2], y: [-1.7, 1.7], equal: true, xLabel: "x", yLabel: "y" });
    map.dots(CLOUD, { color: "muted", width: 3, opacity: 0.6, label: "exemples" });
    map.line(trace.points.slice(0, 60), { color: "sgd", width: 1.5, exit: true });
    map.dots(trace.points.slice(60), { color: "sgd", width: 2.5, opacity: 0.7, label: "itérés" });
    if (moyenne) map.line(trace.means, { color: "series-1" });
    map.mark(START);
    map.mark([0, 0], { ...MINIMUM, size: 0.8, label: "centre" });

    const [unit, most] = compte === "exemples" ? [lot, 128 * UPDATES] : [1, UPDATES];
    const curve = (values) => values.map((value, k) => [k * unit, value]).slice(1);
    decay.axes({ title: "L’écart f − f*", x: [1, most], y: [1e-8, 10], logX: true, logY: true, xLabel: UNITS[compte].label });
    decay.line(curve(trace.points.map(gap)), { color: "sgd", width: 1, label: "ce tirage" });
    if (moyenne) decay.line(curve(trace.means.map(gap)), { color: "series-1", width: 1.5, label: "itérés moyennés" });
    decay.line(curve(trace.expected), { label: "espérance" });
    decay.horizontal(noiseFloor(alpha, lot), { label: "plancher à pas constant" });
    return describe(state, trace);
  },
};
