"""La face d’un terme proximal."""

import math
from functools import partial

import numpy as np

from ...arrays import EPS, Array, finite, irregular
from ...box import EVERYWHERE, Box
from ...history import History
from ..composite import Composite
from ..program import DENSE
from .face import Face, Reduced

#: La part du pas naturel qui sert à paramétrer un terme proximal, et donc l’erreur sur sa courbure.
PROX_STEP = 1e-4
#: La longueur du pas qui révèle les variables fixées : bien moins que ce que l’opérateur retranche.
NUDGE = 1e-12
#: Un déplacement relatif plus court se perd dans les arrondis de x.
RESOLVED = 16 * EPS
#: Des unités sont trop inégales si elles causent cette erreur relative sur les pentes de la face,
#: et que les variables sont dans ce rapport.
BLURRED, UNEVEN = 1e-6, 1e3


class Proximal(Face):
    """Les points prox(v), pour v voisin de x − α∇f(x) : ils restent sur la face de h où est x.

    Ce que l’opérateur retranche de v doit alors peu changer. Un terme quadratique le demande, sans
    quoi la fonction serait constante dans les directions que l’opérateur écrase.
    """

    problem: Composite

    def __init__(self, problem: Composite, x: Array, history: History) -> None:
        self.problem, self._unit = problem, history.unit
        self._step = problem.short_steps(x, history.lengths, PROX_STEP)
        self._h = partial(problem.proximal_point, steps=self._step)
        g = finite(problem.grad(x))
        self._v = x - self._step * g
        self.x = self._h(self._v)
        self._cut = self._v - self.x

        # Ce que l’opérateur laisse passer d’un petit pas, dans un sens puis dans l’autre.
        nudge = (NUDGE * self._unit + RESOLVED * np.abs(self._v)) * irregular(x.size)
        nudge = np.abs(nudge) if problem.h.separable else nudge
        up, down = ((self._h(self._v + side) - self.x) / side for side in (nudge, -nudge))
        self.free = np.flatnonzero((up != 0) | (down != 0))
        self.z = self.x[self.free]
        box = self._walls(up[self.free], down[self.free]) if problem.h.separable else EVERYWHERE

        terms = abs(problem.height(x)) + abs(problem(x)) + float(np.abs(g) @ np.abs(x))
        # Le terme quadratique, qui est lisse, cacherait au verdict les marches d’une f arrondie.
        self.rounding = problem.eps * terms + 2 * problem.differences.noise
        if not problem.h.separable:  # ``slopes`` divise par le pas les arrondis de l’opérateur
            largest = np.abs(x).max()
            blur = EPS * largest * np.max(history.size / self._step)
            smallest = np.abs(x).min(where=np.abs(x) > RESOLVED * largest, initial=largest)
            blurred = blur > BLURRED * (terms + history.late_descent)
            self.is_uneven = x.size <= DENSE and blurred and largest > UNEVEN * smallest
        self.f = Reduced(self, box)
        self.f.is_blurred = problem.differences.noise > 0
        self.f.stiffest = PROX_STEP / self._step[self.free]

    def point(self, z: Array) -> Array:
        return self._h(self._argument(z))

    def moves(self, steps: Array) -> Array:
        return np.transpose([self._pushed(self._v, self._lifted(step)) for step in steps.T])

    def spread(self, error: Array) -> Array:
        # Une variable que l’opérateur fixe peut se décoller quand les autres bougent.
        spread = np.max([abs(self.point(self.z + s * finite(error)) - self.x) for s in (1, -1)], 0)
        spread[self.free] = error
        return np.asarray(spread)

    def height(self, z: Array) -> float:
        """f + h en prox(v), plus le terme quadratique."""
        y = self.point(z)
        drift = self._argument(z) - y - self._cut
        return self.problem.height(y) + float(drift @ (drift / self._step)) / 2

    def slopes(self, z: Array) -> Array:
        """Le gradient de ``height`` ; (v − prox(v))/α est un sous-gradient de h."""
        v, y = self._argument(z), self.point(z)
        drift = (v - y - self._cut) / self._step
        return (self._pushed(v, self.problem.grad(y) + self._cut / self._step) + drift)[self.free]

    def respects_limits(self, z: Array) -> bool:
        """Tout prox(v) est dans le domaine de h."""
        return True

    def admissible(self, z: Array) -> Array:
        """Tout z l’est."""
        return z

    def _walls(self, up: Array, down: Array) -> Box:
        """Une variable qui ne quitte x que d’un côté est sur une borne qui ne la retient pas."""
        box = Box(np.where(down < up / 2, self.z, -np.inf), np.where(up < down / 2, self.z, np.inf))
        return box if box.touches(self.z).any() else EVERYWHERE

    def _lifted(self, z: Array) -> Array:
        v = np.zeros(self.x.size)
        v[self.free] = z
        return v

    def _argument(self, z: Array) -> Array:
        return self._v + self._lifted(z - self.z)

    def _pushed(self, v: Array, d: Array) -> Array:
        """Le produit de d par la jacobienne de l’opérateur, qui est symétrique."""
        d, length = self._lifted(d[self.free]), math.sqrt(EPS) * np.maximum(self._unit, np.abs(v))
        change = lambda step: (self._h(v + step) - self._h(v - step)) / 2
        if self.problem.h.separable:  # elle est diagonale : chaque variable a sa propre longueur
            return np.asarray(d * change(length) / length)
        t = 1 / (np.max(np.abs(d) / length) or 1.0)
        return np.asarray(change(t * d) / t)
