"""Le vérificateur des travaux pratiques : il essaie votre fonction et nomme l’erreur."""

import contextlib
import io
from collections.abc import Callable
from typing import Any

import numpy as np

from . import constrained, curvature, descent, learning, stopping
from .adapters import Function, armijo, iterates, objective, on_arrays, solve
from .report import Mistake, Report

__all__ = [
    "TASKS",
    "Function",
    "Report",
    "armijo",
    "check",
    "iterates",
    "objective",
    "on_arrays",
    "ready",
    "solve",
]

_PRINTS = (
    "Votre fonction affiche du texte. Retirez ses print avant les expériences, qui l’appellent "
    "des milliers de fois."
)

#: Chaque juge lève une ``Mistake``, ou accepte en renvoyant peut-être une remarque.
TASKS: dict[str, Callable[[Callable[..., Any]], str | None]] = {
    "descente": descent.DESCENT,
    "arret": stopping.judge,
    "armijo": descent.ARMIJO,
    "hessienne": curvature.HESSIAN,
    "newton": curvature.NEWTON,
    "mise-a-jour": curvature.UPDATE,
    "bfgs": curvature.BFGS,
    "logistique": learning.GRADIENT,
    "lots": learning.judge_batches,
    "adam": learning.ADAM,
    "projection": constrained.PROJECTION,
    "gradient-projete": constrained.PROJECTED_GRADIENT,
    "penalite": constrained.PENALTY,
}


def check(task: str, function: Callable[..., Any]) -> Report:
    """Essaie ``function`` sur les problèmes, toujours les mêmes, de la question ``task``.

    Ce que la fonction affiche pendant ces essais n’est pas montré.

    >>> from thalweg import tp
    >>> def climb(f, x, step):
    ...     while True:
    ...         x = x + step * f.grad(x)
    ...         yield x
    >>> tp.check("descente", climb).mistakes
    ('sign',)
    """
    if not isinstance(task, str) or task not in TASKS:
        raise ValueError(f"Le premier argument est le nom d’une question : {', '.join(TASKS)}.")
    if not callable(function):
        raise TypeError("Passez la fonction elle-même, sans parenthèses ni arguments.")
    name = getattr(function, "__name__", "votre fonction")
    try:
        with np.errstate(all="ignore"), contextlib.redirect_stdout(io.StringIO()) as printed:
            remark = TASKS[task](function)
    except Mistake as mistake:
        return Report(name, mistake.keys, mistake.message)
    lines = (Report.message, remark, printed.getvalue() and _PRINTS)
    return Report(name, message="\n".join(filter(None, lines)))


def ready(task: str, function: Callable[..., Any]) -> bool:
    """Vrai si le vérificateur accepte ``function`` ; sinon, dit pourquoi il faut y revenir."""
    report = check(task, function)
    if not report:
        print(f"Cette expérience attend {report.name} :\nfaites-la accepter, puis revenez ici.")
        if report.mistakes != ("unfinished",):
            print(report)
    return report.ok
