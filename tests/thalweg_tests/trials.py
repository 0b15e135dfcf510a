"""Puts a problem of families/ to thalweg in each of its forms, and marks the answer."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from scipy.optimize import Bounds

import thalweg
from thalweg_tests.families import Problem, build

WIDE = 100  # the reach of the box and of the ball around the start, in sizes of each variable
ORACLE_ERROR = 1e-11  # of a computed minimiser, in the problem's units
LIMITS = ("free", "box", "ball")


def forms(problem):
    """Beyond LIMITS, the problem may be a least-squares fit or a composite."""
    fits = ("fit", "fit in a box") if problem.residuals else ()
    return (*LIMITS, *fits, *(("composite",) if problem.composite else ()))


def limits(problem, form="free", derivatives=False):
    """The problem's own bounds and constraints, and the wide box or ball that `form` adds."""
    x0, reach = problem.x0, WIDE * problem.size
    bounds, constraints = problem.bounds, list(problem.constraints)
    if form.endswith("box"):
        lower, upper = bounds or (-np.inf, np.inf)
        bounds = np.maximum(lower, x0 - reach), np.minimum(upper, x0 + reach)
    if form == "ball":
        room = lambda x: WIDE**2 * (1 - np.sum(((x - x0) / reach) ** 2))
        slope = lambda x: -2 * WIDE**2 * (x - x0) / reach**2
        constraints.append({"type": "ineq", "fun": room, "jac": slope})
    if not derivatives:
        constraints = [{"type": c["type"], "fun": c["fun"]} for c in constraints]
    return {"bounds": bounds and Bounds(*bounds), "constraints": constraints}


def solve(problem, form="free", derivatives=False, spy=lambda fun: fun, **settings):
    """thalweg's result; `spy` wraps the function whose calls `nfev` counts."""
    given = limits(problem, form, derivatives)
    with np.errstate(all="ignore"):
        if form.startswith("fit"):
            fun = spy(problem.residuals)
            return thalweg.least_squares(fun, problem.x0, bounds=given["bounds"], **settings)
        fun, jac = problem.fun, problem.jac
        if form == "composite":
            fun, jac, h = problem.composite
            given = {"method": "fista", "options": {"prox": h, **settings.pop("options", {})}}
        jac = jac if derivatives else None
        return thalweg.minimize(spy(fun), problem.x0, jac=jac, **given | settings)


def diagnose(problem, x, form="free", spy=lambda fun: fun):
    with np.errstate(all="ignore"):
        return thalweg.diagnose(spy(problem.fun), x, x0=problem.x0, **limits(problem, form))


def covers(problem, x, error):
    """Is the minimiser within `error` of x? An undetermined variable needs an infinite error."""
    best = problem.nearest(x)
    if best is None:
        return False
    distance = abs(x - best) - ORACLE_ERROR * problem.unit - 4 * np.spacing(abs(best))
    distance[list(problem.undetermined)] = np.inf
    return bool(np.all(distance <= error))


@dataclass(frozen=True)
class Trial:
    name: str
    seed: int
    form: str
    derivatives: bool
    problem: Problem
    result: thalweg.Result

    @property
    def left_for_the_limit(self):
        """Did the run go so far that the wide box or ball can no longer be called inactive?"""
        travel = (self.result.trace.x - self.problem.x0) / self.problem.size
        return not np.linalg.norm(travel, axis=1).max() < WIDE / 2

    @property
    def outcome(self):
        """solved, refused, FALSE, MISSED, or excused: a success that the oracle cannot judge."""
        problem, result = self.problem, self.result
        if not result.success:
            ordinary = problem.must_solve or self.form == "composite"
            return (
                "MISSED" if ordinary or problem.is_within(problem.reached, result.x) else "refused"
            )
        if problem.is_minimum(result.x):
            return "solved"
        if problem.has_dead_zone and np.isinf(result.error).any():
            return "excused"
        # A function that falls for ever does have a minimum against the box or the ball.
        extent = np.linalg.norm((abs(result.x - problem.x0) + result.error) / problem.size)
        limited = self.form.endswith(("box", "ball"))
        return (
            "excused" if limited and self.left_for_the_limit and extent > 0.99 * WIDE else "FALSE"
        )

    @property
    def covered(self):
        return covers(self.problem, self.result.x, self.result.error)

    def agrees_with(self, other):
        """The same status and, at the same minimum, the same point within the two errors."""
        ours, theirs = self.result, other.result
        if self.left_for_the_limit or other.left_for_the_limit:
            return True
        if not (ours.success and theirs.success):
            return ours.status is theirs.status
        if len(self.problem.minimisers) > 1:  # from a saddle, either side will do
            return True
        rounding = 4 * np.spacing(abs(ours.x))
        return bool(np.all(abs(ours.x - theirs.x) <= ours.error + theirs.error + rounding))

    def __repr__(self):
        result, minimum = self.result, self.problem.minimum
        gap = (
            "no minimum" if minimum is None else f"gap {self.problem.value(result.x) - minimum:.1e}"
        )
        call = f"trial({self.name!r}, {self.seed}, {self.form!r}, {self.derivatives})"
        return f"{call}: {result.status.name}, {gap}, {result.nfev} calls. {result.message}"


@cache
def trial(name, seed, form, derivatives):
    """One run, which the tests share."""
    problem = build(name, seed)
    return Trial(name, seed, form, derivatives, problem, solve(problem, form, derivatives))


def trials(name, seed):
    """The problem in each of its forms, "free" first; odd seeds give the derivatives."""
    return [trial(name, seed, form, seed % 2 == 1) for form in forms(build(name, seed))]


class Spy:
    """Records the points at which functions are called; `before(call number, x)` may raise."""

    def __init__(self, before=lambda call, x: None):
        self.points, self.before = [], before

    def __call__(self, fun):
        def watched(x):
            self.points.append(np.array(x))
            self.before(len(self.points), x)
            return fun(x)

        return watched
