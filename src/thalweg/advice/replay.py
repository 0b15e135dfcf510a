"""Rappeler une fonction qui vient d’échouer, pour mettre une explication à l’épreuve."""

import contextlib
import io
import sys
import warnings
from collections.abc import Callable
from types import FrameType
from typing import Any

import numpy as np

#: En lignes de Python. Un argument inhabituel peut faire boucler la fonction : on renonce alors.
BUDGET = 200_000


class Abandoned(BaseException):
    """Hors d’``Exception``, pour traverser un ``except Exception`` de l’utilisateur."""


class Converted(BaseException):
    """Un tableau issu de x a été pris pour un seul nombre."""


def _watched(name: str) -> Callable[[Any], Any]:
    def conversion(self: Any) -> Any:
        try:
            return getattr(np.ndarray, name)(self)
        except (TypeError, ValueError):
            raise Converted from None

    return conversion


class Marked(np.ndarray[Any, Any]):
    """Un tableau dont NumPy transmet la classe à tous ceux que l’on calcule avec lui."""

    __bool__, __float__, __int__ = map(_watched, ("__bool__", "__float__", "__int__"))


def replay(function: Callable[[Any], Any], x: Any) -> BaseException | None:
    """Ce que lève ``function(x)``, exécutée en silence, ou ``None`` si elle réussit."""
    spent = 0

    def count(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal spent
        spent += 1
        if spent > BUDGET:
            raise Abandoned
        return count

    previous = sys.gettrace()
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings():
        warnings.simplefilter("ignore")
        sys.settrace(count)
        try:
            function(x.copy())
        except (Exception, Abandoned, Converted) as error:
            return error
        finally:
            sys.settrace(previous)
    return None
