"""Faire un problème des arguments de :func:`thalweg.minimize` ou de :func:`thalweg.diagnose`."""

from typing import Any

import numpy as np

from ..arrays import Array
from ..box import EVERYWHERE
from ..objective import NAMES, Objective
from .composite import Composite
from .program import Program
from .reading import is_given, read_bounds, read_constraints

DIFFERENCE_SCHEMES = ("2-point", "3-point", "cs")


def read_problem(
    fun: Any,
    x: Array,
    args: Any,
    derivatives: tuple[Any, Any, Any],
    bounds: Any,
    constraints: Any,
    proximal: bool = False,
) -> Objective:
    """Le problème. ``derivatives`` donne ``jac``, ``hess`` et ``hessp``."""
    if not callable(fun):
        raise TypeError("fun doit être une fonction : passez f, et non sa valeur f(x).")
    jac, hess, hessp = _read_derivatives(*derivatives)
    kind, box, blocks = Objective, EVERYWHERE, []
    if proximal or is_given(bounds) or is_given(constraints):
        box = read_bounds(bounds, x.size)
        try:
            blocks = read_constraints(constraints, box.project(x))
        except KeyboardInterrupt:  # transmis au pilote, qui en fait un résultat
            fun = _interrupt
        kind = Composite if proximal and not blocks else Program
    args = args if isinstance(args, tuple) else (args,)
    f = kind(fun, jac, hess, args, NAMES, hessp=hessp, box=box)
    if isinstance(f, Program):
        f.constrain(blocks)
    return f


def _interrupt(*args: Any) -> float:
    raise KeyboardInterrupt


def _read_derivatives(jac: Any, hess: Any, hessp: Any) -> tuple[Any, Any, Any]:
    """Un nom de schéma ou une stratégie de mise à jour de SciPy laissent faire thalweg."""
    jac, hess = (None if isinstance(d, str) and d in DIFFERENCE_SCHEMES else d for d in (jac, hess))
    hess = None if hasattr(hess, "update") and hasattr(hess, "get_matrix") else hess
    if isinstance(jac, bool | np.bool_):
        jac = bool(jac) or None
    elif not (jac is None or callable(jac)):
        raise TypeError("jac doit être une fonction qui calcule le gradient, True ou None.")
    if not (hess is None or callable(hess)):
        raise TypeError("hess doit être une fonction qui calcule la hessienne, ou None.")
    if not (hessp is None or callable(hessp)):
        raise TypeError("hessp doit être une fonction hessp(x, v), ou None.")
    return jac, hess, hessp
