"""Lire les arguments tels qu’on les écrit, ou dire ce qui ne va pas."""

import inspect
import math
from collections.abc import Callable
from functools import partial
from numbers import Real
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import french
from .arrays import Array


def read_start(x0: ArrayLike, name: str = "x0") -> Array:
    """Le point de départ, copié dans un vecteur de flottants."""
    if callable(x0):
        raise ValueError(f"{name} doit être un point : donnez la fonction d’abord, puis le point.")
    try:
        raw = np.asarray(x0)
        if raw.dtype.kind in "cSU" or x0 is None:
            raise TypeError
        x = np.array(raw, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(
            f"{name} doit être un nombre réel ou une liste de nombres réels, pas {x0!r:.60}."
        ) from None
    if x.size == 0:
        raise ValueError(f"{name} est vide : donnez une valeur par variable.")
    if x.ndim > 1 and x.size not in x.shape:
        raise ValueError(
            f"{name} doit être un vecteur, pas un tableau de forme {x.shape}. "
            f"Passez {name}.ravel(), et rendez sa forme à x dans fun avec x.reshape({x.shape})."
        )
    if not np.isfinite(x).all():
        raise ValueError(f"{name} contient NaN ou l’infini : donnez un point fini.")
    return x.ravel()


def read_tolerance(tol: Any) -> float | None:
    """La tolérance sur ‖∇f‖, si elle est donnée."""
    return None if tol is None else read_number("tol", tol, "positif ou nul", lambda v: v >= 0)


def wants_result(callback: Callable[..., Any]) -> bool:
    """Vrai si, selon la convention de SciPy, ``callback`` attend un résultat plutôt que x."""
    return [p.name for p in _parameters(callback)] == ["intermediate_result"]


def _parameters(function: Callable[..., Any]) -> list[inspect.Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except ValueError:  # certaines fonctions natives n’ont pas de signature
        return []


def read_callback(
    callback: Callable[..., Any] | None,
) -> Callable[[SimpleNamespace], object] | None:
    """Comme dans SciPy, ``callback`` reçoit x, ou un objet s’il attend ``intermediate_result``."""
    if callback is None:
        return None
    if not callable(callback):
        raise TypeError("callback doit être une fonction, qui recevra x après chaque itération.")
    if wants_result(callback):
        return lambda progress: callback(intermediate_result=progress)
    if _needs_two_arguments(callback):
        return partial(_as_in_trust_constr, callback)
    return lambda progress: callback(progress.x)


def _as_in_trust_constr(callback: Callable[..., Any], progress: SimpleNamespace) -> None:
    """``callback`` reçoit aussi l’état, et arrête le calcul en renvoyant ``True``."""
    answer = callback(progress.x, progress)
    if isinstance(answer, bool | np.bool_) and answer:
        raise StopIteration


def _needs_two_arguments(callback: Callable[..., Any]) -> bool:
    return (
        sum(p.default is p.empty and p.kind < p.VAR_POSITIONAL for p in _parameters(callback)) == 2
    )


def read_number(name: str, value: Any, wanted: str, valid: Callable[[float], bool]) -> float:
    """Un nombre fini qui satisfait ``valid``, ce que ``wanted`` dit en français."""
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if not (isinstance(value, Real) and math.isfinite(value) and valid(float(value))):
        shown = french.number(float(value)) if isinstance(value, Real) else f"{value!r:.60}"
        raise ValueError(f"{name} doit être un nombre fini {wanted}, pas {shown}.")
    return float(value)


def read_count(name: str, value: Any, least: int = 0) -> int:
    """Un entier, même écrit 1e4."""
    wanted = f"entier, au moins égal à {least}"
    return round(read_number(name, value, wanted, lambda v: v >= least and v.is_integer()))
