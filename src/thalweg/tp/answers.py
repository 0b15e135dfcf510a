"""Lire ce que renvoie un étudiant, et refuser ce qui fausserait la suite du TP."""

from collections.abc import Iterator
from itertools import islice
from typing import Any

import numpy as np

from ..arrays import Array
from .report import Mistake


class Misshapen(Mistake):
    """Des nombres, ``value``, qui n’ont pas la forme attendue."""

    def __init__(self, message: str, value: Array) -> None:
        super().__init__("shape", message)
        self.value = value


def _form(shape: tuple[int, ...]) -> str:
    return f"un tableau de forme {shape}" if shape else "un nombre"


def numbers(value: Any, shape: tuple[int, ...], what: str) -> Array:
    """Une copie de ``value``, qui doit avoir la forme ``shape``."""
    if value is Ellipsis:
        raise NotImplementedError
    wanted = f"{what} doit être {_form(shape)}"
    if isinstance(value, np.matrix):
        raise Mistake(
            "matrix",
            f"{what} est un np.matrix, dont le produit par un vecteur n’est plus un vecteur. "
            "Utilisez np.array, et @ pour les produits.",
        )
    if isinstance(value, Iterator):
        raise Mistake("generator", f"{wanted}, pas un générateur : écrivez return, et non yield.")
    try:
        array = np.array(value)
    except ValueError:  # des morceaux de tailles différentes
        array = np.array(None)
    if array.dtype.kind not in "iuf":
        found = f"des objets {array.dtype.name}" if isinstance(value, np.ndarray) else None
        raise Mistake("shape", f"{wanted}, pas {found or f'cet objet {type(value).__name__}'}.")
    if array.dtype.kind == "f" and array.itemsize < 8:
        raise Mistake(
            "precision",
            f"{what} est en {array.dtype.name}, trop peu précis pour la suite. Retirez ce dtype.",
        )
    if array.shape != shape and (shape, array.shape) != ((), (1,)):
        raise Misshapen(f"{wanted}, pas {_form(array.shape)}.", array.astype(float))
    return array.astype(float).reshape(shape)


def iterates(answer: Any, count: int, shape: tuple[int, ...]) -> tuple[list[Array], bool]:
    """Les ``count`` premiers itérés, et si l’un d’eux a changé après avoir été produit."""
    if not isinstance(answer, Iterator):
        raise Mistake(
            "not-generator",
            "Une méthode produit ses itérés un par un : écrivez yield x dans la boucle, "
            "et non return, qui y met fin.",
        )
    kept = [(x, numbers(x, shape, "Un itéré")) for x in islice(answer, count)]
    overwritten = any(not np.array_equal(x, copy, equal_nan=True) for x, copy in kept[:2])
    return [copy for _, copy in kept], overwritten
