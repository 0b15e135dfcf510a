"""Des limites inférieures et supérieures : celles des variables, ou des contraintes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .arrays import Array, Mask


@dataclass(frozen=True)
class Box:
    """Les vecteurs compris entre ``lower`` et ``upper``."""

    lower: Array
    upper: Array

    def __getitem__(self, index: Any) -> "Box":
        return Box(self.lower[index], self.upper[index])

    def project(self, x: Array) -> Array:
        """Le point de la boîte le plus proche de x."""
        return np.minimum(np.maximum(x, self.lower), self.upper)

    def excess(self, x: Array) -> Array:
        """Ce qui dépasse : positif au-dessus de ``upper``, négatif sous ``lower``."""
        return x - self.project(x)

    def touches(self, x: Array) -> Mask:
        """Les coordonnées qui sont sur une limite, ou au-delà."""
        return (x <= self.lower) | (x >= self.upper)

    def blocks(self, x: Array, d: Array) -> Mask:
        """Les coordonnées que la direction d ferait aussitôt sortir."""
        return ((x <= self.lower) & (d < 0)) | ((x >= self.upper) & (d > 0))

    def room(self, x: Array, d: Array) -> float:
        """Le plus grand t tel que x + td reste dans la boîte."""
        wall = np.where(d > 0, self.upper, self.lower)
        return float(np.min((wall - x) / d, where=d != 0, initial=np.inf))

    def inward(self, x: Array, d: Array) -> Array:
        """Le déplacement d, retourné puis raccourci là où x + 2d sortirait."""
        if self is EVERYWHERE:
            return d
        up, down = self.upper - x, x - self.lower
        cramped = np.where(d > 0, up, down) < 2 * np.abs(d)
        length = np.minimum(np.abs(d), np.maximum(up, down) / 2)
        return np.where(cramped, np.where(up >= down, length, -length), d)


#: L’absence de limites, quelle que soit la dimension.
EVERYWHERE = Box(np.array(-np.inf), np.array(np.inf))


def read_limits(low: Any, high: Any, size: int, name: str, advice: str = "") -> tuple[Array, Array]:
    """Deux vecteurs de taille ``size``. Un seul nombre vaut pour tous, et None pour l’infini."""

    def side(values: Any, missing: float) -> Array:
        items = [missing if v is None else v for v in np.array(values, dtype=object).ravel()]
        if len(items) not in (1, size):
            message = f"{name} donne {len(items)} limites, alors qu’il en faut {size}. {advice}"
            raise ValueError(message.strip())
        return np.resize(np.array(items, dtype=float), size)

    low, high = side(low, -np.inf), side(high, np.inf)
    wrong = np.flatnonzero(~(low <= high) | (low == np.inf) | (high == -np.inf))
    if wrong.size:
        raise ValueError(
            f"{name} : l’intervalle d’indice {wrong[0]} est vide, car son minimum dépasse son "
            f"maximum ou l’un d’eux vaut NaN. {advice or 'Une limite absente s’écrit None.'}"
        )
    return low, high
