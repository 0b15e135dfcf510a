"""L’entrée de la boucle : du problème et des réglages au résultat, quoi qu’il arrive en chemin."""

import numpy as np

from .. import messages
from ..arrays import Array
from ..objective import Objective
from ..protocol import Iterate
from ..result import Result
from ..status import Status, Stop
from ..trace import State
from ..verdict import Finding
from .descent import Descent, Settings
from .nearness import as_verdict, assess
from .progress import Progress
from .restarts import settle


def run(f: Objective, x0: Array, settings: Settings) -> Result:
    """Fait tourner la méthode depuis ``x0``, et juge le point atteint."""
    descent = Descent(f, f.project(x0), settings)
    descent.show = Progress(f) if settings.disp else None
    with np.errstate(all="ignore"):
        try:
            descent.begin()
            finding, state = _conclude(descent), descent.path.last
            state = _with_gradient(f, state)
        except (KeyboardInterrupt, StopIteration) as cause:
            state = _kept(descent)
            message = messages.STOPPED if isinstance(cause, StopIteration) else messages.INTERRUPTED
            finding = Finding(Status.INTERRUPTED, message, state.x)
        except Stop as stop:
            state = _kept(descent)
            if settings.method.judge and stop.status is not Status.INTERRUPTED:
                state = _with_gradient(f, state)
            finding = Finding(stop.status, stop.message, state.x)
        verdict, extras = as_verdict(f, finding, state.x), f.report(state)
    restarts = (f"relances depuis un point plus bas : {descent.restarts}",) * (descent.restarts > 0)
    unknown = np.full(x0.size, np.nan)
    return Result(
        x=state.x.copy(),
        fun=state.fun,
        jac=unknown if state.grad is None else state.grad.copy(),
        error=unknown if verdict.error is None else verdict.error,
        hess_inv=finding.inverse,
        nit=descent.path.nit,
        nfev=f.nfev,
        njev=f.njev,
        nhev=f.nhev,
        status=verdict.status,
        message=verdict.message,
        checks=verdict.checks + restarts,
        trace=descent.path.trace(),
        method=settings.name,
        extras=extras,
    )


def _conclude(descent: Descent) -> Finding:
    f, path, settings = descent.f, descent.path, descent.settings
    if (judge := settings.method.judge) is None:
        return settle(descent) or assess(f, path.visits(), path.nit, settings.tol)
    descent.advance()
    f.monitoring, last = True, path.last
    own = judge(f, Iterate(last.x, last.measure, last.fun, last.done, last.extras), settings.tol)
    return Finding(own.status, own.message, last.x, own.checks, own.error)


def _with_gradient(f: Objective, state: State) -> State:
    """Une méthode qui a sa propre mesure n’a pas calculé le gradient que promet le résultat."""
    if state.grad is not None or not (f.has_jac or f.nfev + 4 * state.x.size <= f.maxfev):
        return state
    with f.probing():
        return state._replace(grad=f.grad(state.x))


def _kept(descent: Descent) -> State:
    """Le point que rend un calcul coupé.

    C’est le meilleur itéré, sauf pour les méthodes qui ne cherchent pas à faire baisser f, comme
    celle d’Uzawa, ou qui ont leur propre juge : c’est alors le dernier.
    """
    method, settings = descent.settings.method, descent.settings
    dual = "constraints" in method.handles and not settings.may_restart
    return descent.path.last if method.judge or dual else descent.path.best
