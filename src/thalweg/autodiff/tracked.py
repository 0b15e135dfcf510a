"""La plomberie commune aux deux modes : se faire passer pour un tableau NumPy.

Tout est ramené à quatre opérations, que chaque mode définit : ``apply`` (une opération du
formulaire, ou ``@``), ``join`` (la concaténation), l’indexation et ``sum``.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, NoReturn

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin as Operators

from thalweg import advice
from thalweg.autodiff.rules import PARTIALS

_TESTS: set[np.ufunc] = {
    np.less,
    np.less_equal,
    np.greater,
    np.greater_equal,
    np.equal,
    np.not_equal,
}
_TESTS |= {np.isfinite, np.isnan, np.sign}
_METHODS = {"sum", "mean", "max", "min", "dot", "reshape", "ravel", "transpose", "copy"}
_BUSY = ContextVar("differentiating", default=False)


@contextmanager
def differentiating() -> Iterator[None]:
    """Refuse une dérivation à l’intérieur d’une autre : elles mêleraient leurs dérivées."""
    if _BUSY.get():
        _refuse("une dérivée imbriquée dans une autre")
    token = _BUSY.set(True)
    try:
        yield
    finally:
        _BUSY.reset(token)


def evaluate(fun: Callable[..., Any], x: "Tracked", /, *args: Any, **kwargs: Any) -> Any:
    """``fun(x, …)`` en un seul tableau suivi ; une erreur courante de ``fun`` est expliquée."""
    try:
        with differentiating():
            return gather(fun(x, *args, **kwargs))
    except Exception as error:
        advice.explain(error, "fun", fun, np.asarray(x.value), args, kwargs)
        raise


def _refuse(what: str) -> NoReturn:
    raise TypeError(f"thalweg.autodiff ne sait pas dériver {what}.")


def real(x: Any) -> Any:
    """Un tableau de flottants, ou un flottant de NumPy pour un nombre seul."""
    if np.iscomplexobj(x):
        _refuse("un calcul sur des nombres complexes")
    return np.asarray(x, dtype=float)[()]


def value_of(x: Any) -> Any:
    return x.value if isinstance(x, Tracked) else x


def gather(x: Any) -> Any:
    """Fait d’une liste de nombres suivis un seul tableau suivi, et du reste une constante."""
    if isinstance(x, np.ndarray) and x.dtype == object:
        return gather(x.tolist())
    if isinstance(x, list | tuple):
        return np.stack([gather(item) for item in x]) if x else real(x)
    return x if isinstance(x, Tracked) else real(x)


class Tracked(Operators):
    """Une valeur dont on suit les opérations."""

    value: Any

    @classmethod
    def apply(cls, operation: np.ufunc, *operands: Any) -> Any:
        raise NotImplementedError

    @classmethod
    def join(cls, parts: list[Any], axis: int) -> Any:
        raise NotImplementedError

    def __getitem__(self, index: Any) -> Any:
        raise NotImplementedError

    def sum(self, axis: Any = None, keepdims: bool = False) -> Any:
        raise NotImplementedError

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> Any:
        if "out" in options:
            _refuse("l’écriture dans un tableau : écrivez a = a + b plutôt que a += b")
        if method != "__call__" or options:
            _refuse(f"cette forme de np.{ufunc.__name__}")
        operands = [gather(x) for x in inputs]
        if ufunc in _TESTS:
            return ufunc(*map(value_of, operands))
        if ufunc is np.matmul and max(x.ndim for x in operands) > 2:
            _refuse("le produit @ de tableaux à plus de deux axes")
        if ufunc is not np.matmul and ufunc not in PARTIALS:
            _refuse(f"np.{ufunc.__name__}")
        return self.apply(ufunc, *operands)

    def __array_function__(self, function: Any, types: Any, args: Any, options: Any) -> Any:
        name = function.__name__
        if name in _METHODS:
            return getattr(Tracked if name == "dot" else type(self), name)(*args, **options)
        if name in ("shape", "ndim", "size", "zeros_like", "ones_like", "argmax", "argmin"):
            return function(*map(value_of, args), **options)
        if not hasattr(self, f"_{name}"):
            _refuse(f"np.{name}")
        return getattr(self, f"_{name}")(*args, **options)

    def __float__(self) -> NoReturn:
        _refuse("une conversion en flottant : écrivez np.exp plutôt que math.exp, sans float()")

    def __setitem__(self, index: Any, value: Any) -> NoReturn:
        _refuse("l’écriture dans un tableau : assemblez-le par np.stack ou np.concatenate")

    def __bool__(self) -> bool:
        return bool(self.value)

    def __len__(self) -> int:
        return len(self.value)

    def __iter__(self) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    __iadd__, __isub__, __imul__ = Operators.__add__, Operators.__sub__, Operators.__mul__
    __itruediv__, __ipow__ = Operators.__truediv__, Operators.__pow__

    shape = property(lambda self: self.value.shape)
    ndim = property(lambda self: self.value.ndim)
    size = property(lambda self: self.value.size)
    T = property(lambda self: self.transpose())

    def _rearranged(self, move: Any) -> Any:
        """Déplacer les coefficients, c’est indexer par leurs positions déplacées."""
        if self.ndim == 0:
            return self + move(np.zeros(()))
        return self[tuple(move(positions) for positions in np.indices(self.shape))]

    def reshape(self, *shape: Any) -> Any:
        return self._rearranged(lambda a: a.reshape(*shape))

    def transpose(self, *axes: Any) -> Any:
        return self._rearranged(lambda a: a.transpose(*axes))

    def ravel(self) -> Any:
        return self.reshape(-1)

    def copy(self) -> Any:
        return self

    def mean(self, axis: Any = None, keepdims: bool = False) -> Any:
        total = self.sum(axis, keepdims)
        return total / (self.size / total.size)

    def max(self, axis: Any = None, keepdims: bool = False) -> Any:
        winners = ~(self.value < self.value.max(axis, keepdims=True))
        share = winners / winners.sum(axis, keepdims=True)
        return (self._where(winners, self, 0) * share).sum(axis, keepdims)

    def min(self, axis: Any = None, keepdims: bool = False) -> Any:
        return -gather(-self).max(axis, keepdims)

    def dot(self, other: Any) -> Any:
        a, b = gather(self), gather(other)
        return a @ b if a.ndim and b.ndim else a * b

    def _norm(self, x: Any, ord: Any = None, axis: Any = None) -> Any:
        if ord is not None and not (ord == 2 and x.ndim == 1):
            _refuse("une autre norme que la norme euclidienne")
        return np.sqrt((x * x).sum(axis))

    def _concatenate(self, parts: Any, axis: int = 0) -> Any:
        return self.join([gather(part) for part in parts], axis)

    def _stack(self, parts: Any, axis: int = 0) -> Any:
        shape = np.expand_dims(value_of(gather(parts[0])), axis).shape
        if any(gather(part).shape != gather(parts[0]).shape for part in parts):
            raise ValueError("np.stack demande des tableaux de même forme.")
        return self.join([gather(part).reshape(shape) for part in parts], axis)

    def _where(self, condition: Any, a: Any, b: Any) -> Any:
        a, b = gather(a), gather(b)
        first = np.arange(a.size).reshape(a.shape)
        second = a.size + np.arange(b.size).reshape(b.shape)
        return self.join([a.ravel(), b.ravel()], 0)[np.where(value_of(condition), first, second)]


# Sur un tableau d’objets, comme np.array([x[0], x[1]]), np.exp appelle la méthode exp de chacun.
for _operation in PARTIALS:
    if _operation.nin == 1:
        setattr(Tracked, _operation.__name__, lambda self, operation=_operation: operation(self))
