"""Le profil de f dans une direction molle, une fois les directions raides minimisées à nouveau."""

import math
from enum import Enum, auto
from itertools import islice
from typing import NamedTuple

import numpy as np

from ..arrays import Array, finite, irregular, norm
from ..box import Box
from ..methods.quasi_newton import bfgs, lbfgs
from ..model.rescaled import Rescaled
from . import thresholds as t
from .neighbourhood import Neighbourhood

#: Le facteur entre deux distances d’une marche ; le second si le bruit élargit déjà l’erreur.
_GROWTH, _NOISY_GROWTH = 4, 2
#: Si la distance atteinte ne grandit pas au moins de celui-ci, une limite arrête la marche.
_HEADWAY = 1.5
#: Les dernières parts d’un long chemin : un relief se tasse vers l’origine, comme celui de e⁻ˣ.
_LAST_STAGES = (0.5, 0.75, 0.9, 1.0)
#: Une redescente qui a divisé la hauteur par autant refait ses différences finies à cette échelle.
_RESCALE = 1e8
#: Une dichotomie atteint les arrondis en 45 pas ; il en faut trois.
_BISECTIONS = 3 * 45
#: Sur un profil qui monte, un point tant de fois plus haut que le suivant est mal redescendu.
_CONTRADICTS = 2


class Shape(Enum):
    """Ce que fait f au bout d’une marche."""

    RISES = auto()
    LEVEL = auto()
    BLOCKED = auto()  # une limite interdit cette direction
    LOST = auto()  # on n’a pas su redescendre


class End(NamedTuple):
    """Le bout d’une marche, à ``length`` fois sa direction, et le dernier déplacement évalué."""

    shape: Shape
    length: float
    step: Array


class Floor:
    """La hauteur de f en x + su, minimisée selon les colonnes de ``stiff``.

    Si ``stiff`` est une diagonale, on minimise dans tout l’hyperplan qui évite u.
    """

    def __init__(self, here: Neighbourhood, u: Array, stiff: Array) -> None:
        self._here, self.u, self._stiff = here, u, stiff
        self._corrections: dict[float, Array] = {}
        self._frozen = None
        if stiff.ndim == 1:
            normal = stiff / here.size * (u / here.size)
            self._frozen = normal / norm(normal)

    def walk(self, farthest: float) -> End:
        """S’éloigne jusqu’à ce que f monte, ou jusqu’à ``farthest`` fois u."""
        here, last = self._here, min(farthest, self._here.room(self.u))
        growth = _NOISY_GROWTH if here.is_noisy else _GROWTH
        start = min(0.5, last / _GROWTH)
        stages = math.ceil(math.log(last / 2 / start, growth))
        shares = _LAST_STAGES if here.span(last * self.u) > 2 * t.FLAT else (1.0,)
        lengths = [start * growth**k for k in range(stages)] + [s * last for s in shares]
        end = End(Shape.BLOCKED, 0.0, 0 * self.u)
        for length in lengths:
            point, height, settled = self.at(length)
            if here.span(point - here.x) < t.FLAT * here.span(length * self.u):
                # Une limite rencontrée aussitôt situe la variable : ce n’est pas une vallée.
                walled = here.span(end.step) < t.NEGLIGIBLE_STEP
                return end._replace(shape=Shape.BLOCKED) if walled else end
            if not (settled or height < here.level) or height == math.inf:
                far = here.span(end.step) > t.LOCAL
                return end if far else End(Shape.LOST, length, length * self.u)
            # Au bout, le moindre relief compte, s’il ne peut venir d’une redescente inachevée.
            faint = length == last and not self._stiff.size
            clear = min(here.level, self._floor) if faint else here.level
            if settled and height >= clear and not self._is_noise(point, height):
                return End(Shape.RISES, length, point - here.x)
            end = End(Shape.LEVEL, length, point - here.x)
        return end

    def at(self, length: float) -> tuple[Array, float, bool]:
        """Le fond au droit de x + length·u, sa hauteur, et si la redescente a abouti."""
        here = self._here
        start = here.f.admissible(here.within_reach(here.x + length * self.u))
        if start is None:
            return here.x, 0.0, True
        point, height = start, here.consider(start, here.evaluate(start))
        if height < self._floor or not self._stiff.size:
            return point, height, True
        if self._corrections:
            known = min(self._corrections, key=lambda known: abs(math.log(known / length)))
            guess = here.f.project(start + (length / known) ** 2 * self._corrections[known])
            if here.span(guess - start) < 1 and here.f.respects_limits(guess):
                lower = here.consider(guess, here.evaluate(guess))
                point, height = (guess, lower) if lower < height else (point, height)
        if height == math.inf:
            return point, height, True
        point, height, settled = self._settle(point, height)
        self._corrections[length] = point - start
        return point, height, settled

    def is_tail(self, length: float, walled: bool) -> bool:
        """Vrai si f, plate en x, a décollé en ``length`` comme une exponentielle ou comme 1/x.

        On repère où elle franchit trois hauteurs en progression géométrique. Au bord d’une vraie
        zone de minimums, comme celle de max(0, x)², les écarts entre ces points grandissent.
        Si f ne monte pas assez pour trancher, c’est oui, à moins d’une paroi en face (``walled``).
        """
        here, seen = self._here, {0.0: 0.0}
        top = max(float(finite(np.array(self.at(here.room(self.u))[1]))), here.history.late_descent)
        # Partir bien au-dessus des arrondis, qui taillent des marches dans une asymptote.
        base = max(here.level, t.NEGLIGIBLE_DROP * top)
        if not self._has_even_gaps(length, base, seen, walled):
            return False
        # Là où une vallée rebrousse chemin, les redescentes se contredisent : on mesure plus haut.
        profile = np.array([seen[s] for s in sorted(seen)])
        erratic = (profile[:-1] > np.maximum(_CONTRADICTS * profile[1:], base)).any()
        higher = t.ERRATIC * top
        if erratic and self._stiff.size and higher > base:
            return self._has_even_gaps(length, higher, seen, walled)
        return True

    def _has_even_gaps(
        self, length: float, base: float, seen: dict[float, float], walled: bool
    ) -> bool:
        """Le test de :meth:`is_tail`, depuis la hauteur ``base``. ``seen`` note le profil."""
        last, heights = self._here.room(self.u), base * float(t.TAIL_RATIO) ** np.arange(3)
        for _ in range(_BISECTIONS):
            seen[length] = self.at(length)[1]
            # Une redescente manquée ne peut que surestimer : un point bas dément ceux d’avant.
            low = np.array([max(s for s in seen if seen[s] < height) for height in heights])
            high = np.array([min((s for s in seen if s > a), default=math.inf) for a in low])
            if high[-1] == math.inf:
                if length >= last:
                    # Si f plafonne, rien ne prouve un bord franc ; mais si elle retrouve son
                    # niveau, la hausse n’était qu’une redescente manquée.
                    return not walled and (seen[length] >= self._floor or not self._stiff.size)
                length = min(2 * length, last)
                continue
            i = np.argmax(high - low)
            if high[i] - low[i] < t.MISFIT * (low[2] - high[0]):
                first, second = np.diff(low + high)
                return bool(second < t.POWER_GROWTH * first)
            if high[i] - low[i] < t.RESOLUTION * high[i]:
                break
            length = (low[i] + high[i]) / 2
        # Un saut : après une redescente, c’est un changement de bassin ; sinon, il est suspect.
        return not self._stiff.size

    @property
    def _floor(self) -> float:
        """En deçà de cette hauteur, f est restée constante."""
        return t.VISIBLE / t.WITNESS * self._here.tolerance

    def _is_noise(self, point: Array, height: float) -> bool:
        here = self._here
        if here.span(point - here.x) < t.LOCAL or here.margin < t.CLEAR:
            return False
        return height < t.VISIBLE * here.noise_at(point, here.value + height)

    def _settle(self, point: Array, height: float) -> tuple[Array, float, bool]:
        here, large = self._here, self._frozen is not None
        steps = t.PRODUCTS if large and here.f.has_jac else t.FLOOR_STEPS
        far = 2 * np.maximum(here.size, here.history.travel)
        within = Box(here.x - far, here.x + far)
        while steps and height >= self._floor:
            view = Rescaled(
                here.f, point, self._stiff, height, here.noise, self._frozen, within, here.visit
            )
            descend, first, idle = lbfgs if large else bfgs, height, 0
            for z in islice(descend(view, view.zero), steps):
                steps, y = steps - 1, view.point(z)
                lower = here.consider(y, view(view.keep(z)) * view.unit)
                idle = 0 if height - lower > t.FLOOR_GAIN * height else idle + 1
                if lower < height:
                    point, height = y, lower
                if idle == 2:
                    return point, height, True
                if height < max(first / _RESCALE, self._floor):
                    break
        return point, height, height < self._floor


def hidden_valley(here: Neighbourhood, steps: Array, lengths: Array) -> End:
    """Cherche, jusqu’à ``lengths``, une direction plate entre des pas qui font tous monter f.

    On s’écarte selon un mélange quelconque, et l’on redescend en travers. Si f retrouve son niveau,
    le point atteint montre la vallée, et l’on recommence plus loin.
    """
    share = lambda step: float((np.abs(step) / lengths).max())
    weights = irregular(len(steps))
    basis, step = across(here, steps, weights), weights @ steps
    reached = 0 * step
    while _HEADWAY * share(reached) < 1:
        point, height, _ = Floor(here, step, basis).at(min(_GROWTH, 1 / share(step)))
        step = point - here.x
        if not (height < here.level and share(step) > _HEADWAY * share(reached)):
            return End(Shape.RISES, 1.0, reached)
        reached = step
    return End(Shape.LEVEL, 1.0, reached)


def across(here: Neighbourhood, steps: Array, weights: Array) -> Array:
    """Les colonnes, de courbure 1, d’un hyperplan qui évite le mélange ``weights`` de ces pas."""
    return np.asarray(steps.T @ np.linalg.svd(weights[None])[2][1:].T / math.sqrt(2 * here.level))
