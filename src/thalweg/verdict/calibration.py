"""Trouver des pas qui font monter f nettement plus que son bruit, mais guère plus."""

import math

import numpy as np

from .. import messages
from ..arrays import EPS, Array
from ..numerics.quotients import NEAR_ZERO
from ..status import Status
from . import thresholds as t
from .finding import Refusal
from .neighbourhood import Neighbourhood

#: Les essais d’une recherche le long d’une droite, et ses plus grands changements d’échelle.
TRIALS, _SHRINK, GROW = 40, 1e-3, 30
#: Une hausse convient entre ces multiples de celle que l’on vise.
_LOWEST, _HIGHEST = 0.5, 10
#: Si f franchit tout cet intervalle entre deux longueurs dans ce rapport, c’est une paroi.
_WALL = 1.5


def calibrated(here: Neighbourhood, u: Array) -> tuple[Array, float]:
    """Le multiple de u qui fait monter f d’environ ``level`` d’un côté au moins, et cette hausse.

    Si f ne monte pas à portée, c’est un pas de longueur ``FLAT``.
    """
    rooms = here.room(u), here.room(-u)
    farthest = min(max(rooms), 1 / here.span(u))
    length, below, above = min(max(1.0, EPS / here.span(u)), farthest / 3), 0.0, math.inf
    for _ in range(TRIALS):
        rise = max(here.rise(min(length, rooms[0]) * u), here.rise(-min(length, rooms[1]) * u))
        if _LOWEST * here.level <= rise <= _HIGHEST * here.level:
            break
        if rise > here.level:
            above, top = length, rise
        elif length >= farthest:
            return (length if rise > t.VISIBLE * here.noise else t.FLAT * length) * u, rise
        else:
            below = length
        if above < _WALL * below or (rise > here.level and _is_rounding(here.x, length * u)):
            return above * u, top
        aim = math.sqrt(2 * here.level / rise) if rise > here.tolerance else GROW
        length = min(length * min(max(aim, _SHRINK), GROW), farthest)
        if not below < length < above:
            length = math.sqrt(below * above)
    return length * u, rise


def calibrated_axes(here: Neighbourhood, guesses: Array) -> Array:
    """Un tel pas le long de chaque axe. Ils règlent aussi les tailles, et la marge sur le bruit."""
    _assume_noise_at_zero(here)
    widths, rises = _along_axes_of_unknown_size(here, guesses)
    outside = (rises == math.inf) & (widths < t.LOCAL * here.size)
    if outside.any():
        raise Refusal(Status.OUT_OF_DOMAIN, messages.EDGE, outside * here.size)
    level = here.level
    here.set_curvatures(np.fmin(rises, level) / widths**2)
    if here.level > 2 * level:
        widths, _ = _along_axes(here, widths)
    if (widths > t.LOCAL * here.size).all():
        widths = _under_loud_noise(here, widths)
    return np.diag(widths)


def _along_axes(here: Neighbourhood, guesses: Array) -> tuple[Array, Array]:
    """La longueur du pas de chaque axe, et la hausse qu’il donne."""
    found = [calibrated(here, step) for step in np.diag(guesses)]
    return np.array([step.sum() for step, _ in found]), np.array([rise for _, rise in found])


def _along_axes_of_unknown_size(here: Neighbourhood, guesses: Array) -> tuple[Array, Array]:
    """De même, en agrandissant une petite variable que f remarque à peine : c’était un zéro."""
    size = here.size
    here.resize(np.where(size < NEAR_ZERO, 1.0, size))
    widths, rises = _along_axes(here, np.where(guesses > 0, guesses, size))
    here.resize(np.where(widths > t.FLAT * size, np.minimum(t.CLEAR * widths, here.size), size))
    return widths, rises


def _assume_noise_at_zero(here: Neighbourhood) -> None:
    """Si f est nulle et n’a pas baissé, seule sa courbure donne une échelle à ses valeurs."""
    if not (here.history.late_descent or here.value):
        bends = np.abs([here.bend(t.FINEST_STEP * step) for step in np.diag(here.size)])
        here.noise = max(here.noise, t.RESOLUTION * min(bends[bends > 0], default=0.0))


def _under_loud_noise(here: Neighbourhood, widths: Array) -> Array:
    """Raccourcit des pas trop longs : on vise moins haut, puis on moyenne les appels."""
    here.margin = t.CLEAR_IF_NOISY
    widths, _ = _along_axes(here, widths)
    if (widths > t.VICINITY * here.size).any() and here.noise > t.CLEAR * here.rounding:
        here.average()
        widths, _ = _along_axes(here, widths)
    return widths


def _is_rounding(x: Array, step: Array) -> bool:
    return bool((np.abs(step) <= 4 * EPS * np.abs(x)).all())
