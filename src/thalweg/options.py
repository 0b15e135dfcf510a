"""Lire la méthode et ses options, sous leur nom dans thalweg ou dans SciPy."""

import functools
import inspect
import math
import sys
from collections.abc import Mapping
from typing import Any, NamedTuple

from . import french, methods
from .inputs import read_count, read_number
from .protocol import Generator, Method
from .steps import RULES, Fixed

_signature = functools.lru_cache(inspect.signature)

MAX_DENSE_BYTES = 2 * 10**9
#: Les options de tous les solveurs.
COMMON = ("maxiter", "maxfev", "disp")
#: Les noms de SciPy qui ont un équivalent.
RENAMED = {
    "maxfun": "maxfev",
    "maxcor": "memory",
    "initial_trust_radius": "radius",
    "initial_tr_radius": "radius",
}
#: Ceux qui règlent ce que thalweg règle seul : la précision, les différences finies, les
#: recherches linéaires, les sous-problèmes. Ils sont acceptés, et sans effet.
SELF_TUNED = frozenset(
    [
        "ftol",
        "xtol",
        "xrtol",
        "fatol",
        "xatol",
        "barrier_tol",
        "norm",
        "eps",
        "finite_diff_rel_step",
        "workers",
        "c1",
        "c2",
        "maxls",
        "hess_inv0",
        "maxcor",
        "iprint",
        "eta",
        "max_trust_radius",
        "initial_trust_radius",
        "initial_tr_radius",
        "inexact",
        "subproblem_maxiter",
        "initial_constr_penalty",
        "initial_barrier_parameter",
        "initial_barrier_tolerance",
        "factorization_method",
        "sparse_jacobian",
    ]
)


class Options(NamedTuple):
    """Les options de la méthode, vérifiées, et celles du pilote."""

    own: dict[str, Any]
    maxiter: int
    maxfev: int
    disp: bool


def read_method(method: str | Generator | Method) -> tuple[str, Method]:
    """Le nom et la description d’une méthode donnée par son nom ou par sa fonction."""
    if isinstance(method, str):
        return methods.find(method)
    if isinstance(method, Method):
        return method.iterate.__name__, method
    if not callable(method):
        raise TypeError("method doit être un nom ou une fonction génératrice méthode(f, x).")
    for name, known in methods.registry().items():
        if known.iterate is method:
            return name, known
    return getattr(method, "__name__", "méthode"), Method(method)


def read_mapping(options: Any) -> dict[str, Any]:
    """Une copie de l’argument ``options``, qui peut manquer, sans ses valeurs ``None``."""
    if options and not isinstance(options, Mapping):
        raise TypeError('options est un dictionnaire : écrivez options={"maxiter": 100}.')
    return {key: value for key, value in (options or {}).items() if value is not None}


def read_options(name: str, method: Method, options: Mapping[str, Any] | None, n: int) -> Options:
    """Les options d’une méthode, pour un problème de n variables."""
    _check_memory(name, method, n)
    given = read_mapping(options)
    declared, own = option_names(method), {}
    known = [*(declared or ()), *COMMON]
    for key, value in given.items():
        if key not in known and RENAMED.get(key) in known:
            own[RENAMED[key]] = value
        elif key in known or declared is None:
            own[key] = value
        elif key not in SELF_TUNED:
            raise ValueError(
                f"Option inconnue pour {name} : « {key} ». Choisissez parmi {', '.join(known)}."
            )
    maxiter = _cap("maxiter", own.pop("maxiter", max(10_000, 200 * n)), 0)
    maxfev = _cap("maxfev", own.pop("maxfev", math.inf), 1)
    disp = bool(own.pop("disp", False))
    for key, value in own.items():
        if key == "step":
            own[key] = _step(name, method, value)
        elif method.iterate.__module__.startswith("thalweg."):
            own[key] = _parameter(key, value)
    return Options(own, maxiter, maxfev, disp)


def every_option() -> set[str]:
    """Les options que connaît au moins une méthode."""
    return set(COMMON).union(*(option_names(m) or () for m in methods.registry().values()))


def option_names(method: Method) -> list[str] | None:
    """Les options d’une méthode, ou ``None`` si elle les accepte toutes."""
    parameters = list(_signature(method.iterate).parameters.values())
    if any(p.kind is p.VAR_KEYWORD for p in parameters):
        return None
    return [p.name for p in parameters[2:]]


def _cap(name: str, value: Any, least: int) -> int:
    """Un plafond ; l’infini devient un entier qu’aucun calcul n’atteint."""
    unlimited = isinstance(value, float) and value == math.inf
    return sys.maxsize if unlimited else read_count(name, value, least)


def _check_memory(name: str, method: Method, n: int) -> None:
    needed = 8 * method.matrices * n**2
    if needed > MAX_DENSE_BYTES:
        raise ValueError(
            f"Avec {french.number(n)} variables, les matrices de {name} prendraient "
            f"{french.number(needed / 1e9, '.3g')} Go, pour une limite de 2 Go. "
            'Retirez method : par défaut, "l-bfgs" prend une mémoire proportionnelle à n.'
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
    return Fixed(read_number("Le pas (step)", step, "strictement positif", lambda v: v > 0))


def _parameter(key: str, value: Any) -> Any:
    if key in ("beta", "beta1", "beta2"):
        return read_number(key, value, "de l’intervalle [0 ; 1]", lambda v: 0 <= v <= 1)
    if key == "eps":
        return read_number(key, value, "positif ou nul", lambda v: v >= 0)
    if key in ("rho", "growth", "damping"):
        return read_number(key, value, "strictement positif", lambda v: v > 0)
    return read_count(key, value, 1) if key == "memory" else value
