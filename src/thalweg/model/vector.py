"""Une fonction à valeurs vectorielles et sa jacobienne : des résidus, ou des contraintes."""

from collections.abc import Callable

import numpy as np

from ..arrays import EPS, Array
from ..box import Box
from ..numerics.quotients import Differences

#: L’itéré, le dernier essai et une correction de cet essai.
_REMEMBERED = 3


class VectorFunction:
    """``v(x)`` et ``v.jacobian(x)``, gardés pour les derniers points ; ``fun`` oublie tout."""

    def __init__(
        self,
        fun: Callable[[Array], Array],
        jac: Callable[[Array], Array] | None,
        box: Box,
        eps: float = EPS,
    ) -> None:
        self.fun, self.jac, self.box, self.eps = fun, jac, box, eps
        self.differences = Differences(fun, box)
        self._values: dict[bytes, Array] = {}
        self._jacobians: dict[bytes, Array] = {}

    def __call__(self, x: Array) -> Array:
        return _remembered(self._values, self.fun, x)

    def jacobian(self, x: Array) -> Array:
        """Une ligne par composante, une colonne par variable."""
        return _remembered(self._jacobians, self._differentiate, x)

    def save_calls(self, thrifty: bool) -> None:
        """Permet ou non des différences moins précises ; sinon, oublie celles qui l’étaient."""
        if self.differences.thrifty and not (thrifty or self.jac):
            self._jacobians.clear()
        self.differences.thrifty = thrifty

    def _differentiate(self, x: Array) -> Array:
        estimate = lambda: self.differences.gradient(x, self(x), self.eps).T
        if self.jac is None:
            return estimate()
        J = self.jac(x)
        # Sur une borne, une pente infinie, comme celle de √x en 0, n’empêche pas de conclure.
        sheer = self.box.touches(x) & ~np.isfinite(J).all(axis=0)
        return np.where(sheer, estimate(), J) if sheer.any() else J


def _remembered(memory: dict[bytes, Array], compute: Callable[[Array], Array], x: Array) -> Array:
    key = x.tobytes()
    memory[key] = memory.pop(key) if key in memory else compute(x)
    if len(memory) > _REMEMBERED:
        del memory[next(iter(memory))]
    return memory[key]
