// One trust-region iteration in the plane, with the thresholds of thalweg's method.

import { apply, boundary, dot, eigenvalues, eigenvectors, move, norm, times } from "./algebra.js";

/** The change gᵀs + ½sᵀHs that the model predicts. */
export const predicted = (g, H, s) => dot(g, s) + dot(s, apply(H, s)) / 2;

/** The model's minimiser in the disc: s = −(H + λI)⁻¹g, for the least λ that makes it fit. */
export function exactStep(g, H, radius) {
  const [values, vectors] = [eigenvalues(H), eigenvectors(H)];
  const slopes = vectors.map((vector) => dot(g, vector));
  const step = (lambda) => slopes.map((slope, i) => (slope ? -slope / (values[i] + lambda) : 0));
  const fits = (lambda) => norm(step(lambda)) <= radius;
  const least = Math.max(0, -values[0]);
  const s = step(fits(least) ? least : boundary(fits, least + (2 * norm(g)) / radius, least));
  // With negative curvature the step ends on the circle, even if g has no part along it.
  if (values[0] < 0) s[0] = (s[0] < 0 ? -1 : 1) * Math.sqrt(Math.max(0, radius ** 2 - s[1] ** 2));
  return move(times(s[0], vectors[0]), s[1], vectors[1]);
}

/** The model's minimiser in the disc along −g. */
export function cauchyStep(g, H, radius) {
  if (norm(g) === 0) return [0, 0];
  const curvature = dot(g, apply(H, g));
  return times(-Math.min(radius / norm(g), curvature > 0 ? dot(g, g) / curvature : Infinity), g);
}

/** Conjugate gradient on the model, stopped at the circle or by negative curvature. */
export function steihaugStep(g, H, radius) {
  let [s, r, p] = [[0, 0], times(-1, g), times(-1, g)];
  for (let k = 0; k < 6 && norm(r) > 1e-10 * norm(g); k++) {
    const u = times(1 / norm(p), p);
    const Hu = apply(H, u);
    const alpha = dot(r, u) / dot(u, Hu);
    if (!(dot(u, Hu) > 0 && norm(move(s, alpha, u)) < radius)) {
      return move(s, Math.sqrt(dot(s, u) ** 2 + radius ** 2 - dot(s, s)) - dot(s, u), u);
    }
    const previous = dot(r, r);
    [s, r] = [move(s, alpha, u), move(r, -alpha, Hu)];
    p = move(r, dot(r, r) / previous, p);
  }
  return s;
}

export function iteration({ fun, jac, hess }, x, radius, solver) {
  const [g, H] = [jac(x), hess(x)];
  const step = solver(g, H, radius);
  const promised = -predicted(g, H, step);
  const obtained = fun(x) - fun(move(x, 1, step));
  const rho = obtained / promised;
  const onEdge = norm(step) > radius * (1 - 1e-9);
  const grows = rho > 0.75 && norm(step) > 0.99 * radius;
  const next = rho < 0.25 ? norm(step) / 4 : grows ? 2 * radius : radius;
  return { g, H, step, promised, obtained, rho, onEdge, next, accepted: rho > 0.1 };
}
