// The functions of thalweg.problems. One-variable ones also offer f and df on plain numbers.

const { sin, cos, exp, log, PI } = Math;

function oneVariable(f, df, d2f) {
  return { f, df, fun: ([x]) => f(x), jac: ([x]) => [df(x)], hess: ([x]) => [[d2f(x)]] };
}

export const quartic = oneVariable(
  (x) => x ** 4 - 7 * x + 8,
  (x) => 4 * x ** 3 - 7,
  (x) => 12 * x * x,
);
export const QUARTIC_MINIMIZER = Math.cbrt(7 / 4);

export const expLog = oneVariable(
  (x) => exp(x) - log(x),
  (x) => exp(x) - 1 / x,
  (x) => exp(x) + 1 / (x * x),
);

export const doubleWell = oneVariable(
  (x) => x ** 4 / 4 - (x * x) / 2,
  (x) => x ** 3 - x,
  (x) => 3 * x * x - 1,
);

export const waves = oneVariable(
  (x) => (x * x) / 10 + sin(2 * x),
  (x) => x / 5 + 2 * cos(2 * x),
  (x) => 1 / 5 - 4 * sin(2 * x),
);

export const ripples = oneVariable(
  (x) => x * x - 10 * cos(2 * PI * x) + 10,
  (x) => 2 * x + 20 * PI * sin(2 * PI * x),
  (x) => 2 + 40 * PI * PI * cos(2 * PI * x),
);

export const rastrigin = {
  fun: ([x, y]) => ripples.f(x) + ripples.f(y),
  jac: (point) => point.map(ripples.df),
  hess: ([x, y]) => [[ripples.hess([x])[0][0], 0], [0, ripples.hess([y])[0][0]]],
};

export const bowl = {
  fun: ([x, y]) => 2 * x * x + 3 * x + y * y - 2,
  jac: ([x, y]) => [4 * x + 3, 2 * y],
  hess: () => [[4, 0], [0, 2]],
};

export const terrain = {
  fun: ([x, y]) => x * x * x - 3 * x + y * y,
  jac: ([x, y]) => [3 * x * x - 3, 2 * y],
  hess: ([x]) => [[6 * x, 0], [0, 2]],
};

export const rosenbrock = {
  fun(point) {
    const x = point[0];
    const gap = point[1] - x * x;
    return 100 * (gap * gap) + (1 - x) * (1 - x);
  },
  jac: ([x, y]) => [-400 * x * (y - x * x) - 2 * (1 - x), 200 * (y - x * x)],
  hess: ([x, y]) => [[1200 * x * x - 400 * y + 2, -400 * x], [-400 * x, 200]],
};

/** s(x² + κy²). */
export const valley = (kappa, s = 1) => ({
  fun: ([x, y]) => s * (x * x + kappa * y * y),
  jac: ([x, y]) => [2 * s * x, 2 * s * kappa * y],
  hess: () => [[2 * s, 0], [0, 2 * s * kappa]],
});
