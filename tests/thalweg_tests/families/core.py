"""What a family is, and the pieces from which problems are built."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

# How far above the minimum a success may be: in units of f, on a kink, and in noise amplitudes.
SMOOTH_GAP, KINK_GAP, NOISE_GAP = 1e-6, 1e-4, 10
# Under this gap, in units of f, the minimum is reached and a refusal is wrong.
REACHED = 1e-12


@dataclass(frozen=True)
class Problem:
    """What a solver is given, then what is true. With no `minimum`, every success is false."""

    fun: Callable
    x0: np.ndarray
    jac: Callable | None = None
    bounds: tuple | None = None  # (lower, upper)
    constraints: tuple = ()
    residuals: Callable | None = None  # fun is half their squared norm
    composite: tuple | None = None  # the same problem as (smooth part, its gradient, prox)

    minimum: float | None = None
    minimisers: tuple = ()
    undetermined: tuple = ()  # the variables that differ from one minimiser to the next
    exact: Callable | None = None  # fun without its noise
    unit: np.ndarray | float = 1.0  # the distance over which f changes appreciably
    gap: float = SMOOTH_GAP
    reached: float = REACHED
    must_solve: bool = True  # default settings get there
    sharp: bool = False  # smooth, noiseless, with a definite Hessian along the active limits
    local_minimum: Callable | None = None  # x -> another minimiser next to x, or None
    has_dead_zone: bool = False  # f is level to its last digit in places, like an unused variable

    @property
    def size(self):
        """Each variable's order of magnitude."""
        points = [self.x0, *self.minimisers, self.unit + 0 * self.x0]
        return np.abs(points).max(axis=0)

    def value(self, x):
        with np.errstate(all="ignore"):
            return float((self.exact or self.fun)(np.array(x, dtype=float)))

    def violation(self, x):
        excess = [0.0]
        if self.bounds:
            excess += [*(self.bounds[0] - x), *(x - self.bounds[1])]
        for constraint in self.constraints:
            c = np.atleast_1d(constraint["fun"](x))
            excess += [*(abs(c) if constraint["type"] == "eq" else -c)]
        return max(excess)

    def is_within(self, gap, x):
        """Is x feasible, and at most `gap` above the minimum?"""
        if self.minimum is None:
            return False
        return self.value(x) - self.minimum <= gap and self.violation(x) <= gap

    def nearest(self, x):
        """The minimiser that x stands for, if it is known."""
        if self.local_minimum:
            return self.local_minimum(x)
        return min(self.minimisers, key=lambda m: np.linalg.norm((x - m) / self.unit), default=None)

    def is_minimum(self, x):
        if self.is_within(self.gap, x):
            return True
        other = self.local_minimum and self.local_minimum(x)
        return other is not None and self.value(x) - self.value(other) <= self.gap


FAMILIES = {}  # name -> (kind, function of a random generator)


def family(kind, **variants):
    """Register a family under its function's name, or one for each variant's first argument."""

    def register(make):
        if not variants:
            FAMILIES[make.__name__] = kind, make
        for suffix, argument in variants.items():
            FAMILIES[f"{make.__name__}_{suffix}"] = kind, partial(make, argument)
        return make

    return register


def build(name, seed):
    """A fresh copy of the problem: its random noise, if any, starts again."""
    return FAMILIES[name][1](np.random.default_rng([seed, zlib.crc32(name.encode())]))


def names(*kinds):
    return [name for name, (kind, _) in FAMILIES.items() if kind in kinds]


def dimension(rng, most=6):
    return int(rng.integers(2, most + 1))


def point(rng, n):
    """A point with no coordinate near zero, so that each has a size."""
    return rng.uniform(0.5, 2, n) * rng.choice([-1, 1], n)


def rotation(rng, n):
    return np.linalg.qr(rng.normal(size=(n, n)))[0]


def definite(rng, n, condition=30):
    turn = rotation(rng, n)
    return turn * np.geomspace(1, condition, n) @ turn.T


def complex_step(fun, x):
    """The exact gradient, or Jacobian, of an analytic formula."""
    return np.array([np.imag(fun(x + 1e-30j * e)) for e in np.eye(x.size)]).T * 1e30


def half_square(residuals):
    return lambda x: np.sum(residuals(x) ** 2) / 2


def planted(fun, best, x0, **facts):
    return Problem(fun, x0, minimum=float(fun(best)), minimisers=(best,), **facts)


def rescaled(problem, unit=1.0, shift=0.0, factor=1.0):
    """A problem without limits, in the variables shift + unit × x and with f times `factor`."""
    plain = lambda x: (x - shift) / unit
    return Problem(
        lambda x: factor * problem.fun(plain(x)),
        shift + unit * problem.x0,
        lambda x: factor * problem.jac(plain(x)) / unit,
        minimum=factor * problem.minimum,
        minimisers=tuple(shift + unit * m for m in problem.minimisers),
        unit=unit,
        gap=factor * problem.gap,
        reached=factor * problem.reached,
        sharp=problem.sharp,
    )
