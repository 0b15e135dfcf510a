"""Le problème composite f + h, où h n’est connue que par sa valeur et son opérateur proximal."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from .. import prox
from ..arrays import TINY, Array, finite, irregular, norm, sizes
from ..numerics.noise import ORDINARY_ROUNDINGS
from ..objective import Objective
from ..trace import State

#: La longueur relative sur laquelle on mesure une courbure, pour en déduire un pas.
PROBE = 1e-3
#: Les pas des variables sont des puissances de ce nombre : chacune coûte un appel à l’opérateur.
STEP_RATIO = 16.0


class Composite(Objective):
    """``f(x)`` et ``f.grad(x)`` sont ceux de la partie lisse ; ``h`` inclut les bornes."""

    def regularise(self, h: Any, step: float | None) -> None:
        """Pose le terme h et, s’il est imposé, le pas qui sert à la mesure."""
        self.h, self._step = self._with_bounds(h), step

    def start(self, x: Array) -> Array:
        return super().start(self.h(x, 0.0))

    def height(self, x: Array) -> float:
        return self(x) + self.h.value(x)

    def admissible(self, x: Array) -> Array:
        return self.h(x, 0.0)

    def observe(self, x: Array, companion: Any = None) -> State:
        """La mesure est ‖x − prox(x − α∇f(x))‖/α : nulle aux points stationnaires."""
        state = super().observe(x)
        if not math.isfinite(state.fun) or state.grad is None:
            return state
        self._step = step = companion or self._step or natural_step(self, x, sizes(x))
        measure = norm(x - self.h(x - step * state.grad, step)) / step
        return State(x, self.height(x), measure, state.grad)

    def proximal_point(self, v: Array, steps: Array) -> Array:
        """L’opérateur de h, avec un pas par variable ; ils sont égaux si h n’est pas séparable."""
        x = v.copy()
        for step in np.unique(steps).tolist():
            np.copyto(x, self.h(v, step), where=steps == step)
        return x

    def short_steps(self, x: Array, size: Array, share: float) -> Array:
        """Pour chaque variable, cette part de l’inverse de sa courbure, si h est séparable.

        Sinon, le pas est commun. Il reste aussi long que possible, pour que les variables de grande
        unité le sentent, mais sans faire monter f + h.
        """
        g, length = finite(self.grad(x)), PROBE * size
        if not self.h.separable:
            step = share * natural_step(self, x, size)
            noise = self.rounding(x) + self.differences.noise
            ceiling = self.height(x) + ORDINARY_ROUNDINGS * noise
            while step > TINY and not self.height(self.h(x - step * g, step)) <= ceiling:
                step /= STEP_RATIO
            return np.full(x.size, step)
        probes = (x + self.box.inward(x, length * irregular(x.size, seed)) for seed in range(2))
        change = np.abs([finite(self.gradient(y) - g) for y in probes]).max(axis=0)
        curvatures = change / length + PROBE * np.abs(g) / size
        curvatures = np.where(curvatures > 0, curvatures, curvatures.max() or 1.0)
        return share * STEP_RATIO ** -np.ceil(np.log(curvatures) / math.log(STEP_RATIO))

    def _with_bounds(self, h: Any) -> prox.Prox:
        box = self.box
        if h is None:
            return prox.box(box.lower, box.upper)
        if not isinstance(h, prox.Prox):
            raise TypeError(
                "prox attend un opérateur de thalweg.prox, comme prox.l1(0.1), ou le vôtre : "
                "prox.Prox(valeur, opérateur)."
            )
        if not np.isfinite([box.lower, box.upper]).any():
            return h
        if not h.separable:
            raise ValueError("bounds ne se combine qu’avec un prox qui agit variable par variable.")

        def operator(v: Array, alpha: float) -> Array:
            x = box.project(h(v, alpha))
            if alpha == 0 and (h(x, 0.0) != x).any():
                raise ValueError(
                    "bounds et prox sont incompatibles : aucun point ne les satisfait."
                )
            return x

        return replace(h, operator=operator)


def natural_step(f: Objective, x: Array, size: Array) -> float:
    """Un pas qui ne dépend pas de l’unité de f : l’inverse d’une courbure mesurée."""
    g, d = finite(f.grad(x)), f.box.inward(x, PROBE * size * irregular(x.size))
    curvature = norm(finite(f.gradient(x + d) - g)) / (norm(d) or 1.0)
    return 1 / (curvature + PROBE * norm(g) / norm(size) or 1.0)
