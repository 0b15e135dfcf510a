"""Mesurer une matrice de courbure, et trouver la base où elle devient l’identité."""

from collections.abc import Callable

import numpy as np

from ..arrays import Array, finite

#: Une valeur propre relative plus petite n’est qu’un arrondi de la diagonalisation.
_SMALLEST = 1e-14


def second_differences(
    fun: Callable[[Array], float], x: Array, value: float, steps: Array, central: bool
) -> tuple[Array, Array]:
    """Les ∇fᵀvᵢ et les vᵢᵀ ∇²f vⱼ, où les vᵢ sont les lignes de ``steps``, d’après f seule."""
    right = np.array([fun(x + v) - value for v in steps])
    left = np.array([fun(x - v) - value for v in steps])
    M = np.diag(right + left)
    for i in range(len(steps)):
        for j in range(i):
            cross = fun(x + steps[i] + steps[j]) - value - right[i] - right[j]
            if central:
                cross = (cross + (fun(x - steps[i] - steps[j]) - value - left[i] - left[j])) / 2
            M[i, j] = M[j, i] = cross
    return (right - left) / 2, M


def hessian_with_steps(
    fun: Callable[[Array], float],
    jac: Callable[[Array], Array] | None,
    x: Array,
    value: float,
    h: Array,
) -> Array:
    """La hessienne par différences centrées de pas h : celles de ``jac``, sinon celles de f."""
    if jac is None:
        return second_differences(fun, x, value, np.diag(h), central=True)[1] / np.outer(h, h)
    H = np.array([jac(x + v) - jac(x - v) for v in np.diag(h)]) / (2 * h[:, None])
    return (H + H.T) / 2


def whiten(M: Array) -> tuple[Array, Array]:
    """Des valeurs propres croissantes, et W telle que WᵀMW = diag(±1).

    M est d’abord ramenée à une diagonale unité, ce qui efface les unités des variables. Un axe
    sans courbure prend l’échelle du plus mou des autres.
    """
    diagonal = np.abs(M.diagonal())
    if not (known := diagonal > 0).all():
        diagonal[~known] = diagonal[known].min() if known.any() else 1.0
    d = diagonal**-0.5
    eigenvalues, vectors = np.linalg.eigh(finite(d[:, None] * M * d))
    floor = _SMALLEST * max(-eigenvalues[0], eigenvalues[-1], 1.0)
    return eigenvalues, d[:, None] * vectors / np.sqrt(np.maximum(np.abs(eigenvalues), floor))
