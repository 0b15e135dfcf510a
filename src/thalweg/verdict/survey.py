"""Remesurer le modèle à l’échelle où f monte nettement, en guettant un point plus bas."""

import math

import numpy as np

from .. import messages
from ..arrays import EPS, Array, finite
from ..numerics.quotients import NEAR_ZERO
from ..status import Status
from . import thresholds as t
from .finding import Refusal
from .neighbourhood import Neighbourhood
from .quadratic import Dense, MatrixFree, Quadratic

#: Les essais d’une recherche le long d’une droite, et ses plus grands changements d’échelle.
_TRIALS, _SHRINK, _GROW = 40, 1e-3, 30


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
    for _ in range(_TRIALS if -math.inf < slope < 0 else 0):
        if -slope * length <= here.tolerance or (rise := here.rise(length * step)) < 0:
            return
        length *= min(max(-slope * length / (2 * (rise - slope * length)), 1 / _GROW), 0.5)


def remeasure(here: Neighbourhood, model: Quadratic) -> tuple[Quadratic, Array]:
    """Le modèle à cette échelle, et des pas, du plus long au plus court, qui y font monter f."""
    if isinstance(model, MatrixFree):
        guesses = (math.sqrt(here.level) * u for u in model.directions())
        return model, np.array([calibrated(here, u)[0] for u in guesses])
    steps = _axes(here, np.fmin(model.radii() * math.sqrt(here.level), t.LOCAL * here.size))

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


def calibrated(here: Neighbourhood, u: Array) -> tuple[Array, float]:
    """Le multiple de u qui fait monter f d’environ ``level`` d’un côté au moins, et cette hausse.

    Si f ne monte pas à portée, c’est un pas de longueur ``FLAT``.
    """
    rooms = here.room(u), here.room(-u)
    farthest = min(max(rooms), 1 / here.span(u))
    length, below, above = min(max(1.0, EPS / here.span(u)), farthest / 3), 0.0, math.inf
    for _ in range(_TRIALS):
        rise = max(here.rise(min(length, rooms[0]) * u), here.rise(-min(length, rooms[1]) * u))
        if here.level / 2 <= rise <= 10 * here.level:
            break
        if rise > here.level:
            above, top = length, rise
        elif length >= farthest:
            return (length if rise > t.VISIBLE * here.noise else t.FLAT * length) * u, rise
        else:
            below = length
        if above < 1.5 * below or (rise > here.level and _is_rounding(here.x, length * u)):
            return above * u, top
        aim = math.sqrt(2 * here.level / rise) if rise > here.tolerance else _GROW
        length = min(length * min(max(aim, _SHRINK), _GROW), farthest)
        if not below < length < above:
            length = math.sqrt(below * above)
    return length * u, rise


def _is_rounding(x: Array, step: Array) -> bool:
    return bool((np.abs(step) <= 4 * EPS * np.abs(x)).all())


def _axes(here: Neighbourhood, widths: Array) -> Array:
    """Les pas le long des axes. Ils règlent aussi les tailles, et la marge sur le bruit."""
    size, axes = here.size, np.eye(here.x.size)
    if not (here.history.late_descent or here.value):
        bends = np.abs([here.bend(t.FINEST_STEP * step) for step in np.diag(size)])
        here.noise = max(here.noise, t.RESOLUTION * min(bends[bends > 0], default=0.0))
    here.resize(np.where(size < NEAR_ZERO, 1.0, size))

    def measure(widths: Array) -> tuple[Array, Array]:
        found = [calibrated(here, width * u) for width, u in zip(widths, axes, strict=True)]
        return np.array([step.sum() for step, _ in found]), np.array([rise for _, rise in found])

    widths, rises = measure(np.where(widths > 0, widths, size))
    # Une petite variable que f remarque à peine n’était que voisine de 0.
    here.resize(np.where(widths > t.FLAT * size, np.minimum(t.CLEAR * widths, here.size), size))
    outside = (rises == math.inf) & (widths < t.LOCAL * here.size)
    if outside.any():
        raise Refusal(Status.OUT_OF_DOMAIN, messages.EDGE, outside * here.size)
    level = here.level
    here.set_curvatures(np.fmin(rises, level) / widths**2)
    if here.level > 2 * level:
        widths, rises = measure(widths)
    if (widths > t.LOCAL * here.size).all():
        here.margin = t.CLEAR_IF_NOISY
        widths, rises = measure(widths)
        if (widths > t.VICINITY * here.size).any() and here.noise > t.CLEAR * here.rounding:
            here.average()
            widths, rises = measure(widths)
    return np.diag(widths)
