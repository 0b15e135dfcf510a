"""Mesurer le bruit d’une fonction : les arrondis de son calcul, ou les aléas d’une simulation.

La fonction rend un nombre ou un vecteur ; le bruit d’un vecteur est la norme de son écart type.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..arrays import EPS, Array, irregular, magnitude, norm
from ..box import Box

# Des abscisses irrégulières : à pas constant, les arrondis peuvent s’aligner et passer inaperçus.
_ABSCISSAS = np.sqrt([1.0, 3, 11, 17, 29, 41, 59, 79]) / np.sqrt(79)
_POLYNOMIALS = np.linalg.qr(np.vander(_ABSCISSAS - 0.5, increasing=True))[0]
#: Des oscillations plus courtes que cette longueur sont un bruit, si f a un relief plus large.
RIPPLES = 7e-5
#: Cette longueur enjambe plusieurs marches d’un calcul qui a perdu la moitié de ses chiffres.
STAIRS = 7e-7
#: Les longueurs relatives essayées, jusqu’à celle où change une valeur arrondie à deux décimales.
_LENGTHS = (7e-13, 7e-11, 7e-9, STAIRS, RIPPLES, 7e-4, 7e-3, 7e-2)
#: Sur cette longueur relative, une fonction lisse change, mais sa courbure ne se voit pas.
_STRAIGHT = 1e-11
#: Un calcul ordinaire accumule jusqu’à autant d’arrondis sans être bruité pour autant.
ORDINARY_ROUNDINGS = 100
#: Des coefficients qui s’éteignent d’autant sont ceux d’une fonction lisse, et non d’un bruit.
_DECAY = 30
#: Des pentes qui ne reculent que de cette part de la plus grande sont convexes, aux arrondis près.
_CONVEX = 1e-9
#: Deux valeurs arrondies voisines diffèrent de moins de tant de quanta. Un quotient est entier à la
#: seconde valeur près, ce que le hasard ne donne pas trois fois de suite.
_MOST_QUANTA, _INTEGER = 200, 1e-4

Function = Callable[[Array], Any]


def is_quiet(fun: Function, x: Array, value: Any, size: Array, box: Box, eps: float) -> bool:
    """Vrai si deux appels suffisent à écarter tout bruit autre que les arrondis ordinaires."""
    step = box.inward(x, _STRAIGHT * size * irregular(x.size))
    near, far = fun(x + step) - value, fun(x + 2 * step) - value
    allowed = ORDINARY_ROUNDINGS * eps * magnitude(value) + 1e-4 * magnitude(near)
    return magnitude(near) > 0 and magnitude(far - 2 * near) <= allowed


def measure(
    fun: Function, x: Array, value: Any, size: Array, box: Box, shortest: float = 0.0
) -> float:
    """Le bruit de ``fun`` à la plus petite échelle où elle change ; 0 si elle ne change pas."""
    for length in (length for length in _LENGTHS if length >= shortest):
        step = box.inward(x, length * size * irregular(x.size))
        changes = np.any(fun(x + step / 2) != value)
        if changes and (found := _along(fun, x, value, step)) is not None:
            return found
    return 0.0


def ripples(fun: Function, x: Array, step: Array) -> float:
    """La hauteur des oscillations de ``fun`` le long de ``step``, hors arrondis.

    Elle est nulle si la courbure garde son signe.
    """
    values = np.array([fun(x + t * step) for t in _ABSCISSAS])
    bends = np.diff(np.diff(values) / np.diff(_ABSCISSAS)) / _ABSCISSAS.size
    height = float(min(bends.max(), -bends.min()))
    return height if height > ORDINARY_ROUNDINGS * EPS * np.abs(values).max() else 0.0


def _along(fun: Function, x: Array, value: Any, step: Array) -> float | None:
    """L’écart type lu dans huit valeurs ; ``None`` si elles sont trop souvent égales.

    Sur des polynômes orthogonaux, les coefficients d’une fonction lisse s’éteignent quand le degré
    croît ; ceux d’un bruit gardent leur taille (c’est l’idée de Moré et Wild 2011).
    """
    values = np.reshape([fun(x + t * step) - value for t in _ABSCISSAS], (_ABSCISSAS.size, -1))
    if not np.isfinite(values).all():
        return 0.0
    slopes = np.diff(values, axis=0) / np.diff(_ABSCISSAS)[:, None]
    if np.count_nonzero(slopes.any(axis=1)) < _ABSCISSAS.size / 2:
        return None
    coefficients = _POLYNOMIALS.T @ (values - values[0])
    middle, high = norm(coefficients[3:5].ravel()), norm(coefficients[5:].ravel())
    smooth = middle > _DECAY * high
    level = high / math.sqrt(3) if smooth else math.hypot(middle, high) / math.sqrt(5)
    bends, quantum = np.diff(slopes, axis=0), _quantum(values)
    if quantum and (bends >= -2 * quantum / np.diff(_ABSCISSAS).min()).all():
        return quantum / math.sqrt(12)  # l’arrondi du résultat explique tout, même sur un pli
    if (bends >= -_CONVEX * np.abs(slopes).max()).all():
        # Un raccord ou une grande puissance échappent aux polynômes, mais restent convexes.
        return min(level, norm(values[0]), *map(norm, slopes), *map(norm, bends))
    return level


def _quantum(values: Array) -> float:
    """Le nombre dont ces variations sont toutes des multiples, si f est arrondie ; sinon 0."""
    levels = np.unique(np.append(values, 0.0))
    if values.shape[1] > 1 or levels.size < _ABSCISSAS.size / 2:
        return 0.0
    candidates = np.diff(levels).min() / np.arange(1, _MOST_QUANTA)
    multiples = levels / candidates[:, None]
    exact = (np.abs(multiples - multiples.round()) < _INTEGER).all(axis=1)
    return float(candidates[exact.argmax()]) if exact.any() else 0.0
