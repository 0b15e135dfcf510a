"""Le point examiné, les limites des sondes, et ce qui compte comme « plus bas » autour de lui."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import numpy as np

from ..arrays import EPS, TINY, Array, finite, irregular
from ..box import EVERYWHERE, Box
from ..history import History
from ..numerics import noise
from ..objective import Objective
from . import thresholds as t
from .finding import Witness


class Neighbourhood:
    """Un point x et son bruit. Les sondes passent par :meth:`evaluate`.

    ``basis`` est la meilleure base connue, des colonnes W telles que WᵀHW ≈ I ou leur diagonale,
    et ``g`` le meilleur gradient. ``lowest`` est le plus bas des points infimement plus bas.
    Un relief plus fin que ``grain`` compte comme du bruit.
    """

    def __init__(self, f: Objective, x: Array, history: History) -> None:
        self.f, self.x, self.history = f, x, history
        self.size, self.unit = history.size, history.unit
        self.value = f(x)
        self.g = f.grad(x) if f.has_sharp_gradient else np.zeros(x.size)
        self.rounding = f.rounding(x) + TINY
        finest = t.RESOLUTION**2 * history.late_descent
        vanishes = abs(self.value) < t.CLEAR * finest
        self.noise = self._least_noise = self.rounding + finest * vanishes
        self.basis, self.lowest = np.empty(0), x
        self.margin, self.repeats = t.CLEAR, 1
        self.grain = self.measured_noise = self._slack = self._softest = 0.0
        self._patient = False
        self._pending: Witness | None = None

    @property
    def tolerance(self) -> float:
        """La plus grande baisse qui ne prouve rien."""
        return t.WITNESS * self.noise + 2 * self._slack

    @property
    def level(self) -> float:
        """Une hausse de f assez nette pour ne rien devoir au bruit."""
        return self.margin * self.noise + t.VISIBLE * self._slack

    @property
    def first_level(self) -> float:
        """La hausse à laquelle on teste un modèle tant que le bruit n’est pas mesuré."""
        return max(t.UNMEASURED * self.noise, t.FINEST_STEP**2 * self._softest)

    @property
    def is_noisy(self) -> bool:
        """Vrai si le bruit mesuré dépasse de loin les arrondis, et compte devant la descente."""
        descent = self.history.descent
        quiet = max(t.CONTRAST * self.rounding, t.NEGLIGIBLE_DROP * descent)
        loud = self.measured_noise > quiet or self.f.is_blurred
        return loud and bool(self.value or descent)

    @property
    def lengths(self) -> Array:
        """Les longueurs auxquelles on rapporte le pas d’une différence de gradients."""
        return np.maximum(self.unit, t.LOCAL * self.size)

    @cached_property
    def reach(self) -> Box:
        """Jusqu’où vont les sondes, sans tenir compte des bornes."""
        x, size = self.x, self.size
        far = np.maximum(size, self.history.travel)
        inward = np.maximum((1 - t.TOWARDS_ZERO) * np.abs(x), t.VICINITY * size)
        inward = np.maximum(inward, (np.sign(x) * (x - self.history.path)).max(axis=0))
        inward = np.where(np.abs(x) < t.TOWARDS_ZERO * size, far, inward)
        return Box(x - np.where(x > 0, inward, far), x + np.where(x > 0, far, inward))

    @cached_property
    def region(self) -> Box:
        """Jusqu’où vont les sondes, bornes comprises."""
        return Box(self.f.project(self.reach.lower), self.f.project(self.reach.upper))

    def resize(self, size: Array) -> None:
        """Corrige les tailles que le trajet avait suggérées."""
        unit = np.minimum(self.history.unit, size)
        self.unit, self.size = np.where(size > self.history.size, size, unit), size
        for stale in ("reach", "region"):
            vars(self).pop(stale, None)

    def span(self, step: Array) -> float:
        """La longueur d’un pas, relative à la taille des variables."""
        return float((np.abs(step) / self.size).max())

    def any_step(self, length: float) -> Array:
        """Un pas de cette longueur, dans une direction quelconque qui reste entre les bornes."""
        # Des bornes étroites, autour d’une date, tronqueraient même les petits pas, et inégalement.
        box = self.f.box
        size = np.minimum(self.size, (box.upper - box.lower) / t.LOCAL)
        return box.inward(self.x, length * size * irregular(self.x.size, 1))

    def room(self, step: Array) -> float:
        """Le plus grand multiple de ``step`` que permet ``reach``."""
        return self.reach.room(self.x, step)

    def within_reach(self, point: Array) -> Array:
        """Le point, ramené dans ``region``."""
        if self.span(point - self.x) < t.VICINITY:
            return self.f.project(point)
        return self.region.project(point)

    def evaluate(self, point: Array) -> float:
        """f en ce point, ou une moyenne de valeurs voisines si son bruit l’exige."""
        if self.repeats == 1:
            return self.f.value(point)
        length = max(t.JITTER, self.grain)
        jitters = (length * self.size * irregular(point.size, k) for k in range(self.repeats))
        return sum(self.f.value(self.f.project(point + d)) for d in jitters) / self.repeats

    def visit(self, point: Array) -> float:
        """De même, en un point dont on demandera le gradient : f le garde alors en mémoire."""
        return self.f(point) if self.repeats == 1 else self.evaluate(point)

    def bend(self, step: Array) -> float:
        """La différence seconde le long de ``step``, décalée si une borne l’impose."""
        box, centre, middle = self.f.box, self.x, self.value
        if box is not EVERYWHERE:
            margin = np.minimum(np.abs(step), (box.upper - box.lower) / 2)
            centre = Box(box.lower + margin, box.upper - margin).project(self.x)
            step = np.sign(step) * margin
            middle = middle if (centre == self.x).all() else self.evaluate(centre)
        ahead, behind = self.evaluate(centre + step) - middle, self.evaluate(centre - step) - middle
        # Là où f s’annule, son bruit ne dit rien des arrondis de ses voisines.
        rounding = noise.ORDINARY_ROUNDINGS * EPS * min(abs(ahead), abs(behind))
        return 0.0 if abs(ahead + behind) < rounding else ahead + behind

    def measure_noise(self) -> None:
        """Remplace les arrondis supposés par le bruit mesuré, s’il est plus grand."""
        # Au fond d’une f arrondie, rien ne change : seule la descente a vu ses marches.
        on_the_way = t.NOISE_SAFETY * self.f.differences.noise
        self.measured_noise = self.noise_at(self.x, self.value) or on_the_way
        self.noise = max(self._least_noise, self.measured_noise)

    def noise_at(self, point: Array, value: float) -> float:
        """Le bruit de f en ce point : loin de x, ses arrondis peuvent être bien plus grands."""
        size = np.maximum(self.size, np.abs(point - self.x))
        return t.NOISE_SAFETY * noise.measure(
            self.evaluate, point, value, size, self.f.box, self.grain
        )

    def average(self) -> None:
        """Moyenne désormais les appels, si cela réduit le bruit."""
        self.repeats = t.REPEATS
        value = self.evaluate(self.x)
        found, random = self.noise_at(self.x, value), self.noise / math.sqrt(t.REPEATS)
        if self.rounding < found < 3 * random:
            self.value, self.noise = value, max(found, random)
        else:
            self.repeats = 1

    def set_curvatures(self, diagonal: Array) -> None:
        """Tient compte de ce que coûte à f, de cette courbure, la précision finie de x."""
        size, diagonal = np.abs(self.x), np.minimum(finite(np.abs(diagonal)), self.f.stiffest)
        finest = np.maximum(t.RESOLUTION * np.minimum(size, self.unit), 2 * EPS * size)
        self.noise = max(self.noise, float(diagonal @ finest**2))
        self._softest = float((diagonal * self.unit**2).min())

    def is_negligible(self, step: Array, drop: float) -> bool:
        """Vrai si le pas et la baisse sont tous deux infimes."""
        small = max(t.NEGLIGIBLE_DROP * self.history.late_descent, self.tolerance)
        length = t.NEGLIGIBLE_STEP
        if drop <= t.VANISHING_DROP * self.history.late_descent:
            length = t.VANISHING_STEP
        reach = length * self.unit + t.CLEAR * EPS * np.abs(self.x)
        return drop <= small and bool((np.abs(step) <= reach).all())

    @contextmanager
    def patience(self) -> Iterator[None]:
        """Retient les témoins à peine plus bas, le temps qu’un modèle trouve mieux qu’eux."""
        self._patient = True
        yield
        self._patient = False

    def raise_pending(self, value: float) -> None:
        """Lève le témoin retenu, s’il est sensiblement plus bas que ``value``."""
        if self._pending is not None and self._pending.value < value - self.tolerance:
            raise self._pending

    def rise(self, step: Array) -> float:
        """f(x + pas) − f(x), le point étant ramené à portée. Voir :meth:`consider`."""
        point = self.within_reach(self.x + step)
        return self.consider(point, self.evaluate(point))

    def consider(self, point: Array, value: float) -> float:
        """La hauteur d’un point évalué, +∞ hors du domaine. Lève un témoin s’il réfute x."""
        drop = self.value - value
        if not math.isfinite(drop):
            return math.inf
        if drop <= max(t.WITNESS * self.noise, self._slack):
            return -drop
        if not self.f.respects_limits(point):
            inside = self.f.admissible(point)
            if inside is not None and self.f.respects_limits(inside):
                self.consider(inside, self.evaluate(inside))
        elif self.is_negligible(point - self.x, drop):
            self._slack, self.lowest = drop, point
        elif drop > self.tolerance:
            if drop < t.CONTRAST * self.noise and self.span(point - self.x) > t.LOCAL:
                there = self.noise_at(point, value)
                if there > t.WITNESS * self.noise and drop <= t.VISIBLE * there:
                    return 0.0
            if not (self._patient and drop < self.level):
                raise Witness(point, value)
            if self._pending is None or value < self._pending.value:
                self._pending = Witness(point, value)
        return -drop
