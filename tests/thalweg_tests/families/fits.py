"""Curve fits, from good starts and from poor ones."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy import optimize

from .core import REACHED, SMOOTH_GAP, complex_step, family, half_square, planted

ILL_POSED = 1e7  # past this condition number, in relative units, a fit is on a plateau


def polish(residuals, x):
    """The isolated minimiser that SciPy reaches from x, or None."""
    jac = partial(complex_step, residuals)
    with np.errstate(all="ignore"):
        if not np.isfinite(jac(x)).all():
            return None
        tight = dict.fromkeys(("ftol", "xtol", "gtol"), 1e-15)
        x = optimize.least_squares(residuals, x, jac, method="lm", **tight).x
        if not np.isfinite(jac(x)).all() or np.linalg.cond(jac(x) * x) > ILL_POSED:
            return None
        # Values of f stop SciPy near √ε; a root of the exact gradient has all its digits.
        return optimize.root(lambda p: residuals(p) @ jac(p), x, tol=1e-15).x


def absorption(t, fast, slow, volume):
    return 100 * fast / volume / (fast - slow) * (np.exp(-slow * t) - np.exp(-fast * t))


def peak(t, height, centre, width):
    return height * np.exp(-(((t - centre) / width) ** 2) / 2)


# A model, its abscissae, its true parameters and the standard deviation of its data.
CURVES = {
    "line": (lambda t, a, b: a + b * t, np.linspace(0, 5, 15), [1, 2], 0.1),
    "decay": (lambda t, a, k, c: a * np.exp(-k * t) + c, np.linspace(0, 6, 25), [5, 0.8, 1], 0.05),
    "saturation": (lambda t, v, k: v * t / (k + t), np.geomspace(1e-4, 1e-2, 12), [300, 2e-3], 3),
    "growth": (
        lambda t, top, rate, middle: top / (1 + np.exp(-rate * (t - middle))),
        np.linspace(0, 20, 25),
        [1000, 0.6, 9],
        15,
    ),
    "absorption": (absorption, np.array([0.5, 1, 2, 3, 4, 6, 8, 12, 24]), [1.5, 0.1, 10], 0.2),
    "peak": (peak, np.linspace(0, 20, 60), [5, 10, 1.5], 0.2),
}


@family("fit", **CURVES)
def fit(curve, rng):
    model, t, truth, deviation = curve
    truth = np.array(truth, dtype=float)
    y = model(t, *truth) + deviation * rng.normal(size=t.size)
    residuals = lambda p: model(t, *p) - y
    fun, best = half_square(residuals), polish(residuals, truth)
    return planted(
        fun,
        best,
        truth * 1.15 ** rng.uniform(-1, 1, truth.size),
        jac=partial(complex_step, fun),
        residuals=residuals,
        unit=truth,
        gap=SMOOTH_GAP * fun(best),
        reached=REACHED * fun(best),
        sharp=True,
        local_minimum=partial(polish, residuals),
    )


@family("hard fit")
def distant_line(rng):
    """A spectral line, 10³ to 10⁷ widths away from the origin."""
    centre, offsets = 10 ** rng.uniform(3, 7), np.linspace(-6, 6, 40)
    shape = lambda p: p[0] / (1 + ((offsets - p[1]) / p[2]) ** 2) + p[3]
    truth, shift = np.array([2, 0.5, 1, 0.5]), np.array([0, centre, 0, 0])
    y = shape(truth) + 0.02 * rng.normal(size=offsets.size)
    best = shift + polish(lambda p: shape(p) - y, truth)
    residuals, x0 = lambda p: shape(p - shift) - y, shift + np.array([1.5, 0.8, 1.5, 0])
    return planted(half_square(residuals), best, x0, residuals=residuals, sharp=True)


@family(
    "hard fit",
    absorption=("absorption", [10, 5, 10]),
    decay=("decay", [5, 30, 5]),
    growth=("growth", [3, 8, 2]),
    peak=("peak", [3, 1.8, 3]),
)
def poor_start(case, rng):
    """From afar a rate runs to a plateau, a sigmoid becomes a step, a peak becomes a spike."""
    name, spread = case
    problem = fit(CURVES[name], rng)
    x0 = problem.unit * np.array(spread) ** rng.uniform(-1, 1, len(spread))
    facts = {"must_solve": False, "sharp": False, "has_dead_zone": name in ("growth", "peak")}
    return replace(problem, x0=x0, **facts)
