"""Plusieurs départs, pour les fonctions qui ont plusieurs minimums locaux."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import french, messages
from .api import minimize
from .result import Result

#: Deux valeurs sont égales à cette part de la descente.
SAME_HEIGHT = 1e-6


@dataclass(frozen=True, repr=False)
class Multistart:
    """Un résultat par départ (``runs``) et les succès distincts, du plus bas au plus haut."""

    runs: list[Result]
    minima: list[Result]

    @property
    def best(self) -> Result:
        """Le plus bas des minimums ou, s’il n’y en a aucun, le plus bas des échecs."""
        return min(self.minima or self.runs, key=_height)

    def __repr__(self) -> str:
        lines = [f"départs : {len(self.runs)}, minimums distincts : {len(self.minima)}"]
        lines += [
            f"  f = {french.number(_height(run))} en {french.point(run.x[:6], '.6g')}"
            + (" …" if run.x.size > 6 else "")
            for run in self.minima
        ]
        return "\n".join(lines)


def multistart(
    fun: Callable[..., Any],
    starts: Iterable[ArrayLike],
    solver: Callable[..., Result] = minimize,
    **settings: Any,
) -> Multistart:
    """Lance ``solver``, :func:`minimize` ou :func:`least_squares`, depuis chaque départ.

    Deux succès comptent pour un seul minimum si leurs barres d’erreur se recouvrent. Rien ne
    garantit que le meilleur soit le minimum global. Les réglages, ``maxfev`` compris, valent pour
    chaque départ. ``callback`` n’arrête que le calcul en cours ; Ctrl-C, tous les suivants aussi.
    """
    runs = []
    try:
        for start in starts:
            runs.append(solver(fun, start, **settings))
            if runs[-1].message.startswith(messages.INTERRUPTED):
                break
    except KeyboardInterrupt:  # entre deux calculs
        if not runs:
            raise
    if not runs:
        raise ValueError("starts est vide : donnez au moins un point de départ.")
    minima: list[Result] = []
    for run in sorted((run for run in runs if run.success), key=_height):
        if not any(_same(known, run) for known in minima):
            minima.append(run)
    return Multistart(runs, minima)


def _height(run: Result) -> float:
    return float(np.nan_to_num(run.get("cost", run.fun), nan=np.inf))


def _same(low: Result, high: Result) -> bool:
    error = low.error + high.error
    if np.isinf(error).any():  # dans une vallée de minimums, seule la hauteur départage
        descent = max(abs(run.trace.fun[0] - _height(run)) for run in (low, high))
        if _height(high) - _height(low) > SAME_HEIGHT * descent:
            return False
    return bool((np.abs(high.x - low.x) <= error).all())
