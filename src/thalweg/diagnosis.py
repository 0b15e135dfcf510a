"""Le verdict de thalweg sur un point trouvé ailleurs."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import messages
from .advice import checks_keywords
from .constrained import dispatch
from .history import History
from .inputs import read_objective, read_start, read_tolerance
from .protocol import Verdict
from .result import Result
from .status import Status
from .verdict import examine


@checks_keywords()
def diagnose(
    fun: Callable[..., Any],
    x: Any,
    jac: Callable[..., Any] | bool | str | None = None,
    hess: Callable[..., Any] | str | None = None,
    args: Any = (),
    *,
    bounds: Any = None,
    constraints: Any = (),
    x0: ArrayLike | None = None,
    tol: float | None = None,
) -> Verdict:
    """Essaie de réfuter que ``x`` est un minimum local de ``fun``.

    :param x: un point, ou le résultat d’un solveur (tout objet qui a un champ ``x``).
    :param bounds: les bornes données au solveur, comme pour :func:`minimize`.
    :param constraints: ses contraintes. Avec des bornes ou des contraintes, ``hess`` ne sert pas,
        et ``tol`` porte sur le résidu KKT.
    :param x0: le départ du solveur, s’il est connu : il renseigne sur les échelles.
    :param tol: la tolérance sur ‖∇f‖ demandée au solveur. Si x la respecte, il est jugé comme
        :func:`minimize` le jugerait avec cette tolérance.
    :return: un :class:`Verdict`, avec ``success``, ``status``, ``message``, ``checks`` et, si un
        point plus bas a été trouvé, ``better``.
    """
    f, tol = read_objective(fun, jac, hess, args), read_tolerance(tol)
    if isinstance(x, Result) and x0 is None:
        x0 = x.trace.x[0]
    reached = getattr(x, "x", getattr(x, "best_params", x))
    if reached is not x and not np.isfinite(reached).all():
        return Verdict(Status.DIVERGED, messages.RESULT_NOT_FINITE)
    point = read_start(reached, "x")
    path = [point] if x0 is None else [read_start(x0), point]
    if path[0].shape != point.shape:
        raise ValueError(f"x0 a {path[0].size} coordonnées, et x en a {point.size}.")
    if dispatch.is_constrained(bounds, constraints):
        return dispatch.diagnose(f, point, path[0], bounds, constraints, tol)
    with np.errstate(all="ignore"):
        values = [f(point) for point in path[::-1]][::-1]
        if tol and not np.linalg.norm(f.grad(point)) < tol:
            tol = None
        history = History.of(path, values, 0) if np.isfinite(values).all() else None
    return examine(f, point, tol or None, history)
