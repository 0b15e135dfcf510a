"""Différences finies dont le pas se règle sur f, variable par variable.

Un pas trop court noie la différence dans les arrondis de f ; un pas trop long ne mesure plus la
dérivée. Le pas part de u^(1/3) |xᵢ|, où u est la précision de f. Il s’allonge tant que f ne change
pas nettement plus que son bruit, et raccourcit tant que la pente mesurée en dépend. Le résultat ne
dépend donc ni de l’unité de f, ni de celles des variables.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from . import advice, noise
from .arrays import EPS, Array, norm
from .values import precision, read_array, read_value

__all__ = ["gradient", "hessian"]

Function = Callable[[Array], float]


class _Quotient(NamedTuple):
    step: float
    slope: float
    bend: float  # f(x + h) − 2f(x) + f(x − h)
    noise: float


class Differences:
    """Les gradients successifs d’une fonction, qui se transmettent leurs pas.

    Si ``thrifty`` est vrai, des différences avant, deux fois moins chères, remplacent les
    différences centrées tant que leur erreur reste petite devant le gradient.
    """

    def __init__(self, fun: Function) -> None:
        self.fun = fun
        self.thrifty = False
        self.noise = 0.0
        self.shortest: Array | None = None
        self.centre: Array | None = None
        self.steps = self.bends = self.longest = self._slopes = np.empty(0)
        self._age = 0
        self._measured_at = 0.0

    def gradient(self, x: Array, value: float, eps: float) -> Array:
        """Le gradient en x, où f vaut ``value`` avec la précision relative ``eps``."""
        if not math.isfinite(value):
            return np.full(x.size, np.nan)
        if self.thrifty and 0 < self._age < 10:
            self._age += 1
            g = self._forward(x, value, eps)
            if g is not None:
                return g
        return self.central(x, value, eps)

    def forget(self) -> None:
        """Oublie les pas, réglés pour une autre région."""
        self.shortest, self._age = None, 0

    def start_from(self, steps: Array, level: float) -> None:
        """Adopte des pas et un bruit déjà connus, au lieu de les chercher."""
        self.shortest, self.noise, self._measured_at = steps, level, 0.0
        self.longest, self._slopes = np.full(steps.size, np.inf), np.zeros(steps.size)
        self._age = 0

    def central(self, x: Array, value: float, eps: float) -> Array:
        """Le gradient par différences centrées ; met à jour ``steps`` et ``bends``."""
        first = self.shortest is None
        size = np.where(x == 0, 1.0, np.abs(x))
        if first:
            self.start_from(eps ** (1 / 3) * size, 0.0)
        if first or abs(value) < 0.01 * self._measured_at:
            self.noise = noise.measure(self.fun, x, size, self.noise)
            if self.noise < 100 * eps * abs(value):
                self.noise = 0.0
            self._measured_at = abs(value) if self.noise else 0.0
        level = self.noise + eps * abs(value)
        rows = []
        for i, h in enumerate(self._steps_at(x, eps).tolist()):
            row = self._resolved(x, i, h, value, level, eps)
            if row.step > h:
                self.longest[i] = max(self.longest[i], row.step)
            if (first or row.step > 1e4 * h) and (short := self._shortened(x, i, row, value, eps)):
                row, self.longest[i] = short, short.step
            rows.append(row)
        if first and (bounded := np.isfinite(self.longest)).any():
            rows = self._balanced(x, rows, bounded, value, eps)
        self.steps, self._slopes, self.bends, levels = np.array(rows).T
        signal = np.maximum(np.abs(self.bends), 1e-5 * np.abs(self._slopes * self.steps))
        self.shortest = self.steps * np.fmin(np.fmax(np.sqrt(1e5 * levels / signal), 1 / 16), 1)
        self._age, self.centre = 1, x
        return self._slopes.copy()

    def _balanced(
        self, x: Array, rows: list[_Quotient], bounded: Any, value: float, eps: float
    ) -> list[_Quotient]:
        """Raccourcit les pas restés démesurés devant ceux qu’il a fallu raccourcir.

        Si f est une parabole en xᵢ, tout pas donne la bonne pente, mais pas les dérivées croisées.
        """
        level = self.noise + eps * abs(value)
        target = max(1e8 * level, *(abs(rows[i].bend) for i in np.flatnonzero(bounded)))
        for i, row in enumerate(rows):
            if abs(row.bend) > 1e4 * target > 0:
                h = max(row.step * math.sqrt(target / abs(row.bend)), 1e3 * EPS * abs(x[i]))
                rows[i] = self._quotient(x, i, h, value, level, eps)
                self.longest[i] = h
        return rows

    def _steps_at(self, x: Array, eps: float) -> Array:
        assert self.shortest is not None
        wanted = np.maximum(np.minimum(eps ** (1 / 3) * np.abs(x), self.longest), self.shortest)
        return np.maximum(wanted, 16 * EPS * np.abs(x) + 1e-150)

    def _shifted(self, x: Array, i: int, h: float) -> float:
        y = x.copy()
        y[i] += h
        return self.fun(y)

    def _quotient(
        self, x: Array, i: int, h: float, value: float, level: float, eps: float
    ) -> _Quotient:
        h = float((abs(x[i]) + h) - abs(x[i])) or h  # un pas que x ± h représente exactement
        right, left = self._shifted(x, i, h), self._shifted(x, i, -h)
        level = max(level, eps * abs(right), eps * abs(left))
        return _Quotient(h, (right - left) / (2 * h), (right - value) + (left - value), level)

    def _resolved(
        self, x: Array, i: int, h: float, value: float, level: float, eps: float
    ) -> _Quotient:
        """Allonge le pas jusqu’à sortir du bruit, sans sortir du domaine."""
        row = first = self._quotient(x, i, h, value, level, eps)
        if not math.isfinite(row.bend):
            return self._near_edge(x, i, h, value, level, eps)
        reach = 1e12 * max(abs(x[i]), 1.0) if self._age == 0 else 30 * h
        while abs(row.bend) <= 1e3 * row.noise and abs(row.slope) * row.step <= 1e7 * row.noise:
            visible = abs(row.bend) > 4 * row.noise or abs(row.slope) * row.step > 1e4 * row.noise
            factor = 10.0 if visible else 100.0
            if row.step > reach:
                return row if row.slope and self._age == 0 else first
            longer = self._quotient(x, i, factor * row.step, value, level, eps)
            agrees = abs(longer.slope - row.slope) <= 10 * row.noise / row.step
            if not (agrees and math.isfinite(longer.bend)):
                break
            row = longer
        return row

    def _near_edge(
        self, x: Array, i: int, h: float, value: float, level: float, eps: float
    ) -> _Quotient:
        """Raccourcit un pas qui sort du domaine ; sur le bord même, dérive d’un seul côté."""
        for shorter in (1e-2 * h, 1e-4 * h, 1e-6 * h, eps ** (1 / 3) * abs(x[i])):
            if 0 < shorter < h:
                row = self._quotient(x, i, shorter, value, level, eps)
                if abs(row.bend) < math.inf and abs(row.slope) * row.step > 1e4 * row.noise:
                    return self._shortened(x, i, row, value, eps) or row
        for side in (h, -h):
            near, far = self._shifted(x, i, side) - value, self._shifted(x, i, 2 * side) - value
            if math.isfinite(near + far):
                return _Quotient(h, (4 * near - far) / (2 * side), far - 2 * near, level)
        return _Quotient(h, math.nan, math.nan, level)

    def _shortened(
        self, x: Array, i: int, row: _Quotient, value: float, eps: float
    ) -> _Quotient | None:
        """Un pas plus court, si f est loin d’être une parabole à l’échelle de celui-ci."""
        level = self.noise + eps * abs(value)
        best, gap = None, math.inf
        for _ in range(12):
            if abs(row.bend) <= max(1e-3 * abs(row.slope) * row.step, 1e6 * level):
                break
            if row.step < 1e3 * EPS * abs(x[i]):
                break
            shorter = self._quotient(x, i, row.step / 30, value, level, eps)
            change = abs(shorter.slope - row.slope)
            smooth = abs(900 * shorter.bend - row.bend) <= 0.1 * abs(row.bend)
            same = not change > 1e-8 * abs(row.slope) + 10 * level / shorter.step
            if not shorter.bend or (same and (smooth or abs(row.slope) * row.step <= 10 * level)):
                break
            if smooth and (change > gap or change < 1e-6 * abs(row.bend) / row.step):
                break
            best = row = shorter
            gap = change if smooth else math.inf
        return best

    def _forward(self, x: Array, value: float, eps: float) -> Array | None:
        """Le gradient par différences avant, ou ``None`` si elles ne suffisent plus."""
        level = self.noise + eps * (abs(value) + float(np.abs(self._slopes) @ np.abs(x)))
        curvatures = (np.abs(self.bends) + level) / self.steps**2
        central = self._steps_at(x, eps)
        h = np.clip(2 * np.sqrt(level / curvatures), central * eps ** (1 / 6), central)
        h = np.maximum((x + h) - x, np.spacing(np.abs(x)))
        weights = curvatures**-0.5
        error = 30 * norm(weights * (curvatures * h / 2 + level / h))
        if not norm(weights * self._slopes) > error:
            return None
        values = np.array([self._shifted(x, i, step) for i, step in enumerate(h)])
        self._slopes = (values - value) / h - self.bends / self.steps**2 * h / 2
        return self._slopes.copy() if error < 3 * norm(weights * self._slopes) < np.inf else None


def second_differences(
    fun: Function, x: Array, value: float, steps: Array, central: bool = False
) -> Array:
    """La matrice des vᵢᵀ ∇²f vⱼ, où les vᵢ sont les lignes de ``steps``, d’après f seule."""
    right = np.array([fun(x + v) - value for v in steps])
    left = np.array([fun(x - v) - value for v in steps])
    M = np.diag(right + left)
    for i, j in zip(*np.triu_indices(len(steps), 1), strict=True):
        cross = fun(x + steps[i] + steps[j]) - value - right[i] - right[j]
        if central:
            cross = (cross + (fun(x - steps[i] - steps[j]) - value - left[i] - left[j])) / 2
        M[i, j] = M[j, i] = cross
    return M


def hessian_with_steps(
    fun: Function, jac: Callable[[Array], Array] | None, x: Array, value: float, h: Array
) -> Array:
    """La hessienne par différences centrées de pas h : celles de ``jac``, sinon celles de f."""
    if jac is None:
        return second_differences(fun, x, value, np.diag(h), central=True) / np.outer(h, h)
    H = np.array([jac(x + v) - jac(x - v) for v in np.diag(h)]) / (2 * h[:, None])
    return (H + H.T) / 2


def _prepared(fun: Callable[[Array], Any], x: ArrayLike) -> tuple[Differences, Array, float, float]:
    x = np.array(x, dtype=float).ravel()
    raw = advice.call("fun", fun, x)

    def guarded(y: Array) -> float:
        try:
            return read_value(fun(y))
        except (ArithmeticError, ValueError):
            return math.nan

    return Differences(guarded), x, read_value(raw), precision(raw)


def gradient(fun: Callable[[Array], Any], x: ArrayLike) -> Array:
    """Le gradient de ``fun`` en ``x``, par différences centrées."""
    differences, x, value, eps = _prepared(fun, x)
    with np.errstate(all="ignore"):
        return differences.gradient(x, value, eps)


def hessian(
    fun: Callable[[Array], Any], x: ArrayLike, jac: Callable[[Array], Any] | None = None
) -> Array:
    """La hessienne de ``fun`` en ``x``, par différences centrées de ``jac`` ou de ``fun``."""
    differences, x, value, eps = _prepared(fun, x)
    grad = None if jac is None else lambda y: read_array(advice.call("jac", jac, y), "jac").ravel()
    with np.errstate(all="ignore"):
        differences.central(x, value, eps)
        steps = differences.steps * (1 if jac else eps ** (-1 / 12))
        return hessian_with_steps(differences.fun, grad, x, value, steps)
