"""When two values are equal, ordered or close, given what floating point leaves on them."""

from dataclasses import dataclass
from typing import Any

import numpy as np

# Relative to the largest term: above what differences and quadrature leave, below a wrong digit.
NOISE = 1e-7
# How far apart the sides of ≈ may be when neither is a rounded number.
ROUGHLY = 0.1
# An o(h) may reach this share of h and an O(h) this multiple, on instances where h is small.
REMAINDER_BOUNDS = {"o": 0.05, "O": 100.0}
# Below this share of its sides, a remainder has too few true digits to be pinned.
RESOLVED = 1e-12

SYMBOLS = {
    r"\le": "≤",
    r"\ge": "≥",
    r"\ne": "≠",
    r"\approx": "≈",
    r"\in": "∈",
    r"\succeq": "⪰",
    r"\succ": "≻",
    r"\preceq": "⪯",
    r"\prec": "≺",
    r"\leftarrow": "←",
}


@dataclass(frozen=True)
class Comparison:
    """`gap` and `ratio` say how much room a true link leaves. An equality has neither."""

    holds: bool
    gap: float | None = None
    ratio: float | None = None


def symbol(relation: str) -> str:
    return SYMBOLS.get(relation.strip(), relation.strip())


def size(value: Any) -> float:
    """Of the finite entries."""
    magnitudes = np.abs(value)
    return float(np.max(magnitudes, initial=0.0, where=np.isfinite(magnitudes)))


def is_true(left: Any, relation: str, right: Any) -> bool:
    return compare(left, symbol(relation), right).holds


def compare(
    left: Any, relation: str, right: Any, largest_term: float = 0.0, allowed: float = 0.0
) -> Comparison:
    """`allowed` is the rounding that ≈ announces."""
    left, right = np.squeeze(left), np.squeeze(right)
    if np.isnan(left).any() or np.isnan(right).any():
        raise ValueError("a side is not a number")
    if relation == "∈":
        low, high = (compare(right[0], "≤", left), compare(left, "≤", right[1]))
        return Comparison(low.holds and high.holds, low.gap, high.gap)
    if left.shape != right.shape and left.ndim and right.ndim:
        raise ValueError(f"the sides have shapes {left.shape} and {right.shape}")
    # Against an exact zero, rounding has no size to be relative to.
    is_zero = not (left.any() and right.any())
    noise = NOISE * max(size(left), size(right), largest_term, is_zero)
    if relation in "≥>⪰≻":
        left, right = right, left
    difference = np.where(left == right, 0.0, right - left)

    if relation == "≠":
        return Comparison(bool(difference.any()), size(difference))
    if relation == "=" or (relation == "≈" and allowed):
        return Comparison(bool(np.abs(difference).max() <= noise + allowed))
    if relation == "≈":
        holds = size(difference) <= ROUGHLY * max(size(left), size(right))
        return Comparison(holds, size(difference))
    is_loewner = relation in "⪰≻⪯≺"
    gap = float(np.linalg.eigvalsh(difference)[0] if is_loewner else difference.min())
    holds = gap > 0 if relation in "<>≻≺" else gap >= -noise
    ratio = size(left) / size(right) if size(right) > noise else 0.0
    return Comparison(holds, gap if abs(gap) > noise else 0.0, ratio if ratio > NOISE else 0.0)


def compare_up_to(
    left: Any, relation: str, right: Any, remainders: list[tuple[str, float]]
) -> Comparison:
    """With o(…) or O(…), whose bound and the share that is taken of it make the link's slack."""
    allowed = sum(REMAINDER_BOUNDS[kind] * extent for kind, extent in remainders)
    excess = size(left - right)
    share = excess / allowed if excess > RESOLVED * max(size(left), size(right), 1) else 0.0
    # NOISE would drown a remainder, which is small on purpose.
    holds = excess <= allowed or (relation != "=" and compare(left, relation, right).holds)
    return Comparison(holds, allowed, share)
