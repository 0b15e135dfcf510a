"""Juger un point qui ne prétend pas à toute la précision : est-il près d’un vrai minimum ?

C’est le cas d’un point obtenu avec ``tol``, ou par un autre solveur. On finit le calcul en privé,
avec la même boucle et le même verdict, puis on mesure le chemin qui restait.
"""

from collections.abc import Sequence
from dataclasses import replace
from types import SimpleNamespace

import numpy as np

from .. import french, messages
from ..arrays import Array, norm
from ..box import EVERYWHERE, Box
from ..history import History
from ..objective import Objective
from ..protocol import Verdict
from ..status import Status, Stop
from ..trace import State
from ..verdict import Finding, examine
from ..verdict.finding import variable_names
from ..verdict.thresholds import SADDLE, VICINITY, WITNESS
from .choice import default_settings
from .descent import Descent
from .restarts import settle

#: Les itérations permises pour finir le calcul.
BUDGET = 1000
#: Avec ``tol``, il suffit d’avoir fait la descente à cette part près, et deux tiers du chemin…
REMAINING_DESCENT, REMAINING_TRAVEL = 1e-2, 0.5
#: … ou que les variables et f soient justes à ces parts de leur taille, ou de 1 au moins.
WITH_TOL = (0.05, 1e-2)
#: Sans ``tol`` : les erreurs permises, par paires, sur les variables et sur f, rapportée de même.
#: Un solveur situe mal un minimum plat, et descend mal dans un minimum pointu.
WITHOUT_TOL = ((1e-1, 1e-7), (1e-2, 1e-6), (1e-4, 1e-4))
#: Une constante de f plus grande que cela n’excuse pas une plus grande erreur.
LARGEST_CONSTANT = 1e3
#: Sous cette taille, un minimum que f distingue de 0 sert d’étalon à la place de 1.
SMALL_MINIMUM = 1e-3
#: Sans ``tol``, un point admissible doit être à cette distance relative.
FEASIBLE = 1e-4
#: Une variable est sur sa borne si, pour l’y mettre, ni elle ni f ne changent de cette part.
DUST = 1e-6
#: Le calcul s’arrête à la première distance, en tailles ou en trajets, et n’appelle pas f au-delà
#: de la seconde. Une variable presque nulle a au moins la troisième pour taille.
LEFT, FENCE, SMALLEST_REACH = 0.8, 1.6, 0.1
#: Si f baisse encore à cette distance, mais de moins que cette part de ce que sa pente annonçait,
#: elle s’éteint plus vite qu’aucune cuvette ordinaire : c’est une asymptote.
FADING = 0.2


class _Left(Exception):
    """Le calcul a quitté le voisinage du point."""


def assess(
    f: Objective, visits: Sequence[tuple[Array, float]], iterations: int, tol: float | None
) -> Finding:
    """Le verdict sur le dernier des points ``visits``, où la mesure est sous ``tol``."""
    x, value = visits[-1]
    f.save_calls(False)
    with f.probing():
        visits = [*visits[:-1], _onto_near_bounds(f, x, value, visits[0][1])]
        history = History.of(visits, iterations)
        first = examine(f, visits[-1][0], history)
        if first.message is messages.VIOLATED:
            if not tol and _relative(first.point - x, x, _unit(x)) > FEASIBLE:
                return first
            visits = [*visits, (first.point, f.height(first.point))]
            first = examine(f, first.point, History.of(visits, iterations))
        if first.status is Status.SADDLE:
            return first
        last = _finish(f, visits, history, first) if first.refuted else first
        if not (last.refuted or last.status is Status.CONVERGED):
            return last
        step, rise = last.point - x, f.height(last.point) - value
        drop = abs(rise) - WITNESS * last.noise
        if last.error is not None and _is_near(f, x, value, last, drop, history, tol):
            opening = messages.TOLERANCE_MET if tol else messages.NEAR_MINIMUM
            message = opening + last.message.removeprefix(messages.CONVERGED)
            return replace(last, message=message, error=last.error + np.abs(step))
        if -rise > SADDLE * (np.abs(f.grad(x)) @ np.abs(step) + WITNESS * first.noise):
            return Finding(Status.SADDLE, messages.SADDLE, last.point, refuted=True)
    if not tol and rise > 0:  # x ne doit sa valeur qu’à une contrainte violée
        return Finding(Status.STALLED, messages.VIOLATED, last.point, refuted=True)
    message = messages.TOLERANCE_TOO_LOOSE if tol else messages.NOT_STATIONARY
    message = message.format(drop=french.number(drop, ".2g"))
    return Finding(Status.STALLED, message, last.point, refuted=True)


def _onto_near_bounds(f: Objective, x: Array, value: float, first: float) -> tuple[Array, float]:
    """x et sa valeur, sans le 10⁻¹¹ qu’un solveur laisse pour 0 : il passerait pour une taille."""
    if f.box is EVERYWHERE:
        return x, value
    y, dust = x, DUST * np.maximum(np.abs(x), _unit(x))
    for bound in (f.box.lower, f.box.upper):
        y = np.where(np.abs(x - bound) < dust, bound, y)
    if (y == x).all():
        return x, value
    moved, scale = f.height(y), max(abs(value), abs(first - value))
    return (y, moved) if abs(moved - value) <= DUST * scale else (x, value)


def as_verdict(f: Objective, finding: Finding, x: Array) -> Verdict:
    """Ce que l’on dit à l’utilisateur du point x."""
    message = finding.message
    if f.refusal is not None:
        message += messages.RAISED.format(error=f"{f.refusal!r:.120}")
    success = finding.status is Status.CONVERGED
    better = finding.point if (finding.point != x).any() else None
    error = finding.error if success else np.full(x.size, np.inf)
    return Verdict(finding.status, message, finding.checks, better, error)


def _finish(
    f: Objective, visits: Sequence[tuple[Array, float]], history: History, first: Finding
) -> Finding:
    """Poursuit le calcul depuis un point réfuté, sans s’éloigner de lui ni de son trajet."""
    x = visits[-1][0]
    far = np.maximum(np.maximum(history.size, history.travel), SMALLEST_REACH)

    def stay_near(progress: SimpleNamespace) -> None:
        if (np.abs(progress.x - x) > LEFT * far).any():
            raise _Left

    settings = replace(default_settings(f, x.size), maxiter=BUDGET, callback=stay_near)
    descent = Descent(f, x, settings, visits[:-1])
    f.fence = Box(x - FENCE * far, x + FENCE * far)
    try:
        descent.begin()
        # Un témoin lointain a pu glisser le long d’une vallée plate ; la méthode glisse moins.
        near = (np.abs(first.point - x) <= VICINITY * history.size).all()
        return settle(descent, first if near else None) or first
    except Stop as stop:
        unfinished = stop.status is Status.BUDGET and f.nfev < f.maxfev
        return Finding(stop.status, stop.message, descent.path.best.x, refuted=unfinished)
    except _Left:
        start, end, best = descent.path.start, descent.path.last, descent.path.best
        if norm(end.x) > norm(x) and _fades(f, start, end, first.noise):
            message = messages.ASYMPTOTE.format(names=variable_names(end.x - x, far))
            return Finding(Status.DIVERGED, message, end.x)
        # Les itérés de SQP ne sont pas tous admissibles ; le premier témoin l’est.
        return Finding(Status.STALLED, "", first.point if best is start else best.x, refuted=True)
    finally:
        f.fence = None


def _fades(f: Objective, start: State, end: State, noise: float) -> bool:
    """Vrai si, de ``start`` à ``end``, f a bien moins baissé que sa pente ne l’annonçait."""
    assert start.grad is not None
    gain = start.fun - end.fun
    if end.violation or not 0 <= gain < -FADING * start.grad @ (end.x - start.x):
        return False
    # Un pli ou un minimum dépassé en font autant. À mi-chemin, une asymptote a déjà tout donné,
    # à moins que sa vallée ne soit courbe.
    left = f.height((start.x + end.x) / 2) - end.fun
    return -WITNESS * noise <= left <= FADING * gain or left > gain


def _is_near(
    f: Objective,
    x: Array,
    value: float,
    minimum: Finding,
    drop: float,
    history: History,
    tol: float | None,
) -> bool:
    """Vrai si ``minimum``, plus bas que x de ``drop``, est « tout près »."""
    assert minimum.error is not None
    if drop <= 0:
        return True
    # Ce que f ne détermine pas n’est pas une erreur de x.
    step = np.maximum(np.abs(minimum.point - x) - minimum.error, 0)
    arrived = norm(step) <= REMAINING_TRAVEL * norm(history.travel)
    if tol and arrived and drop <= REMAINING_DESCENT * history.descent:
        return True
    unit = _unit(minimum.point)
    if unit < 1 and f.height(0 * x) - value <= 2 * drop + minimum.noise:
        unit = 1.0
    distance, depth = _relative(step, x, unit), drop / np.clip(abs(value), 1, LARGEST_CONSTANT)
    allowed = (*WITHOUT_TOL, WITH_TOL) if tol else WITHOUT_TOL
    return any(distance <= far and depth <= deep for far, deep in allowed)


def _relative(step: Array, x: Array, unit: float) -> float:
    return float(np.max(np.abs(step) / np.maximum(np.abs(x), unit)))


def _unit(x: Array) -> float:
    largest = float(np.abs(x).max())
    return largest if 0 < largest < SMALL_MINIMUM else 1.0
