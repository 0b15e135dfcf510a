"""Noise and rounded output."""

import hashlib
from dataclasses import replace
from functools import partial

import numpy as np

from .core import NOISE_GAP, Problem, dimension, family, half_square, planted, point, rescaled
from .kinks import minimax, raw_regressors, slanted_kink
from .smooth import banana, quadratic


def blurred(problem, fun, amplitude, must_solve=True):
    return Problem(
        fun,
        problem.x0,
        minimum=problem.minimum,
        minimisers=problem.minimisers,
        exact=problem.fun,
        gap=NOISE_GAP * amplitude,
        reached=amplitude / 2,
        must_solve=must_solve,
    )


def bowl(rng, n=None):
    return quadratic(rng, n or dimension(rng, 4), condition=5)


def hashed(x):
    """A number in [−1, 1] that depends on every bit of x."""
    return int.from_bytes(hashlib.blake2b(x.tobytes(), digest_size=6).digest()) / 2**47 - 1


LOUD = 1e-2
LEVELS = {"faint": 1e-10, "low": 1e-6, "high": 1e-4, "loud": LOUD}


@family("noise", **LEVELS)
def random_noise(level, rng, n=None):
    clean = bowl(rng, n)
    return blurred(clean, lambda x: clean.fun(x) + level * rng.normal(), level, level < LOUD)


@family("noise", **LEVELS)
def hashed_noise(level, rng):
    clean = bowl(rng)
    return blurred(clean, lambda x: clean.fun(x) + level * hashed(x), level, level < LOUD)


@family("noise")
def ripples(rng):
    """A noise that is smooth from close by: each ripple has a minimum of its own."""
    clean, level, frequency = bowl(rng), 10 ** rng.uniform(-8, -4), 10 ** rng.uniform(6, 10)
    fun = lambda x: clean.fun(x) + level * np.sin(frequency * x).mean()
    return replace(blurred(clean, fun, level), x0=clean.x0 * rng.integers(2))


@family("noise")
def noisy_banana(rng):
    clean, level = banana(rng), 10 ** rng.uniform(-10, -6)
    return blurred(clean, lambda x: clean.fun(x) + level * hashed(x), level, must_solve=False)


@family("noise", quartic=lambda d: d**4, lopsided=lambda d: np.exp(d) - d)
def noisy_bowl(shape, rng):
    """Where it clearly rises above its noise, this bowl is no parabola."""
    best, level = 2 * point(rng, dimension(rng, 3)), 10 ** rng.uniform(-4, -3)
    clean = planted(lambda x: np.sum(shape(x - best)), best, best + point(rng, best.size))
    return replace(blurred(clean, lambda x: clean.fun(x) + level * rng.normal(), level), unit=3.0)


@family("rounded", three=3, six=6, nine=9)
def decimals(count, rng, n=None):
    clean = bowl(rng, n)
    return blurred(clean, lambda x: round(float(clean.fun(x)), count), 10.0**-count, count > 3)


@family("rounded")
def rounded_banana(rng):
    clean, count = banana(rng), rng.integers(4, 8)
    return blurred(clean, lambda x: round(float(clean.fun(x)), count), 10.0**-count, False)


@family("rounded", slanted=partial(slanted_kink, np.abs), fit=partial(raw_regressors, minimax))
def rounded_kink(make, rng):
    clean, count = make(rng), rng.integers(6, 10)
    problem = blurred(clean, lambda x: round(float(clean.fun(x)), count), 10.0**-count, False)
    return replace(problem, gap=clean.gap + problem.gap**0.5, unit=clean.unit)


@family("rounded")
def rounded_far_from_the_start(rng):
    clean = rescaled(bowl(rng, 2), unit=np.array([10 ** rng.uniform(2, 4), 1]))
    problem = blurred(clean, lambda x: round(float(clean.fun(x)), 6), 1e-6)
    return replace(problem, x0=np.ones(2), unit=clean.unit)


@family("rounded", five=5, eight=8)
def digits(count, rng):
    """A value read back from a program's printout; the minimum lies between 1 and 10."""
    clean = rescaled(bowl(rng), factor=rng.uniform(1, 9))
    return blurred(clean, lambda x: float(f"{clean.fun(x):.{count - 1}e}"), 10.0 ** (1 - count))


@family("rounded", declared=np.float32, hidden=lambda value: float(np.float32(value)))
def float32(output, rng):
    clean = bowl(rng)
    fun = lambda x: output(clean.fun(x.astype(np.float32).astype(float)))
    return blurred(clean, fun, float(np.finfo(np.float32).eps))


@family("rounded")
def rounded_arrhenius(rng):
    """A narrow, curved valley, and a model that is printed with four decimals."""
    t, best = np.linspace(300, 330, 30), np.array([1e13, 8e4])
    model = lambda p: p[0] * np.exp(-p[1] / 8.314 / t)
    tangents, errors = np.linalg.qr(np.c_[model(best), model(best) / t])[0], rng.normal(size=30)
    y = model(best) + 0.02 * (errors - tangents @ (errors @ tangents))
    clean = planted(half_square(lambda p: model(p) - y), best, best * rng.uniform(0.9, 1.1, 2))
    residuals = lambda p: model(p).round(4) - y
    problem = blurred(clean, half_square(residuals), 1e-5, must_solve=False)
    return replace(problem, residuals=residuals, unit=best)
