"""Instances for the chapters on Newton's method and its relatives."""

import numpy as np
from families import iterates

from thalweg.methods.newton import newton
from thalweg.problems import quartic
from thalweg.steps import Fixed


def curve(value, slope, curvature, name="f"):
    """A function of one variable, which the page and the methods of `thalweg` can both call."""
    return {
        name: value,
        f"{name}_prime": slope,
        f"{name}_prime_prime": curvature,
        "f": lambda x: value(np.squeeze(x)),
        "grad_f": lambda x: slope(x),
        "hess_f": lambda x: np.reshape(curvature(x), (1, 1)),
    }


def monomial(degree):
    power = np.polynomial.Polynomial.basis(degree)
    return curve(power, power.deriv(), power.deriv(2))


QUARTIC = curve(quartic.fun, quartic.jac, quartic.hess, "q") | {"x_star": quartic.minimizer[0]}
EXPONENTIAL = curve(lambda x: np.exp(x) - 2 * x, lambda x: np.exp(x) - 2, np.exp)
HYPERBOLA = curve(
    lambda x: np.hypot(1, x), lambda x: x / np.hypot(1, x), lambda x: np.hypot(1, x) ** -3
)


def parabola(value, g, A):
    """The quadratic with this value, gradient and Hessian at 0."""
    return lambda h: value + np.dot(g, h) + np.dot(h, np.dot(A, h)) / 2


def taylor(family, x):
    return parabola(family["f"](x), family["grad_f"](x), family["hess_f"](x))


def line_searches(method, family, start, count, rule, **options):
    """A run's iterates, with the directions that the method proposed and the steps taken."""
    directions, steps = [], []

    def step(f, x, d):
        directions.append(d)
        steps.append(rule(f, x, d))
        return steps[-1]

    path = iterates(method, family, np.atleast_1d(start), count, step=step, **options)
    shape = (-1, *np.shape(start))
    return {"x_": path.reshape(shape), "d_": np.reshape(directions, shape), "alpha_": steps}


def pure_newton(family, start, count, step=1):
    return line_searches(newton, family, start, count, Fixed(step), shift=False)


def unit(vector):
    return vector / np.linalg.norm(vector)


def orthogonal(rng, vector):
    drawn, along = rng.normal(size=len(vector)), unit(vector)
    return drawn - (drawn @ along) * along


def first_below(tolerance, slope, path):
    """The iterate at which a test on the gradient stops a run."""
    return next(x for x in path if np.linalg.norm(slope(x)) < tolerance)
