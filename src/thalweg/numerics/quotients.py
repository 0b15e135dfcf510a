"""Les différences finies de tous les solveurs : celles de f, des résidus et des contraintes.

La fonction rend un nombre ou un vecteur, et n’est jamais appelée hors des bornes.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from ..arrays import EPS, Array, magnitude, norm
from ..box import EVERYWHERE, Box
from . import noise

#: Une variable plus petite n’est peut-être que voisine de 0 : si f l’ignore, on la compare à 1.
NEAR_ZERO = 1e-2
#: Un pas suffit quand la différence seconde, ou la première, vaut tant de fois le bruit.
CLEAR_BEND, CLEAR_SLOPE = 1e3, 1e7
#: Un pas est assez court quand la différence seconde est à ce point plus petite que la première.
STRAIGHT = 1e-3
#: Les facteurs par lesquels on allonge un pas noyé dans le bruit, et raccourcit un pas trop long.
LONGER, SHORTER = 10, 30
#: Un écart de pente compte s’il dépasse tant de fois ce qu’explique le bruit.
MARGIN = 10
#: Le signe d’une pente est sûr au-delà de tant de fois ce bruit, soit six écarts types.
DOUBT = 4
#: Les différences avant servent tant que leur erreur est tant de fois plus petite que la pente,
#: et pendant tant de gradients au plus, car elles s’appuient sur des courbures anciennes.
FORWARD_MARGIN, FORWARD_RUN = 30, 10
#: Le bruit est remesuré quand la valeur a été divisée par autant : il lui est souvent lié.
REMEASURE = 100


class _Quotient(NamedTuple):
    step: float
    slope: Any
    bend: Any  # f(x + h) − 2f(x) + f(x − h)
    noise: float

    @property
    def change(self) -> float:
        return magnitude(self.slope) * self.step


class Differences:
    """Les dérivées successives d’une fonction, qui se transmettent leurs pas.

    Si ``thrifty`` est vrai, des différences avant, deux fois moins chères, remplacent les
    différences centrées tant qu’elles suffisent. ``noise`` est le bruit mesuré, s’il dépasse les
    arrondis ordinaires.
    """

    def __init__(self, fun: Callable[[Array], Any], box: Box = EVERYWHERE) -> None:
        self.fun, self._box = fun, box
        self.thrifty = False
        self.noise = 0.0
        self.steps = self._levels = self._bends = self._slopes = np.empty(0)
        self._shortest = self._longest = self._extent = np.empty(0)
        self._age = 0
        self._measured_at = 0.0

    def gradient(self, x: Array, value: Any, eps: float) -> Array:
        """Une ligne par variable : la dérivée en x, où f vaut ``value`` à ``eps`` près."""
        if not math.isfinite(magnitude(value)):
            return np.full((x.size, *np.shape(value)), np.nan)
        if self.thrifty and 0 < self._age < FORWARD_RUN:
            self._age += 1
            if (slopes := self._forward(x, value, eps)) is not None:
                return slopes
        return self.central(x, value, eps)

    def start_from(self, steps: Array, level: float, extent: Array) -> None:
        """Adopte des pas, un bruit et des ordres de grandeur déjà connus."""
        self._shortest, self.noise, self._extent = steps, level, extent
        self._longest = np.full(steps.size, np.inf)

    def central(self, x: Array, value: Any, eps: float) -> Array:
        """Les différences centrées, ou décentrées au même ordre contre une borne."""
        first, size = not self._shortest.size, np.where(x == 0, 1.0, np.abs(x))
        if first:
            self.start_from(eps ** (1 / 3) * size, 0.0, np.where(size < NEAR_ZERO, 1.0, size))
        if first or REMEASURE * magnitude(value) < self._measured_at:
            self._measure_noise(x, value, size, eps)
        self._extent = np.maximum(self._extent, np.abs(x))
        rows = []
        for i, h in enumerate(self._steps_at(x, eps).tolist()):
            quotient = lambda h, i=i: self._quotient(x, i, h, value, eps)
            farthest = self._extent[i] / 2
            row = _resolved(quotient, h, min(farthest, SHORTER * h) if self._age else farthest)
            if row.step > h:
                self._longest[i] = max(self._longest[i], row.step)
            doubtful = first or not h <= row.step <= LONGER**4 * h
            if doubtful and (short := _shortened(quotient, row, 1e3 * EPS * abs(x[i]))):
                row, self._longest[i] = short, short.step
            rows.append(row)
        self.steps, self._slopes, self._bends, levels = map(np.array, zip(*rows, strict=True))
        bends, changes = _sizes(self._bends), _sizes(self._slopes) * self.steps
        self._levels = levels
        # La fois suivante, le pas pourra raccourcir de ce que sa marge sur le bruit permet.
        margin = np.maximum(bends / CLEAR_BEND, 0.1 * changes / CLEAR_SLOPE) / levels
        self._shortest = self.steps * np.fmin(np.fmax(MARGIN / np.sqrt(margin), 1 / 16), 1)
        self._age = 1
        return self._slopes.copy()

    def uncertainty(self, x: Array, value: float, eps: float) -> Array:
        """Par variable, la plus grande des dernières pentes qui pourrait n’être qu’une erreur."""
        # Ces formules sont exactes sur une parabole : seule compte la dérive de la courbure.
        doubt = lambda step, bend, level, extent: abs(bend) / extent + DOUBT * level / step
        found: Array = doubt(self.steps, self._bends, self._levels, self._extent)
        # Le bruit a pu allonger un pas bien au-delà du nécessaire : un plus court le contrôle.
        shares = np.sqrt(MARGIN**2 * self.noise / np.abs(self._bends))
        for i in np.flatnonzero((shares > 0) & (shares < 1 / 2)).tolist():
            step, slope, bend, level = self._quotient(x, i, shares[i] * self.steps[i], value, eps)
            checked = abs(slope - self._slopes[i]) + doubt(step, bend, level, self._extent[i])
            found[i] = min(found[i], checked)
        return found

    def _measure_noise(self, x: Array, value: Any, size: Array, eps: float) -> None:
        if noise.is_quiet(self.fun, x, value, size, self._box, eps):
            self.noise = 0.0
        else:
            self.noise = noise.measure(self.fun, x, value, size, self._box) or self.noise
        if self.noise < noise.ORDINARY_ROUNDINGS * eps * magnitude(value):
            self.noise = 0.0
        self._measured_at = magnitude(value) if self.noise else 0.0

    def _steps_at(self, x: Array, eps: float) -> Array:
        wanted = np.maximum(np.minimum(eps ** (1 / 3) * np.abs(x), self._longest), self._shortest)
        return np.maximum(wanted, 16 * EPS * np.abs(x) + 1e-150)

    def _shifted(self, x: Array, i: int, h: float) -> Any:
        y = x.copy()
        y[i] += h
        return self.fun(y)

    def _quotient(self, x: Array, i: int, h: float, value: Any, eps: float) -> _Quotient:
        h = float((abs(x[i]) + h) - abs(x[i])) or h  # un pas que x ± h représente exactement
        box = self._box if self._box is EVERYWHERE else self._box[i]
        up, down = float(box.upper) - x[i], x[i] - float(box.lower)
        forward = up >= down
        if not (up or down):  # une variable que ses bornes fixent
            return _Quotient(h, 0 * value, 0 * value, math.inf)
        if h <= min(up, down):
            right, left = self._shifted(x, i, h) - value, self._shifted(x, i, -h) - value
            ends = magnitude(right), magnitude(left)
            if math.isfinite(sum(ends)):
                level = self.noise + eps * (_moving(value, right) + max(ends))
                return _Quotient(h, (right - left) / (2 * h), right + left, level)
            # Au bord du domaine : de plus près, ou d’un seul côté si x est sur le bord même.
            if self._shifted_inside(x, i, h / SHORTER**4):
                return self._quotient(x, i, h / SHORTER, value, eps)
            forward = math.isfinite(ends[0])
        h = min(h, up / 2) if forward else -min(h, down / 2)
        near, far = self._shifted(x, i, h) - value, self._shifted(x, i, 2 * h) - value
        level = 4 * (self.noise + eps * (_moving(value, far) + magnitude(far)))
        return _Quotient(abs(h), (4 * near - far) / (2 * h), far - 2 * near, level)

    def _shifted_inside(self, x: Array, i: int, h: float) -> bool:
        h = min(h, abs(x[i]) / 2)
        if not h > 16 * EPS * abs(x[i]):
            return False
        return all(math.isfinite(magnitude(self._shifted(x, i, side))) for side in (h, -h))

    def _forward(self, x: Array, value: Any, eps: float) -> Array | None:
        """Les différences avant, ou ``None`` si elles ne suffisent plus."""
        slopes, central = _sizes(self._slopes), self._steps_at(x, eps)
        level = self.noise + eps * (magnitude(value) + float(slopes @ np.abs(x)))
        curvatures = (_sizes(self._bends) + level) / self.steps**2
        h = np.clip(2 * np.sqrt(level / curvatures), central * eps ** (1 / 6), central)
        weights = curvatures**-0.5
        error = FORWARD_MARGIN * norm(weights * (curvatures * h / 2 + level / h))
        if not norm(weights * slopes) > error:
            return None
        h = (x + self._box.inward(x, np.maximum(h, np.spacing(np.abs(x))))) - x
        changes = [self._shifted(x, i, s) - value if s else 0 * value for i, s in enumerate(h)]
        quotients = np.transpose(changes) / np.where(h == 0, 1, h)
        self._slopes = (quotients - self._bends.T / self.steps**2 * h / 2).T
        usable = error < 3 * norm(weights * _sizes(self._slopes)) < np.inf
        return self._slopes.copy() if usable else None


def _sizes(rows: Array) -> Array:
    return np.abs(rows) if rows.ndim == 1 else np.hypot.reduce(rows, axis=1, initial=0)


def _moving(value: Any, change: Any) -> float:
    """La taille de ``value``, sans les composantes qui ne changent pas et n’arrondissent rien."""
    if isinstance(value, float) or not change.any():
        return magnitude(value)
    return norm(value * (change != 0))


def _resolved(quotient: Callable[[float], _Quotient], h: float, farthest: float) -> _Quotient:
    """Allonge le pas jusqu’à sortir du bruit, tant que la pente mesurée n’en dépend pas."""
    row = quotient(h)
    while magnitude(row.bend) <= CLEAR_BEND * row.noise and row.change <= CLEAR_SLOPE * row.noise:
        if not (row.step < farthest / 2 and row.noise < math.inf):
            break
        visible = magnitude(row.bend) > 4 * row.noise or row.change > LONGER**4 * row.noise
        longer = quotient(min(row.step * (LONGER if visible else LONGER**2), farthest))
        agrees = magnitude(longer.slope - row.slope) <= MARGIN * row.noise / row.step
        if not (agrees and longer.step > row.step):
            break
        row = longer
    return row


def _shortened(
    quotient: Callable[[float], _Quotient], row: _Quotient, shortest: float
) -> _Quotient | None:
    """Un pas plus court, si f est loin d’être une parabole à l’échelle de celui-ci."""
    best, gap = None, math.inf
    for _ in range(12):  # de quoi diviser le pas par 10¹⁷
        bend = magnitude(row.bend)
        if bend <= max(STRAIGHT * row.change, CLEAR_BEND**2 * row.noise) or row.step < shortest:
            break
        shorter = quotient(row.step / SHORTER)
        change = magnitude(shorter.slope - row.slope)
        parabolic = magnitude(SHORTER**2 * shorter.bend - row.bend) <= 0.1 * bend
        blur = MARGIN * shorter.noise
        same = not change > math.sqrt(EPS) * magnitude(row.slope) + blur / shorter.step
        if not magnitude(shorter.bend) or (same and (parabolic or row.change <= blur)):
            break
        if parabolic and (change > gap or change < STRAIGHT**2 * bend / row.step):
            break
        best = row = shorter
        gap = change if parabolic else math.inf
    return best
