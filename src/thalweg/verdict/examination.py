"""Appliquer les règles à un problème quelconque, et en dire la conclusion."""

import math
from typing import Any

import numpy as np

from .. import french, messages
from ..arrays import Array, irregular
from ..history import History
from ..inverse_hessian import InverseHessian, InverseMatrix
from ..model.faces import Face, face_at
from ..model.penalty import has_a_flat_constraint
from ..objective import Objective
from ..status import Status, Stop
from . import thresholds as t
from .bundle import Bundle
from .derivatives import audit
from .finding import Finding, Minimum, Refusal, Restart, Witness, variable_names
from .flight import has_underflowed, is_stopped_by_rounding
from .neighbourhood import Neighbourhood
from .regularity import is_regular, meets_a_kinked_constraint, penalised
from .rules import judge
from .scales import forget_a_fall

#: Les distances d’où l’on cherche un point admissible, quand x n’y mène pas.
_OTHER_STARTS = (0.01, 0.3, 1, 1, 1)


def examine(f: Objective, x: Array, history: History) -> Finding:
    """Le verdict sur x. Seuls un manque d’appels ou Ctrl-C peuvent l’interrompre."""
    with f.probing():
        try:
            return _Examination(f, x, forget_a_fall(f, x, history)).finding()
        except Stop as stop:
            if stop.status is not Status.UNRELIABLE_GRADIENT:
                raise
            return Finding(stop.status, stop.message, x)


class _Examination:
    def __init__(self, f: Objective, x: Array, history: History) -> None:
        self.f, self.x, self.history = f, x, history
        self.face, self._audited = Face(f, x), False

    def finding(self) -> Finding:
        f, x = self.f, self.x
        inside = f.admissible(x)
        if inside is not x and (
            inside is None or (np.abs(inside - x) > t.NEGLIGIBLE_STEP * self.history.lengths).any()
        ):
            return self._infeasible(inside)
        try:
            self.face = face_at(f, inside, self.history)
            minimum = self._minimum()
            if self._ends_a_flight(minimum):
                return Finding(Status.DIVERGED, messages.UNBOUNDED, x)
            return self._success(minimum)
        except Witness as witness:
            return self._refuted(witness)
        except Refusal as refusal:
            names = self._names(self.face.moves(refusal.direction[:, None])[:, 0])
            noise = french.number(self.here.noise, ".0e")
            return Finding(refusal.status, refusal.message.format(names=names, noise=noise), x)
        except (np.linalg.LinAlgError, ArithmeticError):  # celles de f ne viennent pas ici
            return Finding(Status.INCONCLUSIVE, messages.OVERFLOW, x)

    def _minimum(self) -> Minimum:
        face, held = self.face, self.face.f is not self.f
        # Le modèle ne teste ni la pente qui retient x contre une limite, ni toute une jacobienne.
        if held or self.f.metric(self.x) is not None:
            self._audit()
        history = self.history.of_variables(face.free) if held else self.history
        self.here = here = Neighbourhood(face.f, face.z, history)
        if held and not is_regular(face, here, self.history):
            return self._convex_hull()
        if not face.z.size:
            return Minimum(face.z, face.z, ())
        if not np.isfinite(here.g).all():
            raise Stop(Status.UNRELIABLE_GRADIENT, messages.GRADIENT_NOT_FINITE)
        minimum = self._by_the_rules()
        if held and self.face is face:
            # Le signe des multiplicateurs n’est connu qu’en x : ailleurs, il faut tout rejuger.
            far = np.abs(minimum.point - here.x) > t.NEGLIGIBLE_STEP * here.unit + minimum.error
            if far.any():
                here.consider(minimum.point, here.evaluate(minimum.point))
        return minimum

    def _by_the_rules(self) -> Minimum:
        """Les quatre règles, et ce qu’il faut en penser sur une face difficile à suivre."""
        face = self.face
        try:
            minimum = judge(self.here, self._audit, self._convex_hull)
            if not face.is_uneven or minimum.is_certified:
                return minimum
        except Refusal as refusal:
            if face.is_curved and refusal.status is Status.OUT_OF_DOMAIN:
                return self._convex_hull()  # la face s’arrête en x : un sommet dégénéré, un pli
            if not face.is_uneven:
                raise
        # Entre des unités trop inégales, seul un modèle confirmé prouve quelque chose.
        raise Refusal(Status.INCONCLUSIVE, messages.UNEVEN, self.here.size)

    def _ends_a_flight(self, minimum: Minimum) -> bool:
        """Vrai si les flottants ont creusé ce minimum. Leur bruit n’imite pas une cuvette."""
        f, x, history = self.f, self.x, self.history
        if has_underflowed(f, x, history):
            return True
        return not minimum.is_certified and is_stopped_by_rounding(f, x, self.here, history)

    def _audit(self) -> None:
        if not self._audited:
            self._audited = True
            audit(self.f, self.face.x, self.history)

    def _convex_hull(self) -> Minimum:
        """Sur un pli, les multiplicateurs ne valent rien : toutes les variables sont rejugées."""
        f, x, size = self.f, self.face.x, self.history.size
        if has_a_flat_constraint(f, x, size):
            raise Refusal(Status.INCONCLUSIVE, messages.UNQUALIFIED, size[self.face.free])
        self.face, self.here = Face(f, x), penalised(f, x, self.history)
        minimum = Bundle(self.here).minimum()
        inside = f.admissible(minimum.point)
        if inside is None or self.here.span(inside - minimum.point) > t.KINK_STEPS[0]:
            raise Refusal(Status.INCONCLUSIVE, messages.UNQUALIFIED, size)
        return minimum._replace(point=inside, error=minimum.error + abs(inside - minimum.point))

    def _success(self, minimum: Minimum) -> Finding:
        face, noise = self.face, self.here.noise
        error, checks, message = face.spread(minimum.error), minimum.checks, ""
        if face.f is not self.f:
            checks = ("les limites actives ont des multiplicateurs du bon signe", *checks)
        if (free := np.isinf(error)).any():
            message += messages.NOT_UNIQUE.format(names=self._names(free * self.history.size))
            if self.history.iterations and (idle := free & (self.history.travel == 0)).any():
                message += messages.UNMOVED.format(names=self._names(idle * self.history.size))
        if self.here.is_noisy:
            message += messages.NOISY.format(noise=french.number(noise, ".0e"))
        point, inverse = face.point(minimum.point), self._inverse(minimum.inverse)
        return Finding(Status.CONVERGED, message, point, checks, error, inverse, noise)

    def _inverse(self, factor: Any) -> Any:
        """H⁻¹ le long de la face."""
        if isinstance(factor, InverseHessian):
            return factor if self.face.f is self.f else None
        if factor is None or self.x.size > t.LARGE:
            return None
        W = self.face.moves(factor)
        return (W @ W.T).view(InverseMatrix)

    def _refuted(self, witness: Witness) -> Finding:
        here, face = self.here, self.face
        z, value = _extended(here, witness.point, witness.value)
        point, drop = self.f.admissible(face.point(z)), here.value - value
        if point is None:
            names = self._names(face.point(z) - face.x)
            return Finding(Status.INCONCLUSIVE, messages.UNQUALIFIED.format(names=names), self.x)
        audit(self.f, face.x, self.history, point - face.x)
        status, restart = Status.STALLED, None
        message = messages.NO_PROGRESS.format(drop=french.number(drop, ".2g"))
        if here.basis.size:
            height = max(drop, here.level)
            restart = Restart(face, z, _shortened(here, z, height), height)
            if drop > t.SADDLE * (np.abs(here.g) @ np.abs(z - here.x) + here.tolerance):
                status, message = Status.SADDLE, messages.SADDLE
        kinked = restart is None
        return Finding(
            status, message, point, noise=here.noise, refuted=True, restart=restart, kinked=kinked
        )

    def _infeasible(self, inside: Array | None) -> Finding:
        f, x, size = self.f, self.x, self.history.size
        self._audit()
        if inside is None and f.distance_to_limits(x, size) < t.RESOLUTION:
            return Finding(
                Status.INCONCLUSIVE, messages.UNQUALIFIED.format(names=self._names(size)), x
            )
        steps = (far * size * irregular(x.size, seed) for seed, far in enumerate(_OTHER_STARTS))
        for start in (*(x + f.box.inward(x, step) for step in steps), self.history.start):
            if inside is None or not math.isfinite(f(inside)):
                inside = f.admissible(start)
        if inside is None or not math.isfinite(f(inside)):
            return Finding(Status.INFEASIBLE, messages.INFEASIBLE, x)
        kinked = meets_a_kinked_constraint(f, x, self.history, t.LOCAL)
        return Finding(Status.STALLED, messages.VIOLATED, inside, refuted=True, kinked=kinked)

    def _names(self, direction: Array) -> str:
        return variable_names(direction, self.history.size)


def _extended(here: Neighbourhood, point: Array, value: float) -> tuple[Array, float]:
    """Prolonge, à portée, une baisse trouvée par une sonde."""
    while (room := here.room(point - here.x)) > 1 + t.MISFIT:
        farther = here.f.admissible(here.x + min(room, 2) * (point - here.x))
        if farther is None or not -math.inf < (lower := here.evaluate(farther)) < value:
            break
        point, value = farther, lower
    return point, value


def _shortened(here: Neighbourhood, z: Array, height: float) -> Array:
    """``here.basis``, sans les colonnes démesurées des directions plates."""
    longest = np.maximum(here.size, np.abs(z)) / math.sqrt(height)
    if here.basis.ndim == 1:
        return np.minimum(here.basis, longest)
    return np.asarray(here.basis / np.maximum((np.abs(here.basis.T) / longest).max(axis=1), 1))
