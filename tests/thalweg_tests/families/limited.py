"""Smooth problems with active bounds and constraints."""

from dataclasses import replace

import numpy as np
from scipy import optimize, special

from thalweg import prox

from .core import definite, dimension, family, half_square, planted, point, rotation
from .smooth import logistic, quadratic


def tilted(problem, pull, x0, **limits):
    """A convex problem whose gradient at its minimiser becomes `pull`, which the limits oppose."""
    best = problem.minimisers[0]
    fun, jac = lambda x: problem.fun(x) + pull @ (x - best), lambda x: problem.jac(x) + pull
    return planted(fun, best, x0, jac=jac, sharp=True, **limits)


@family("bounds", quadratic=quadratic, logistic=logistic)
def boxed(make, rng, n=None):
    problem = make(rng, n)
    best, n = problem.minimisers[0], problem.x0.size
    side = np.r_[rng.choice([-1, 1]), 0, rng.choice([-1, 0, 1], n - 2)]
    lower, upper = best - 2.0 * (side != 1), best + 2.0 * (side != -1)
    pull = side * rng.uniform(0.5, 2, n)
    return tilted(problem, pull, rng.uniform(lower, upper), bounds=(lower, upper))


@family("bounds")
def grazed_bound(rng, n=None):
    """The free minimiser lies exactly on a bound, whose multiplier is zero."""
    problem = quadratic(rng, n)
    best = problem.minimisers[0]
    lower = best - 3.0 * (np.arange(best.size) > 0)
    return tilted(problem, 0 * best, best + abs(point(rng, best.size)), bounds=(lower, best + 3))


@family("bounds")
def nonnegative_fit(rng, n=None):
    n = n or dimension(rng)
    A = rng.normal(size=(4 * n, n))
    b = A @ (abs(point(rng, n)) * (-1) ** np.arange(n)) + 0.1 * rng.normal(size=4 * n)
    residuals = lambda x: A @ x - b
    fun, jac = half_square(residuals), lambda x: residuals(x) @ A
    facts = {"residuals": residuals, "composite": (fun, jac, prox.nonnegative()), "sharp": True}
    bounds = np.zeros(n), np.full(n, np.inf)
    return planted(fun, optimize.nnls(A, b)[0], np.ones(n), jac=jac, bounds=bounds, **facts)


def limit(kind, fun, jac):
    return {"type": kind, "fun": fun, "jac": jac}


@family("constraints", quadratic=quadratic, logistic=logistic)
def on_a_plane(make, rng, n=None):
    problem = make(rng, n)
    best, n = problem.minimisers[0], problem.x0.size
    A = rotation(rng, n)[: n // 2]
    plane = limit("eq", lambda x: A @ (x - best), lambda x: A)
    return tilted(problem, point(rng, len(A)) @ A, problem.x0, constraints=(plane,))


@family("constraints", quadratic=quadratic, logistic=logistic)
def within_balls(make, rng, n=None):
    """Half as many active balls as variables, and one that is not active."""
    problem = make(rng, n)
    best, n = problem.minimisers[0], problem.x0.size
    inward = 2 * rotation(rng, n)[: n // 2 + 1]
    centres, squares = best + inward, np.r_[np.full(n // 2, 4), 9]
    room = lambda x: squares - np.sum((x - centres) ** 2, axis=1)
    balls = limit("ineq", room, lambda x: 2 * (centres - x))
    pull = rng.uniform(0.3, 1, n // 2) @ inward[:-1]
    return tilted(problem, pull, problem.x0, constraints=(balls,))


@family("constraints")
def projection(rng, n=None):
    n = n or dimension(rng)
    target = 2 * point(rng, n)
    fun, jac = half_square(lambda x: x - target), lambda x: x - target
    ball = limit("ineq", lambda x: 1 - x @ x, lambda x: -2 * x)
    facts = {"constraints": (ball,), "composite": (fun, jac, prox.ball(1)), "sharp": True}
    return planted(fun, target / np.linalg.norm(target), point(rng, n) / (2 * n), jac=jac, **facts)


@family("constraints")
def smallest_eigenvector(rng, n=None):
    n = n or dimension(rng)
    H, x0 = definite(rng, n), point(rng, n)
    best = np.linalg.eigh(H)[1][:, 0]
    sphere = limit("eq", lambda x: x @ x - 1, lambda x: 2 * x)
    facts = {"jac": lambda x: 2 * H @ x, "constraints": (sphere,), "sharp": True}
    problem = planted(lambda x: x @ H @ x, best, x0 / np.linalg.norm(x0), **facts)
    return replace(problem, minimisers=(best, -best))


@family("constraints")
def gibbs(rng, n=None):
    """An energy minus the entropy, on the simplex."""
    n = n or dimension(rng)
    energy = rng.uniform(-1, 1, n)
    return planted(
        lambda x: x @ (energy + np.log(x)),
        special.softmax(-energy),
        np.full(n, 1 / n),
        jac=lambda x: energy + np.log(x) + 1,
        bounds=(np.full(n, 1e-9), np.ones(n)),
        constraints=(limit("eq", lambda x: x.sum() - 1, lambda x: np.ones(n)),),
        sharp=True,
    )


@family("constraints")
def linear_programme(rng, n=None):
    n = n or dimension(rng)
    A, b, cost = rng.normal(size=(3 * n, n)), rng.uniform(1, 2, 3 * n), point(rng, n)
    return planted(
        lambda x: cost @ x,
        optimize.linprog(cost, A, b, bounds=(-3, 3)).x,
        np.zeros(n),
        jac=lambda x: cost,
        bounds=(np.full(n, -3.0), np.full(n, 3.0)),
        constraints=(limit("ineq", lambda x: b - A @ x, lambda x: -A),),
        sharp=True,
    )


@family("constraints")
def transport(rng, n=None):
    """Supplies meet demands, so one equality is redundant; the optimum is a vertex."""
    rows, columns = 2 + (n is None), max(2, (n or 6) // 2)
    A = np.r_[np.kron(np.eye(rows), np.ones(columns)), np.kron(np.ones(rows), np.eye(columns))]
    b, cost = A @ rng.uniform(2, 20, rows * columns), rng.uniform(1, 9, rows * columns)
    return planted(
        lambda x: cost @ x,
        optimize.linprog(cost, A_eq=A, b_eq=b).x,
        np.ones(cost.size),
        jac=lambda x: cost,
        bounds=(np.zeros(cost.size), np.full(cost.size, np.inf)),
        constraints=(limit("eq", lambda x: A @ x - b, lambda x: A),),
        sharp=True,
    )
