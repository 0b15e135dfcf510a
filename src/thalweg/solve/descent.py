"""Faire avancer une méthode, en notant ses itérés, jusqu’à ce qu’il y ait un point à juger."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from types import SimpleNamespace
from typing import Any

import numpy as np

from .. import messages
from ..arrays import Array, norm
from ..objective import Objective
from ..protocol import Iterate, Method
from ..status import Status, Stop
from ..trace import Recorder, State
from ..verdict.derivatives import audit
from . import failures
from .stopping import Arrival, Effort, Watch

#: Les itérations sans record avant de conclure à la stagnation. À pas fixe, l’inertie peut faire
#: osciller longtemps une suite qui converge.
PATIENCE, FIXED_STEP_PATIENCE = 40, 500


class Pause(Enum):
    """Pourquoi la méthode passe la main au verdict."""

    TOLERANCE = auto()
    ARRIVAL = auto()
    STALL = auto()


@dataclass(frozen=True)
class Settings:
    """Ce que l’utilisateur a demandé."""

    name: str
    method: Method
    options: Mapping[str, Any] = field(default_factory=dict)
    tol: float | None = None
    maxiter: int = 10_000
    callback: Callable[[SimpleNamespace], object] | None = None
    disp: bool = False
    needs_tol: bool = True  # sinon, un minimum confirmé réussit même sans atteindre ``tol``

    @property
    def is_textbook(self) -> bool:
        """Vrai si le pas est imposé : la trace est celle du cours, et le pilote n’y touche pas."""
        return self.method.setting in self.options

    @cached_property
    def may_restart(self) -> bool:
        """Vrai si le pilote peut choisir lui-même des itérés."""
        return self.method.restarts and not (self.is_textbook or self.method.judge)

    def iterates(self, f: Objective, x: Array) -> Iterator[Any]:
        """La méthode, lancée depuis x."""
        generator = self.method.iterate if self.is_textbook else self.method.self_tuned
        iterates = generator(f, x.copy(), **self.options)
        if not isinstance(iterates, Iterator):
            raise TypeError("La méthode doit produire ses itérés avec yield, et non return.")
        return iterates


class Descent:
    """Une méthode en marche. ``path`` garde ce qu’elle a fait, relances comprises."""

    def __init__(
        self, f: Objective, x0: Array, settings: Settings, past: Sequence[tuple[Array, float]] = ()
    ) -> None:
        self.f, self.settings, self._past = f, settings, past
        self.path = Recorder(State(x0, math.nan, math.nan))
        self.restarts = 0
        self.show: Callable[[Recorder], None] | None = None

    def begin(self) -> None:
        """Observe le départ, en deux temps : un arrêt pendant le gradient laisse la valeur."""
        f, settings = self.f, self.settings
        f.save_calls(settings.may_restart and settings.tol is None)
        x0 = f.start(self.path.start.x)
        iterates = settings.iterates(f, x0)
        if not settings.method.judge:
            self.path = Recorder(self._observe(Iterate(x0, math.nan)))
        start = self._observe(next(iterates) if settings.method.yields_start else x0)
        self.path = Recorder(start, self._past)
        self.arrival = Arrival(self.path.history)
        self.follow(iterates)
        if self.show:
            self.show(self.path)
        failures.check_start(start)

    @property
    def may_move(self) -> bool:
        """Vrai si le pilote peut choisir l’itéré suivant."""
        return self.settings.may_restart and self.path.nit < self.settings.maxiter

    def jump(self, x: Array) -> bool:
        """Fait de x l’itéré suivant, si tout y est fini."""
        with self.f.probing():
            state = self._observe(x)
        if finite := math.isfinite(state.fun) and math.isfinite(state.measure):
            self._record(state)
        return finite

    def follow(self, iterates: Iterator[Any]) -> None:
        """Prend désormais ses itérés ici. Avec une suite vide, la méthode rend sa mémoire."""
        settings, last = self.settings, self.path.last
        fixed = isinstance(settings.options.get("step"), float)
        self._iterates = iterates
        self.watch = Watch(last, FIXED_STEP_PATIENCE if fixed else PATIENCE)
        self._effort = Effort(settings.method, last, self.restarts, settings.tol)

    def advance(self) -> Pause:
        """Itère jusqu’à la prochaine pause. Lève :class:`Stop` sur un échec manifeste."""
        f, path, settings, tol = self.f, self.path, self.settings, self.settings.tol
        while not (pause := self._pause()):
            if path.nit >= settings.maxiter:
                raise failures.out_of_budget(path, requested=tol == 0)
            previous, trials = path.last, f.trials
            item = next(self._iterates, None)
            if item is None:
                return Pause.STALL
            state = self._observe(item)
            if not (math.isfinite(state.fun) and math.isfinite(state.measure)):
                raise failures.not_finite(path, state, f)
            self._record(state)
            if tol == 0:
                continue
            self.watch.add(state, f.eps)
            failures.check_runaway(path)
            if self._drags(state, f.trials - trials):
                return Pause.STALL
            if tol is None and state.grad is not None and (pause := self._arrived(previous, state)):
                return pause
        if failures.exploded(path):
            raise Stop(Status.DIVERGED, messages.EXPLODED)
        return pause

    def _pause(self) -> Pause | None:
        last, tol = self.path.last, self.settings.tol
        if last.measure == 0 or (tol and last.measure < tol):
            return Pause.STALL if tol is None else Pause.TOLERANCE
        cycles = self.watch.period and self.settings.may_restart  # il n’y a pas de pas à réduire
        if self.watch.stalled or cycles or (tol is None and last.done):
            return Pause.STALL
        if self.watch.period:
            raise Stop(Status.CYCLING, messages.CYCLING.format(period=self.watch.period))
        return None

    def _arrived(self, previous: State, state: State) -> Pause | None:
        """Le test d’arrêt par défaut."""
        f, descent = self.f, abs(self.path.start.fun - state.fun)
        change = abs(previous.fun - state.fun)
        noise = 4 * f.eps * abs(state.fun) + f.differences.noise
        if change > max(Arrival.CHANGE * descent, noise):
            return None
        step = state.x - previous.x
        if self.settings.may_restart and change <= noise and not state.violation:
            # Un gradient exact guide encore quand f ne change plus, tant qu’il annonce une baisse.
            guided = f.has_sharp_gradient and not self._effort.struggles
            promise = 0.0 if previous.grad is None else abs(float(previous.grad @ step))
            if not (guided and promise > Arrival.PROMISE * descent):
                return Pause.STALL
        if step.any() and self.arrival.reached(state.x, step, change, noise):
            return Pause.ARRIVAL
        return None

    def _drags(self, state: State, trials: int) -> bool:
        """Vrai s’il vaut mieux demander le verdict que laisser la méthode s’acharner."""
        effort, f = self._effort, self.f
        if effort.add(state, trials) and not self.settings.may_restart and f.has_jac:
            with f.probing():
                audit(f, state.x, self.path.history())
        return self.settings.may_restart and effort.drags

    def _observe(self, item: Any) -> State:
        """Une méthode produit x, un :class:`Iterate`, ou x avec un pas ou des multiplicateurs."""
        f = self.f
        monitoring, f.monitoring = f.monitoring, True
        try:
            if isinstance(item, Iterate):
                state = f.sighted(f.keep(item.x), item.measure, item.fun)
                return state._replace(done=item.done, extras={**state.extras, **item.extras})
            is_pair = type(item) is tuple and len(item) == 2 and np.ndim(item[0]) == 1
            x, companion = item if is_pair else (item, None)
            x = f.keep(x)
            if x.size != self.path.start.x.size:
                raise ValueError(
                    f"La méthode a produit un itéré de taille {x.size}, "
                    f"pour {self.path.start.x.size} variables."
                )
            return (
                f.observe(x, companion) if math.isfinite(norm(x)) else State(x, math.inf, math.nan)
            )
        finally:
            f.monitoring = monitoring

    def _record(self, state: State) -> None:
        self.path.add(state, self.f.own_nfev, self.f.own_njev)
        if self.show:
            self.show(self.path)
        if self.settings.callback:
            known = {"nit": self.path.nit, "nfev": self.f.nfev, **self.f.values(state)}
            self.settings.callback(SimpleNamespace(x=state.x.copy(), **known))
