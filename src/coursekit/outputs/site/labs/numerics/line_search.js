// Which steps a line search accepts along −f′(x), in one variable.

import { boundary, spread } from "./algebra.js";

/** φ(α) = f(x − αf′(x)), its derivative, and each condition as a test on α. */
export function conditions({ f, df }, x, c1, c2, strong) {
  const d = -df(x);
  const phi = (alpha) => f(x + alpha * d);
  const slope = (alpha) => (Number.isFinite(phi(alpha)) ? df(x + alpha * d) * d : NaN);
  const armijo = (alpha) => phi(alpha) <= phi(0) + c1 * alpha * slope(0);
  const curvature = (alpha) =>
    strong ? Math.abs(slope(alpha)) <= -c2 * slope(0) : slope(alpha) >= c2 * slope(0);
  return { phi, slope, armijo, curvature, wolfe: (alpha) => armijo(alpha) && curvature(alpha) };
}

/** The intervals of ]0, reach] on which `holds` is true. */
export function intervals(holds, reach) {
  const grid = spread(reach * 1e-6, reach, 4000);
  let inside = holds(grid[0]);
  const ends = inside ? [0] : [];
  for (let i = 1; i < grid.length; i++) {
    if (holds(grid[i]) === inside) continue;
    ends.push(boundary((alpha) => holds(alpha) === inside, grid[i - 1], grid[i]));
    inside = !inside;
  }
  if (inside) ends.push(reach);
  return ends.flatMap((end, i) => (i % 2 ? [[ends[i - 1], end]] : []));
}

/** The steps that halving from 1 tries; the last one is accepted. */
export function halvings(armijo) {
  const trials = [1];
  while (!armijo(trials.at(-1))) trials.push(trials.at(-1) / 2);
  return trials;
}
