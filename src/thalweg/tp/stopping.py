"""TP 1 : un critère d’arrêt ne doit annoncer que ce qu’il a constaté."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

import numpy as np

from ..arrays import Array
from ..french import number
from .answers import numbers
from .cases import Case, Written
from .comparison import close
from .report import Mistake, contrast
from .sandbox import call

_NORM = "Le test doit porter sur ‖∇f(x)‖, la norme euclidienne, sans carré."
_BUDGET = "Épuiser le budget n’est pas converger."
_SLOW = "Que x ou f(x) ne bougent presque plus ne prouve rien."
_NAN = (
    "Toute comparaison avec NaN est fausse : « pas plus grand que tol » ne veut pas dire "
    "« plus petit que tol »."
)


@dataclass(frozen=True)
class _Descent:
    """Une descente à pas fixe vers ``minimizer``, où ni ‖x‖ ni f(x) ne sont nuls."""

    label: str
    step: float
    maxiter: int
    advice: str
    tol: float = 0.01
    start: tuple[float, ...] = (-2.0, 1.0, -2.0, 5.0)
    minimizer: tuple[float, ...] = (1.0, -1.0, 0.5, 2.0)

    def gradient(self, x: Array) -> Array:
        return x - np.array(self.minimizer)

    def points(self) -> Iterator[Array]:
        x = np.array(self.start)
        while True:
            x = x - self.step * self.gradient(x)
            yield x

    def first_success(self) -> tuple[int, Array] | None:
        ranked = enumerate(islice(self.points(), self.maxiter), start=1)
        small = ((k, x) for k, x in ranked if np.linalg.norm(self.gradient(x)) < self.tol)
        return next(small, None)

    def case(self, iterates: Iterator[Array]) -> Case:
        f = Written(
            "f(x) = 5 + ½ ‖x − a‖²",
            lambda x: 5 + np.sum(self.gradient(x) ** 2) / 2,
            self.gradient,
            lambda x: np.eye(x.size),
            **{"a": np.array(self.minimizer), "x₀": np.array(self.start), "pas": self.step},
        )
        arguments = {"f": f, "iterates": iterates, "tol": self.tol, "maxiter": self.maxiter}
        return Case(arguments, f"et une descente {self.label}")


def _read(answer: Any, size: int) -> tuple[Array, bool]:
    if not (isinstance(answer, tuple | list) and len(answer) == 2) or np.ndim(answer[1]):
        raise Mistake("shape", "La fonction doit renvoyer un couple : le point, puis un booléen.")
    if not isinstance(answer[1], bool | np.bool_):
        message = f"Le second élément du couple doit être True ou False, pas {answer[1]!r:.30}."
        raise Mistake("shape", message)
    return numbers(answer[0], (size,), "Le point"), bool(answer[1])


def _try(function: Callable[..., Any], descent: _Descent) -> Mistake | None:
    """Lève les fautes graves. Renvoie celle du dernier itéré, qui peut n’en être que l’effet."""
    given: list[Array] = []

    def rationed() -> Iterator[Array]:
        """``list(iterates)`` boucle hors du code de l’étudiant, où rien ne l’interromprait."""
        for x in islice(descent.points(), 2 * descent.maxiter):
            given.append(x)
            yield x
        raise Mistake(
            "budget",
            "Vous demandez plus de maxiter itérés. Le générateur est sans fin : prenez-les un "
            f"par un, en les comptant.\n{case}",
        )

    case = descent.case(rationed())
    x, claimed = call(function, case, lambda answer: _read(answer, len(descent.start)))
    first, norm = descent.first_success(), np.linalg.norm(descent.gradient(x))
    if len(given) == 1 and not claimed and (first is None or first[0] > 1):
        raise Mistake(
            "return-inside",
            "Vous abandonnez dès le premier itéré. « return x, False » doit venir après la "
            f"boucle : à l’intérieur, il y met fin au premier tour.\n{case}",
        )
    if claimed and not norm < descent.tol:
        advice = descent.advice
        if len(given) == 1:
            advice = "Vous concluez dès le premier itéré : « return x, True » dépend-il du test ?"
        raise Mistake(
            "overclaim",
            "Votre arrêt promet trop : il annonce la convergence en un point où "
            f"‖∇f‖ = {number(norm, '.3g')}.\n{advice}\n{case}",
        )
    if claimed and first is None:
        raise Mistake("budget", f"Vous examinez plus de maxiter itérés.\n{case}")
    if first is not None and not claimed:
        raise Mistake(
            "underclaim",
            f"Vous annoncez un échec, alors que l’itéré de rang {first[0]} vérifie ‖∇f‖ < tol. "
            f"Le test porte-t-il sur le gradient de chaque itéré, jusqu’au dernier ?\n{case}",
        )
    if first is not None and not close(x, first[1]):
        raise Mistake(
            "late",
            f"Le point renvoyé n’est pas le premier qui vérifie ‖∇f‖ < tol, de rang {first[0]}."
            f"\n{case}\n{contrast(first[1], x)}",
        )
    *_, last = islice(descent.points(), descent.maxiter)
    if first is None and np.isfinite(last).all() and not close(x, last):
        return Mistake(
            "not-last",
            "En cas d’échec, renvoyez le dernier itéré examiné, celui de rang maxiter."
            f"\n{case}\n{contrast(last, x)}",
        )
    return None


def judge(function: Callable[..., Any]) -> None:
    """Confronte chaque annonce au gradient du point renvoyé."""
    converging = _Descent("qui converge", 0.2, 100, f"{_NORM} {_SLOW}")
    arrival = converging.first_success()
    assert arrival is not None
    _try(function, converging)
    not_last = _try(function, _Descent("trop courte", 0.2, 5, _BUDGET))
    for descent in (
        _Descent("à pas minuscule", 1e-9, 50, _SLOW),
        _Descent("qui oscille entre deux points", 2.0, 50, _SLOW),
        _Descent("qui déborde", 1e80, 50, _NAN),
        _Descent("qui converge au dernier itéré permis", 0.2, arrival[0], _NORM),
        _Descent("à laquelle il manque un itéré", 0.2, arrival[0] - 1, _BUDGET),
        _Descent("qui converge dès le premier itéré", 0.999, 50, _NORM),
        replace(
            converging,
            tol=1e-4,
            start=(0.0,),
            minimizer=(3.0,),
            advice="Le test utilise-t-il le tol reçu ?",
        ),
    ):
        _try(function, descent)
    if not_last:
        raise not_last
