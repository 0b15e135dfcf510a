"""La même fonction dans d’autres variables, où elle est mieux conditionnée."""

import math
from collections.abc import Callable

import numpy as np

from ..arrays import Array
from ..box import Box
from ..objective import Objective

#: Le pas des différences finies, et combien de fois la racine du bruit il doit valoir au moins.
STEP, NOISE_STEPS = 1e-5, 100


class Rescaled(Objective):
    """z ↦ f(origine + ℓ W z)/ℓ², où ℓ² est voisin de ``height``, et NaN hors des limites.

    W est une matrice, ou un vecteur pour une matrice diagonale. Si WᵀHW = I, la hessienne en z est
    l’identité, et un pas de longueur 1 change f d’environ ``height``. ``noise`` est le bruit de f.
    Si le vecteur unitaire ``frozen`` est donné, la composante de z selon lui est ignorée.
    f n’est pas appelée hors de ``within``. ``blocked`` compte les points demandés hors des limites.
    ``fun``, si elle est donnée, évalue f à sa place, par exemple en moyennant ses appels.
    """

    def __init__(
        self,
        parent: Objective,
        origin: Array,
        basis: Array,
        height: float,
        noise: float,
        frozen: Array | None = None,
        within: Box | None = None,
        fun: Callable[[Array], float] | None = None,
    ) -> None:
        # Une puissance de deux change d’unité sans ajouter d’arrondi.
        length = 2.0 ** (math.frexp(min(max(height, 1e-290), 1e290))[1] // 2)
        self._parent, self._origin, self._frozen, self._within = parent, origin, frozen, within
        self._fun = fun or parent
        self._basis, self.unit = length * basis, length**2
        super().__init__(self._value, self._slopes if parent.has_jac else None)
        self.zero, self.blocked = self.keep(np.zeros(basis.shape[-1])), 0
        self.eps, self.differences.thrifty = parent.eps, True
        level, ones = noise / self.unit, np.ones(self.zero.size)
        step = min(max(STEP, NOISE_STEPS * math.sqrt(level)), 1.0)
        self.differences.start_from(step * ones, level, 2 * ones)

    def point(self, z: Array) -> Array:
        """Le point x qui correspond à z."""
        z = self._across(z)
        return self._origin + (self._basis @ z if self._basis.ndim == 2 else self._basis * z)

    def _across(self, z: Array) -> Array:
        return z if self._frozen is None else z - (self._frozen @ z) * self._frozen

    def _value(self, z: Array) -> float:
        x = self.point(z)
        if not np.isfinite(x).all() or (self._within and self._within.excess(x).any()):
            return math.nan
        if not self._parent.respects_limits(x):
            self.blocked += 1
            return math.nan
        return self._fun(x) / self.unit

    def _slopes(self, z: Array) -> Array:
        g = self._parent.grad(self.point(z))
        return (
            self._across(g @ self._basis if self._basis.ndim == 2 else g * self._basis) / self.unit
        )
