"""Alterner la descente et le verdict, en repartant de chaque témoin."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import takewhile
from typing import Any

import numpy as np

from .. import french, messages
from ..arrays import Array, norm
from ..methods.quasi_newton import lbfgs, scaled_bfgs
from ..methods.valley import follow_valley
from ..model.rescaled import Rescaled
from ..status import Status, Stop
from ..verdict import Finding, examine
from ..verdict import thresholds as t
from ..verdict.finding import Restart
from . import failures
from .descent import Descent, Pause

#: Les relances permises en tout, et celles qui peuvent ne gagner que du bruit.
RESTARTS, FRUITLESS = 40, 4
#: Après tant d’essais hors des limites, une relance rend la main à la méthode, qui les connaît.
BLOCKED = 3


def settle(descent: Descent, finding: Finding | None = None) -> Finding | None:
    """Le verdict définitif sur le dernier itéré ; ``None`` s’il passe sous la tolérance.

    ``finding`` est l’examen du point de départ, s’il est déjà fait. Lève :class:`Stop` si le calcul
    est coupé.
    """
    f, path, settings = descent.f, descent.path, descent.settings
    fruitless, value, pause = 0, path.last.fun, Pause.STALL
    judged: list[float] = []
    while True:
        if finding is None:
            if (pause := descent.advance()) is Pause.TOLERANCE:
                descent.follow(iter(()))
                return None
            if settings.may_restart:
                descent.follow(iter(()))
            f.save_calls(False)
            finding = examine(f, f.keep(path.last.x), path.history())
        if finding.status is Status.CONVERGED:
            finding = _arrive(descent, finding)
        if not finding.refuted:
            return finding
        judged.append(norm(path.last.x))
        gain, value = abs(value - path.last.fun), path.last.fun
        violated = finding.message is messages.VIOLATED
        fruitless += gain <= t.CLEAR * finding.noise or violated
        tired = descent.restarts >= RESTARTS or fruitless > FRUITLESS
        stubborn = descent.restarts >= FRUITLESS and failures.ran_away(
            path, failures.STUBBORN_RUNAWAY
        )
        if descent.may_move and not (tired or stubborn) and descent.jump(finding.point):
            descent.restarts += 1
            f.lenient = True  # désormais, c’est le pilote qui choisit où appeler f
            f.save_calls(settings.tol is None)
            descent.follow(_resumed(descent, finding))
        elif not violated and (stubborn or failures.drifts(path, judged)):
            raise Stop(Status.DIVERGED, messages.UNBOUNDED)
        elif settings.may_restart and path.nit >= settings.maxiter:
            raise failures.out_of_budget(path, requested=False)
        else:
            early = pause is Pause.ARRIVAL and finding.status is Status.STALLED
            if settings.may_restart or not (early and descent.arrival.tighten()):
                return finding
        finding = None


def _arrive(descent: Descent, finding: Finding) -> Finding:
    """Rejoint le minimum que le verdict a situé ; s’il ne le peut, x doit en être tout près."""
    path, tol = descent.path, descent.settings.tol
    step = np.abs(finding.point - path.last.x)
    if step.any() and not (descent.may_move and descent.jump(finding.point)):
        assert finding.error is not None
        if (step > t.NEGLIGIBLE_STEP * path.history().unit + finding.error).any():
            with descent.f.probing():
                drop = french.number(path.last.fun - descent.f.height(finding.point), ".2g")
            message = messages.NO_PROGRESS.format(drop=drop)
            return Finding(Status.STALLED, message, finding.point, refuted=True)
        finding = replace(finding, error=finding.error + step)
    if tol and descent.settings.needs_tol and path.last.measure >= tol:
        message = messages.TOLERANCE_TOO_TIGHT.format(
            measure=french.number(path.last.measure, ".2g")
        )
        return replace(finding, status=Status.STALLED, message=message)
    return replace(finding, message=messages.CONVERGED + finding.message)


def _resumed(descent: Descent, finding: Finding) -> Iterator[Any]:
    """La suite du calcul depuis un témoin : sur la face du verdict, puis avec la méthode."""
    if restart := finding.restart:
        points = map(restart.face.point, _along_the_face(descent, restart, finding.noise))
        yield from takewhile(lambda x: np.isfinite(x).all(), points)
    elif finding.kinked:  # sur un pli, aucune méthode lisse ne fait mieux que le verdict
        return
    yield from descent.settings.iterates(descent.f, descent.path.last.x)


def _along_the_face(descent: Descent, restart: Restart, noise: float) -> Iterator[Array]:
    """BFGS, dans les variables où le verdict a trouvé la hessienne égale à l’identité."""
    face, z = restart.face, restart.z
    if descent.restarts > 1 and restart.basis.ndim == 2 and z.size > 1:
        size, way = descent.path.history().size[face.free], z - face.z
        for z in follow_valley(face.f, restart.z, restart.basis, size, way, noise):
            yield z
    # Une méthode qui a déjà sa métrique, comme Gauss-Newton, se passe de celle du verdict.
    if descent.f.metric(descent.path.last.x) is None:
        view = Rescaled(face.f, z, restart.basis, restart.height, noise)
        descend = scaled_bfgs if restart.basis.ndim == 2 else lbfgs
        for step in descend(view, view.zero):
            if view.blocked > BLOCKED:
                return
            yield view.point(view.keep(step))
