"""Expliquer un argument nommé qu’un point d’entrée ne connaît pas, ou un argument oublié."""

import difflib
import functools
import inspect
from collections.abc import Callable, Collection
from typing import Any, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")

#: Les noms qu’emploient le cours ou d’autres bibliothèques.
_SYNONYMS = {
    "fun": ("f", "func"),
    "x0": ("start", "depart"),
    "jac": ("grad", "gradient", "fprime", "jacobian"),
    "hess": ("hessian", "hessienne"),
    "tol": ("gtol", "tolerance"),
    "step": ("pas", "alpha", "lr", "learning_rate", "step_size"),
    "maxiter": ("iterations", "n_iter", "niter", "nit"),
}
_RESEMBLANCE = 0.75  # assez pour max_iter ou methode, trop pour confondre deux noms de thalweg


def checks_keywords(
    options: Callable[[], Collection[str]] = tuple,
) -> Callable[[Callable[P, R]], Callable[P, R]]:
    """Décore un point d’entrée. ``options()`` donne les clés de son argument ``options``."""

    def decorate(function: Callable[P, R]) -> Callable[P, R]:
        signature, name = inspect.signature(function), function.__name__
        parameters = signature.parameters.values()
        known = [p.name for p in parameters if p.kind is not p.VAR_KEYWORD]
        required = [p.name for p in parameters if p.name in known and p.default is p.empty]

        @functools.wraps(function)
        def checked(*args: P.args, **kwargs: P.kwargs) -> R:
            unknown = {key: value for key, value in kwargs.items() if key not in known}
            if unknown and len(known) == len(parameters):
                raise TypeError(_advice(name, unknown, known, options()))
            for key in required:
                if key not in kwargs and key not in known[: len(args)]:
                    raise TypeError(f"{name} a besoin de l’argument {key} : ajoutez {key}=….")
            return function(*args, **kwargs)

        return checked

    return decorate


def _meant(key: str, names: list[str]) -> str | None:
    synonyms = [name for name in names if key == name or key in _SYNONYMS.get(name, ())]
    return next(iter(synonyms or difflib.get_close_matches(key, names, 1, _RESEMBLANCE)), None)


def _advice(name: str, unknown: dict[str, Any], known: list[str], options: Collection[str]) -> str:
    meant = {key: _meant(key, [*known, *options]) for key in unknown}
    key = next(iter(unknown))
    refusal = f"{name} n’a pas d’argument « {key} »."
    if meant[key] in known:
        return f"{refusal} Vouliez-vous écrire {meant[key]}=… ?"
    if meant[key] is None:
        return f"{refusal} Choisissez parmi {', '.join(known)}."
    settings = ", ".join(
        f'"{meant[key]}": {repr(value) if isinstance(value, int | float | str) else "…"}'
        for key, value in unknown.items()
        if meant[key] and meant[key] not in known
    )
    return f"{refusal} Les réglages de la méthode vont dans options : options={{{settings}}}."
