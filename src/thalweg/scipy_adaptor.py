"""Les méthodes de thalweg, utilisables depuis ``scipy.optimize``."""

from collections.abc import Callable
from functools import partial
from typing import Any

from .api import minimize
from .inputs import wants_result
from .options import COMMON, RENAMED, option_names, read_method
from .protocol import Generator, Method

#: Les options de SciPy que lit :func:`minimize`, en plus de celles de la méthode.
_READ = (*COMMON, *RENAMED, "gtol", "return_all")


def as_scipy(method: str | Generator | Method | None = None, **defaults: Any) -> Callable[..., Any]:
    """Une méthode pour ``scipy.optimize.minimize(..., method=thalweg.as_scipy("l-bfgs"))``.

    Le résultat est un ``OptimizeResult``, avec en plus ``error``, ``trace`` et ``checks``. Ses
    ``multipliers`` ont le signe et l’ordre de ceux de SLSQP. Les options de la méthode se donnent
    ici ou par ``options``. Comme le veut SciPy, les options inconnues sont ignorées ; les bornes et
    les contraintes ne le sont jamais.
    """
    name, chosen = read_method(method or "bfgs")
    known = option_names(chosen)
    if known is not None and (unknown := defaults.keys() - {*known, *_READ, "tol"}):
        raise ValueError(
            f"Option inconnue pour {name} : « {min(unknown)} ». "
            f"Choisissez parmi {', '.join([*known, *COMMON, 'tol'])}."
        )
    return partial(_solve, method, defaults)  # pickle l’accepte, à la différence d’une fermeture


def _solve(
    method: str | Generator | Method | None,
    defaults: dict[str, Any],
    /,
    fun: Callable[..., Any],
    x0: Any,
    args: Any = (),
    jac: Any = None,
    hess: Any = None,
    hessp: Callable[..., Any] | None = None,
    bounds: Any = None,
    constraints: Any = (),
    callback: Callable[..., Any] | None = None,
    **options: Any,
) -> Any:
    from scipy.optimize import OptimizeResult  # SciPy n’est pas une dépendance de thalweg

    known = option_names(read_method(method or "bfgs")[1])
    options = defaults | {key: value for key, value in options.items() if value is not None}
    tol = options.pop("tol", None)
    if callback is not None and wants_result(callback):
        notify = callback
        callback = lambda intermediate_result: notify(
            intermediate_result=OptimizeResult(vars(intermediate_result))
        )
    kept = {
        key: value for key, value in options.items() if known is None or key in (*known, *_READ)
    }
    limits = bounds, constraints
    result = minimize(fun, x0, args, method, jac, hess, *limits, tol, callback, kept, hessp=hessp)
    output = OptimizeResult(result)
    if "slsqp_multipliers" in output:
        output["multipliers"] = output.pop("slsqp_multipliers")
    return output
