"""Lire ce que renvoient les fonctions de l’utilisateur, ou dire ce qui ne va pas."""

import math
from typing import Any

import numpy as np

from .arrays import EPS, Array

_FLOAT = np.dtype(float)
_DOMAIN_ERRORS = (
    "math domain error",
    # Les messages du module math depuis Python 3.14.
    "expected a positive input",
    "expected a nonnegative input",
    "expected a number in range",
    "expected a finite input",
    "expected a number between",
    "expected argument value >",
    "expected a noninteger or positive integer",
    # Celui de l’algèbre linéaire, après un dépassement.
    "infs or NaNs",
)


def no_return(name: str) -> str:
    """Ce que l’on dit d’une fonction qui renvoie ``None``."""
    return f"{name} a renvoyé None : il lui manque sans doute un return."


def precision(raw: Any) -> float:
    """La précision relative qu’annonce le type d’une valeur : 10⁻⁷ pour un ``float32``."""
    dtype = np.asarray(raw).dtype
    return max(EPS, float(np.finfo(dtype).eps)) if dtype.kind == "f" else EPS


def read_value(raw: Any) -> float:
    """La valeur de f. Un nombre complexe, comme ``(-1) ** 0.5``, est hors du domaine."""
    if isinstance(raw, float):
        return float(raw)
    if raw is None:
        raise TypeError(no_return("fun"))
    if isinstance(raw, tuple) and len(raw) == 2:
        raise ValueError(
            "fun doit renvoyer un seul nombre, pas un couple. "
            "Si elle renvoie la valeur et le gradient, passez jac=True."
            + " Un nombre décimal s’écrit avec un point : 0.5, et non 0,5."
            * np.isscalar(raw[1])
        )
    array = np.asarray(raw)
    if array.size != 1:
        raise ValueError(
            f"fun doit renvoyer un seul nombre, pas un tableau de forme {array.shape}. "
            "Il manque peut-être une somme ; pour des résidus, voyez least_squares."
        )
    value = array.item()
    if isinstance(value, complex):
        return math.nan if value.imag else value.real
    if isinstance(value, str | bytes):
        raise TypeError(f"fun doit renvoyer un nombre, pas le texte {value!r}.")
    return float(value)


def read_pair(raw: Any) -> tuple[Any, Any]:
    """La valeur et le gradient, que ``fun`` renvoie ensemble quand ``jac`` vaut ``True``."""
    if raw is None:
        raise ValueError(no_return("fun"))
    if not isinstance(raw, tuple | list) or len(raw) != 2:
        raise ValueError("Avec jac=True, fun doit renvoyer le couple (valeur, gradient).")
    return raw[0], raw[1]


def read_gradient(raw: Any, n: int, name: str = "jac") -> Array:
    """Une copie du gradient, qu’il soit une liste, une ligne ou une colonne."""
    if type(raw) is np.ndarray and raw.shape == (n,) and raw.dtype is _FLOAT:
        return raw.copy()
    g = read_array(raw, name)
    if g.size != n or (g.ndim > 1 and n not in g.shape):
        raise ValueError(
            f"{name} doit renvoyer une dérivée par variable, soit la forme ({n},), "
            f"et non {g.shape}."
        )
    return g.reshape(n)


def read_hessian(raw: Any, n: int) -> Array:
    """Une copie de la hessienne, qu’elle soit pleine, creuse ou donnée comme un opérateur."""
    H = read_array(raw, "hess")
    if H.shape != (n, n) and not H.size == n == 1:
        raise ValueError(f"hess doit renvoyer une matrice de forme ({n}, {n}), et non {H.shape}.")
    return H.reshape(n, n)


def read_array(raw: Any, name: str) -> Array:
    """Une copie pleine, en flottants, de ce que renvoie ``name`` ; un complexe devient NaN."""
    if raw is None:
        raise TypeError(no_return(name))
    if hasattr(raw, "toarray"):
        raw = raw.toarray()
    elif hasattr(raw, "matvec"):  # un opérateur n’accepte pas toujours plusieurs colonnes
        raw = np.transpose([raw.matvec(axis) for axis in np.eye(raw.shape[1])])
    try:
        array = np.array(raw)
    except ValueError:  # une liste qui mêle nombres et tableaux d’un élément
        array = np.concatenate([np.ravel(part) for part in raw])
    if array.dtype.kind == "c":
        array = np.where(array.imag == 0, array.real, np.nan)
    return array.astype(float, copy=False)


def leaves_domain(error: Exception) -> bool:
    """Vrai pour les erreurs que lèvent ``math.log(-1)``, ``math.exp(1000)`` et leurs semblables."""
    if isinstance(error, ArithmeticError | np.linalg.LinAlgError):
        return True
    return isinstance(error, ValueError) and any(sign in str(error) for sign in _DOMAIN_ERRORS)
