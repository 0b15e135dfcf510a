"""The Python names of a formula's symbols, and the values that an instance gives them."""

import math
import re
from collections import ChainMap
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from coursekit.checks.formulas import algebra

CONSTANTS = {"e": math.e, "pi": math.pi, "infty": math.inf}
_RENAMED = {"lambda": "lam", "varphi": "phi", "varepsilon": "epsilon", "mathcal": "cal"}
_MARKS = {"*": "star", "+": "plus"}
_DERIVED = re.compile(r"grad_(?P<grad>.+)|hess_(?P<hess>.+)|(?P<prime>.+)_prime(?P<indexed>_?)")


class UnboundError(NameError):
    def __init__(self, name: str) -> None:
        super().__init__(f"{name} is not bound", name=name)


def words(latex: str) -> list[str]:
    return [_RENAMED.get(word, word) for word in re.findall("[A-Za-z]+", latex)]


def python_name(letter: str, marks: list[str], operator: str = "") -> str:
    r"""`\hat\lambda` is lam_hat, `x^*` x_star, `f''` f_prime_prime and `\nabla^2 f` hess_f."""
    parts = words(letter)[::-1]
    for mark in marks:
        parts += ["prime"] * len(mark) if "'" in mark else [_MARKS.get(mark[2]) or words(mark)[-1]]
    prefix = [] if not operator else ["hess"] if "2" in operator else ["grad"]
    return "_".join(prefix + parts)


@dataclass(frozen=True)
class Definition:
    """A symbol that the page itself defines. It is evaluated where it is used."""

    value: Callable[["Scope"], Any]
    line: int


@dataclass
class Scope:
    """`used` records what a formula looked up, for its counterexample."""

    bindings: ChainMap[str, Any] = field(default_factory=lambda: ChainMap({}, CONSTANTS))
    used: dict[str, Any] = field(default_factory=dict)

    def within(self, bindings: Mapping[str, Any]) -> "Scope":
        return Scope(self.bindings.new_child(dict(bindings)), self.used)

    def __contains__(self, name: str) -> bool:
        derived = _DERIVED.fullmatch(name)
        return name in self.bindings or bool(derived and _primitive(derived) in self)

    def __getitem__(self, name: str) -> Any:
        if name in self.bindings:
            value = self.used[name] = self.bindings[name]
            return value.value(self) if isinstance(value, Definition) else value
        derived = _DERIVED.fullmatch(name)
        if not derived or name not in self:
            raise UnboundError(name)
        primitive = self[_primitive(derived)]
        if name.endswith("_"):
            return lambda index: algebra.derivative(element(primitive, index))
        if not callable(primitive):
            raise UnboundError(name)
        return algebra.derivative(primitive)

    def has_indexed(self, name: str, written: str) -> bool:
        return f"{name}_{written}" in self or f"{name}_" in self or name in self

    def indexed(self, name: str, written: str, indices: Callable[[], list[Any]]) -> Any:
        """x_1 is the symbol x_1, else a term of the sequence x_, else a coordinate of x."""
        if f"{name}_{written}" in self:
            return self[f"{name}_{written}"]
        if f"{name}_" in self:
            first, *coordinates = indices()
            return coordinate(element(self[f"{name}_"], first), coordinates)
        if name not in self or not (callable(self[name]) or np.ndim(self[name])):
            raise UnboundError(f"{name}_{written}" if written.isdigit() else f"{name}_")
        whole, coordinates = self[name], indices()
        if callable(whole):
            return lambda *point: coordinate(algebra.call(whole, point), coordinates)
        return coordinate(whole, coordinates)


def _primitive(derived: re.Match[str]) -> str:
    if derived["hess"]:
        return f"grad_{derived['hess']}"
    return derived["grad"] or derived["prime"] + derived["indexed"]


def _whole(index: Any) -> Any:
    return int(index) if float(index).is_integer() else index


def element(sequence: Any, index: Any) -> Any:
    """A sequence is a function of its index, a mapping, or a list that starts at 0."""
    index = _whole(index)
    if callable(sequence):
        return sequence(index)
    if index < 0 and not isinstance(sequence, Mapping):
        raise IndexError(f"a list has no term {index}")
    return sequence[index]


def coordinate(value: Any, indices: list[Any]) -> Any:
    """Coordinates start at 1, as on the pages."""
    for index in indices:
        value = element(value, index - 1)
    return value
