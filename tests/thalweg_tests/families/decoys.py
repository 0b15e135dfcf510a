"""Saddles, plateaus and asymptotes: small gradients that are no minimum."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy import special

from .core import Problem, complex_step, dimension, family, half_square, point, rotation
from .smooth import factorisation


def slanted(rng, shape, start, minimisers=(), **facts):
    """A function of two variables, turned and moved at random."""
    turn, centre = rotation(rng, 2), point(rng, 2)
    fun = lambda x: shape(*turn @ (x - centre))
    place = lambda y: centre + np.array(y, dtype=float) @ turn
    return Problem(
        fun,
        place(start),
        partial(complex_step, fun),
        minimum=shape(*minimisers[0]) if minimisers else None,
        minimisers=tuple(map(place, minimisers)),
        must_solve=False,
        **facts,
    )


@family("saddle", at_the_pass=0.0, on_the_ridge=1.5)
def two_wells(height, rng):
    depth = 10 ** rng.uniform(-2, 1)
    shape = lambda u, v: depth * (u * u - 1) ** 2 + v * v
    return slanted(rng, shape, [0, height], ([1, 0], [-1, 0]))


@family("saddle")
def zero_factors(rng):
    """A factorisation started at zero, where the gradient vanishes."""
    return replace(factorisation(rng), x0=np.zeros(6), must_solve=False)


@family(
    "saddle",
    inflection=(lambda u, v: 1 + u**3 + v * v, [1, 1]),
    monkey=(lambda u, v: u**3 - 3 * u * v * v, [0, 0]),
    peano=(lambda u, v: (v - u * u) * (v - 2 * u * u), [0, 0]),
    quartic=(lambda u, v: v * v - u**4, [0, 1]),
)
def saddle(case, rng):
    return slanted(rng, *case)


@family(
    "asymptote",
    exponential=lambda u, v: 1 + np.exp(-u) + v * v,
    algebraic=lambda u, v: 1 / (1 + u * u) + v * v,
    curved=lambda u, v: u * u + (u * v - 1) ** 2,
)
def asymptote(shape, rng):
    return slanted(rng, shape, rng.uniform(0.5, 2, 2))


@family("asymptote")
def asymptote_with_followers(rng):
    """Small variables leave their start for a valley, then drift back through zero along it."""
    n = dimension(rng, 4)
    slant = rng.uniform(0.02, 0.05, n - 1) * rng.choice([-1, 1], n - 1)
    crossing = rng.uniform(30, 42, n - 1)
    fun = lambda x: 1 + np.exp(-x[0]) + np.sum((x[1:] - slant * (x[0] - crossing)) ** 2)
    x0 = np.r_[0.5, rng.uniform(-0.5, 0.5, n - 1)]
    return Problem(fun, x0, partial(complex_step, fun), must_solve=False)


@family(
    "asymptote",
    saturation=(lambda t, b: 1 - np.exp(-b * t), lambda t: t),
    power=(lambda t, b: t**b - 1, np.log),
)
def limit_of_the_model(case, rng):
    """The data are what a × shape(t, b) tends to as b vanishes, where its rounding carves pits."""
    shape, truth = case
    t = np.linspace(1, rng.uniform(3, 10), 12)
    y = rng.uniform(1, 3) * truth(t)
    residuals = lambda p: p[0] * shape(t, p[1]) - y
    x0 = rng.uniform(0.5, 1, 2)
    return Problem(half_square(residuals), x0, residuals=residuals, must_solve=False)


@family("asymptote", exponential=lambda kt: 1 - np.exp(-kt), logarithm=lambda kt: np.log(1 + kt))
def concave_model_of_convex_data(shape, rng):
    """The fit flees to a straight line, where cancellation turns f into a staircase."""
    t = np.linspace(1, 10, 10)
    y = 2 * t + 0.06 * t**2 + 0.05 * rng.normal(size=t.size)
    residuals = lambda p: p[0] * shape(p[1] * t) - y
    fun, positive = half_square(residuals), (np.zeros(2), np.full(2, np.inf))
    facts = {"bounds": positive, "residuals": residuals, "must_solve": False}
    return Problem(fun, np.array([10, 0.5]), partial(complex_step, fun), **facts)


@family("asymptote")
def separable_classes(rng):
    A = rng.normal(size=(12, dimension(rng, 4)))
    A *= np.sign(A @ point(rng, A.shape[1]))[:, None]
    fun, jac = lambda x: np.logaddexp(0, -A @ x).sum(), lambda x: -special.expit(-A @ x) @ A
    return Problem(fun, np.zeros(A.shape[1]), jac, must_solve=False)


@family("plateau", sloping=(3, 4.5), dead=(8, 30))
def distant_well(distances, rng):
    shape = lambda u, v: 1 - np.exp(-u * u) + v * v
    start = [rng.uniform(*distances), 1]
    return slanted(rng, shape, start, ([0, 0],), has_dead_zone=distances[0] > 6)
