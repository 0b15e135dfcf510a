"""La face de bornes et de contraintes."""

import math
from typing import Any

import numpy as np

from ...arrays import TINY, Array, Mask, finite, norm
from ...box import Box
from ..program import DEPENDENT, NOISE_MARGIN
from .face import ROUNDINGS, Face, Reduced

#: Les pas de Newton, à jacobienne constante, qui ramènent une sonde sur les contraintes.
CHORD_STEPS = 12


class Held(Face):
    """Des bornes fixent les variables ``pinned`` ; chaque contrainte de ``rows`` en lie une."""

    problem: Any  # un Program, dès que ``rows`` n’est pas vide

    def __init__(self, problem: Any, x: Array, pinned: Mask, rows: Mask, lam: Array, unit: Array):
        self.problem, self.x, self._pinned = problem, x, pinned
        self._rows = self._bound = np.zeros(0, dtype=int)
        self._blur, self.rounding, eps = np.zeros(x.size), problem.rounding(x), problem.eps
        if rows.any():
            c, J, limits = problem.constraints(x), problem.jacobian(x), problem.limits
            target = np.where(limits.upper - c < c - limits.lower, limits.upper, limits.lower)
            self._limits = Box(
                np.where(rows, target, limits.lower), np.where(rows, target, limits.upper)
            )
            room = np.minimum(problem.box.upper - x, x - problem.box.lower)
            weights = np.where(pinned, 0, np.clip(room, DEPENDENT**0.5 * unit, unit))
            self._rows, self._bound = _pivots(J * weights * rows[:, None])
            self._inverse = np.linalg.inv(J[np.ix_(self._rows, self._bound)])
            self._target, self._lam = target[self._rows], lam[self._rows]
            self._noise = problem.constraint_noise(x, c, J)[self._rows]
            self._blur[self._bound] = np.abs(self._inverse) @ self._noise
            self._J, eps = J[self._rows], max(eps, *(block.eps for block in problem.blocks))
            self.rounding += float(np.abs(self._lam) @ self._noise) / NOISE_MARGIN
            # Le terme en λ, qui est lisse, cacherait au verdict les marches d’une f arrondie.
            self.rounding += 2 * problem.differences.noise
        self.is_curved = bool(self._rows.size)
        self.free = np.setdiff1d(np.flatnonzero(~pinned), self._bound)
        self.z, self._last = x[self.free], (b"", x)
        self.rounding += problem.eps * float(np.abs(finite(problem.grad(x)) * x) @ ~pinned)
        self.f = Reduced(self, problem.box[self.free])
        self.f.eps, self.f.differences.noise = eps, problem.differences.noise
        if self.is_curved:
            self.f.is_blurred = problem.has_noisy_constraints or problem.differences.noise > 0

    def point(self, z: Array) -> Array:
        if self._last[0] == z.tobytes() + b".":
            return self._last[1]
        y = self.x + self.moves(z - self.z)
        y[self.free] = z
        y = self._onto_constraints(y) if self.is_curved else y
        self._last = z.tobytes() + b".", y
        return y

    def moves(self, steps: Array) -> Array:
        moves = np.zeros((self.x.size, *steps.shape[1:]))
        moves[self.free] = steps
        if self.is_curved:
            moves[self._bound] = -self._inverse @ (self._J @ moves)
        return moves

    def spread(self, error: Array) -> Array:
        spread = self._blur.copy()
        spread[self.free] = error
        if self.is_curved:
            following = np.abs(self._inverse @ self._J[:, self.free])
            spread[self._bound] += np.where(following > 0, following * error, 0).sum(axis=1)
        return spread

    def height(self, z: Array) -> float:
        """Le lagrangien, qui corrige f de ce qui manque aux contraintes."""
        y = self.point(z)
        if not np.isfinite(y).all():
            return math.nan
        return self.problem(y) + (float(self._lam @ self._gap(y)) if self.is_curved else 0.0)

    def slopes(self, z: Array) -> Array:
        """Le gradient de ``height``, les variables liées suivant les contraintes."""
        y = self.point(z)
        if not np.isfinite(y).all():
            return np.full(z.size, np.nan)
        g = self.problem.grad(y)
        if self.is_curved:
            J = self.problem.jacobian(y)[self._rows]
            g = g - np.linalg.solve(J[:, self._bound].T, g[self._bound]) @ J
        return g[self.free]

    def respects_limits(self, z: Array) -> bool:
        """Vrai si z ne viole aucune des contraintes qui ne retiennent pas x."""
        y = self.point(z)
        return bool(np.isfinite(y).all()) and self.problem.respects_limits(y)

    def admissible(self, z: Array) -> Array | None:
        """Un point de la face voisin de z, et qui respecte aussi les autres limites."""
        if self.respects_limits(z):
            return z
        limits = self._limits if self.is_curved else self.problem.limits
        y = self.problem.restore(self.x + self.moves(z - self.z), limits, self._pinned)
        return None if y is None else y[self.free]

    def _gap(self, y: Array) -> Array:
        return np.asarray(self.problem.constraints(y)[self._rows] - self._target)

    def _onto_constraints(self, y: Array) -> Array:
        inverse, previous = self._inverse, math.inf
        for _ in range(CHORD_STEPS):
            y = self.problem.project(y)
            gap = self._gap(y)
            size = norm(gap / (self._noise + TINY))
            if size <= 1 or previous <= size <= ROUNDINGS:
                return y
            if not size < previous:
                break
            if size > 0.01 * previous:  # la jacobienne de x ne vaut plus ici
                inverse = np.linalg.pinv(
                    finite(self.problem.jacobian(y))[self._rows][:, self._bound]
                )
            y, previous = y.copy(), size
            y[self._bound] -= inverse @ gap
        return np.full(y.size, np.nan)


def _pivots(A: Array) -> tuple[Any, Any]:
    """Des lignes indépendantes de A et autant de colonnes, par l’élimination de Gauss."""
    A = A / (np.abs(A).max(axis=1, keepdims=True) + TINY)
    rows, columns = [], []
    while np.abs(A).max() > DEPENDENT:
        i, j = np.unravel_index(np.abs(A).argmax(), A.shape)
        A = A - np.outer(A[:, j], A[i] / A[i, j])
        rows.append(i)
        columns.append(j)
    return np.array(rows, dtype=int), np.array(columns, dtype=int)
