"""Runs whose gradients change at each update, and exact means over all the draws of a small sum."""

import inspect
import itertools
from types import SimpleNamespace

import numpy as np
from numpy.polynomial import Polynomial


def fed(method, gradients, start, box=None, **options):
    """The generator's own variables after each update, which reads the next of `gradients`.

    Each is a function of x, or a constant. Iterates that leave the `box` are brought back to it.
    """
    pending = (g if callable(g) else lambda x, g=g: g for g in gradients)
    start = np.array(start, dtype=float)
    run = method(SimpleNamespace(grad=lambda x: next(pending)(x)), start, **options)
    states = [{"x": start[()]}]
    for x in itertools.islice(run, len(gradients)):
        if box is not None:
            np.clip(x, *box, out=x)
        states.append(dict(inspect.getgeneratorlocals(run)))
    return states


def path(method, gradients, start, **options):
    return np.array([state["x"] for state in fed(method, gradients, start, **options)])


def finite_sum(losses):
    """The mean of these (value, gradient) pairs, which are numbered from 1."""
    values, gradients = (dict(enumerate(column, start=1)) for column in zip(*losses, strict=True))
    m = len(values)
    return {
        **{"m": m, "range_i": range(1, m + 1), "f_": values, "grad_f_": gradients},
        "f": lambda x: sum(value(x) for value in values.values()) / m,
        "grad_f": lambda x: sum(gradient(x) for gradient in gradients.values()) / m,
    }


def mean(outcomes, quantity):
    return np.mean([quantity(outcome) for outcome in outcomes], axis=0)


def squared(vector):
    return np.sum(np.square(vector))


def lid(L):
    """The decrease that a step brings to a parabola of curvature L, from where its slope is 1."""
    parabola = Polynomial([0, 1, L / 2])
    return -parabola(Polynomial([0, -1]))


def surest_step(L, gradient):
    """The step that the lid rewards most, and the decrease that it guarantees."""
    [step] = lid(L).deriv().roots()
    return step, lid(L)(step) * squared(gradient)
