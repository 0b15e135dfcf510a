"""Minima at which f has no gradient."""

from dataclasses import replace
from functools import partial

import numpy as np
from scipy import optimize

from thalweg import prox

from .core import (
    KINK_GAP,
    Problem,
    definite,
    dimension,
    family,
    half_square,
    planted,
    point,
    rescaled,
)


def kinked(fun, best, x0, **facts):
    return planted(fun, best, x0, gap=KINK_GAP * abs(fun(best)), must_solve=False, **facts)


def regression_data(rng, n):
    B = rng.normal(size=(4 * n + 1, n))
    return B, B @ point(rng, n) + rng.laplace(size=len(B))


@family("kink", median=0.5, upper=0.8)
def quantile(level, rng, n=None):
    """Quantile regression; at the median, it is an L1 fit."""
    n = n or dimension(rng)
    B, y = regression_data(rng, n)
    fun = lambda x: np.sum(np.maximum(level * (y - B @ x), (level - 1) * (y - B @ x)))
    jac = lambda x: ((y < B @ x) - level) @ B
    slack = -np.eye(len(y))
    rows = np.block([[-level * B, slack], [(1 - level) * B, slack]])
    cost, limits = np.r_[np.zeros(n), np.ones(len(y))], np.r_[-level * y, (1 - level) * y]
    best = optimize.linprog(cost, rows, limits, bounds=(None, None)).x[:n]
    return kinked(fun, best, np.zeros(n), jac=jac)


@family("kink")
def minimax(rng, n=None):
    n = n or dimension(rng)
    B, y = regression_data(rng, n)
    B, y = np.r_[B, -B], np.r_[y, -y]
    best = optimize.linprog(np.eye(n + 1)[n], np.c_[B, -np.ones(len(y))], y, bounds=(None, None)).x
    jac = lambda x: B[np.argmax(B @ x - y)]
    return kinked(lambda x: np.max(B @ x - y), best[:n], np.zeros(n), jac=jac)


@family("kink")
def hinge(rng):
    """A support vector machine with n − 1 points exactly on the margin."""
    n = dimension(rng)
    A, best = rng.normal(size=(5 * n, n)), point(rng, n)
    A[: n - 1] += np.outer(1 - A[: n - 1] @ best, best) / (best @ best)
    weights = np.r_[rng.uniform(0.2, 0.8, n - 1), A[n - 1 :] @ best < 1]
    centre = best - weights @ A
    fun = lambda x: np.sum(np.maximum(0, 1 - A @ x)) + (x - centre) @ (x - centre) / 2
    return kinked(fun, best, np.zeros(n), jac=lambda x: x - centre - (A @ x < 1) @ A)


@family("kink", median=partial(quantile, 0.5), minimax=minimax, hinge=hinge)
def raw_regressors(make, rng):
    """Columns in their own units, started at 0 or 1: the descent leaves some variables behind."""
    problem = make(rng)
    n = problem.x0.size
    problem = rescaled(problem, unit=10 ** rng.permutation(np.linspace(2.5, -rng.uniform(1, 5), n)))
    return replace(problem, x0=np.full(n, float(rng.random() < 0.3)), must_solve=False)


@family("kink", absolute=np.abs, square=np.square)
def slanted_kink(pull, rng):
    """An exact penalty ties two variables, and the start 0 lies on it: f rises along both axes."""
    best, weight = 10 ** rng.uniform(-1, 2, 2), rng.uniform(3, 10)
    fun = lambda x: 1 + pull(x[0] / best[0] - 1) + weight * abs(np.diff(x / best)[0])
    return replace(kinked(fun, best, np.zeros(2), unit=best), must_solve=True)


@family("kink")
def max_of_quadratics(rng):
    """All the pieces meet at the minimiser, where a mean of their gradients is zero."""
    n = dimension(rng)
    pieces, best = int(rng.integers(2, n + 2)), point(rng, n)
    G, weights = rng.normal(size=(pieces, n)), rng.uniform(0.5, 1, pieces)
    G -= weights @ G / weights.sum()
    H = np.array([definite(rng, n, 5) for _ in G])
    values = lambda x: 1 + (G + H @ (x - best) / 2) @ (x - best)
    jac = lambda x: (G + H @ (x - best))[np.argmax(values(x))]
    return kinked(lambda x: values(x).max(), best, best + point(rng, n), jac=jac)


def balanced_fit(rng, best, pull):
    """A linear least-squares cost and its gradient, which is −`pull` at `best`."""
    A = rng.normal(size=(4 * best.size, best.size))
    b = A @ best + np.linalg.lstsq(A.T, pull)[0]
    return half_square(lambda x: A @ x - b), lambda x: (A @ x - b) @ A


@family("kink")
def lasso(rng):
    n = dimension(rng)
    best, weight = point(rng, n) * (np.arange(n) % 2), rng.uniform(0.5, 3)
    signs = np.where(best == 0, rng.uniform(-0.8, 0.8, n), np.sign(best))
    smooth, jac = balanced_fit(rng, best, weight * signs)
    fun, subgradient = lambda x: smooth(x) + weight * abs(x).sum(), lambda x: weight * np.sign(x)
    facts = {"composite": (smooth, jac, prox.l1(weight)), "jac": lambda x: jac(x) + subgradient(x)}
    return kinked(fun, best, point(rng, n), **facts)


@family("kink")
def group_lasso(rng):
    kept, weight = point(rng, 2), rng.uniform(0.5, 3)
    best, pull = np.r_[kept, 0, 0], np.r_[kept / np.linalg.norm(kept), rng.uniform(-0.5, 0.5, 2)]
    smooth, jac = balanced_fit(rng, best, weight * pull)
    fun = lambda x: smooth(x) + weight * (np.hypot(*x[:2]) + np.hypot(*x[2:]))
    composite = smooth, jac, prox.group_l2([[0, 1], [2, 3]], weight)
    return kinked(fun, best, point(rng, 4), composite=composite)


def cone(rng):
    """A Euclidean norm that vanishes on a line or a plane, its gradient, and that ridge's basis."""
    n = int(rng.integers(3, 5))
    A, centre = rng.normal(size=(2, n)), point(rng, n)
    length = lambda x: np.linalg.norm(A @ (x - centre))
    return (
        length,
        lambda x: A @ (x - centre) @ A / (length(x) or 1),
        centre,
        np.linalg.svd(A)[2][2:],
    )


@family("kink", firm=1e-1, soft=1e-3)
def conical_ridge(weight, rng):
    length, slope, best, _ = cone(rng)
    fun = lambda x: 1 + length(x) + weight * (x - best) @ (x - best)
    return kinked(fun, best, 0 * best, jac=lambda x: slope(x) + 2 * weight * (x - best))


@family("endless", gentle=1e-3, faint=1e-5)
def sloping_ridge(tilt, rng):
    """Risk minus return, with a riskless direction."""
    length, slope, centre, ridge = cone(rng)
    fun, jac = lambda x: 1 + length(x) + tilt * ridge[0] @ x, lambda x: slope(x) + tilt * ridge[0]
    return Problem(fun, centre + point(rng, centre.size), jac, must_solve=False)
