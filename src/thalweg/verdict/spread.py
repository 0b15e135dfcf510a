"""La barre d’erreur que laissent des marches, et les variables que f ne détermine pas."""

import math

import numpy as np

from ..arrays import TINY, Array, Mask
from . import thresholds as t
from .floor import End, Shape
from .neighbourhood import Neighbourhood


class Spread:
    """Jusqu’où chaque variable bouge sans que f monte, à partir des pas des directions raides."""

    def __init__(self, here: Neighbourhood, *stiff_steps: Array) -> None:
        self._here, self._valleys = here, [np.zeros(here.x.size)]
        # Des sommes de carrés : celle des distances aux parois, et celle des pas qui y mènent.
        self._walls = self._drift = sum((step**2 for step in stiff_steps), np.zeros(here.x.size))

    def add(self, u: Array, ends: list[End]) -> None:
        """Note les bouts des marches faites selon le pas u."""
        if level := [end.step for end in ends if end.shape is Shape.LEVEL]:
            self._valleys.append(np.abs(level).max(axis=0))
        else:
            self._walls = self._walls + np.max([end.step**2 for end in ends], axis=0)
            self._drift = self._drift + u**2

    @property
    def moved(self) -> Array:
        """Le plus long chemin de chaque variable dans une vallée."""
        return np.asarray(np.max(self._valleys, axis=0))

    @property
    def width(self) -> Array:
        """Sa distance possible au minimum, entre les parois."""
        here = self._here
        # Sous un bruit fort, les parois ont été touchées bien plus haut que lui : c’est la marge.
        safety = 2 if here.repeats == 1 else 1
        return np.asarray(safety * np.sqrt(self._walls) + np.abs(here.lowest - here.x))

    def error(self) -> Array:
        """Le tout, ou l’infini pour une variable que f ne détermine pas."""
        here, width, moved = self._here, self.width, self.moved
        free = self._sliding() | (moved > t.FLAT / 2 * here.size)
        free |= width > np.maximum(here.size, here.history.travel)
        return np.where(free, math.inf, width + moved)

    def _sliding(self) -> Mask:
        """Les variables qui suivent une vallée : les autres ne font que dériver entre les parois.

        Une seule petite variable écourte la marche de toutes : on les compare aussi entre elles.
        """
        drift = 2 * np.sqrt(self._drift) + np.abs(self._here.lowest - self._here.x)
        shares = (valley / (drift + TINY) for valley in self._valleys)
        slides = [share > min(t.WITNESS, t.FOLLOWS * share.max()) for share in shares]
        return np.asarray(np.any(slides, axis=0))
