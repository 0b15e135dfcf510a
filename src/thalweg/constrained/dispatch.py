"""Choisir et lancer la méthode quand il y a des bornes, des contraintes ou un terme proximal."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from numbers import Real
from typing import Any

import numpy as np

from .. import methods, own_cost, prox
from ..arrays import Array, norm
from ..inputs import read_mapping, read_options
from ..methods import constrained, proximal
from ..objective import Objective
from ..protocol import Iterate, Method, Verdict
from ..result import Result
from . import composite, foreign, kkt
from .automatic import automatic_lagrangian
from .box import Box
from .feasibility import FEASIBLE
from .program import Program
from .reading import read_bounds, read_constraints
from .supervision import Supervisor

DEFAULT = "augmented-lagrangian"
_NOT_ZERO = 1e-300
Callback = Callable[..., Any] | None


def is_constrained(bounds: Any, constraints: Any) -> bool:
    """Vrai si des bornes ou des contraintes sont données."""
    return any(
        item is not None and not (isinstance(item, list | tuple) and not item)
        for item in (bounds, constraints)
    )


def applies(name: str, bounds: Any, constraints: Any) -> bool:
    """Vrai si l’appel à ``minimize`` relève de :func:`solve`."""
    return is_constrained(bounds, constraints) or name in constrained.METHODS | proximal.METHODS


def diagnose(
    objective: Objective, x: Array, x0: Array, bounds: Any, constraints: Any, tol: float | None
) -> Verdict:
    """Le verdict sur le point x, qu’un autre solveur a trouvé depuis x0."""
    box = Box(*read_bounds(bounds, x.size))
    f = Program(objective, box, read_constraints(constraints, box.project(x)), box.project(x0))
    with np.errstate(all="ignore"):
        return foreign.examine(f, x, _defined_start(f, box.project(x)), tol)


def solve(
    objective: Objective,
    x0: Array,
    name: str,
    method: Method,
    bounds: Any,
    constraints: Any,
    tol: float | None,
    callback: Callback,
    options: Mapping[str, Any] | None,
) -> Result:
    """Minimise sous les contraintes. Une méthode qui ne sait pas les traiter cède la place."""
    box = Box(*read_bounds(bounds, x0.size))
    x = box.project(x0)
    f = Program(objective, box, read_constraints(constraints, x), x)
    # La taille du problème décide seule de la mémoire du quasi-Newton.
    ignored = ("memory",) if name == "l-bfgs" else ()
    options = {k: v for k, v in read_mapping(options).items() if v is not None and k not in ignored}
    chosen = _choose(name, method, f, options)
    settings, maxiter = read_options(chosen, methods.registry()[chosen], options, x.size)
    for key in settings.keys() & {"step", "rho", "growth"}:
        if not (isinstance(settings[key], Real) and 0 < float(settings[key]) < np.inf):
            raise ValueError(f"Avec {chosen}, {key} doit être un nombre strictement positif.")
    run = _run_proximal if chosen in proximal.METHODS else _run_constrained
    with np.errstate(all="ignore"):
        result = run(f, chosen, settings, tol, maxiter, callback)
    result.nfev, result.njev = objective.nfev, objective.njev
    if chosen == DEFAULT and name not in (DEFAULT, "bfgs", "l-bfgs"):
        result.message += f" {name} ne traite pas ces contraintes : {DEFAULT} l’a remplacée."
    return result


def _choose(name: str, method: Method, f: Program, options: Mapping[str, Any]) -> str:
    if name in ("gradient", "projected-gradient", *proximal.METHODS):
        if not f.m:
            return "projected-gradient" if name == "gradient" else name
    elif name in constrained.METHODS:
        return name
    own_options = sorted(options.keys() - {"maxiter"})
    if own_options or methods.registry().get(name) is not method:
        detail = f" avec l’option {own_options[0]}" if own_options else ""
        raise ValueError(
            f"{name}{detail} ne sait pas respecter ces contraintes. Gardez la méthode par défaut, "
            f"sans option, ou choisissez parmi {', '.join(constrained.METHODS)}."
        )
    return DEFAULT


def _run_constrained(
    f: Program, name: str, settings: dict[str, Any], tol: float | None, maxiter: int, call: Callback
) -> Result:
    method = constrained.METHODS[name]
    automatic = name == DEFAULT and not settings
    if name == "uzawa" and f.m and "step" not in settings:
        raise ValueError('uzawa a besoin d’un pas : donnez par exemple options={"step": 0.1}.')

    def start(x: Array, lam: Array) -> Any:
        if name == "projected-gradient":
            if settings:
                return ((y, np.zeros(0)) for y in constrained.projected_gradient(f, x, **settings))
            steps = proximal.backtracking_ista(f, x, prox.box(f.box.lower, f.box.upper))
            return ((y, np.zeros(0)) for y, _ in steps)
        return automatic_lagrangian(f, x, lam) if automatic else method.iterate(f, x, **settings)

    def observe(x: Array, lam: Array) -> Iterate:
        near = not f.m or f.infeasibility(x) <= max(FEASIBLE, 100 * (tol or 0))
        return Iterate(x, f.residual(x, lam), f(x), near)

    automatic |= not f.m and name != "projected-gradient"
    tuned = automatic or (name == "projected-gradient" and not settings)
    supervisor = Supervisor(f, start, observe, partial(kkt.examine, f), tol, tuned, automatic)
    result = _drive(supervisor, _defined_start(f, f.start), np.zeros(f.m), name, maxiter, call)
    history = supervisor.states
    x, lam = result.x, history[result.nit]
    g = f.lagrangian_grad(x, lam)
    candidates = [(lam, np.where(f.box.blocks(x, -g), -g, 0))]
    if result.success:
        candidates.insert(0, kkt.fit_multipliers(f, x))
    lam, nu = min(candidates, key=lambda pair: f.residual(x, *pair))
    derivatives = f.objective.has_jac and all(block.jac for block in f.blocks)
    unknown = (f.box.lower == f.box.upper) & (not derivatives)
    result.extras.update(
        multipliers=lam + 0.0,
        bound_multipliers=np.where(unknown, np.nan, nu),
        kkt_residual=f.residual(x, lam, nu),
        maxcv=f.violation(x),
    )
    if f.m and not automatic:
        result.extras["multiplier_trace"] = np.array(history[: result.nit + 1])
    return result


def _run_proximal(
    f: Program, name: str, settings: dict[str, Any], tol: float | None, maxiter: int, call: Callback
) -> Result:
    h = _read_prox(settings.get("prox"), f.box)
    step = settings.get("step")
    f.start = x = h(f.start, 0.0)

    def start(x: Array, _: float) -> Iterator[tuple[Array, float]]:
        if step is None:
            return proximal.BACKTRACKING[name](f, x, h)
        return ((y, step) for y in proximal.TEXTBOOK[name](f, x, h, step))

    def observe(x: Array, alpha: float) -> Iterate:
        return Iterate(x, norm(composite.gradient_mapping(f, h, x, alpha)), f(x) + h.value(x), True)

    examine = partial(composite.examine, f, h)
    supervisor = Supervisor(f, start, observe, examine, tol, not step, False)
    f.scales.begin(x)
    return _drive(supervisor, x, step or proximal.first_step(f, x), name, maxiter, call)


def _read_prox(h: Any, box: Box) -> prox.Prox:
    if h is None:
        return prox.box(box.lower, box.upper)
    if not isinstance(h, prox.Prox):
        raise TypeError(
            "prox attend un opérateur de thalweg.prox, comme prox.l1(0.1), ou le vôtre : "
            "prox.Prox(valeur, opérateur)."
        )
    if not np.isfinite([box.lower, box.upper]).any():
        return h
    if not h.separable:
        raise ValueError("bounds ne se combine qu’avec un prox qui agit variable par variable.")

    def operator(v: Array, alpha: float) -> Array:
        x = box.project(h(v, alpha))
        if alpha == 0 and (h(x, 0.0) != x).any():
            raise ValueError("bounds et prox sont incompatibles : aucun point ne les satisfait.")
        return x

    return replace(h, operator=operator)


def _defined_start(f: Program, x: Array) -> Array:
    """Le départ, décollé des bornes si f n’y est pas définie, comme x ln x en 0."""
    if not f.defined(x):
        on_bound = (x == f.box.lower) | (x == f.box.upper)
        inside = np.where(on_bound, f.nearby(x, 1e-2), x)
        x = inside if f.defined(inside) else x
    f.scales.begin(x)
    return x


def _drive(
    supervisor: Supervisor, x: Array, state: Any, name: str, maxiter: int, callback: Callback
) -> Result:
    f = supervisor.f
    # Une mesure nulle arrêterait le pilote, alors que l’on veut pouvoir quitter un point selle.
    points = (replace(p, measure=p.measure or _NOT_ZERO) for p in supervisor.iterates(x, state))
    result = own_cost.run(
        Objective(f, f.grad),
        x,
        points,
        lambda last, exhausted: supervisor.conclude(last),
        f.cost,
        name=name,
        maxiter=maxiter,
        callback=callback,
    )
    measures = result.trace.grad_norm
    result.trace = replace(result.trace, grad_norm=np.where(measures == _NOT_ZERO, 0, measures))
    return result
