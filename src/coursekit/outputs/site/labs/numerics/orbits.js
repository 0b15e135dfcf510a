// The long-run fate of fixed-step descent in one variable, on plain numbers for speed.

import { boundary, spread } from "./algebra.js";

/** The `kept` iterates that follow the first `skipped` updates. */
export function orbit({ df }, x, alpha, skipped, kept) {
  for (let k = 0; k < skipped && Number.isFinite(x); k++) {
    const next = x - alpha * df(x);
    if (next === x) break;
    x = next;
  }
  return Array.from({ length: kept }, () => (x -= alpha * df(x)));
}

/** The orbit's smallest period up to 16 (1 for a fixed point), or 0. */
export function period(values) {
  const repeats = (p) => values.slice(p).every((value, i) => Math.abs(value - values[i]) < 1e-6);
  return spread(1, 16, 16).find(repeats) ?? 0;
}

/** The local minimisers in [low, high], in increasing order. */
export function minimizers({ df }, low, high) {
  const grid = spread(low, high, 600);
  return grid
    .slice(1)
    .flatMap((x, i) => (df(grid[i]) < 0 && df(x) >= 0 ? [boundary((t) => df(t) < 0, grid[i], x)] : []));
}

/** Which of `minima` the descent from `x` settles on within `budget` updates, or -1. */
export function basin({ df }, minima, x, alpha, budget) {
  for (let k = 0; k < budget; k++) {
    const slope = df(x);
    if (!(Math.abs(slope) > 1e-5 && Math.abs(x) < 1e6)) break;
    x -= alpha * slope;
  }
  // A chaotic orbit can brush a minimum that repels it: it must still be there a little later.
  const later = orbit({ df }, x, alpha, 20, 1)[0];
  return minima.findIndex((minimum) => Math.abs(x - minimum) < 1e-3 && Math.abs(later - minimum) < 1e-3);
}
