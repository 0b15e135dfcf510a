"""Ignorer les limites tant qu’aucun essai ne les franchit.

Une limite qui n’est jamais touchée ne change alors aucun itéré : le calcul va au même minimum, et
le verdict y reçoit le même trajet.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, cast

from ..arrays import Array
from ..objective import Objective
from ..protocol import Method


class _Crossed(Exception):
    """Un essai a franchi une limite ; f n’y a pas été appelée."""


class _Unaware:
    """Le problème, pour une méthode qui ne sait rien de ses limites."""

    def __init__(self, f: Objective) -> None:
        self._f = f

    def __call__(self, x: Array) -> float:
        if not self._f.respects_limits(x):
            raise _Crossed
        return self._f(x)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._f, name)


def free_first(free: Method, limited: Method) -> Method:
    """La méthode ``free``, que ``limited`` relaie au premier essai hors des limites."""

    def iterate(f: Objective, start: Array) -> Iterator[Any]:
        x = start
        with suppress(_Crossed):
            for x in free.self_tuned(cast(Objective, _Unaware(f)), start):
                yield x
        yield from limited.self_tuned(f, x)

    return replace(limited, automatic=iterate, patience=free.patience)
