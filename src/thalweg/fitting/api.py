"""Le point d’entrée : :func:`least_squares`."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..advice import checks_keywords
from ..box import Box
from ..inputs import read_callback, read_start, read_tolerance
from ..model.building import DIFFERENCE_SCHEMES
from ..model.fit import Fit
from ..options import COMMON, read_mapping, read_options
from ..result import Result
from ..solve import loop
from ..solve.descent import Settings
from ..solve.own_cost import read_name
from .bounds import read_bounds
from .losses import RobustLoss, read_loss
from .methods import METHODS
from .uncertainty import covariance

#: Les trois méthodes de SciPy sont, comme la nôtre, des régions de confiance sur Gauss-Newton.
_ALIASES = dict.fromkeys(("lm", "trf", "dogbox"), "levenberg-marquardt")


@checks_keywords(lambda: [*COMMON, "damping", "step"])
def least_squares(
    fun: Callable[..., Any],
    x0: ArrayLike,
    jac: Callable[..., Any] | str | None = None,
    bounds: Any = None,
    method: str = "levenberg-marquardt",
    *,
    loss: str | Callable[..., Any] = "linear",
    f_scale: float = 1.0,
    max_nfev: int | None = None,
    verbose: int = 0,
    args: Any = (),
    kwargs: Mapping[str, Any] | None = None,
    tol: float | None = None,
    callback: Callable[..., Any] | None = None,
    options: Mapping[str, Any] | None = None,
    ftol: Any = None,
    xtol: Any = None,
    gtol: Any = None,
    x_scale: Any = None,
    diff_step: Any = None,
    jac_sparsity: Any = None,
    tr_solver: Any = None,
    tr_options: Any = None,
    workers: Any = None,
) -> Result:
    """Cherche un minimum local de f(x) = ½‖r(x)‖², et le soumet au verdict de :func:`minimize`.

    Comme dans SciPy, ``result.fun`` est le vecteur des résidus et ``jac`` leur jacobienne, qu’on
    lit aussi dans ``residuals`` et ``jacobian`` ; ``cost`` est f(x), et ``grad`` son gradient.
    Sous une perte robuste, ``jac`` seule est pondérée, comme dans SciPy encore.
    ``error`` est l’erreur du calcul. L’incertitude que laissent les mesures, supposées
    indépendantes et de même variance, est dans ``covariance`` et ``standard_errors`` : NaN si les
    données ou les bornes ne la donnent pas.

    :param fun: ``fun(x, *args, **kwargs)`` rend le vecteur r des résidus, non leurs carrés.
    :param x0: le point de départ ; il est ramené entre les bornes.
    :param jac: la jacobienne de r, une ligne par résidu. Par défaut, des différences finies.
    :param bounds: ``(inférieures, supérieures)``, ou un ``scipy.optimize.Bounds``. ``fun`` n’est
        jamais appelée en dehors.
    :param method: ``"levenberg-marquardt"`` (ou ``"lm"``, ``"trf"``, ``"dogbox"``), ou
        ``"gauss-newton"``.
    :param loss: ``"soft_l1"``, ``"huber"``, ``"cauchy"``, ``"arctan"`` ou une fonction, comme dans
        SciPy, pour amortir les résidus plus grands que ``f_scale``.
    :param max_nfev: le nombre maximal d’appels à ``fun``, différences finies et verdict compris.
    :param verbose: affiche l’avancement.
    :param args: les arguments supplémentaires de ``fun`` et de ``jac``.
    :param kwargs: leurs arguments nommés.
    :param tol: arrête au premier itéré où ‖Jᵀr‖₂ < ``tol``. Par défaut, le calcul va jusqu’à la
        limite des arrondis, quelles que soient les unités : ``ftol``, ``xtol``, ``gtol``,
        ``x_scale`` et ``diff_step`` sont donc sans effet, comme ``jac_sparsity``, ``tr_solver``,
        ``tr_options`` et ``workers`` : la jacobienne est pleine, et calculée sur un seul cœur.
    :param callback: appelée avec x après chaque itération.
    :param options: ``maxiter`` ; ``damping``, le premier λ de Levenberg-Marquardt ; ``step``, un
        pas fixe pour Gauss-Newton (1 pour la méthode pure).
    """
    name = _ALIASES.get(read_name(method), read_name(method))
    if name not in METHODS:
        raise ValueError(f"Méthode inconnue : « {method} ». Choisissez parmi {', '.join(METHODS)}.")
    if not (jac is None or callable(jac) or jac in DIFFERENCE_SCHEMES):
        raise ValueError("jac doit être une fonction, ou None pour des différences finies.")
    if not callable(fun):
        raise TypeError("fun doit être une fonction : passez r, et non sa valeur r(x).")
    x, tol = read_start(x0), read_tolerance(tol)
    given = read_mapping({"maxfev": max_nfev, "disp": verbose}) | read_mapping(options)
    if name == "gauss-newton" and given.get("step") == "armijo":
        del given["step"]
    own, maxiter, maxfev, disp = read_options(name, METHODS[name], given, x.size)
    named = (lambda function: partial(function, **kwargs)) if kwargs else (lambda same: same)
    f = Fit(
        named(fun),
        named(jac) if callable(jac) else None,
        tuple(args) if isinstance(args, tuple | list) else (args,),
        Box(*read_bounds(bounds, x.size)) if bounds is not None else None,
        robust := read_loss(loss, f_scale),
    )
    f.maxfev = maxfev
    settings = Settings(name, METHODS[name], own, tol, maxiter, read_callback(callback), disp)
    with np.errstate(all="ignore"):
        result = _in_scipys_terms(f, robust, loop.run(f, x, settings))
    if disp:
        print(result)
    return result


def _in_scipys_terms(f: Fit, robust: RobustLoss | None, result: Result) -> Result:
    """``fun`` et ``jac`` deviennent les résidus de l’utilisateur, et leur jacobienne."""
    x, square, trace = result.x, f.unit * f.unit, result.trace
    raw = result.extras.get("residuals", np.full(f.size, np.nan))
    J = result.extras.get("jacobian", np.full((f.size, x.size), np.nan))
    r, slopes = f.weighted(raw)
    active = (x >= f.box.upper).astype(int) - (x <= f.box.lower)
    spread = covariance(r, slopes[:, None] * J, (f.box.lower < x) & (x < f.box.upper))
    result.extras.update(
        cost=result.fun * square,
        grad=result.jac * square,
        optimality=float(np.abs(result.jac * square * (active == 0)).max()),
        active_mask=active,
        residuals=raw,
        jacobian=J,
        covariance=spread,
        standard_errors=np.sqrt(spread.diagonal()),
    )
    result.fun, result.jac = raw, robust.scipy_weights(raw)[:, None] * J if robust else J
    result.trace = replace(trace, fun=trace.fun * square, grad_norm=trace.grad_norm * square)
    if result.hess_inv is not None and f.unit != 1:
        result.hess_inv = None
    return result
