// Backdrops and controls that several labs share.

import { number } from "../../browser/french.js";
import { spread } from "../numerics/algebra.js";
import { rosenbrock, terrain } from "../numerics/problems.js";
import { slider } from "./state.js";

export const MINIMUM = { shape: "star", color: "ink" };

/** Points [k, value]. */
export const numbered = (values) => values.map((value, k) => [k, value]);

/** Ticks for an axis that counts a handful of iterations. */
export const wholeTicks = (last, gap) => spread(0, last, last / gap + 1).map((k) => [k, number(k)]);

/** Two sliders, `x` and `y`, that mirror a point which the reader can drag. `when` applies to `y`. */
export function pointSliders([xLabel, yLabel], [x, y], [width, height], { wide, when } = {}) {
  return {
    x: slider(xLabel, x, -width, width, 0.01, { wide }),
    y: slider(yLabel, y, -height, height, 0.01, { wide, when }),
  };
}

export const toSliders = ([x, y]) => ({ x, y });

/** Level sets of x² + κy², whose half-widths are multiples of `gap`. */
export function drawValley(panel, kappa, gap) {
  const reach = Math.hypot(panel.x.domain[0], panel.y.domain[1] * Math.sqrt(kappa));
  for (let width = gap, n = 1; width < reach && n < 24; width += gap * Math.max(1, n++ - 5)) {
    panel.ellipse([0, 0], [width, width / Math.sqrt(kappa)], { color: "contour", width: 1 });
  }
  panel.mark([0, 0], MINIMUM);
}

export function drawRosenbrock(panel) {
  panel.contours("rosenbrock", rosenbrock.fun, [1, 5, 25, 100, 300, 800, 1800]);
  panel.mark([1, 1], MINIMUM);
}

export function drawTerrain(panel) {
  panel.contours("terrain", terrain.fun, [-14, -9, -5, -1.7, -1, 0, 1, 2, 3, 4.5, 7, 11, 16]);
  panel.mark([1, 0], { ...MINIMUM, label: "minimum local" });
  panel.mark([-1, 0], { shape: "cross", label: "point selle" });
}
