"""Règle 3 : les points où f n’est pas dérivable.

Sur un pli, f peut monter selon chaque axe et baisser le long du pli. On échantillonne donc les
gradients voisins : si 0 est dans leur enveloppe convexe, le point est stationnaire (Burke, Lewis
et Overton 2005). Sinon, leurs plans tangents mènent à un point plus bas, comme dans une méthode
de faisceaux. Les longueurs sont ici relatives à la taille des variables.
"""

import math
from copy import copy

import numpy as np

from .. import messages
from ..arrays import Array, Mask, irregular
from ..numerics.qp import solve_qp
from ..status import Status
from . import thresholds as t
from .finding import Minimum, Refusal
from .flight import refuse_a_flight
from .floor import Shape
from .kinks import refuse_a_break
from .neighbourhood import Neighbourhood
from .soft import both_ways, refuse_a_noisy_valley
from .tangents import DRAWS, Cut, Tangents

CHECKS = ("f a un pli, mais 0 est dans l’enveloppe convexe des gradients voisins",)
#: Un gradient est voisin à tant de rayons ; au-delà du second nombre, il ne borne plus rien.
_NEAR, _FAR = 3, 100
#: Un pas tient sa promesse s’il en gagne cette part. Le suivant est alors allongé du deuxième
#: facteur ; s’il ne gagne rien, à peine raccourci, car le plan qu’il ajoute le corrige déjà.
_KEPT_PROMISE, _BOLDER, _SHYER = 0.5, 3, 0.8
#: Il est allongé davantage quand la descente reprend après un arrêt, et pour atteindre le sommet.
_RESUMED, _TO_THE_VERTEX = 4, 10


class Bundle:
    """Les plans tangents connus, et le point le plus bas ``x`` qu’ils ont permis de trouver."""

    def __init__(self, here: Neighbourhood) -> None:
        self._here, self.x, self.value = here, here.x, here.value
        self._tangents = Tangents(here)
        self._cuts: list[Cut] = []

    def minimum(self) -> Minimum:
        """Descend jusqu’à un point stationnaire, ou lève un témoin ou un refus."""
        here = self._here
        refuse_a_break(here)
        doubt = self._descend()
        if doubt is not None or (np.abs(self.x - here.x) > t.LOCAL * here.history.lengths).any():
            here.consider(self.x, self.value)  # de si loin, il faut remesurer les échelles
        if doubt is None:
            return self._conclude()
        raise Refusal(Status.INCONCLUSIVE, messages.KINK, doubt)

    def _descend(self) -> Array | None:
        """Rend ``None`` en un point stationnaire ; sinon, la direction qui reste douteuse."""
        here, n = self._here, self.x.size
        trust, doubt = t.LOCAL, here.any_step(t.LOCAL)
        usable = n <= t.MOST_KINKED and t.VISIBLE * self._tangents.precision < self._radius
        for _ in range(t.CUTS * (n + 2) if usable and self._sample(self.x) else 0):
            step, promised = self._step(self._cuts, trust)
            if promised > here.tolerance:
                gained = self._try(step) / promised
                if np.abs(step).max() > self._radius:
                    trust *= _BOLDER if gained > _KEPT_PROMISE else 1 if gained else _SHYER
                    if self._sample(self.x if gained else self.x + step * here.size):
                        continue
            shortest = self._shortest()
            if shortest is None:
                self._reach_the_vertex()
                return None
            doubt = shortest * here.size
            if self._try(self._radius * shortest):  # la descente peut reprendre, plus hardiment
                self._cuts, trust = self._near(_FAR), _RESUMED * trust
            self._sample(self.x + self._radius * doubt)
        return doubt

    def _reach_the_vertex(self) -> None:
        """Descend au sommet des plans voisins, en ajoutant ceux qui manquent."""
        here, trust = self._here, t.LOCAL
        for _ in range(DRAWS + self.x.size):
            step, promised = self._step(self._near(), trust)
            gain = self._try(step)
            if promised <= t.VISIBLE * here.noise:
                return
            if gain > _KEPT_PROMISE * promised:
                trust *= _TO_THE_VERTEX
            else:
                self._sample(self.x + step * here.size)

    def _try(self, step: Array) -> float:
        """Fait le pas s’il descend, et rend la baisse obtenue."""
        here, before = self._here, self.value
        point = here.region.project(self.x + step * here.size)
        if (value := here.evaluate(point)) < self.value - here.noise:
            self.x, self.value = point, value
            if here.reach.touches(point).any() or here.span(point - here.x) > 1:
                here.consider(point, value)  # là-bas, les échelles de x n’ont plus cours
        return before - self.value

    def _sample(self, centre: Array) -> bool:
        """Ajoute un plan tangent près de ``centre``, si l’on en trouve un."""
        if (cut := self._tangents.draw(centre)) is not None:
            self._cuts = [*self._cuts[-t.KEPT_CUTS * (self.x.size + 2) :], cut]
        return cut is not None

    @property
    def _radius(self) -> float:
        return self._tangents.radius

    @property
    def _far(self) -> float:
        return min(_FAR * self._radius, t.FLAT)

    def _near(self, radii: float = _NEAR) -> list[Cut]:
        near = lambda cut: self._here.span(cut.point - self.x) <= radii * self._radius
        return [*filter(near, self._cuts)] or self._cuts[-1:]

    def _planes(self, cuts: list[Cut]) -> tuple[Array, Array]:
        """Les pentes des plans, et de combien chacun manque f en x."""
        points, values, slopes = (np.array(part) for part in zip(*cuts, strict=True))
        heights = values + np.sum(slopes * (self.x - points) / self._here.size, axis=1)
        return slopes, np.abs(self.value - heights)

    def _walls(self, length: float) -> tuple[Array, Array]:
        box, size = self._here.f.box, self._here.size
        return (box.lower - self.x) / size / length, (box.upper - self.x) / size / length

    def _step(self, cuts: list[Cut], trust: float) -> tuple[Array, float]:
        """Le pas proximal sur le plus haut des plans, et la baisse qu’ils promettent."""
        slopes, gaps = self._planes(cuts)
        unit = np.abs(slopes).max() or 1.0
        d = _lowest(slopes / unit, gaps / unit / trust, *self._walls(trust)) * trust
        return d, -float(np.max(slopes @ d - gaps))

    def _shortest(self) -> Array | None:
        """Une direction où descendent tous les plans voisins ; ``None`` si 0 est entre eux."""
        near = self._near()
        if self._here.span(near[0].point - self.x) > _NEAR * self._radius:
            return irregular(self.x.size)
        slopes, error = self._planes(near)[0], self._here.tolerance / self._tangents.precision
        unit = np.maximum(np.abs(slopes).max(axis=0), error / t.CONFIRMED)
        lower, upper = self._walls(self._radius)
        walls = np.where(lower > -1, 0, -np.inf), np.where(upper < 1, 0, np.inf)
        d = _lowest(slopes / unit, np.zeros(len(slopes)), *walls)
        if (np.abs(d) <= error / unit + self._tangents.precision).all():
            return None
        return np.asarray(d / unit / np.abs(d / unit).max())

    def _conclude(self) -> Minimum:
        """Le minimum, et jusqu’où les plans voisins laissent f aussi basse."""
        here, precision = self._here, self._tangents.precision
        # Les pentes ne sont connues qu’à ``precision`` près : cette erreur croît avec la distance.
        blur = precision * np.abs(self._planes(self._near())[0]).max()
        there = Neighbourhood(here.f, self.x, here.history)
        there.resize(here.size)
        there.noise, there.measured_noise = here.noise + blur * self._radius, here.measured_noise
        refuse_a_break(there, min(_NEAR * self._radius, t.LOCAL))  # de près, un pôle est pointu
        height, there.noise = there.tolerance, here.noise + blur * t.FLAT
        error = self._widths(there, height)
        if here.is_noisy:
            refuse_a_noisy_valley(here, error)
        refuse_a_flight(here, np.where(error > t.LOCAL, error * here.size, 0.0))
        return Minimum(self.x, (2 * error + precision) * here.size, CHECKS)

    def _widths(self, there: Neighbourhood, height: float) -> Array:
        """De combien chaque variable peut bouger sans que f monte de ``height``."""
        n = self.x.size
        widths, loose = np.zeros(n), []
        for way in np.vstack([np.eye(n), -np.eye(n)]):
            extent, enclosed = self._enclosed(way, height)
            length = np.abs(extent).max()
            if not enclosed:
                widths = np.maximum(widths, self._walked(there, extent))
                extent *= min(1, t.LOCAL / length)
            if length > self._radius / _FAR and np.isfinite(widths[np.abs(extent).argmax()]):
                loose.append(extent / np.abs(extent).max())
            widths = np.maximum(widths, np.abs(extent))
        if loose:
            widths[self._slides(irregular(len(loose)) @ loose, there)] = math.inf
        return widths

    def _enclosed(self, way: Array, height: float) -> tuple[Array, bool]:
        """Le pas de :meth:`_extent`, et si des plans ajoutés dans son sens ont pu le fermer."""
        n = self.x.size
        for draw in range(DRAWS + n):
            extent = self._extent(way, height)
            if (length := np.abs(extent).max()) <= self._far:
                return extent, True
            if draw >= n:  # de si près, la pente du pli se perd dans l’erreur des gradients
                self._tangents.avoid_the_tip()
            self._sample(self.x + self._far / 4 * self._here.size * extent / length)
        return extent, False

    def _walked(self, there: Neighbourhood, extent: Array) -> Array:
        """Les largeurs que donne une marche, dans une direction qu’aucun plan ne ferme."""
        size, length = self._here.size, np.abs(extent).max()
        u = self._radius * size * extent / length
        ends = both_ways(there, u, np.empty((u.size, 0)), math.inf)
        walked: Array = np.abs([end.step for end in ends]).max(axis=0) / size
        if all(end.shape is Shape.RISES for end in ends) and walked.max() < t.FLAT:
            return walked
        free = (walked.max() > t.LOCAL) & (np.abs(extent) > t.LOCAL**2 * length)
        return np.where(free, math.inf, 0.0)

    def _slides(self, way: Array, there: Neighbourhood) -> Mask:
        """Les variables qui, écartées dans ce sens, ne reviennent pas : le pli est une vallée."""
        here, other = self._here, copy(self)
        other.x = here.region.project(self.x + t.FLAT * here.size * way / np.abs(way).max())
        other.value, other._cuts, other._tangents = here.evaluate(other.x), [], copy(self._tangents)
        arrived = math.isfinite(other.value) and other._descend() is None
        level = arrived and there.consider(other.x, other.value) <= there.tolerance
        return np.asarray(level & (np.abs(other.x - self.x) > _FAR * self._radius * here.size))

    def _extent(self, way: Array, height: float) -> Array:
        """Le plus long pas dans le sens ``way`` qu’aucun plan voisin ne met plus haut."""
        slopes, gaps = self._planes(self._near(_FAR))
        doubt = self._tangents.curvature_error * np.abs(slopes).sum(axis=1, keepdims=True)
        slopes = slopes - doubt * way
        limits = gaps - np.inf, gaps + height
        return solve_qp(np.eye(way.size), -way, slopes, *limits, *self._walls(1)).d


def _lowest(slopes: Array, gaps: Array, lower: Array, upper: Array) -> Array:
    """Le d qui minimise ½‖d‖² + v + ½v², où v est la plus haute des hauteurs slopes·d − gaps."""
    n, A = slopes.shape[1], np.column_stack([slopes, -np.ones(len(slopes))])
    bounds = np.append(lower, -np.inf), np.append(upper, np.inf)
    return solve_qp(np.eye(n + 1), np.eye(n + 1)[n], A, gaps - np.inf, gaps, *bounds).d[:n]
