"""Ce que les énoncés prêtent aux fonctions des étudiants, et ce qui les relie entre elles.

Le vérificateur accepte des listes, des zéros négatifs, une méthode qui commence par produire x₀.
Ces écarts s’effacent ici, pour que toute fonction acceptée donne les mêmes expériences.
"""

import inspect
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import french, steps
from ..arrays import Array
from ..objective import Objective
from ..problems import Problem
from ..result import Result


def _vector(value: Any, what: str) -> Array:
    array = np.array(value, dtype=float)
    if array.ndim > 1 and array.size not in array.shape:
        raise ValueError(
            f"{what} doit être un vecteur, pas un tableau de forme {array.shape}. Le produit "
            "d’une matrice par un vecteur s’écrit H @ g ; H * g multiplie terme à terme."
        )
    return array.ravel()


class Function:
    """``f(x)``, ``f.grad(x)`` et ``f.hess(x)``, qui acceptent des listes et rendent des copies."""

    def __init__(
        self,
        fun: Callable[[Array], Any],
        grad: Callable[[Array], Any],
        hess: Callable[[Array], Any],
    ) -> None:
        self._fun, self._grad, self._hess = fun, grad, hess

    def __call__(self, x: Any) -> float:
        return float(self._fun(_vector(x, "Le point donné à f")))

    def grad(self, x: Any) -> Array:
        """Le gradient en ``x``."""
        return np.array(self._grad(_vector(x, "Le point donné à f.grad")))

    def hess(self, x: Any) -> Array:
        """La hessienne en ``x``."""
        return np.array(self._hess(_vector(x, "Le point donné à f.hess")))


def objective(problem: Problem) -> Function:
    """L’objet ``f`` qu’attend une méthode, pour la faire tourner vous-même sur ``problem``.

    >>> from thalweg import problems, tp
    >>> tp.objective(problems.valley(10)).grad([1, 1]).tolist()
    [2.0, 20.0]
    """
    f = Objective(problem.fun, problem.jac, problem.hess)
    return Function(f, f.grad, f.hess)


def armijo(f: Any, x: ArrayLike, d: ArrayLike, c: float = 1e-4, alpha: float = 1.0) -> float:
    """Le rebroussement du TP 1, avec ses arguments dans le même ordre : ``armijo(f, x, d, c)``.

    ``alpha`` est le premier pas essayé. Si ``d`` ne descend pas, le pas renvoyé est 0.
    """
    if not 0 <= c < 1:
        raise ValueError(
            f"Le quatrième argument d’armijo est la constante c, entre 0 et 1, pas "
            f"{french.number(c)}. Écrivez armijo(f, x, d, 0.0001) : le premier pas vaut déjà 1."
        )
    return steps.armijo(f, _vector(x, "Le point x"), _vector(d, "La direction d"), alpha, c)


def on_arrays(function: Callable[[Array], Any]) -> Callable[[ArrayLike], Array]:
    """La même fonction d’un vecteur, qui reçoit et renvoie toujours un nouveau tableau NumPy."""
    # Ajouter zéro change −0 en 0, qui passerait sinon pour un nombre négatif à l’affichage.
    return lambda v: np.array(function(np.array(v, dtype=float)), dtype=float) + 0.0


def iterates(
    method: Callable[..., Any], f: Any, x: ArrayLike, /, *args: Any, **options: Any
) -> Iterator[Array]:
    """Les itérés x₁, x₂… de ``method(f, x, …)``, chacun dans un nouveau tableau NumPy.

    La méthode peut produire des listes, et commencer par x₀.
    """
    start = np.array(x, dtype=float)
    for k, point in enumerate(method(f, start.copy(), *args, **options)):
        if k or not np.array_equal(point, start):
            yield np.array(point, dtype=float)


def solve(
    problem: Problem,
    method: Callable[..., Any],
    x0: ArrayLike | None = None,
    *,
    tol: float = 1e-6,
    maxiter: int = 1000,
    **options: Any,
) -> Result:
    """Confie le générateur ``method(f, x, **options)`` à :func:`thalweg.minimize`.

    Comme dans le vérificateur, la méthode reçoit des copies et peut produire des listes. Si elle
    appelle son pas autrement que ``step``, elle le reçoit en troisième argument.
    """
    named = inspect.signature(method).parameters
    by_name = any(p.kind is p.VAR_KEYWORD for p in named.values()) or (
        "step" in named and named["step"].kind is not inspect.Parameter.POSITIONAL_ONLY
    )
    step = [options.pop("step")] if "step" in options and not by_name else []

    def adapted(f: Objective, x: Array) -> Iterator[Array]:
        yield from iterates(method, Function(f, f.grad, f.hess), x, *step, **options)

    adapted.__name__ = getattr(method, "__name__", "méthode")
    return problem.solve(x0, adapted, tol, maxiter=maxiter)
