"""Remesurer le modèle à l’échelle où f monte nettement, en guettant un point plus bas."""

import math

import numpy as np

from ..arrays import Array, finite
from . import thresholds as t
from .calibration import GROW, TRIALS, calibrated, calibrated_axes
from .neighbourhood import Neighbourhood
from .quadratic import Dense, MatrixFree, Quadratic


def try_newton(here: Neighbourhood, model: Quadratic) -> None:
    """Cherche un témoin le long de la courbure la plus négative, puis du pas de Newton."""
    if isinstance(model, Dense) and abs(model.eigenvalues[0]) < t.SINGULAR:
        # Les autres pas glisseraient loin le long d’une vallée plate, pour n’y gagner rien de plus.
        uphill = here.g * here.size**2
        here.rise(-finite(here.g @ uphill / model.curvature(uphill) * uphill))
    if not model.convex:
        calibrated(here, math.sqrt(here.level) * model.directions()[0])
    step = model.newton(here.x, here.g)
    slope, length = float(here.g @ step), min(1.0, here.room(step))
    for _ in range(TRIALS if -math.inf < slope < 0 else 0):
        if -slope * length <= here.tolerance or (rise := here.rise(length * step)) < 0:
            return
        length *= min(max(-slope * length / (2 * (rise - slope * length)), 1 / GROW), 0.5)


def remeasure(here: Neighbourhood, model: Quadratic) -> tuple[Quadratic, Array]:
    """Le modèle à cette échelle, et des pas, du plus long au plus court, qui y font monter f."""
    if isinstance(model, MatrixFree):
        guesses = (math.sqrt(here.level) * u for u in model.directions())
        return model, np.array([calibrated(here, u)[0] for u in guesses])
    widths = np.fmin(model.radii() * math.sqrt(here.level), t.LOCAL * here.size)
    steps = calibrated_axes(here, widths)

    def evaluate(point: Array) -> float:
        value = here.evaluate(point)
        here.consider(point, value)
        return value

    for _ in range(t.ROUNDS):
        model = Dense(here, steps, evaluate, visible=t.VISIBLE * here.noise)
        try_newton(here, model)
        # Une rotation garde la base blanche, et y sépare les directions longues des courtes.
        W = model.W * math.sqrt(2 * here.level)
        guesses = np.linalg.svd(W / here.size[:, None])[2] @ W.T
        steps = np.array([calibrated(here, u)[0] for u in guesses])
        if here.is_noisy and here.margin == t.CLEAR and here.span(steps) > t.VICINITY:
            here.margin = t.CLEAR_IF_NOISY  # au fond d’une vallée, f ne monterait jamais plus
            steps = np.array([calibrated(here, u)[0] for u in steps])
        elif model.eigenvalues[0] > t.WELL_CONDITIONED:
            break
    here.basis = steps.T / math.sqrt(2 * here.level)
    return model, steps
