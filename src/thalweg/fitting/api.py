"""Le point d’entrée : :func:`least_squares`."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .. import own_cost
from ..advice import checks_keywords
from ..arrays import Array, norm
from ..inputs import read_count, read_mapping, read_start, read_tolerance
from ..objective import Objective
from ..protocol import Iterate, Verdict
from ..result import Result
from ..status import Status
from .bounds import read_bounds
from .methods import gauss_newton, levenberg_marquardt
from .residuals import Mask, Residuals, column_norms
from .search import Search
from .verdict import WEAK, rounding

_METHODS: dict[str, tuple[Callable[..., Iterator[Array]], str]] = {
    "levenberg-marquardt": (levenberg_marquardt, "damping"),
    "gauss-newton": (gauss_newton, "step"),
}


@checks_keywords(lambda: ["maxiter", *(option for _, option in _METHODS.values())])
def least_squares(
    fun: Callable[..., Any],
    x0: ArrayLike,
    jac: Callable[..., Any] | str | None = None,
    bounds: Any = None,
    method: str = "levenberg-marquardt",
    *,
    args: Any = (),
    kwargs: Mapping[str, Any] | None = None,
    tol: float | None = None,
    callback: Callable[..., Any] | None = None,
    options: Mapping[str, Any] | None = None,
) -> Result:
    """Cherche un minimum local de f(x) = ½‖r(x)‖², puis essaie de le réfuter.

    Comme pour :func:`minimize`, ``result.fun`` est f(x), qu’on lit aussi dans ``cost``, et
    ``result.jac`` son gradient ; chez SciPy, ces deux noms désignent ce qui est ici ``residuals``
    et ``jacobian``. ``standard_errors`` donne les écarts types des paramètres pour des erreurs
    indépendantes et de même variance : NaN si les données ou les bornes ne le permettent pas.

    :param fun: ``fun(x, *args, **kwargs)`` rend le vecteur r des résidus, non leurs carrés.
    :param x0: le point de départ ; il est ramené entre les bornes.
    :param jac: la jacobienne de r, une ligne par résidu. Par défaut, des différences finies.
    :param bounds: ``(inférieures, supérieures)``, ou un ``scipy.optimize.Bounds``. ``fun`` n’est
        jamais appelée en dehors.
    :param method: ``"levenberg-marquardt"`` (ou ``"lm"``), ou ``"gauss-newton"``.
    :param args: les arguments supplémentaires de ``fun`` et de ``jac``.
    :param kwargs: leurs arguments nommés.
    :param tol: arrête au premier itéré où ‖Jᵀr‖₂ < ``tol``. Par défaut, le calcul va jusqu’à la
        limite des arrondis, quelles que soient les unités ; s’il s’éternise dans une vallée, des
        sauts le long de celle-ci s’ajoutent aux itérés de la méthode.
    :param callback: appelée avec x après chaque itération.
    :param options: ``maxiter`` ; ``damping``, le premier λ de Levenberg-Marquardt ; ``step``, un
        pas fixe pour Gauss-Newton (1 pour la méthode pure).
    """
    name, iterate, maxiter = _read_method(method, options)
    tol = read_tolerance(tol)
    if not (jac is None or callable(jac) or jac in ("2-point", "3-point", "cs")):
        raise ValueError("jac doit être une fonction, ou None pour des différences finies.")
    if not callable(fun):
        raise TypeError("fun doit être une fonction : passez r, et non sa valeur r(x).")
    start = read_start(x0)
    lower, upper = read_bounds(bounds, start.size)
    start = np.clip(start, lower, upper)
    extra = args if isinstance(args, tuple | list) else (args,)
    with np.errstate(all="ignore"):
        r = Residuals(fun, jac if callable(jac) else None, start, lower, upper, extra, kwargs)
        start, assisted = r.start, tol is None and "step" not in iterate.keywords
        search = Search(iterate, r, start, assisted)

    def cost(x: Array) -> float:
        return float(r(x) @ r(x)) / 2

    def gradient(x: Array) -> Array:
        return r(x) @ r.full_jacobian(x) if r(x).any() and np.isfinite(r(x)).all() else 0 * x

    def observe(x: Array) -> Iterate:
        size = norm(r(x))
        g = (r(x) / size) @ r.full_jacobian(x) if size > 0 else np.zeros_like(x)
        g[((x <= lower) & (g > 0)) | ((x >= upper) & (g < 0)) | (lower == upper)] = 0
        # Un gradient trop petit pour les flottants ne doit pas passer pour nul.
        return Iterate(x, max(size * norm(g), math.ulp(0)) if g.any() else 0.0, cost(x))

    def iterates() -> Iterator[Iterate]:
        points: Iterator[Array] = iter(search)
        seen = observe(start)
        if seen.measure == 0 and assisted and (x := next(points, None)) is not None:
            seen, points = replace(seen, measure=math.ulp(0)), chain([x], points)
        yield seen
        while not seen.measure < (tol or 0) and (x := next(points, None)) is not None:
            seen = observe(x)
            # Un gradient nul arrête le pilote : sur un plateau, on laisse sa chance à la relance.
            while seen.measure == 0 and tol is None and (x := next(points, None)) is not None:
                seen = observe(x)
            yield seen

    def judge(last: Iterate, exhausted: bool) -> Verdict:
        if norm(r(last.x)) > norm(r(start)) and norm(last.x) > 1e6 * norm(start) > 0:
            message = "Les itérés divergent : retirez l’option step pour que le pas soit contrôlé."
            return Verdict(Status.DIVERGED, message)
        if (verdict := search.verdict) is not None:
            # Sans relance, le point meilleur qu’a trouvé le verdict peut être tout proche.
            doubtful = not assisted and verdict.status is Status.STALLED
            return (doubtful and _judge_early_stop(r, start, last.x, search)) or verdict
        if exhausted and last.measure > 0 and not last.measure < (tol or 0):
            message = "Le budget est épuisé : augmentez maxiter, ou changez de départ."
            return Verdict(Status.BUDGET, message)
        return _judge_early_stop(r, start, last.x, search)

    result = own_cost.run(
        Objective(cost, gradient),
        start,
        iterates(),
        judge,
        lambda: (r.nfev, r.njev),
        name=name,
        maxiter=maxiter,
        callback=callback,
    )
    with np.errstate(all="ignore"):
        residuals, J = r(result.x), r.full_jacobian(result.x)
        errors = _standard_errors(residuals, J, (lower < result.x) & (result.x < upper))
    result.extras.update(cost=result.fun, residuals=residuals, jacobian=J, standard_errors=errors)
    result.nfev, result.njev = r.nfev, r.njev
    return result


def _judge_early_stop(r: Residuals, start: Array, x: Array, search: Search) -> Verdict:
    """Un petit gradient ne prouve rien : on finit le calcul pour voir si x était près du but."""
    rest = Search(levenberg_marquardt, r, x, assisted=True)
    rest.once_alive = search.once_alive
    end = [x, *islice(rest, 200)][-1]
    if rest.verdict is not None and not rest.verdict:
        return rest.verdict
    if not _is_far(r, start, x, end):
        checks = ("poursuivre le calcul ne déplace presque plus x",)
        return Verdict(Status.CONVERGED, "Le gradient est petit, et le minimum tout près.", checks)
    if rest.first_refutation is not None and rest.first_refutation.status is Status.SADDLE:
        return rest.first_refutation
    message = "Le gradient est petit, mais le minimum est encore loin : retirez tol."
    return Verdict(Status.STALLED, message)


def _is_far(r: Residuals, start: Array, x: Array, end: Array) -> bool:
    """Vrai si x n’a pas deux chiffres en commun avec ``end``, ou s’il ajuste bien moins bien."""
    J, change = r.full_jacobian(x), r(end) - r(x)
    weights, sensitive = column_norms(J), J.any(axis=1)
    here, there = norm(r(x) * sensitive), norm(r(end) * sensitive)
    gap, journey = abs(x - end), abs(start - end)
    size, travelled = np.maximum(abs(end), journey), norm(weights * journey)
    # Un paramètre nul à la solution n’a pas de chiffres exacts : il se compare au reste.
    negligible = max(1e-5 * norm(weights * size), 1e-3 * travelled, 1e-4 * there)
    excused = (abs(end) <= gap) & (weights > 0) & (weights * gap <= negligible)
    if ((gap > 0.01 * size) & ~excused).any():
        return True
    # Les chiffres d’un paramètre dont l’origine est lointaine, comme une date, ne prouvent rien.
    remaining = norm(weights * gap)
    if remaining <= max(0.01 * there, 1e3 * norm(rounding(r, x))):
        return False
    # L’écart se voit dans les unités de x, dans celles de r, ou à l’échelle où r se courbe.
    bend = r(end + 20 * (x - end)) - r(x) - 19 * J @ (x - end)
    visible = (gap > np.maximum(0.01, 1e-9 * size)).any() or remaining > 0.01
    visible = visible or norm(bend) > 0.1 * 19 * remaining
    curved = norm(change - J @ (end - x)) > 0.1 * remaining
    # Vers un minimum dégénéré, r n’est affine à aucune échelle : seul le trajet en donne une.
    degenerate = norm(r.full_jacobian(end) @ (end - x)) < 0.1 * remaining
    poor_fit = 1e-4 * here < there < here / 2 and (visible or remaining > 0.1 * travelled)
    unfinished = remaining > 0.01 * travelled and (visible or curved)
    return bool(poor_fit or unfinished or (curved and not degenerate))


def _read_method(
    method: str, options: Mapping[str, Any] | None
) -> tuple[str, "partial[Iterator[Array]]", int]:
    name = own_cost.read_name(method)
    name = "levenberg-marquardt" if name == "lm" else name
    if name not in _METHODS:
        raise ValueError(
            f"Méthode inconnue : « {method} ». Choisissez parmi {', '.join(_METHODS)}."
        )
    iterate, known = _METHODS[name]
    settings = dict(read_mapping(options))
    maxiter = read_count("maxiter", settings.pop("maxiter", 10_000))
    if known == "step" and settings.get("step") == "armijo":
        del settings["step"]
    for key, value in settings.items():
        if key != known:
            raise ValueError(
                f"Option inconnue pour {name} : « {key} ». Choisissez parmi {known}, maxiter."
            )
        if not (isinstance(value, Real) and 0 < float(value) < math.inf):
            raise ValueError(f"{key} doit être un nombre fini strictement positif.")
    return name, partial(iterate, **settings), maxiter


def _standard_errors(residuals: Array, J: Array, free: Mask) -> Array:
    """La racine de la diagonale de s²(JᵀJ)⁻¹, pour les paramètres libres."""
    errors = np.full(free.size, np.nan)
    norms, freedom = column_norms(J)[free], residuals.size - free.sum()
    if freedom > 0 and free.any() and (np.isfinite(norms) & (norms > 0)).all():
        _, sigma, right = np.linalg.svd(J[:, free] / norms, full_matrices=False)
        if sigma[-1] > WEAK:
            spread = column_norms(right / sigma[:, None]) / norms
            errors[free] = spread * norm(residuals) / math.sqrt(freedom)
    return errors
