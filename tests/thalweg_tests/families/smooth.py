"""Smooth minima, sharp or degenerate."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy import special

from thalweg import prox

from .core import (
    complex_step,
    definite,
    dimension,
    family,
    half_square,
    planted,
    point,
    rescaled,
    rotation,
)


@family("sharp")
def quadratic(rng, n=None, condition=30):
    n = n or dimension(rng)
    H, best = definite(rng, n, condition), point(rng, n)
    fun, jac = lambda x: 1 + (x - best) @ H @ (x - best) / 2, lambda x: H @ (x - best)
    composite = fun, jac, prox.box(-100, 100)
    return planted(fun, best, best + point(rng, n), jac=jac, composite=composite, sharp=True)


@family("sharp")
def narrow_quadratic(rng):
    return replace(quadratic(rng, condition=1e5), composite=None)


@family("sharp")
def banana(rng):
    best, stiffness = point(rng, 2), rng.uniform(3, 10)
    bend = lambda x: x[1] - best[1] - x[0] ** 2 + best[0] ** 2
    residuals = lambda x: np.array([x[0] - best[0], stiffness * bend(x)])
    fun = half_square(residuals)
    facts = {"jac": partial(complex_step, fun), "residuals": residuals, "sharp": True}
    return planted(fun, best, best + point(rng, 2), **facts)


@family("sharp")
def logistic(rng, n=None):
    """A logistic likelihood whose targets are the probabilities at the minimiser."""
    n = n or dimension(rng)
    A, best = rng.normal(size=(8 * n, n)) / np.sqrt(n), point(rng, n)
    y = special.expit(A @ best)
    fun = lambda x: np.sum(np.logaddexp(0, A @ x) - y * (A @ x))
    jac = lambda x: (special.expit(A @ x) - y) @ A
    return planted(fun, best, np.zeros(n), jac=jac, sharp=True)


@family("sharp")
def normal_likelihood(rng):
    """A mean and a standard deviation: f is NaN where the second is negative."""
    data = rng.normal(rng.uniform(3, 9), rng.uniform(0.5, 2), 30)
    fun = lambda x: np.sum(np.log(x[1]) + ((data - x[0]) / x[1]) ** 2 / 2)
    best = np.array([data.mean(), data.std()])
    return planted(fun, best, best * [0.8, 1.5], jac=partial(complex_step, fun), sharp=True)


@family("sharp", quadratic=quadratic, banana=banana)
def mixed_units(make, rng):
    problem = make(rng)
    unit = 10 ** rng.uniform(-6, 6, problem.x0.size)
    return rescaled(problem, unit, factor=10 ** rng.uniform(-9, 9))


@family("sharp", quadratic=quadratic, logistic=logistic)
def far_away(make, rng):
    problem = make(rng)
    return rescaled(problem, shift=point(rng, problem.x0.size) * 10 ** rng.uniform(3, 6))


@family("degenerate", four=4, six=6)
def power(exponent, rng):
    n = dimension(rng, 4)
    best, weights = point(rng, n), rng.uniform(0.5, 2, n)
    fun = lambda x: weights @ (x - best) ** exponent
    return planted(fun, best, best + point(rng, n), jac=partial(complex_step, fun), reached=0)


@family("degenerate")
def quartic_valley(rng):
    """Quartic along one slanted direction, quadratic across it, and not zero at the bottom."""
    n = dimension(rng, 4)
    best, turn = point(rng, n), rotation(rng, n)
    fun = lambda x: 1 + np.sum((turn @ (x - best)) ** [4, *[2] * (n - 1)])
    return planted(fun, best, best + point(rng, n), jac=partial(complex_step, fun), reached=0)


@family("degenerate")
def factorisation(rng):
    """The best rank-one approximation of a matrix, which the SVD gives."""
    singular = np.array([4, 1, 0.3]) * rng.uniform(0.8, 1.2, 3)
    left, right = (np.linalg.qr(np.c_[point(rng, 3), rng.normal(size=(3, 2))])[0] for _ in "uv")
    M = left * singular @ right.T
    residuals = lambda x: (np.outer(x[:3], x[3:]) - M).ravel()
    fun, best = half_square(residuals), np.r_[left[:, 0], right[:, 0]] * singular[0] ** 0.5
    facts = {"residuals": residuals, "undetermined": tuple(range(6))}
    return planted(fun, best, point(rng, 6), jac=partial(complex_step, fun), **facts)


@family("degenerate")
def unused_variable(rng):
    used = quadratic(rng)
    i = int(rng.integers(used.x0.size + 1))
    fun = lambda x: used.fun(np.delete(x, i))
    jac = lambda x: np.insert(used.jac(np.delete(x, i)), i, 0)
    best, x0 = (np.insert(x, i, 1.5) for x in (used.minimisers[0], used.x0))
    return planted(fun, best, x0, jac=jac, undetermined=(i,))


@family("degenerate", sum=np.add, product=np.multiply)
def redundant(combine, rng):
    """A straight line whose slope is written with two parameters."""
    t = np.linspace(0, 3, 12)
    y = 1 + 2 * t + 0.1 * rng.normal(size=t.size)
    slope, intercept = np.polyfit(t, y, 1)
    residuals = lambda p: p[0] + combine(p[1], p[2]) * t - y
    fun, best = half_square(residuals), np.array([intercept, slope, combine.identity])
    facts = {"residuals": residuals, "undetermined": (1, 2), "jac": partial(complex_step, fun)}
    return planted(fun, best, rng.uniform(0.5, 2, 3), **facts)


@family("degenerate")
def ratio_of_lines(rng):
    """Multiplying all four parameters by the same number changes nothing."""
    t, best = np.linspace(0, 5, 30), np.array([1.5, -0.1, 0.4, 0.3]) * rng.uniform(0.8, 1.2, 4)
    model = lambda p: (p[0] + p[1] * t) / (p[2] + p[3] * t)
    errors, J = 0.02 * rng.normal(size=t.size), complex_step(model, best)
    y = model(best) + errors - J @ np.linalg.lstsq(J, errors, rcond=1e-10)[0]
    residuals = lambda p: model(p) - y
    fun, facts = half_square(residuals), {"residuals": residuals, "undetermined": (0, 1, 2, 3)}
    return planted(fun, best, np.array([1.0, 0, 1, 1]), jac=partial(complex_step, fun), **facts)
