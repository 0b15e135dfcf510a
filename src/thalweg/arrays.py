"""Le type des vecteurs et les constantes de l’arithmétique flottante."""

import functools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Mask = NDArray[np.bool_]

EPS = float(np.finfo(np.float64).eps)
#: Tient lieu de 0 dans un dénominateur, assez loin du plus petit flottant pour garder ses chiffres.
TINY = 1e-300


def norm(v: Array) -> float:
    """Norme euclidienne, juste même quand les carrés débordent ou s’annulent."""
    square = float(v.dot(v))
    if 1e-280 < square < 1e280:
        return math.sqrt(square)
    largest = float(np.max(np.abs(v)))
    if not 0 < largest < math.inf:
        return largest
    return largest * math.sqrt(float((v / largest) @ (v / largest)))


def magnitude(v: Any) -> float:
    """La valeur absolue d’un nombre, ou la norme d’un vecteur."""
    return abs(v) if isinstance(v, float) else norm(v)


def finite(a: Array) -> Array:
    """Le tableau, où NaN et l’infini sont remplacés par 0."""
    return np.where(np.isfinite(a), a, 0.0)


def sizes(x: Array) -> Array:
    """L’ordre de grandeur de chaque coordonnée ; une coordonnée nulle prend celui des autres."""
    largest = float(np.abs(x).max()) or 1.0
    return np.where(np.abs(x) <= EPS * largest, largest, np.abs(x))


def irregular(n: int, seed: int = 0) -> Array:
    """Un vecteur sans symétrie, toujours le même, dont les coordonnées valent ± (0,6 à 1,4)."""
    if n <= 1000:
        return _short_irregular(n, seed)
    return _irregular(n, seed)


def _irregular(n: int, seed: int) -> Array:
    u = np.random.default_rng(seed).uniform(-0.8, 0.8, n)
    u += np.copysign(0.6, u)
    u.flags.writeable = False
    return u


_short_irregular = functools.lru_cache(maxsize=64)(_irregular)
