"""Les essais, et ce qu’il faut en dire pour qu’on puisse les refaire à la main."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .. import french
from ..arrays import Array
from .adapters import Function


class Written(Function):
    """Une fonction qui connaît sa formule, et la valeur des lettres qui y figurent."""

    def __init__(self, formula: str, *derivatives: Callable[[Array], Any], **letters: Any) -> None:
        super().__init__(*derivatives)
        self.formula, self.letters = formula, letters


@dataclass(frozen=True)
class Case:
    """Un essai, avec ses arguments dans l’ordre où la fonction les reçoit.

    ``count`` est le nombre d’itérés comparés, s’il n’est pas celui de la question. Près de
    ``limit``, un écart se mesure par rapport au chemin qui reste. ``hint`` est une piste à suivre
    si cet essai est le premier à échouer.
    """

    arguments: dict[str, Any]
    label: str = ""
    count: int = 0
    limit: Array | None = None
    hint: str = ""

    def __str__(self) -> str:
        f = self.arguments.get("f")
        formula, letters = (f.formula, f.letters) if isinstance(f, Written) else ("", {})
        title = ", ".join(part for part in (formula, self.label) if part)
        return "\n".join([f"Essai : {title}.", *equalities(letters | self.arguments)])


def equalities(values: Mapping[str, Any]) -> list[str]:
    """Une ligne « nom = valeur » par nombre, vecteur ou matrice."""
    return [
        f"  {name} = "
        + f"\n  {' ' * len(name)}   ".join(french.point(row, ".8g") for row in np.atleast_2d(value))
        for name, value in values.items()
        if isinstance(value, np.ndarray | list | float | int)
    ]


def quadratic(rng: np.random.Generator, n: int, scale: float = 1.0) -> Written:
    """Une quadratique non séparable, de courbures voisines de ``scale`` à 4 × ``scale``."""
    Q = np.linalg.qr(rng.normal(size=(n, n)))[0]
    A, a = scale * ((Q * np.linspace(1, 4, n)) @ Q.T).round(1), rng.normal(size=n).round(1)
    return Written(
        "f(x) = ½ (x − a)ᵀA(x − a)",
        lambda x: (x - a) @ A @ (x - a) / 2,
        lambda x: A @ (x - a),
        lambda x: A,
        A=A,
        a=a,
    )


def written(formula: str, problem: Any) -> Written:
    """Un problème de :mod:`thalweg.problems`, avec sa formule."""
    return Written(formula, problem.fun, problem.jac, problem.hess)
