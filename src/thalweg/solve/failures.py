"""Nommer la cause d’un échec, d’après la trace."""

import math
from collections.abc import Sequence

import numpy as np

from .. import french, messages
from ..arrays import norm
from ..objective import Objective
from ..status import Status, Stop
from ..trace import Recorder, State

#: f a explosé si elle a monté de tant de fois son premier pas.
EXPLOSION = 1e3
#: Si x s’est éloigné d’autant pendant que f baissait, f n’a pas de minimum de ce côté. Le premier
#: facteur suffit à lui seul ; le second, quand des relances ou tout un budget ne l’ont pas arrêté.
RUNAWAY, STUBBORN_RUNAWAY = 1e30, 1e12
#: Pour expliquer un échec déjà acquis, le premier suffit, avec le second depuis mi-parcours.
DRIFT, GROWING = 1e2, 1.5
#: La suite oscille si f monte à cette part des dernières itérations.
RECENT, CLIMBS = 40, 0.3


def check_start(start: State) -> None:
    """Refuse un départ où f ou son gradient ne sont pas finis."""
    if not math.isfinite(start.fun):
        raise Stop(Status.OUT_OF_DOMAIN, messages.START_OUTSIDE)
    if start.grad is not None and not math.isfinite(start.measure):
        raise Stop(Status.UNRELIABLE_GRADIENT, messages.GRADIENT_NOT_FINITE)


def check_runaway(path: Recorder) -> None:
    """Arrête une descente qui plonge sans fin."""
    if path.last.fun < -RUNAWAY * abs(path.start.fun) and ran_away(path, RUNAWAY):
        raise Stop(Status.DIVERGED, messages.UNBOUNDED)


def exploded(path: Recorder) -> bool:
    """Vrai si f est montée bien au-delà de ce que son départ, admissible, laissait attendre."""
    start = path.start
    first_move = abs(path.rows[min(1, path.nit)][0] - start.fun)
    expected = min(first_move, start.measure * norm(start.x)) or first_move
    comparable = start.grad is not None and not start.violation
    rise, far = path.last.fun - start.fun, _is_far(path, STUBBORN_RUNAWAY)
    return comparable and rise > 0 and (far or rise > EXPLOSION * expected > 0)


def ran_away(path: Recorder, factor: float) -> bool:
    """Vrai si x s’est éloigné d’un facteur ``factor`` pendant que f baissait."""
    return _is_far(path, factor) and path.last.fun < path.start.fun


def drifts(path: Recorder, judged: Sequence[float]) -> bool:
    """Vrai si x s’est éloigné, et s’éloignait encore. ``judged`` donne ‖x‖ à chaque verdict."""
    return ran_away(path, DRIFT) and judged[-1] > GROWING * judged[(len(judged) - 1) // 2]


def _is_far(path: Recorder, factor: float) -> bool:
    return norm(path.last.x) > factor * max(norm(path.start.x), 1.0)


def not_finite(path: Recorder, state: State, f: Objective) -> Stop:
    """Pourquoi l’itéré ``state``, qui n’entre pas dans la trace, n’est pas fini."""
    if state.fun == -math.inf or ran_away(path, RUNAWAY):
        return Stop(Status.DIVERGED, messages.UNBOUNDED)
    if exploded(path) or (state.fun == math.inf and norm(state.x) > 30 * norm(path.start.x)):
        return Stop(Status.DIVERGED, messages.EXPLODED)
    if not math.isfinite(state.fun):
        return Stop(Status.OUT_OF_DOMAIN, messages.LEFT_DOMAIN.format(k=path.nit + 1))
    with f.probing():
        if math.isfinite(f.value(state.x + (state.x - path.last.x) / EXPLOSION)):
            return Stop(Status.UNRELIABLE_GRADIENT, messages.GRADIENT_NOT_FINITE)
    return Stop(Status.OUT_OF_DOMAIN, messages.EDGE.format(names="son dernier pas"))


def out_of_budget(path: Recorder, requested: bool) -> Stop:
    """Pourquoi le budget n’a pas suffi, à moins que son épuisement n’ait été demandé."""
    values = np.array([row[0] for row in path.rows[-RECENT:]])
    if not requested and exploded(path) and path.last.fun >= values.max():
        return Stop(Status.DIVERGED, messages.EXPLODED)
    if not requested and path.nit >= RECENT and ran_away(path, STUBBORN_RUNAWAY):
        return Stop(Status.DIVERGED, messages.UNBOUNDED)
    climbs = np.diff(values) > 1e-9 * np.abs(values[1:])
    monotone = path.last.grad is not None and not path.last.violation
    oscillates = monotone and path.nit >= RECENT / 4 and climbs.mean() > CLIMBS
    message = messages.OSCILLATING if oscillates else messages.BUDGET
    return Stop(Status.BUDGET, message.format(maxiter=french.number(path.nit)))
