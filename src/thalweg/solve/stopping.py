"""Reconnaître, au fil des itérés, une suite qui s’immobilise, stagne, cycle ou traîne."""

import math
from collections import deque
from collections.abc import Callable

import numpy as np

from ..arrays import EPS, Array
from ..history import History
from ..protocol import Method
from ..trace import State


class Arrival:
    """Le test d’arrêt sans unité : il ne fait que demander le verdict.

    Changer l’unité de f ou d’une variable, ou ajouter une constante à f, ne change aucun de ses
    rapports.
    """

    #: f change de moins de cette part de sa descente, et chaque variable, de son unité.
    CHANGE, STEP = 1e-12, 1e-6
    #: Sous cette part de la descente, la baisse qu’annonce un gradient exact ne compte plus.
    PROMISE = 1e-20
    #: L’historique coûte cher : il resert pendant tant d’appels, s’il suffit à dire non.
    REUSES = 20
    #: Une variable qui ne vaut que tant de pas tend vers 0, et garde l’unité de son passé.
    VANISHING = 1e3

    def __init__(self, history: Callable[[], History]) -> None:
        self._history = history
        self._known: History | None = None
        self._age = 0
        self.strictness = 1.0

    def tighten(self) -> bool:
        """Rend le test dix fois plus sévère, tant que les flottants le permettent."""
        self.strictness /= 10
        return self.STEP * self.strictness > EPS

    def reached(self, x: Array, step: Array, change: float, noise: float) -> bool:
        """Vrai si le dernier pas, qui a changé f de ``change``, est négligeable."""
        self._age += 1
        recent = self._known and self._age < self.REUSES
        if self._known and recent and not self._small(self._known, x, step, change, noise):
            return False
        self._known, self._age = self._history(), 0
        return self._small(self._known, x, step, change, noise)

    def _small(self, history: History, x: Array, step: Array, change: float, noise: float) -> bool:
        if change > max(self.CHANGE * self.strictness**2 * history.late_descent, noise):
            return False
        length, size = np.abs(step), np.abs(x)
        unit = np.where(
            size < self.VANISHING * length, history.unit, np.minimum(history.unit, size)
        )
        return bool((length <= self.STEP * self.strictness * unit).all())


class Watch:
    """Ce que le pilote retient des derniers itérés.

    La suite stagne si x ne bouge plus, ou si ni f ni la mesure n’ont battu leur record depuis
    ``patience`` itérations.
    """

    #: Les itérations immobiles qui font une stagnation.
    STILL = 3
    #: Un cycle est reconnu après trois tours, jusqu’à cette période.
    LONGEST_PERIOD = 12
    #: Le dernier retour est exact à cette part d’un pas, et les précédents à la seconde.
    RETURN, EARLIER_RETURNS = 1e-9, 1e-6

    def __init__(self, start: State, patience: int) -> None:
        self._patience = patience
        self._x, self._lowest, self._smallest = start.x, start.fun, start.measure
        self._still = self._idle = 0
        self._recent: deque[float] = deque(maxlen=3 * self.LONGEST_PERIOD)
        self._weights: Array | None = None
        self.stalled, self.period = False, 0

    def add(self, state: State, eps: float) -> None:
        """Met à jour ``stalled`` et ``period`` (0 s’il n’y a pas de cycle)."""
        x, fun, measure, rounding = state.x, state.fun, state.measure, 4 * eps * abs(self._lowest)
        if fun < self._lowest - rounding:
            self._still = self._idle = 0
            self._smallest = measure
        else:
            # Une méthode qui a sa propre mesure peut travailler sans déplacer x.
            still = state.grad is not None and (np.abs(x - self._x) <= 2 * EPS * np.abs(x)).all()
            self._still = self._still + 1 if still else 0
            flat = fun <= self._lowest + 100 * rounding and measure >= self._smallest
            self._idle = self._idle + 1 if flat else 0
            self._smallest = min(self._smallest, measure)
        self.stalled = self._still >= self.STILL or self._idle >= self._patience
        if fun > self._lowest - rounding or self._recent:
            self.period = self._period(x)
        self._x = x
        if fun < self._lowest:
            self._lowest = fun

    def _period(self, x: Array) -> int:
        # Une projection de x suffit à reconnaître un retour au même point.
        if self._weights is None:
            self._weights = 2 + np.sin(np.arange(1.0, x.size + 1))
        recent = self._recent
        recent.append(float(self._weights @ x))
        move = abs(recent[-1] - recent[-2]) if len(recent) > 1 else 0.0
        if move <= self.RETURN * abs(recent[-1]):
            return 0
        for p in range(2, len(recent) // 3 + 1):
            gaps = (abs(recent[-i] - recent[-i - p]) for i in range(1, 2 * p + 1))
            if next(gaps) <= self.RETURN * move and max(gaps) <= self.EARLIER_RETURNS * move:
                return p
        return 0


class Effort:
    """Dit quand une méthode traîne : un pli, une vallée étroite ou un gradient faux la freinent."""

    #: Une recherche linéaire peine au-delà de tant d’essais.
    TRIALS = 10
    #: Trois qui peinent sont un symptôme ; chacune qui réussit en efface une moitié.
    STRUGGLES = 3
    #: Une méthode sans matrice apprend moins : on ne lui laisse pas plus d’itérations en grande
    #: dimension qu’avec tant de variables.
    LIMITED_MEMORY = 100

    def __init__(self, method: Method, start: State, restarts: int, tol: float | None) -> None:
        n = start.x.size
        # Relancer une méthode à matrice lui fait perdre n itérations d’apprentissage.
        horizon = n if method.matrices else min(n, self.LIMITED_MEMORY * (1 + restarts))
        self._period = (method.patience or math.inf) * (horizon + 10) * (1 + restarts / 4)
        self._searches, self._tol = (
            bool(method.line_search or method.patience) and not restarts,
            tol,
        )
        self._record = self._record_before = start.measure
        self._count, self.struggles, self.drags = 0, 0.0, False

    def add(self, state: State, trials: int) -> bool:
        """Note une itération ; vrai si ses recherches linéaires viennent d’alerter."""
        before = self.struggles
        if self._searches and trials > self.TRIALS:
            self.struggles += 1
        elif before:
            self.struggles -= 0.5
        if state.measure < self._record:
            self._record = state.measure
        self._count += 1
        self.drags = before < self.STRUGGLES <= self.struggles
        if self._count < self._period:
            return self.drags
        # Avec une tolérance, on laisse faire une méthode qui s’en approche.
        self.drags |= not (self._tol and self._record < self._record_before / 2)
        self._count, self._record_before = 0, self._record
        return False
