"""Active limits that meet raw units, kinks or noise."""

from dataclasses import replace

import numpy as np
from scipy import optimize

from thalweg import prox

from .core import dimension, family, half_square, planted, point, rescaled, rotation
from .kinks import kinked, lasso
from .limited import boxed, limit
from .noise import LEVELS, LOUD, blurred, bowl, hashed


def in_raw_units(rng, n):
    """Correlated columns and data, and units up to 10⁸ apart."""
    A = rng.normal(size=(4 * n, n)) + 1
    y = A @ (abs(point(rng, n)) * rng.permutation(np.r_[-0.3, np.ones(n - 1)]))
    return A, y + 0.3 * rng.normal(size=4 * n), 10 ** rng.uniform(-4, 4, n)


def orthant(form, n):
    """x ≥ 0, as bounds or as a constraint."""
    if form == "bounds":
        return {"bounds": (np.zeros(n), np.full(n, np.inf))}
    return {"constraints": (limit("ineq", lambda x: x, lambda x: np.eye(n)),)}


@family("hard limits", bounds="bounds", constraint="constraint")
def raw_nonnegative_fit(form, rng):
    n = dimension(rng, 5)
    A, y, unit = in_raw_units(rng, n)
    residuals = lambda x: A @ (x / unit) - y
    fun, jac = half_square(residuals), lambda x: residuals(x) @ A / unit
    facts = {"jac": jac, "unit": unit, **orthant(form, n)}
    if form == "bounds":
        facts |= {"residuals": residuals, "composite": (fun, jac, prox.nonnegative())}
    return planted(fun, optimize.nnls(A, y)[0] * unit, np.zeros(n), **facts)


@family("hard limits")
def raw_lasso(rng):
    """Each weight is in its variable's unit. As a plain function, it is only a kink."""
    plain = lasso(rng)
    unit, (smooth, jac, h) = 10 ** rng.uniform(-4, 4, plain.x0.size), plain.composite
    weights = h.value(np.eye(unit.size)[0]) / unit
    composite = lambda x: smooth(x / unit), lambda x: jac(x / unit) / unit, prox.l1(weights)
    return replace(rescaled(plain, unit), x0=0 * unit, composite=composite, must_solve=False)


@family("hard limits", bounds="bounds", constraint="constraint")
def nonnegative_median(form, rng):
    n = dimension(rng, 4)
    A, y, unit = in_raw_units(rng, n)
    slack = -np.eye(len(y))
    cost, rows = np.r_[np.zeros(n), np.ones(len(y))], np.block([[A, slack], [-A, slack]])
    best = optimize.linprog(cost, rows, np.r_[y, -y]).x[:n] * unit
    fun, jac = (
        lambda x: abs(A @ (x / unit) - y).sum(),
        lambda x: np.sign(A @ (x / unit) - y) @ A / unit,
    )
    return kinked(fun, best, np.zeros(n), jac=jac, unit=unit, **orthant(form, n))


@family("hard limits")
def fixed_proportions(rng):
    """A cost minus a Leontief revenue, from the corner 0: a cone, the same at every scale."""
    n = dimension(rng, 3)
    needs, prices = rng.uniform(0.5, 2, n), rng.uniform(0.5, 1.5, n)
    fun = lambda x: prices @ x - 1.5 * (prices @ needs) * np.min(x / needs)
    best, bounds = 10 * needs / needs.max(), (np.zeros(n), np.full(n, 10.0))
    return replace(kinked(fun, best, np.zeros(n), bounds=bounds), must_solve=True)


@family("hard limits", **LEVELS)
def noise_against_bounds(level, rng):
    clean = boxed(bowl, rng)
    problem = blurred(clean, lambda x: clean.fun(x) + level * hashed(x), level, level < LOUD)
    return replace(problem, bounds=clean.bounds)


@family("hard limits")
def disc_on_a_map(rng):
    """The nearest point of a disc of ten metres, in coordinates of millions of metres."""
    centre, way = point(rng, 2) * [3e5, 3e6], rotation(rng, 2)[0]
    target = centre + rng.uniform(15, 150) * way
    slope = lambda x: (centre - x) / np.linalg.norm(x - centre)
    disc = limit("ineq", lambda x: 10 - np.linalg.norm(x - centre), slope)
    facts = {"jac": lambda x: x - target, "constraints": (disc,), "unit": 10.0, "reached": 1e-6}
    return planted(
        half_square(lambda x: x - target), centre + 10 * way, centre + 1, gap=1e-5, **facts
    )


@family("hard limits")
def within_an_l1_ball(rng):
    """The constraint has a kink at the minimiser: the lasso, with its penalty as a budget."""
    plain = lasso(rng)
    (fun, jac, _), best = plain.composite, plain.minimisers[0]
    radius = abs(best).sum()
    ball = limit("ineq", lambda x: radius - abs(x).sum(), lambda x: -np.sign(x))
    facts = {"jac": jac, "constraints": (ball,), "composite": (fun, jac, prox.l1_ball(radius))}
    return kinked(fun, best, np.zeros(best.size), **facts)


@family("hard limits")
def merged_rows(rng):
    """A linear programme whose rows are written as one constraint, with min."""
    n = dimension(rng, 4)
    A, best = rotation(rng, n) + 0.2 * rng.normal(size=(n, n)), point(rng, n)
    cost, x0 = rng.uniform(0.2, 2, n) @ A, best + np.linalg.solve(A, rng.uniform(-0.2, 1, n))
    rows = limit("ineq", lambda x: np.min(A @ (x - best)), lambda x: A[np.argmin(A @ (x - best))])
    return kinked(
        lambda x: 1 + cost @ (x - best), best, x0, jac=lambda x: cost, constraints=(rows,)
    )
