"""Rates and matrices that the chapters on the speed of gradient methods share."""

import numpy as np
from scipy.optimize import brentq


def root(function, low, high):
    return brentq(function, low, high, xtol=1e-14)


def best_fixed_step(mu, L):
    """The step that contracts both extreme directions equally, and that contraction."""
    step = root(lambda step: abs(1 - step * mu) - abs(1 - step * L), 1 / L, 2 / L)
    return step, 1 - step * mu


def accelerated_rate(kappa):
    """The r for which the curvatures from (1 − r)² to (1 + r)² span a ratio κ."""
    return root(lambda r: (1 + r) ** 2 - kappa * (1 - r) ** 2, 0, 1)


def nesterov_matrix(step, beta):
    """One iteration of Nesterov's method on x²/2, acting on (x, y)."""
    return np.array([[0, 1 - step], [-beta, (1 + beta) * (1 - step)]])


def double_root(matrix):
    """Read on the trace: an eigenvalue solver finds only half of its digits."""
    assert np.isclose(*np.linalg.eigvals(matrix), atol=1e-6)
    return np.trace(matrix) / 2


def nesterov_rate(kappa):
    return double_root(nesterov_matrix(1 / kappa, accelerated_rate(kappa)))


def iterations_to(factor, rate):
    """The real k at which rateᵏ reaches this factor."""
    return root(lambda k: rate**k - factor, 0, 1e7)


def second_differences(n):
    return 2 * np.eye(n) - np.eye(n, k=1) - np.eye(n, k=-1)


def with_matrix(A, b):
    """f(x) = ½ xᵀAx − bᵀx, for a matrix that the page gives."""
    A, b = np.array(A, dtype=float), np.array(b, dtype=float)
    x_star = np.linalg.solve(A, b)
    return {
        **{"A": A, "b": b, "n": len(b), "x_star": x_star, "f_star": -b @ x_star / 2},
        "f": lambda x: x @ A @ x / 2 - b @ x,
        "grad_f": lambda x: A @ x - b,
    }
