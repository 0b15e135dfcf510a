"""La fonction à minimiser, telle que la voient les méthodes."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from . import advice
from .arrays import EPS, Array
from .differences import Differences, hessian_with_steps
from .values import leaves_domain, precision, read_gradient, read_hessian, read_pair, read_value

NAMES = ("fun", "jac", "hess")
_OUTSIDE = object()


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
    les appels ; ``own_nfev`` et ``own_njev``, ceux dont la méthode a eu besoin, ``monitoring``
    étant faux. ``eps`` est la précision relative de f. Si ``lenient`` est vrai, une
    ``ValueError`` propre à un point signifie « hors du domaine » : le verdict sonde des points que
    la méthode n’aurait jamais demandés. Si les trois fonctions viennent de l’utilisateur, ``names``
    donne leurs noms, et leurs erreurs courantes sont expliquées.
    """

    def __init__(
        self,
        fun: Callable[..., Any],
        jac: Callable[..., Any] | bool | None = None,
        hess: Callable[..., Any] | None = None,
        args: tuple[Any, ...] = (),
        names: tuple[str, str, str] | None = None,
    ) -> None:
        self.fun, self.args, self._names = fun, args, names
        self._jac, self._hess = jac, hess
        self.has_jac = bool(jac)
        self.has_hess = hess is not None
        self.nfev = self.njev = self.nhev = self.own_nfev = self.own_njev = 0
        self.monitoring = False
        self.lenient = False
        self.eps = EPS
        self.differences = Differences(self.value)
        self._current: _Point | None = None
        self._last: _Point | None = None

    def __call__(self, x: Array) -> float:
        point = self._find(x)
        if point.value is None:
            nfev, njev = self.nfev, self.njev
            point.value, point.grad = self._evaluate(point.x, point.grad)
            point.value_cost = (self.nfev - nfev, self.njev - njev)
        if point.value_cost and not self.monitoring:
            self._bill(point.value_cost)
            point.value_cost = None
        return point.value

    def grad(self, x: Array) -> Array:
        """Le gradient en x, en lecture seule."""
        point = self._find(x)
        value = math.nan if callable(self._jac) else self(point.x)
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
            H = self._call(self._hess, x, self.nhev)
            return np.full((x.size,) * 2, np.nan) if H is _OUTSIDE else read_hessian(H, x.size)
        value, nfev, njev = self(x), self.nfev, self.njev
        self.differences.central(x, value, self.eps)
        steps = self.differences.steps * (1 if self.has_jac else 4)
        jac = self.gradient if self.has_jac else None
        H = hessian_with_steps(self.value, jac, x, value, steps)
        if not self.monitoring:
            self._bill((self.nfev - nfev, self.njev - njev))
        return H

    def value(self, x: Array) -> float:
        """f(x), sans passer par la mémoire."""
        return self._evaluate(x, None)[0]

    def gradient(self, x: Array) -> Array:
        """∇f(x), sans passer par la mémoire."""
        value, grad = (math.nan, None) if callable(self._jac) else self._evaluate(x, None)
        return self._gradient(x, value) if grad is None else grad

    def refresh_gradient(self, x: Array) -> None:
        """Refait en x des différences centrées, si les dernières datent d’un autre point."""
        point = self._find(x)
        if point.grad is None or self.differences.centre is not point.x:
            point.grad = self.differences.central(point.x, self(point.x), self.eps)

    def keep(self, x: Array) -> Array:
        """Fait de x l’itéré courant, et en renvoie une copie que la méthode ne modifiera pas."""
        self._current = self._find(x)
        return self._current.x

    def _bill(self, cost: tuple[int, int]) -> None:
        self.own_nfev += cost[0]
        self.own_njev += cost[1]

    def _find(self, x: Array) -> _Point:
        current, last = self._current, self._last
        if current is not None and x is current.x:
            return current
        if type(x) is not np.ndarray:
            x = np.array(x, dtype=float)
        # Comparer les octets est bien plus rapide pour un petit vecteur, mais les copie.
        key = x.tobytes() if x.size <= 1000 else None
        if last is not None and last.key == key and (key or _same(last.x, x.ravel())):
            return last
        if current is not None and current.key == key and (key or _same(current.x, x.ravel())):
            return current
        self._last = _Point(x.astype(float).ravel(), key)
        return self._last

    def _call(self, function: Callable[..., Any], x: Array, count: int) -> Any:
        try:
            return function(x.copy(), *self.args)
        except Exception as error:
            # Au premier appel, x est le point de l’utilisateur : l’erreur est la sienne.
            excusable = count != 1 and isinstance(error, ArithmeticError | ValueError)
            if excusable and (leaves_domain(error) or self._is_guard(function, x)):
                return _OUTSIDE
            if self._names:
                name = self._names[0 if function is self.fun else 1 if function is self._jac else 2]
                advice.explain(error, name, function, x, self.args)
            raise

    def _is_guard(self, function: Callable[..., Any], x: Array) -> bool:
        """Vrai si, pendant un verdict, l’erreur tient à x : elle revient en x, et pas à l’itéré."""
        if not self.lenient or self._current is None:
            return self.lenient
        return self._fails(function, x) and not self._fails(function, self._current.x)

    def _fails(self, function: Callable[..., Any], x: Array) -> bool:
        self.nfev += function is self.fun
        self.njev += function is self._jac or (function is self.fun and self._jac is True)
        self.nhev += function is self._hess
        try:
            function(x.copy(), *self.args)
        except (ArithmeticError, ValueError):
            return True
        return False

    def _evaluate(self, x: Array, grad: Array | None) -> tuple[float, Array | None]:
        """La valeur, et le gradient s’il vient avec elle."""
        self.nfev += 1
        self.njev += self._jac is True
        raw = self._call(self.fun, x, self.nfev)
        if raw is _OUTSIDE:
            return math.nan, np.full(x.size, np.nan)
        if self._jac is True:
            raw, slopes = read_pair(raw)
            grad = read_gradient(slopes, x.size)
            grad.flags.writeable = False
        value = read_value(raw)
        if self.nfev == 1:
            self.eps = max(self.eps, precision(raw))
        return value, grad

    def _gradient(self, x: Array, value: float) -> Array:
        if not callable(self._jac):
            return self.differences.gradient(x, value, self.eps)
        self.njev += 1
        raw = self._call(self._jac, x, self.njev)
        return np.full(x.size, np.nan) if raw is _OUTSIDE else read_gradient(raw, x.size)


def _same(a: Array, b: Array) -> bool:
    return a.size == b.size and a[0] == b[0] and a[-1] == b[-1] and bool((a == b).all())
