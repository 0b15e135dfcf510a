"""Instances for the first chapters, and numerical answers to their pencil-and-paper questions."""

import itertools

import numpy as np
from families import point, rotation
from scipy.optimize import brentq, root

from coursekit.checks.formulas.algebra import derivative

ORIGIN = np.zeros(2)
DIAGONAL, ANTIDIAGONAL = np.array([1.0, 1.0]), np.array([1.0, -1.0])


def unit(rng, n):
    direction = rng.normal(size=n)
    return direction / np.linalg.norm(direction)


def small(rng, n):
    """A displacement at which an o(h) or an o(h²) is negligible, and still far above rounding."""
    return 1e-3 * unit(rng, n)


def segment(rng, family):
    """x, y and a fraction t of the way. It is short enough for differences and for quadrature."""
    x = point(rng, family)
    y = x + rng.uniform(0.3, 1) * unit(rng, family["n"])
    return family | {"x": x, "y": y, "t": rng.uniform(0.05, 0.95)}


def diagonalised(lam, Q):
    """The symmetric matrix A that has these eigenvalues, and the columns of Q as eigenvectors."""
    n, vectors = len(lam), dict(enumerate(Q.T, start=1))
    return {"A": Q * lam @ Q.T, "lam": lam, "Q": Q, "v_": vectors, "n": n, "I": np.eye(n)}


def any_symmetric(rng, n=4):
    """Of any sign."""
    return diagonalised(np.sort(rng.normal(scale=2, size=n)), rotation(rng, n))


def gradient(f, x):
    return derivative(f)(x)


def hessian(f, x):
    return derivative(derivative(f))(x)


def curvatures(f, x):
    """The eigenvalues of the Hessian, in increasing order."""
    return np.linalg.eigvalsh(np.atleast_2d(hessian(f, x)))


def eigenvalue(A, v):
    """That of v, which must be an eigenvector."""
    value = v @ A @ v / (v @ v)
    assert np.allclose(A @ v, value * v, atol=1e-6)
    return value


def angle(u, v):
    """From the diagonals of the rhombus on u and v, without their dot product."""
    u, v = u / np.linalg.norm(u), v / np.linalg.norm(v)
    return 2 * np.arctan2(np.linalg.norm(u - v), np.linalg.norm(u + v))


def lowest(f, low, high):
    """The minimiser of a function of one variable: the best of a grid, then a zero of the slope."""
    grid, step = np.linspace(low, high, 25, retstep=True)
    best = min(grid, key=f)
    return brentq(derivative(f), best - step, best + step)


def lowest_on_circle(f):
    heading = lambda theta: np.array([np.cos(theta), np.sin(theta)])
    return heading(lowest(lambda theta: f(heading(theta)), -np.pi, np.pi))


def critical_points(f, n=2):
    """Those that a search finds from a grid around the origin, in increasing order."""
    starts = itertools.product((-1.3, 0.1, 1.2), repeat=n)
    found = (root(derivative(f), start, tol=1e-10) for start in starts)
    return np.unique([run.x.round(8) for run in found if np.abs(run.fun).max() < 1e-9], axis=0)
