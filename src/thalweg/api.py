"""Le point d’entrée : :func:`minimize`."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import messages
from .advice import checks_keywords
from .inputs import read_callback, read_start, read_tolerance
from .model.building import read_problem
from .model.composite import Composite
from .model.program import has_constraints
from .options import every_option, read_mapping, read_method, read_options
from .protocol import Generator, Method
from .result import Result
from .solve import loop
from .solve.choice import WITH_BOUNDS, limits_of, started_free, suitable
from .solve.descent import Settings

#: Pour ces noms, le ``tol`` de SciPy ne porte pas sur le gradient : thalweg fait mieux sans lui.
_OTHER_TOLERANCE = ("slsqp", "newton-cg")
#: Pour ceux-ci, SciPy s’arrête aussi quand rien ne bouge plus : ``tol`` peut rester hors de portée.
_SUFFICIENT_TOLERANCE = ("l-bfgs-b", "trust-constr")


@checks_keywords(every_option)
def minimize(
    fun: Callable[..., Any],
    x0: ArrayLike,
    args: Any = (),
    method: str | Generator | Method | None = None,
    jac: Callable[..., Any] | bool | str | None = None,
    hess: Callable[..., Any] | str | None = None,
    bounds: Any = None,
    constraints: Any = (),
    tol: float | None = None,
    callback: Callable[..., Any] | None = None,
    options: Mapping[str, Any] | None = None,
    *,
    hessp: Callable[..., Any] | None = None,
) -> Result:
    """Cherche un minimum local de ``fun`` à partir de ``x0``, puis essaie de le réfuter.

    :param fun: la fonction ``fun(x, *args)``, où x est un vecteur NumPy.
    :param x0: le point de départ : un nombre, une liste ou un vecteur.
    :param args: les arguments supplémentaires de ``fun`` et de ses dérivées.
    :param method: un nom du cours (``"gradient"``, ``"adam"``, ``"newton"``, ``"bfgs"``…) ou de
        SciPy, ou une fonction génératrice ``méthode(f, x)``. Par défaut, BFGS, ou L-BFGS au-delà de
        cinq cents variables ; avec des bornes, leur version bornée ; avec des contraintes, SQP.
    :param jac: le gradient, ou ``True`` si ``fun`` renvoie la valeur et le gradient. Par défaut,
        des différences finies.
    :param hess: la hessienne, pour les méthodes qui s’en servent. Le verdict ne l’appelle pas.
    :param bounds: les bornes des variables, comme dans SciPy.
    :param constraints: les contraintes, comme dans SciPy. Le résultat porte alors les
        multiplicateurs et le résidu KKT, auquel s’applique ``tol`` (voir ``thalweg.constrained``).
    :param tol: arrête au premier itéré où ‖∇f‖₂ < ``tol`` ; 0 fait ``maxiter`` itérations. Par
        défaut, le test ne dépend ni de l’unité de f ni de celles des variables.
    :param callback: appelée avec x après chaque itération ; ``StopIteration`` arrête le calcul.
    :param options: ``maxiter`` ; ``maxfev``, qui plafonne les appels à ``fun``, verdict compris ;
        ``disp``, qui affiche l’avancement ; et les paramètres de la méthode, dont ``step`` : un
        pas fixe, ``"exact"``, ``"armijo"``, ``"wolfe"`` ou une fonction ``règle(f, x, d)``.
    :param hessp: à défaut de ``hess``, le produit ``hessp(x, v, *args)`` de la hessienne par v.
    """
    x, given = read_start(x0), read_mapping(options)
    asked = method.lower() if isinstance(method, str) else None
    tol = read_tolerance(given.pop("gtol", None if asked in _OTHER_TOLERANCE else tol))
    return_all, disp = given.pop("return_all", False), given.pop("verbose", False)
    name, chosen = (None, None) if method is None else read_method(method)
    handles = chosen.handles if chosen else ()
    if "constraints" in handles or name in ("projected-gradient", "bfgs-b"):
        bounds = (None, None) if bounds is None or np.size(bounds) == 0 else bounds
    f = read_problem(fun, x, args, (jac, hess, hessp), bounds, constraints, "prox" in handles)
    used, chosen = suitable(name, chosen, f, x.size, given)
    own, maxiter, f.maxfev, disp = read_options(used, chosen, {"disp": disp} | given, x.size)
    if used == "uzawa" and limits_of(f) == "constraints" and "step" not in own:
        raise ValueError('uzawa a besoin d’un pas : donnez par exemple options={"step": 0.1}.')
    if isinstance(f, Composite):
        f.regularise(own.get("prox"), own.get("step"))
        own["prox"] = f.h
    elif not own:
        chosen = started_free(name, chosen, f, x.size)
    needs_tol = asked not in _SUFFICIENT_TOLERANCE
    settings = Settings(used, chosen, own, tol, maxiter, read_callback(callback), disp, needs_tol)
    result = loop.run(f, x, settings)
    if name and not (used == name or used in WITH_BOUNDS.values() or "bfgs" in name):
        result.message += messages.REPLACED.format(name=name, other=used)
    if has_constraints(f) and not settings.may_restart:
        result.extras["multiplier_trace"] = np.array(f.multiplier_trace[: result.nit + 1])
    if return_all:
        result.extras["allvecs"] = list(result.trace.x)
    if disp:
        print(result)
    return result
