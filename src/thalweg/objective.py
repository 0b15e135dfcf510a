"""La fonction à minimiser, telle que la voient les méthodes et le verdict.

Tous les appels aux fonctions de l’utilisateur passent par ici : ils y sont comptés, plafonnés et
gardés entre les bornes. Les autres problèmes, dans :mod:`thalweg.model`, en héritent.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from . import advice, french, messages
from .arrays import EPS, Array, finite, norm, sizes
from .box import EVERYWHERE, Box
from .numerics.curvature import hessian_with_steps
from .numerics.quotients import Differences
from .status import Status, Stop
from .trace import State
from .values import leaves_domain, precision, read_gradient, read_hessian, read_pair, read_value

NAMES = ("fun", "jac", "hess")
#: Au-delà, comparer deux vecteurs est plus rapide que copier leurs octets.
_SHORT = 1000
#: De combien un départ est décollé d’une borne où f n’est pas définie, en part de sa taille.
OFF_THE_BOUND = 1e-2

#: Le nom d’une dérivée fournie, la fonction, et cette dérivée.
Supplied = tuple[str, Callable[[Array], Any], Callable[[Array], Array]]


class _Point:
    """Ce que l’on sait d’un point, et les appels que la méthode n’a pas encore payés."""

    __slots__ = ("grad", "grad_cost", "key", "value", "value_cost", "x")

    def __init__(self, x: Array, key: bytes | None) -> None:
        self.x, self.key = x, key
        self.value: float | None = None
        self.grad: Array | None = None
        self.value_cost: tuple[int, int] | None = None
        self.grad_cost: tuple[int, int] | None = None


class Objective:
    """``f(x)``, ``f.grad(x)`` et ``f.hess(x)``, comptés et gardés en mémoire.

    Redemander la valeur ou le gradient de l’itéré courant ou du dernier point essayé ne coûte
    rien. Hors du domaine, la valeur est NaN ou +∞. ``nfev``, ``njev`` et ``nhev`` comptent tous
    les appels ; ``own_nfev`` et ``own_njev``, ceux dont la méthode a eu besoin. ``eps`` est la
    précision relative de f, et ``box`` la boîte des bornes. Si les fonctions viennent de
    l’utilisateur, ``names`` donne leurs noms, et leurs erreurs courantes sont expliquées.
    """

    def __init__(
        self,
        fun: Callable[..., Any],
        jac: Callable[..., Any] | bool | None = None,
        hess: Callable[..., Any] | None = None,
        args: tuple[Any, ...] = (),
        names: tuple[str, str, str] | None = None,
        *,
        hessp: Callable[..., Any] | None = None,
        box: Box = EVERYWHERE,
    ) -> None:
        self.fun, self.args, self.box = fun, args, box
        self._jac, self._hess, self._hessp = jac, hess, hessp
        self._names = names or ("", "", "")
        self.has_jac, self.has_hess, self.has_hessp = bool(jac), bool(hess), bool(hessp)
        self.has_sharp_gradient = self.has_jac  # il voit ce que les arrondis de f cachent
        self.is_blurred = False  # vrai si ``rounding`` inclut un bruit, qui ne se voit pas dans f
        self.stiffest: Any = math.inf  # une courbure plus forte est celle d’une paroi ajoutée
        self.nfev = self.njev = self.nhev = self.own_nfev = self.own_njev = self.trials = 0
        self.maxfev = math.inf
        self.fence: Box | None = None
        self.monitoring = self.lenient = False
        self.refusal: Exception | None = None
        self._answered: set[str] = set()
        self.eps = EPS
        self.differences = Differences(self.value, box)
        self._current: _Point | None = None
        self._last: _Point | None = None

    # Ce que voient les méthodes

    def __call__(self, x: Array) -> float:
        point = self._current
        if point is None or x is not point.x:  # presque tous les appels portent sur l’itéré
            point = self._find(x)
        if point.value is None:
            nfev, njev, self.trials = self.nfev, self.njev, self.trials + 1
            point.value, point.grad = self._evaluate(point.x, point.grad)
            point.value_cost = (self.nfev - nfev, self.njev - njev)
        if point.value_cost and not self.monitoring:
            self._bill(point.value_cost)
            point.value_cost = None
        return point.value

    def grad(self, x: Array) -> Array:
        """Le gradient en x, en lecture seule."""
        point, value = self._current, math.nan
        if point is None or x is not point.x:
            point = self._find(x)
        if point.grad is not None and not (point.grad_cost or point.value_cost):
            return point.grad
        if not callable(self._jac):
            trials, value = self.trials, self(point.x)
            self.trials = trials
        if point.grad is None:
            nfev, njev = self.nfev, self.njev
            point.grad = self._gradient(point.x, value)
            point.grad.setflags(write=False)
            point.grad_cost = (self.nfev - nfev, self.njev - njev)
        if point.grad_cost and not self.monitoring:
            self._bill(point.grad_cost)
            point.grad_cost = None
        return point.grad

    def hess(self, x: Array) -> Array:
        """La hessienne en x : celle de l’utilisateur, sinon des différences finies."""
        if self._hess is not None:
            self.nhev += 1
            H = self.call(self._names[2], self._hess, x, lambda raw: read_hessian(raw, x.size))
            return np.full((x.size,) * 2, np.nan) if H is None else H
        if self.has_hessp:
            return np.array([self.hessp(x, v) for v in np.eye(x.size)])
        value, nfev, njev = self(x), self.nfev, self.njev
        self.differences.central(x, value, self.eps)
        steps = self.differences.steps * (1 if self.has_jac else 4)
        jac = self.gradient if self.has_jac else None
        H = hessian_with_steps(self.value, jac, x, value, steps)
        if not self.monitoring:
            self._bill((self.nfev - nfev, self.njev - njev))
        return H

    def hessp(self, x: Array, v: Array) -> Array:
        """Le produit ∇²f(x) v que fournit l’utilisateur."""
        assert self._hessp is not None
        self.nhev += 1
        read = lambda raw: read_gradient(raw, x.size, "hessp")
        product = self.call("hessp", self._hessp, x, read, (v.copy(), *self.args))
        return np.full(x.size, np.nan) if product is None else product

    def project(self, x: Array) -> Array:
        """Le point le plus proche de x entre les bornes."""
        return x if self.box is EVERYWHERE else self.box.project(x)

    def defined(self, x: Array) -> bool:
        """Vrai si f et son gradient sont finis en x, hormis contre une borne qui retient x."""
        return math.isfinite(self(x)) and math.isfinite(norm(self._unblocked(x, self.grad(x))))

    # Ce que voient en plus le pilote et le verdict

    def value(self, x: Array) -> float:
        """f(x), sans passer par la mémoire."""
        return self._evaluate(x, None)[0]

    def gradient(self, x: Array) -> Array:
        """∇f(x), sans passer par la mémoire."""
        value, grad = (math.nan, None) if callable(self._jac) else self._evaluate(x, None)
        return self._gradient(x, value) if grad is None else grad

    def keep(self, x: Array) -> Array:
        """Fait de x l’itéré courant, et en renvoie une copie que la méthode ne modifiera pas."""
        self._current = self._find(x)
        return self._current.x

    def height(self, x: Array) -> float:
        """Ce que l’on minimise : f(x), plus le terme non lisse s’il y en a un."""
        return self(x)

    def respects_limits(self, x: Array) -> bool:
        """Vrai si x est entre les bornes et satisfait les contraintes, aux arrondis près."""
        return self.box is EVERYWHERE or not self.box.excess(x).any()

    def distance_to_limits(self, x: Array, unit: Array) -> float:
        """La distance de x aux contraintes qu’il viole, au premier ordre et dans l’unité donnée."""
        return math.inf

    def admissible(self, x: Array) -> Array | None:
        """Un point voisin de x qui respecte toutes les limites, ou ``None``."""
        return self.project(x)

    def start(self, x: Array) -> Array:
        """Le départ ramené entre les bornes, et décollé de celles où f n’est pas définie."""
        x = self.project(x)
        if self.box is EVERYWHERE or not (on_bound := self.box.touches(x)).any():
            return x
        inside = x + on_bound * self.box.inward(x, OFF_THE_BOUND * sizes(x))
        with self.probing():
            defined, moved = self.defined(x), False
            if not defined:  # comme x ln x en 0
                moved = self.defined(inside)
        if not (defined or moved):
            self._current = self._last = None  # le pilote rappellera f, et verra son erreur
        return inside if moved else x

    def sighted(self, x: Array, measure: float, fun: float | None) -> State:
        """Ce que l’on sait d’un itéré sans calculer de dérivée."""
        return State(x, self.height(x) if fun is None else fun, measure)

    def observe(self, x: Array, companion: Any = None) -> State:
        """L’itéré x et sa mesure. Certaines méthodes lui joignent un pas ou des multiplicateurs."""
        fun = self(x)
        grad = self.grad(x) if math.isfinite(fun) else np.full(x.size, np.nan)
        return State(x, fun, norm(self._unblocked(x, grad)), grad)

    def values(self, state: State) -> dict[str, Any]:
        """Ce que ``callback`` apprend de f en cet itéré, sous les noms de SciPy."""
        return {"fun": state.fun}

    def report(self, state: State) -> dict[str, Any]:
        """Les champs du résultat propres à ce problème. Aucune fonction n’est appelée."""
        return dict(state.extras)

    def rounding(self, x: Array) -> float:
        """L’erreur que les seuls arrondis laissent sur f(x)."""
        slopes = float(np.abs(finite(self.grad(x))) @ np.abs(x)) if self.has_jac else 0.0
        return self.eps * (abs(self(x)) + slopes)

    def slope_uncertainty(self, x: Array) -> Any:
        """Pour chaque variable, la plus grande pente qui pourrait n’être qu’une erreur."""
        return 0.0 if self.has_jac else self.differences.uncertainty(x, self(x), self.eps)

    def metric(self, x: Array) -> Array | None:
        """Une approximation gratuite de la hessienne, s’il y en a une."""
        return None

    def supplied(self) -> list[Supplied]:
        """Les dérivées écrites par l’utilisateur, que le verdict confronte aux valeurs."""
        return [("jac", self.value, self.gradient)] if self.has_jac else []

    def save_calls(self, thrifty: bool) -> None:
        """Permet ou non des différences finies moins précises, et deux fois moins chères."""
        self.differences.thrifty = thrifty

    @contextmanager
    def probing(self) -> Iterator[None]:
        """Le temps d’un verdict, les appels ne sont pas imputés à la méthode et peuvent échouer.

        Une exception vaut alors « hors du domaine », et ``refusal`` la garde.
        """
        saved = self.monitoring, self.lenient
        self.monitoring = self.lenient = True
        try:
            yield
        finally:
            self.monitoring, self.lenient = saved

    def call(
        self,
        name: str,
        function: Callable[..., Any],
        x: Array,
        read: Callable[[Any], Any],
        args: tuple[Any, ...] | None = None,
    ) -> Any:
        """``read(function(x, *args))``, x ramené entre les bornes ; ``None`` hors du domaine."""
        args = self.args if args is None else args
        given = x.copy() if self.box is EVERYWHERE else self.box.project(x)
        try:
            answer = read(function(given, *args))
        except Stop:
            raise
        except StopIteration:
            raise Stop(Status.INTERRUPTED, messages.INTERRUPTED) from None
        except Exception as error:
            # Au premier point, qui est celui de l’utilisateur, l’erreur est la sienne.
            outside = leaves_domain(error) and name in self._answered
            if self.lenient and (self.monitoring or not outside):
                self.refusal = error
            if outside or self.lenient:
                return None
            if name:
                advice.explain(error, name, function, self.project(x), args)
            raise
        self._answered.add(name)
        return answer

    def spend(self, x: Array) -> bool:
        """Compte un appel à ``fun`` en x ; faux hors de ``fence``. S’arrête à ``maxfev``."""
        if self.fence is not None and self.fence.excess(x).any():
            return False
        if self.nfev >= self.maxfev:
            raise Stop(Status.BUDGET, messages.NO_MORE_CALLS.format(n=french.number(self.nfev)))
        self.nfev += 1
        return True

    def _unblocked(self, x: Array, g: Array) -> Array:
        return g if self.box is EVERYWHERE else np.where(self.box.blocks(x, -g), 0.0, g)

    def _bill(self, cost: tuple[int, int]) -> None:
        self.own_nfev += cost[0]
        self.own_njev += cost[1]

    def _find(self, x: Array) -> _Point:
        current, last = self._current, self._last
        if current is not None and x is current.x:
            return current
        x = np.asarray(x, float)
        key = x.tobytes() if x.size <= _SHORT else None
        if last is not None and last.key == key and (key is not None or _same(last.x, x)):
            return last
        if current is not None and current.key == key and (key is not None or _same(current.x, x)):
            return current
        self._last = _Point(x.flatten(), key)
        return self._last

    def _evaluate(self, x: Array, grad: Array | None) -> tuple[float, Array | None]:
        """La valeur, et le gradient s’il vient avec elle."""
        if not self.spend(x):
            return math.nan, np.full(x.size, np.nan)
        if self._jac is not True:
            value = self.call(self._names[0], self.fun, x, self._read_value)
            return (math.nan, np.full(x.size, np.nan)) if value is None else (value, grad)
        self.njev += 1
        pair = self.call(self._names[0], self.fun, x, lambda raw: self._read_pair(raw, x.size))
        return pair or (math.nan, np.full(x.size, np.nan))

    def _read_value(self, raw: Any) -> float:
        if isinstance(raw, float):
            return float(raw)
        value = read_value(raw)
        self.eps = max(self.eps, precision(raw))
        return value

    def _read_pair(self, raw: Any, n: int) -> tuple[float, Array]:
        value, slopes = read_pair(raw)
        grad = read_gradient(slopes, n)
        grad.flags.writeable = False
        return self._read_value(value), grad

    def _gradient(self, x: Array, value: float) -> Array:
        if not callable(self._jac):
            return self.differences.gradient(x, value, self.eps)
        self.njev += 1
        grad = self.call(self._names[1], self._jac, x, lambda raw: read_gradient(raw, x.size))
        return np.full(x.size, np.nan) if grad is None else grad


def _same(a: Array, b: Array) -> bool:
    b = b.ravel()
    return a.size == b.size and a[0] == b[0] and a[-1] == b[-1] and bool((a == b).all())
