// thalweg's methods, formula for formula: generators of iterates, under one driver.

import { apply, dot, eigenvalues, move, norm, same, shift, solve, times } from "./algebra.js";

// A step rule takes the problem, x, the direction d and the gradient g at x.

export function armijo(f, x, d, g, c = 1e-4) {
  const value = f.here(x);
  const slope = dot(g, d);
  if (!(slope < 0 && Number.isFinite(slope))) return 0;
  for (let alpha = 1; ; alpha /= 2) {
    const trial = move(x, alpha, d);
    if (same(trial, x)) return 0;
    if (f.fun(trial) <= value + c * alpha * slope) return alpha;
  }
}

/** The optimal step, on a quadratic only. */
export const exact = (f, x, d, g) => -dot(g, d) / dot(d, apply(f.hess(x), d));

const rule = (step) => (typeof step === "number" ? () => step : step);

export function* gradient(f, x, { step }) {
  const length = rule(step);
  for (;;) {
    const g = f.jac(x);
    const d = times(-1, g);
    yield (x = move(x, length(f, x, d, g), d));
  }
}

export function* heavyBall(f, x, { step, beta }) {
  let v = times(0, x);
  for (;;) {
    v = move(times(beta, v), -step, f.jac(x));
    yield (x = move(x, 1, v));
  }
}

export function* adam(f, x, { step, beta1 = 0.9, beta2 = 0.999, eps = 1e-8 }) {
  let m = times(0, x);
  let v = m;
  for (let k = 1; ; k++) {
    const g = f.jac(x);
    m = move(times(beta1, m), 1 - beta1, g);
    v = v.map((old, i) => beta2 * old + (1 - beta2) * (g[i] * g[i]));
    const [first, second] = [1 - beta1 ** k, 1 - beta2 ** k];
    x = x.map((value, i) => value - (step * (m[i] / first)) / (Math.sqrt(v[i] / second) + eps));
    yield x;
  }
}

/** H if it is positive definite, or else H + λI, with λ beyond the most negative eigenvalue. */
export function shifted(H) {
  const values = eigenvalues(H);
  if (values[0] > 0) return H;
  const margin = 1e-10 * Math.max(...values.map(Math.abs)) || 1;
  return shift(H, 2 * Math.abs(values[0]) + margin);
}

export function* newton(f, x, { step, shift = false }) {
  for (;;) {
    const g = f.jac(x);
    const d = solve(shift ? shifted(f.hess(x)) : f.hess(x), times(-1, g));
    if (!Number.isFinite(norm(d))) return;
    yield (x = move(x, rule(step)(f, x, d, g), d));
  }
}

export function* bfgs(f, x, { step }) {
  let H = [[1, 0], [0, 1]];
  let g = f.jac(x);
  for (;;) {
    const d = times(-1, apply(H, g));
    const s = times(step(f, x, d, g), d);
    yield (x = move(x, 1, s));
    const previous = g;
    g = f.jac(x);
    const y = move(g, -1, previous);
    if (!(dot(y, s) > 0)) continue;
    const [rho, Hy] = [1 / dot(y, s), apply(H, y)];
    const u = times(rho, move(times((1 + rho * dot(y, Hy)) / 2, s), -1, Hy));
    H = H.map((row, i) => row.map((h, j) => h + (s[i] * u[j] + u[i] * s[j])));
  }
}

/**
 * Runs `method` from `x0`. Gives, for each iterate, `points`, `slopes` (‖∇f‖) and `costs`
 * (evaluations of f and ∇f), and how it ended: tolerance, budget, diverged, stalled or breakdown.
 */
export function run(method, problem, x0, { maxiter, tol = 0, ...options }) {
  let cost = 0;
  let started = false;
  const counted = {
    fun: (x) => (cost++, problem.fun(x)),
    jac: (x) => (cost++, problem.jac(x)),
    hess: problem.hess,
    // f at the current iterate: after the start, the previous search has already paid for it.
    here(x) {
      if (!started) cost++;
      started = true;
      return problem.fun(x);
    },
  };
  const iterates = method(counted, x0, options);
  const trace = { points: [x0], slopes: [norm(problem.jac(x0))], costs: [0] };
  const ending = (end) => ({ ...trace, end, steps: trace.points.length - 1 });
  for (let k = 0; ; k++) {
    if (trace.slopes[k] < tol || trace.slopes[k] === 0) return ending("tolerance");
    if (k === maxiter) return ending("budget");
    const { value: x, done } = iterates.next();
    if (done) return ending("breakdown");
    const slope = norm(problem.jac(x));
    if (!(norm(x) < 1e60 && slope < Infinity)) return ending("diverged");
    if (started && same(x, trace.points[k])) return ending("stalled");
    trace.points.push(x);
    trace.slopes.push(slope);
    trace.costs.push(cost);
  }
}
