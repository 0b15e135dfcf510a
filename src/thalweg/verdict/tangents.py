"""Tirer des plans tangents près d’un pli, en des points où f est dérivable."""

import math
from itertools import count
from typing import NamedTuple

import numpy as np

from ..arrays import EPS, TINY, Array, irregular
from . import thresholds as t
from .neighbourhood import Neighbourhood

#: Les tirages permis pour obtenir un gradient dont les différences n’enjambent aucun pli.
DRAWS = 6
#: Leurs écarts, en rayons. Un grand évite les plis ; un petit reste entre deux plis voisins.
_JITTERS = (1 / 4, 1 / 20, 1 / 100)
#: Un gradient estimé doit être juste à cette part près : une pente plus douce, le long du pli, s’y
#: perdrait. Au-delà de la seconde, ses différences enjambent un pli.
_SHARP, _STRADDLING = 1e-6, 0.1
#: Le rayon grandit jusque-là pour obtenir cette précision près d’un cône.
_WIDEST_AROUND_A_CONE = 1e-3


class Cut(NamedTuple):
    """Un plan tangent : un point, sa valeur et les pentes, par taille de variable."""

    point: Array
    value: float
    slopes: Array


class Tangents:
    """Tire des plans à moins de ``radius`` d’un centre.

    ``precision`` est le pas des différences, et aussi leur erreur relative.
    """

    def __init__(self, here: Neighbourhood) -> None:
        self._here, self._seeds, self._around_a_cone = here, count(), False
        for length in (t.KINK_STEPS[0], t.LOCAL, t.FLAT):  # f peut être plate entre ses plis
            probe = here.any_step(length)
            change = max(abs(here.bend(probe)), abs(here.evaluate(here.x + probe) - here.value))
            if change > here.tolerance:
                break
        self.precision = math.sqrt(max(length * here.noise / (change or TINY), EPS))
        self.radius = min(t.HULL_RADIUS * self.precision, t.WIDEST_HULL)

    @property
    def curvature_error(self) -> float:
        """L’erreur relative que la courbure d’un cône laisse sur les pentes."""
        return _SHARP if self._around_a_cone else 0.0

    def draw(self, centre: Array) -> Cut | None:
        """Le plan tangent en un point voisin de ``centre`` ; ``None`` si tous sont sur un pli."""
        here, n = self._here, centre.size
        f, size, centre = here.f, here.size, here.region.project(centre)
        for _ in range(DRAWS):
            seed = next(self._seeds)
            share = _JITTERS[0 if self._around_a_cone else seed % len(_JITTERS)]
            point = centre + f.box.inward(centre, share * self.radius * size * irregular(n, seed))
            value = here.evaluate(point)
            g = f.gradient(point) if f.has_jac else self._differences(point, value)
            if np.isfinite(g).all() and math.isfinite(value):
                return Cut(point, value, g * size)
        return None

    def avoid_the_tip(self) -> None:
        """Près d’un cône, tire désormais plus loin de sa pointe, où il est moins courbé."""
        if self._around_a_cone and self.radius < _WIDEST_AROUND_A_CONE:
            self.radius *= 2

    def _differences(self, point: Array, value: float) -> Array:
        """Le gradient d’après les valeurs de f, ou NaN si une direction quelconque le dément."""
        here, box, n = self._here, self._here.f.box, point.size
        h = (point + box.inward(point, self.precision * here.size)) - point
        check = box.inward(point, h * irregular(n))

        def changes(side: int) -> Array:
            steps = side * np.vstack([np.diag(h), check])
            return np.array([here.evaluate(point + d) - value if d.any() else 0.0 for d in steps])

        def estimate(changes: Array) -> tuple[Array, float]:
            g = changes[:n] / np.where(h == 0, 1, h)
            miss = abs(changes[n] - g @ check) - n * here.tolerance
            return g, miss / (np.abs(g) @ np.abs(h) or TINY)

        g, miss = estimate(ahead := changes(1))
        if _SHARP < miss < _STRADDLING:
            # Si centrer suffit, l’écart venait de la courbure d’un cône, et non d’un pli.
            one_sided, (g, miss) = miss, estimate((ahead - changes(-1)) / 2)
            if miss < one_sided / t.VISIBLE:
                self._around_a_cone = True
                if miss > _SHARP:
                    self.avoid_the_tip()
        return g if miss <= _SHARP else np.full(n, np.nan)
