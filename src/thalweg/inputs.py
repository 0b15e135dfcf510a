"""Lire les arguments tels qu’on les écrit, ou dire ce qui ne va pas."""

import inspect
import math
from collections.abc import Callable, Mapping
from numbers import Real
from types import SimpleNamespace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import french, methods
from .arrays import Array
from .objective import NAMES, Objective
from .protocol import Generator, Method
from .steps import RULES, Fixed

MAX_DENSE_BYTES = 2 * 10**9
_DIFFERENCE_SCHEMES = ("2-point", "3-point", "cs")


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


def read_objective(fun: Any, jac: Any, hess: Any, args: Any) -> Objective:
    """La fonction et ses dérivées. Un nom de schéma de SciPy demande des différences finies."""
    if not callable(fun):
        raise TypeError("fun doit être une fonction : passez f, et non sa valeur f(x).")
    jac, hess = (
        None if isinstance(d, str) and d in _DIFFERENCE_SCHEMES else d for d in (jac, hess)
    )
    if isinstance(jac, bool | np.bool_):
        jac = bool(jac) or None
    elif not (jac is None or callable(jac)):
        raise TypeError("jac doit être une fonction qui calcule le gradient, True ou None.")
    if not (hess is None or callable(hess)):
        raise TypeError("hess doit être une fonction qui calcule la hessienne, ou None.")
    return Objective(fun, jac, hess, args if isinstance(args, tuple) else (args,), NAMES)


def read_tolerance(tol: Any) -> float | None:
    """La tolérance sur ‖∇f‖, si elle est donnée."""
    return None if tol is None else _number("tol", tol, "positif ou nul", lambda v: v >= 0)


def read_method(method: str | Generator | Method | None) -> tuple[str, Method]:
    """Le nom et la description d’une méthode donnée par son nom ou par sa fonction."""
    if method is None or isinstance(method, str):
        return methods.find("bfgs" if method is None else method)
    if isinstance(method, Method):
        return method.iterate.__name__, method
    if not callable(method):
        raise TypeError("method doit être un nom ou une fonction génératrice méthode(f, x).")
    for name, known in methods.registry().items():
        if known.iterate is method:
            return name, known
    return getattr(method, "__name__", "méthode"), Method(method)


def read_options(
    name: str, method: Method, options: Mapping[str, Any] | None, n: int
) -> tuple[dict[str, Any], int]:
    """Les options de la méthode, vérifiées, et le nombre maximal d’itérations."""
    _check_memory(name, method, n)
    settings = {key: value for key, value in read_mapping(options).items() if value is not None}
    maxiter = read_count("maxiter", settings.pop("maxiter", max(10_000, 200 * n)), 0)
    known = option_names(method) if settings else None
    for key, value in settings.items():
        if known is not None and key not in known:
            raise ValueError(
                f"Option inconnue pour {name} : « {key} ». "
                f"Choisissez parmi {', '.join([*known, 'maxiter'])}."
                + " La tolérance se donne par l’argument tol."
                * key.endswith("tol")
            )
        if key == "step":
            settings[key] = _step(name, method, value)
        elif method in methods.registry().values():
            settings[key] = _parameter(key, value)
    return settings, maxiter


def read_mapping(options: Any) -> Mapping[str, Any]:
    """L’argument ``options``, qui peut manquer."""
    if options and not isinstance(options, Mapping):
        raise TypeError('options est un dictionnaire : écrivez options={"maxiter": 100}.')
    return options or {}


def every_option() -> set[str]:
    """Les options que connaît au moins une méthode."""
    return {"maxiter"}.union(*(option_names(m) or () for m in methods.registry().values()))


def option_names(method: Method) -> list[str] | None:
    """Les options d’une méthode, ou ``None`` si elle les accepte toutes."""
    parameters = list(inspect.signature(method.iterate).parameters.values())
    if any(p.kind is p.VAR_KEYWORD for p in parameters):
        return None
    return [p.name for p in parameters[2:]]


def wants_result(callback: Callable[..., Any]) -> bool:
    """Vrai si, selon la convention de SciPy, ``callback`` attend un résultat plutôt que x."""
    try:
        return set(inspect.signature(callback).parameters) == {"intermediate_result"}
    except ValueError:  # certaines fonctions natives n’ont pas de signature
        return False


def read_callback(callback: Callable[..., Any] | None) -> Callable[[Array, float], object] | None:
    """Comme dans SciPy, ``callback`` reçoit x, ou un objet s’il attend ``intermediate_result``."""
    if callback is None:
        return None
    if not callable(callback):
        raise TypeError("callback doit être une fonction, qui recevra x après chaque itération.")
    if wants_result(callback):
        return lambda x, fun: callback(intermediate_result=SimpleNamespace(x=x, fun=fun))
    return lambda x, fun: callback(x)


def _check_memory(name: str, method: Method, n: int) -> None:
    needed = 8 * method.matrices * n**2
    if needed > MAX_DENSE_BYTES:
        raise ValueError(
            f"Avec {french.number(n)} variables, les matrices de {name} prendraient "
            f"{french.number(needed / 1e9, '.3g')} Go, pour une limite de 2 Go. "
            'Utilisez method="l-bfgs", dont la mémoire est proportionnelle à n.'
        )


def _step(name: str, method: Method, step: Any) -> Any:
    rules = RULES if method.line_search else {}
    if isinstance(step, str) and step.strip().lower() in rules:
        return rules[step.strip().lower()]
    if callable(step) and (method.line_search or isinstance(step, Fixed)):
        return step
    if isinstance(step, str) or callable(step):
        choices = f", {', '.join(rules)} ou une fonction règle(f, x, d)" if rules else ""
        raise ValueError(f"Pas inconnu pour {name} : « {step} ». Donnez un nombre{choices}.")
    return Fixed(_number("Le pas (step)", step, "strictement positif", lambda v: v > 0))


def _parameter(key: str, value: Any) -> Any:
    if key in ("beta", "beta1", "beta2"):
        return _number(key, value, "de l’intervalle [0 ; 1]", lambda v: 0 <= v <= 1)
    if key == "eps":
        return _number(key, value, "positif ou nul", lambda v: v >= 0)
    return read_count(key, value, 1) if key == "memory" else value


def _number(name: str, value: Any, wanted: str, valid: Callable[[float], bool]) -> float:
    if isinstance(value, np.ndarray) and value.size == 1:
        value = value.item()
    if not (isinstance(value, Real) and math.isfinite(value) and valid(float(value))):
        shown = french.number(float(value)) if isinstance(value, Real) else f"{value!r:.60}"
        raise ValueError(f"{name} doit être un nombre fini {wanted}, pas {shown}.")
    return float(value)


def read_count(name: str, value: Any, least: int = 0) -> int:
    """Un entier, même écrit 1e4."""
    wanted = f"entier, au moins égal à {least}"
    return round(_number(name, value, wanted, lambda v: v >= least and v.is_integer()))
