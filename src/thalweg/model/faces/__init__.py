"""Ramener tout problème, près d’un point, à une fonction de ses seules variables libres.

Une limite *retient* x si son multiplicateur a le bon signe et n’est pas négligeable. Sur la face
que définissent ces limites, il ne reste qu’un problème sans contrainte, que juge l’unique verdict.
Une limite qui ne retient pas x n’entre pas dans la face : elle ne fait qu’écarter des sondes.
"""

import numpy as np

from ...arrays import TINY, Array, finite
from ...box import EVERYWHERE
from ...history import History
from ...objective import Objective
from ..composite import Composite
from ..penalty import near_constraints
from ..program import has_constraints
from .face import ROUNDINGS, Face
from .held import Held
from .proximal import Proximal

__all__ = ["Face", "face_at"]

#: Une contrainte est atteinte à cette distance, dans l’unité des variables.
ACTIVE = 1e-8
#: Un multiplicateur compte s’il sort des arrondis de f, et vaut cette part de sa baisse.
SHARE = 1e-9


def face_at(problem: Objective, x: Array, history: History) -> Face:
    """La face où les limites retiennent le point admissible x."""
    if isinstance(problem, Composite):
        return Proximal(problem, x, history)
    box, unit = problem.box, history.unit
    if box is EVERYWHERE or not (
        box.touches(x).any() or near_constraints(problem, x, ACTIVE * unit).any()
    ):
        return Face(problem, x)
    g, lam, rows = problem.grad(x), np.zeros(0), np.zeros(0, dtype=bool)
    uncertainty = problem.slope_uncertainty(x) * np.ones(x.size)
    least = ROUNDINGS * problem.rounding(x) + SHARE * history.late_descent
    if has_constraints(problem):
        J = problem.jacobian(x)
        ranges = np.abs(J) @ unit
        lam = problem.fit_multipliers(x, g, J, problem.signs_near(x, ACTIVE * unit), unit)
        doubt = finite(uncertainty) * unit @ (np.abs(J) * unit).T / (ranges + TINY)
        rows = (problem.limits.lower == problem.limits.upper) | (
            np.abs(lam) * ranges > least + doubt
        )
        rows &= ranges > 0
        g, least = g + lam @ J, least + SHARE * float(np.abs(lam) @ ranges)
    pushed = box.blocks(x, -g) & (np.abs(g) > uncertainty + least / unit)
    pinned = pushed | (box.lower == box.upper)
    if pinned.any() or rows.any():
        return Held(problem, x, pinned, rows, lam, unit)
    return Face(problem, x)
