"""Règle 3 : les points où f n’est pas dérivable.

Sur un pli, f peut monter selon chaque axe et baisser le long du pli. On échantillonne donc les
gradients voisins : si 0 est dans leur enveloppe convexe, le point est stationnaire (Burke, Lewis
et Overton 2005). Sinon, leurs plans tangents mènent à un point plus bas, comme dans une méthode
de faisceaux. Les longueurs sont ici relatives à la taille des variables.
"""

import math
from copy import copy
from itertools import count
from typing import NamedTuple

import numpy as np

from .. import messages
from ..arrays import EPS, Array, Mask, irregular
from ..numerics.qp import solve_qp
from ..status import Status
from . import thresholds as t
from .finding import Minimum, Refusal
from .flight import refuse_a_flight
from .floor import Shape
from .neighbourhood import Neighbourhood
from .quadratic import Quadratic
from .soft import both_ways

CHECKS = ("f a un pli, mais 0 est dans l’enveloppe convexe des gradients voisins",)
#: Les tirages permis pour obtenir un gradient dont les différences n’enjambent aucun pli.
_DRAWS = 6
#: Leurs écarts, en rayons. Un grand évite les plis ; un petit reste entre deux plis voisins.
_JITTERS = (1 / 4, 1 / 20, 1 / 100)
#: Un gradient estimé doit être juste à cette part près : une pente plus douce, le long du pli, s’y
#: perdrait. Au-delà de la seconde, ses différences enjambent un pli.
_SHARP, _STRADDLING = 1e-6, 0.1
#: Le rayon grandit jusque-là pour obtenir cette précision près d’un cône.
_WIDEST_AROUND_A_CONE = 1e-3
#: Un gradient est voisin à tant de rayons ; au-delà du second nombre, il ne borne plus rien.
_NEAR, _FAR = 3, 100


def is_kinked(here: Neighbourhood, step: Array, either_way: bool = False) -> bool:
    """Vrai si la différence seconde croît comme le pas, et non comme son carré.

    Seul un creux compte, sauf avec ``either_way`` : une crête ne retient aucune descente.
    """
    wide = here.bend(4 * step)
    if not 2 * t.CLEAR_IF_NOISY * here.noise < (abs(wide) if either_way else wide) < math.inf:
        return False
    return t.BROKEN < wide / (here.bend(step) or math.nan) < t.KINKED


def is_near_a_kink(here: Neighbourhood, model: Quadratic) -> bool:
    """Vrai si un pli passe par x, ou assez près pour y avoir arrêté la méthode."""
    wide, narrow = t.KINK_STEPS
    # Vu de loin, le fond d’une cuvette étroite ressemble aussi à un pli.
    at_bottom = model.convex and here.span(model.newton(here.x, here.g)) < narrow
    return any(is_kinked(here, here.any_step(s)) for s in (wide, narrow)[at_bottom:])


def refuse_a_break(here: Neighbourhood, length: float = t.KINK_STEPS[1]) -> None:
    """Refuse un point où la différence seconde ne dépend pas du pas : un saut, ou un pôle."""
    step = here.any_step(length)
    if t.CLEAR_IF_NOISY * here.noise < here.bend(4 * step) < t.BROKEN * here.bend(step):
        raise Refusal(Status.INCONCLUSIVE, messages.BROKEN, step)


class _Cut(NamedTuple):
    """Un plan tangent : un point, sa valeur et les pentes, par taille de variable."""

    point: Array
    value: float
    slopes: Array


class Bundle:
    """Les plans tangents connus, et le point le plus bas ``x`` qu’ils ont permis de trouver."""

    def __init__(self, here: Neighbourhood) -> None:
        self._here, self.x, self.value = here, here.x, here.value
        for length in (t.KINK_STEPS[0], t.LOCAL, t.FLAT):  # f peut être plate entre ses plis
            probe = here.any_step(length)
            change = max(abs(here.bend(probe)), abs(here.evaluate(here.x + probe) - here.value))
            if change > here.tolerance:
                break
        # Le pas des différences, qui est aussi leur erreur relative.
        self._precision = math.sqrt(max(length * here.noise / (change or 1e-300), EPS))
        self._radius = min(t.HULL_RADIUS * self._precision, t.WIDEST_HULL)
        self._cuts: list[_Cut] = []
        self._seeds, self._slope_error = count(), 0.0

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
        usable = n <= t.MOST_KINKED and t.VISIBLE * self._precision < self._radius
        for _ in range(t.CUTS * (n + 2) if usable and self._sample(self.x) else 0):
            step, promised = self._step(self._cuts, trust)
            if promised > here.tolerance:
                gained = self._try(step) / promised
                if np.abs(step).max() > self._radius:
                    trust *= 3 if gained > 0.5 else 1 if gained else 0.8
                    if self._sample(self.x if gained else self.x + step * here.size):
                        continue
            shortest = self._shortest()
            if shortest is None:
                self._reach_the_vertex()
                return None
            doubt = shortest * here.size
            if self._try(self._radius * shortest):  # la descente peut reprendre, plus hardiment
                self._cuts, trust = self._near(_FAR), 4 * trust
            self._sample(self.x + self._radius * doubt)
        return doubt

    def _reach_the_vertex(self) -> None:
        """Descend au sommet des plans voisins, en ajoutant ceux qui manquent."""
        here, trust = self._here, t.LOCAL
        for _ in range(_DRAWS + self.x.size):
            step, promised = self._step(self._near(), trust)
            gain = self._try(step)
            if promised <= t.VISIBLE * here.noise:
                return
            if gain > promised / 2:
                trust *= 10
            else:
                self._sample(self.x + step * here.size)

    def _try(self, step: Array) -> float:
        """Fait le pas s’il descend, et rend la baisse obtenue."""
        here, before = self._here, self.value
        point = here.region.project(self.x + step * here.size)
        if (value := here.evaluate(point)) < self.value - here.noise:
            self.x, self.value = point, value
            at_edge = (point == here.reach.lower) | (point == here.reach.upper)
            if at_edge.any() or here.span(point - here.x) > 1:
                here.consider(point, value)  # là-bas, les échelles de x n’ont plus cours
        return before - self.value

    def _sample(self, centre: Array) -> bool:
        """Ajoute le plan tangent en un point tiré près de ``centre``, où f est dérivable."""
        here, n = self._here, self.x.size
        f, size, centre = here.f, here.size, here.region.project(centre)
        for _ in range(_DRAWS):
            seed = next(self._seeds)
            share = _JITTERS[0 if self._slope_error else seed % len(_JITTERS)]
            point = centre + f.box.inward(centre, share * self._radius * size * irregular(n, seed))
            value = here.evaluate(point)
            g = f.gradient(point) if f.has_jac else self._differences(point, value)
            if np.isfinite(g).all() and math.isfinite(value):
                self._cuts = [*self._cuts[-t.KEPT_CUTS * (n + 2) :], _Cut(point, value, g * size)]
                return True
        return False

    def _differences(self, point: Array, value: float) -> Array:
        """Le gradient d’après les valeurs de f, ou NaN si une direction quelconque le dément."""
        here, box, n = self._here, self._here.f.box, point.size
        h = (point + box.inward(point, self._precision * here.size)) - point
        check = box.inward(point, h * irregular(n))

        def changes(side: int) -> Array:
            steps = side * np.vstack([np.diag(h), check])
            return np.array([here.evaluate(point + d) - value if d.any() else 0.0 for d in steps])

        def estimate(changes: Array) -> tuple[Array, float]:
            g = changes[:n] / np.where(h == 0, 1, h)
            miss = abs(changes[n] - g @ check) - n * here.tolerance
            return g, miss / (np.abs(g) @ np.abs(h) or 1e-300)

        g, miss = estimate(ahead := changes(1))
        if _SHARP < miss < _STRADDLING:
            # Près d’un cône, la courbure est telle qu’il faut centrer, et s’éloigner de sa pointe.
            one_sided, (g, miss) = miss, estimate((ahead - changes(-1)) / 2)
            if miss < one_sided / t.VISIBLE:
                self._slope_error = _SHARP
                if miss > _SHARP:
                    self._widen()
        return g if miss <= _SHARP else np.full(n, np.nan)

    def _widen(self) -> None:
        if self._slope_error and self._radius < _WIDEST_AROUND_A_CONE:
            self._radius *= 2

    @property
    def _far(self) -> float:
        return min(_FAR * self._radius, t.FLAT)

    def _near(self, radii: float = _NEAR) -> list[_Cut]:
        near = lambda cut: self._here.span(cut.point - self.x) <= radii * self._radius
        return [*filter(near, self._cuts)] or self._cuts[-1:]

    def _planes(self, cuts: list[_Cut]) -> tuple[Array, Array]:
        """Les pentes des plans, et de combien chacun manque f en x."""
        points, values, slopes = (np.array(part) for part in zip(*cuts, strict=True))
        heights = values + np.sum(slopes * (self.x - points) / self._here.size, axis=1)
        return slopes, np.abs(self.value - heights)

    def _walls(self, length: float) -> tuple[Array, Array]:
        box, size = self._here.f.box, self._here.size
        return (box.lower - self.x) / size / length, (box.upper - self.x) / size / length

    def _step(self, cuts: list[_Cut], trust: float) -> tuple[Array, float]:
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
        slopes, error = self._planes(near)[0], self._here.tolerance / self._precision
        unit = np.maximum(np.abs(slopes).max(axis=0), error / t.CONFIRMED)
        lower, upper = self._walls(self._radius)
        walls = np.where(lower > -1, 0, -np.inf), np.where(upper < 1, 0, np.inf)
        d = _lowest(slopes / unit, np.zeros(len(slopes)), *walls)
        if (np.abs(d) <= error / unit + self._precision).all():
            return None
        return np.asarray(d / unit / np.abs(d / unit).max())

    def _conclude(self) -> Minimum:
        """Le minimum, et jusqu’où les plans voisins laissent f aussi basse."""
        here, n = self._here, self.x.size
        # Les pentes ne sont connues qu’à ``precision`` près : cette erreur croît avec la distance.
        blur = self._precision * np.abs(self._planes(self._near())[0]).max()
        there = Neighbourhood(here.f, self.x, here.history)
        there.resize(here.size)
        there.noise, there.measured_noise = here.noise + blur * self._radius, here.measured_noise
        refuse_a_break(there, min(_NEAR * self._radius, t.LOCAL))  # de près, un pôle est pointu
        height, there.noise = there.tolerance, here.noise + blur * t.FLAT
        error, loose = np.zeros(n), []
        for way in np.vstack([np.eye(n), -np.eye(n)]):
            for draw in range(_DRAWS + n):
                extent = self._extent(way, height)
                if (length := np.abs(extent).max()) <= self._far:
                    break
                if draw >= n:  # de si près, la pente du pli se perd dans l’erreur des gradients
                    self._widen()
                self._sample(self.x + self._far / 4 * here.size * extent / length)
            else:  # aucun plan ne ferme cette direction : on y marche
                u = self._radius * here.size * extent / length
                ends = both_ways(there, u, np.empty((n, 0)), math.inf)
                walked = np.abs([end.step for end in ends]).max(axis=0) / here.size
                if all(end.shape is Shape.RISES for end in ends) and walked.max() < t.FLAT:
                    error = np.maximum(error, walked)
                elif walked.max() > t.LOCAL:
                    error[np.abs(extent) > t.LOCAL**2 * length] = math.inf
                extent *= min(1, t.LOCAL / length)
            if length > self._radius / _FAR and np.isfinite(error[np.abs(extent).argmax()]):
                loose.append(extent / np.abs(extent).max())
            error = np.maximum(error, np.abs(extent))
        if loose:
            error[self._slides(irregular(len(loose)) @ loose, there)] = math.inf
        if here.is_noisy and np.isinf(error).any():  # une pente douce s’y perd : rien n’est plat
            raise Refusal(Status.INCONCLUSIVE, messages.DROWNED, np.isinf(error) * here.size)
        refuse_a_flight(here, np.where(error > t.LOCAL, error * here.size, 0.0))
        return Minimum(self.x, (2 * error + self._precision) * here.size, CHECKS)

    def _slides(self, way: Array, there: Neighbourhood) -> Mask:
        """Les variables qui, écartées dans ce sens, ne reviennent pas : le pli est une vallée."""
        here, other = self._here, copy(self)
        other.x = here.region.project(self.x + t.FLAT * here.size * way / np.abs(way).max())
        other.value, other._cuts = here.evaluate(other.x), []
        arrived = math.isfinite(other.value) and other._descend() is None
        level = arrived and there.consider(other.x, other.value) <= there.tolerance
        return np.asarray(level & (np.abs(other.x - self.x) > _FAR * self._radius * here.size))

    def _extent(self, way: Array, height: float) -> Array:
        """Le plus long pas dans le sens ``way`` qu’aucun plan voisin ne met plus haut."""
        slopes, gaps = self._planes(self._near(_FAR))
        slopes = slopes - self._slope_error * np.abs(slopes).sum(axis=1, keepdims=True) * way
        limits = gaps - np.inf, gaps + height
        return solve_qp(np.eye(way.size), -way, slopes, *limits, *self._walls(1)).d


def _lowest(slopes: Array, gaps: Array, lower: Array, upper: Array) -> Array:
    """Le d qui minimise ½‖d‖² + v + ½v², où v est la plus haute des hauteurs slopes·d − gaps."""
    n, A = slopes.shape[1], np.column_stack([slopes, -np.ones(len(slopes))])
    bounds = np.append(lower, -np.inf), np.append(upper, np.inf)
    return solve_qp(np.eye(n + 1), np.eye(n + 1)[n], A, gaps - np.inf, gaps, *bounds).d[:n]
