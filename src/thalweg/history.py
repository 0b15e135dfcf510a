"""Les échelles que révèle le trajet, seules unités dont disposent l’arrêt et le verdict."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from .arrays import Array, Mask
from .numerics.quotients import NEAR_ZERO

#: Au-delà de tant de nombres, un itéré sur plusieurs suffit à donner des ordres de grandeur.
_MOST_NUMBERS = 2**20
#: Un point est franchement distinct du dernier s’il en diffère de cette part de leur échelle.
_DISTINCT = 0.1
#: Un trajet plus court que cette part de la variable ne lui donne pas une unité plus fine.
_SHORTEST_TRAVEL = 1e-6
#: Un trajet plus court que cette part de la variable peut n’être que celui d’un bon départ.
_BARELY_MOVED = 1e-2
#: Si f n’a baissé que de cette part, le trajet d’une variable partie de 0 ne dit pas son unité.
_STUCK = 1e-3
#: Partie de très loin, une variable n’est pas située mieux qu’à cette part de sa valeur passée.
_FORGOTTEN = 1e-10


@dataclass(frozen=True)
class History:
    """Ce que le trajet apprend sur son dernier point.

    ``size`` est l’ordre de grandeur de chaque variable : celui d’une variable devenue petite vient
    de son passé. ``travel`` est sa plus grande distance à sa valeur finale, et ``unit``, l’étalon
    de ses erreurs, le plus petit des deux. ``descent`` est la variation totale de f ;
    ``late_descent``, sa variation depuis le dernier point franchement distinct, qu’un départ très
    raide ne gonfle pas.
    """

    path: Array
    values: Array
    size: Array
    travel: Array
    unit: Array
    descent: float
    late_descent: float
    iterations: int

    @classmethod
    def of(cls, visits: Sequence[tuple[Array, float]], iterations: int) -> "History":
        """L’historique d’une suite de points et de valeurs, dont le dernier est celui à juger."""
        (_, first), (x, last) = visits[0], visits[-1]
        stride = len(visits) * x.size // _MOST_NUMBERS + 1
        visits = [*visits[:-1:stride], visits[-1]]
        path, values = map(np.array, zip(*visits, strict=True))
        extent, distances = np.abs(path).max(axis=0), np.abs(path - x)
        travel = distances.max(axis=0)
        past = np.maximum(np.minimum(extent, 1), _FORGOTTEN * extent)
        stuck = (path[0] == 0) & (abs(first - last) < _STUCK * abs(first))
        size = np.maximum(np.abs(x), np.where((extent == 0) | stuck, 1.0, past))
        unit = np.minimum(np.maximum(travel, _SHORTEST_TRAVEL * size), size)
        distinct = (distances > _DISTINCT * unit).any(axis=1)
        descent = abs(first - last)
        late = abs(visits[distinct.nonzero()[0][-1] if distinct.any() else 0][1] - last)
        return cls(path, values, size, travel, unit, descent, min(late, descent), iterations)

    @property
    def start(self) -> Array:
        """Le point de départ."""
        return np.asarray(self.path[0])

    @property
    def started_near_zero(self) -> Mask:
        """Les variables dont le départ n’est peut-être qu’un zéro, qui ne dit rien de l’unité."""
        return np.abs(self.start) < NEAR_ZERO

    def gain_while_growing(self, factor: float) -> Array:
        """Ce que f a gagné depuis que chaque variable était ``factor`` fois plus petite."""
        smaller = factor * np.abs(self.path) < np.abs(self.path[-1])
        return np.asarray(self.values[::-1][smaller[::-1].argmax(axis=0)] - self.values[-1])

    @property
    def lengths(self) -> Array:
        """``unit``, sauf pour une variable qui a à peine bougé : son trajet ne dit alors rien."""
        return np.maximum(self.unit, _BARELY_MOVED * self.size)

    def of_variables(self, index: Array) -> "History":
        """Le même historique, réduit à certaines variables."""
        parts = {
            name: getattr(self, name)[..., index] for name in ("path", "size", "travel", "unit")
        }
        return replace(self, **parts)
