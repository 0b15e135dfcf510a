"""Lire ``bounds`` et ``constraints`` sous toutes les formes de SciPy, sans importer SciPy."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import advice
from ..arrays import EPS, Array
from ..box import Box, read_limits
from ..values import no_return, precision, read_array


@dataclass(frozen=True)
class Block:
    """Des contraintes ``low ≤ sign × fun(x, *args) ≤ high`` et, parfois, leur jacobienne."""

    name: str
    fun: Callable[..., Any]
    jac: Callable[..., Any] | None
    low: Array
    high: Array
    n: int
    args: tuple[Any, ...] = ()
    sign: int = 1
    eps: float = EPS
    linear: bool = False

    def read(self, raw: Any) -> Array:
        """Ce que rend ``fun``, en un vecteur."""
        values = self.sign * _dense(raw).ravel()
        if values.size != self.low.size:
            raise ValueError(f"{self.name} a rendu {self.low.size} valeurs, puis {values.size}.")
        return values

    def read_jacobian(self, raw: Any) -> Array:
        """Ce que rend ``jac``, avec une ligne par contrainte."""
        J, shape = self.sign * _dense(raw), (self.low.size, self.n)
        if J.size != shape[0] * shape[1] or (J.ndim == 2 and min(shape) > 1 and J.shape != shape):
            raise ValueError(f"{self.name} : jac a la forme {J.shape} au lieu de {shape}.")
        return J.reshape(shape)


def is_given(limit: Any) -> bool:
    """Vrai si l’argument ``bounds`` ou ``constraints`` contient quelque chose."""
    return limit is not None and not (isinstance(limit, list | tuple) and not limit)


def read_bounds(bounds: Any, n: int) -> Box:
    """Les bornes inférieures et supérieures, infinies là où il n’y en a pas."""
    if hasattr(bounds, "lb"):
        return Box(*read_limits(bounds.lb, bounds.ub, n, "bounds"))
    pairs = list(bounds) if isinstance(bounds, Iterable) else [] if bounds is None else [bounds]
    if len(pairs) == 2 and all(np.ndim(item) == 0 for item in pairs):
        pairs = [pairs]
    if not all(hasattr(pair, "__len__") and len(pair) == 2 for pair in pairs):
        raise ValueError("bounds attend un couple (min, max) par variable, ou un objet Bounds.")
    lower, upper = zip(*(pairs or [(None, None)]), strict=True)
    return Box(*read_limits(lower, upper, n, "bounds"))


def read_constraints(constraints: Any, x: Array) -> list[Block]:
    """Une contrainte ou plusieurs ; chacune est évaluée en x pour connaître sa taille."""
    if constraints is None:
        return []
    if isinstance(constraints, Mapping | str) or not isinstance(constraints, Iterable):
        constraints = [constraints]
    return [_block(item, x, f"constraints[{i}]") for i, item in enumerate(constraints)]


def as_slsqp(multipliers: Array, blocks: Sequence[Block]) -> Array:
    """Les m tels que ∇f = Σ m ∇c : les égalités c = 0, puis chaque limite écrite c ≥ 0."""
    equalities, inequalities = [], []
    parts = np.split(multipliers, np.cumsum([block.low.size for block in blocks], dtype=int))
    for block, lam in zip(blocks, parts[:-1], strict=True):
        equal = block.low == block.high
        equalities.append(-lam[equal])
        inequalities.append(np.maximum(-lam, 0)[~equal & np.isfinite(block.low)])
        inequalities.append(np.maximum(lam, 0)[~equal & np.isfinite(block.high)])
    return np.concatenate([[], *equalities, *inequalities]) + 0.0


def _dense(matrix: Any) -> Array:
    return read_array(matrix, "Une contrainte")


def _block(item: Any, x: Array, name: str) -> Block:
    if isinstance(item, Mapping):
        return _from_dict(item, x, name)
    if not (hasattr(item, "lb") and (hasattr(item, "A") or hasattr(item, "fun"))):
        raise TypeError(
            f'{name} doit être un dictionnaire {{"type": "eq" ou "ineq", "fun": …}}, une '
            "LinearConstraint ou une NonlinearConstraint ; les bornes vont dans bounds."
        )
    if np.any(getattr(item, "keep_feasible", False)):
        raise ValueError(f"{name} : keep_feasible n’est garanti que pour les bornes (bounds).")
    if hasattr(item, "A"):
        A = np.atleast_2d(_dense(item.A))
        if A.shape[1] != x.size:
            raise ValueError(f"{name} : A a {A.shape[1]} colonnes pour {x.size} variables.")
        limits = read_limits(item.lb, item.ub, len(A), name)
        return Block(name, lambda x: A @ x, lambda x: A, *limits, x.size, linear=True)
    return _from_functions(item.fun, getattr(item, "jac", None), (), 1, item.lb, item.ub, x, name)


def _from_dict(item: Mapping[str, Any], x: Array, name: str) -> Block:
    for key in item.keys() - {"type", "fun", "jac", "args", "hess"}:
        raise ValueError(f"{name} : clé inconnue « {key} ». Choisissez parmi type, fun, jac, args.")
    kind = str(item.get("type")).strip().lower()
    if kind not in ("eq", "ineq"):
        raise ValueError(f'{name} : « type » doit valoir "eq" (fun = 0) ou "ineq" (fun ≥ 0).')
    args = item.get("args", ())
    args = tuple(args) if isinstance(args, tuple | list) else (args,)
    sign, low = (1, 0) if kind == "eq" else (-1, None)
    return _from_functions(item.get("fun"), item.get("jac"), args, sign, low, 0, x, name)


def _from_functions(
    fun: Any, jac: Any, args: tuple[Any, ...], sign: int, low: Any, high: Any, x: Array, name: str
) -> Block:
    if not callable(fun):
        raise TypeError(f"{name} : « fun » doit être une fonction de x.")
    with np.errstate(all="ignore"):
        raw = advice.call(name, fun, x, args)
    if raw is None:
        raise TypeError(no_return(name))
    first = np.hstack([np.ravel(v) for v in raw]) if isinstance(raw, list | tuple) and raw else raw
    first = np.asarray(first)
    if first.dtype.kind not in "iufc":
        raise TypeError(f"{name} doit renvoyer des nombres : pour x ≥ 1, écrivez x - 1.")
    limits, jac = read_limits(low, high, first.size, name), jac if callable(jac) else None
    return Block(name, fun, jac, *limits, x.size, args, sign, precision(first))
