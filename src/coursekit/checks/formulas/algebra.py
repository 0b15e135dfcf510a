"""What the notation means on NumPy values: products, powers, norms, calls and derivatives."""

import inspect
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

# Fourth-order differences at this step leave about 1e-12 on a slope and 1e-9 on a curvature.
DIFFERENCE_STEP = 1e-3


@dataclass(frozen=True)
class Row:
    """A transposed vector. Vectors are one-dimensional arrays, which NumPy cannot transpose."""

    vector: Any

    def __rmul__(self, scalar: float) -> "Row":
        return Row(scalar * self.vector)

    def __truediv__(self, scalar: float) -> "Row":
        return Row(self.vector / scalar)

    def __add__(self, other: "Row") -> "Row":
        return Row(self.vector + other.vector)


def transpose(value: Any) -> Any:
    if isinstance(value, Row):
        return value.vector
    return value.T if np.ndim(value) == 2 else Row(np.atleast_1d(value))


def add(terms: Sequence[Any]) -> Any:
    if {1, 2} <= set(map(np.ndim, terms)):
        raise TypeError("a vector is added to a matrix")
    return sum(terms[1:], terms[0])


def multiply(left: Any, right: Any) -> Any:
    """As matrices, but for two vectors, which multiply coordinate by coordinate."""
    if isinstance(left, Row):
        if np.ndim(right) == 0 and left.vector.size > 1:
            return right * left
        product = left.vector @ np.atleast_1d(right)
        return Row(product) if np.ndim(product) else product
    if isinstance(right, Row):
        return np.outer(left, right.vector) if np.ndim(left) else Row(left * right.vector)
    return left @ right if np.ndim(left) == 2 and np.ndim(right) else left * right


def power(base: Any, exponent: Any) -> Any:
    if np.ndim(base) != 2:
        return base**exponent
    if float(exponent).is_integer():
        return np.linalg.matrix_power(base, int(exponent))
    eigenvalues, vectors = np.linalg.eigh(base)
    return vectors * eigenvalues**exponent @ vectors.T


def norm(value: Any, kind: Any = 2) -> Any:
    """`kind` is 1, 2, infinity, or the matrix of an energy norm."""
    value = np.atleast_1d(value)
    return np.sqrt(value @ kind @ value) if np.ndim(kind) else np.linalg.norm(value, kind)


FUNCTIONS: dict[str, Callable[..., Any]] = {
    "ln": np.log,
    "exp": np.exp,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "tanh": np.tanh,
    "sign": np.sign,
    "det": np.linalg.det,
    "tr": np.trace,
    "Im": np.imag,
    "sqrt": np.sqrt,
    "abs": np.abs,
    "floor": np.floor,
    "ceil": np.ceil,
    "diag": lambda *entries: np.diag(np.hstack(entries)),
    "min": lambda *values: np.min(np.broadcast_arrays(*values), axis=0),
    "max": lambda *values: np.max(np.broadcast_arrays(*values), axis=0),
}
REDUCERS: dict[str, Callable[[Any], Any]] = {"sum": sum, "prod": math.prod, "min": min, "max": max}


def call(function: Callable[..., Any], arguments: Sequence[Any]) -> Any:
    """The pages write f(x, y) and f(P) for one function, whichever way it takes its point."""
    if inspect.isfunction(function) and not function.__code__.co_flags & inspect.CO_VARARGS:
        wanted = function.__code__.co_argcount - len(function.__defaults__ or ())
        arguments = regrouped(arguments, wanted)
    return function(*arguments)


def regrouped(arguments: Sequence[Any], wanted: int) -> Sequence[Any]:
    if wanted == 1 and len(arguments) > 1:
        return [np.array(arguments, dtype=float)]
    return list(arguments[0]) if wanted > 1 and len(arguments) == 1 else arguments


def derivative(function: Callable[..., Any]) -> Callable[..., Any]:
    """By differences: of one variable, the derivative; of several, the gradient or the Jacobian."""

    def at(*arguments: Any) -> Any:
        point = np.asarray(regrouped(arguments, 1)[0], dtype=float)

        def along(direction: Any) -> Any:
            values = [
                call(function, [point + k * DIFFERENCE_STEP * direction]) for k in (1, -1, 2, -2)
            ]
            return (8 * (values[0] - values[1]) - values[2] + values[3]) / (12 * DIFFERENCE_STEP)

        return np.stack([*map(along, np.eye(point.size))], axis=-1) if point.ndim else along(1.0)

    return at
