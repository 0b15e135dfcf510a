"""Le mode direct : chaque valeur voyage avec sa dérivée."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from thalweg.autodiff.rules import PARTIALS
from thalweg.autodiff.tracked import Tracked, evaluate, real, value_of


class Dual(Tracked):
    """Le nombre dual ``value`` + ``tangent`` ε, où ε² = 0.

    >>> from thalweg.autodiff import Dual
    >>> Dual(3, 1) * Dual(3, 1)
    Dual(9.0, 6.0)
    """

    def __init__(self, value: ArrayLike, tangent: ArrayLike = 0.0) -> None:
        self.value = real(value)
        self.tangent = real(tangent) + np.zeros_like(self.value)

    def __repr__(self) -> str:
        return f"Dual({self.value}, {self.tangent})"

    @classmethod
    def apply(cls, operation: np.ufunc, *operands: Any) -> "Dual":
        """La règle de la chaîne : somme des dérivées partielles fois les tangentes."""
        values = [value_of(u) for u in operands]
        tangent = 0.0
        for i, u in enumerate(operands):
            if not isinstance(u, Dual):
                continue  # une constante
            if operation is np.matmul:
                tangent = tangent + (u.tangent @ values[1] if i == 0 else values[0] @ u.tangent)
            else:
                tangent = tangent + PARTIALS[operation][i](*values) * u.tangent
        return Dual(operation(*values), tangent)

    # Une opération linéaire agit sur la tangente comme sur la valeur.

    def __getitem__(self, index: Any) -> "Dual":
        return Dual(self.value[index], self.tangent[index])

    def sum(self, axis: Any = None, keepdims: bool = False) -> "Dual":
        return Dual(*(a.sum(axis, keepdims=keepdims) for a in (self.value, self.tangent)))

    @classmethod
    def join(cls, parts: list[Any], axis: int) -> "Dual":
        duals = [u if isinstance(u, Dual) else Dual(u) for u in parts]
        values, tangents = [u.value for u in duals], [u.tangent for u in duals]
        return Dual(np.concatenate(values, axis), np.concatenate(tangents, axis))


def jvp(fun: Callable[[Any], Any], x: ArrayLike, direction: ArrayLike) -> tuple[Any, Any]:
    """La valeur de ``fun`` en ``x`` et sa dérivée dans la ``direction``, en une passe."""
    if np.shape(direction) != np.shape(x):
        raise ValueError(f"La direction doit avoir la forme de x, {np.shape(x)}.")
    y = evaluate(fun, Dual(x, direction))
    if not isinstance(y, Dual):
        y = Dual(y)
    return y.value, y.tangent


def derivative(fun: Callable[[Any], Any], x: float) -> Any:
    """La dérivée en ``x`` d’une fonction d’une variable."""
    if np.size(x) != 1:
        raise ValueError("x doit être un nombre ; pour un vecteur, prenez forward_gradient.")
    return jvp(fun, x, np.ones(np.shape(x)))[1]


def forward_gradient(fun: Callable[[Any], Any], x: ArrayLike) -> Any:
    """Le gradient en ``x`` (la jacobienne si ``fun`` rend un vecteur) : une passe par variable."""
    directions = np.eye(np.size(x)).reshape(-1, *np.shape(x))
    columns = np.stack([jvp(fun, x, e)[1] for e in directions], axis=-1)
    return columns.reshape(columns.shape[:-1] + np.shape(x))[()]
