"""Le point d’entrée : :func:`minimize`."""

from collections.abc import Callable, Mapping
from typing import Any

from numpy.typing import ArrayLike

from .advice import checks_keywords
from .constrained import dispatch
from .driver import run
from .inputs import (
    every_option,
    read_callback,
    read_method,
    read_objective,
    read_options,
    read_start,
    read_tolerance,
)
from .protocol import Generator, Method
from .result import Result


@checks_keywords(every_option)
def minimize(
    fun: Callable[..., Any],
    x0: ArrayLike,
    args: Any = (),
    method: str | Generator | Method = "bfgs",
    jac: Callable[..., Any] | bool | str | None = None,
    hess: Callable[..., Any] | str | None = None,
    bounds: Any = None,
    constraints: Any = (),
    tol: float | None = None,
    callback: Callable[..., Any] | None = None,
    options: Mapping[str, Any] | None = None,
) -> Result:
    """Cherche un minimum local de ``fun`` à partir de ``x0``, puis essaie de le réfuter.

    :param fun: la fonction ``fun(x, *args)``, où x est un vecteur NumPy.
    :param x0: le point de départ : un nombre, une liste ou un vecteur.
    :param args: les arguments supplémentaires de ``fun``, ``jac`` et ``hess``.
    :param method: un nom (``"gradient"``, ``"heavy-ball"``, ``"nesterov"``, ``"adam"``, ``"cg"``,
        ``"newton"``, ``"bfgs"``, ``"l-bfgs"``…) ou une fonction génératrice ``méthode(f, x)``.
    :param jac: le gradient, ou ``True`` si ``fun`` renvoie la valeur et le gradient. Par défaut,
        des différences finies.
    :param hess: la hessienne. Par défaut, des différences finies.
    :param bounds: les bornes des variables, comme dans SciPy.
    :param constraints: les contraintes, comme dans SciPy. Le résultat porte alors les
        multiplicateurs et le résidu KKT, auquel s’applique ``tol`` (voir ``thalweg.constrained``).
    :param tol: arrête au premier itéré où ‖∇f‖₂ < ``tol`` ; 0 fait ``maxiter`` itérations. Par
        défaut, le test ne dépend ni de l’unité de f ni de celles des variables.
    :param callback: appelée avec x après chaque itération ; ``StopIteration`` arrête le calcul.
    :param options: ``maxiter`` et les paramètres de la méthode, dont ``step`` : un pas fixe,
        ``"exact"``, ``"armijo"``, ``"wolfe"`` ou une fonction ``règle(f, x, d)``.
    """
    x = read_start(x0)
    f, tol = read_objective(fun, jac, hess, args), read_tolerance(tol)
    name, chosen = read_method(method)
    if dispatch.applies(name, bounds, constraints):
        return dispatch.solve(f, x, name, chosen, bounds, constraints, tol, callback, options)
    settings, maxiter = read_options(name, chosen, options, x.size)
    return run(
        f,
        x,
        chosen,
        settings,
        name=name,
        tol=tol,
        maxiter=maxiter,
        callback=read_callback(callback),
    )
