"""Problems with constraints or kinks, each built around a minimum that is known exactly."""

import itertools
from types import SimpleNamespace

import numpy as np
from families import rotation, strongly_convex

from thalweg import prox


def tilted(family, x_star, slope):
    """The same curvatures, moved to x_star, where the gradient is now `slope`."""
    shift = family["x_star"] - x_star
    return family | {
        "x_star": x_star,
        "f": lambda x: family["f"](x + shift) + slope @ (x - x_star),
        "grad_f": lambda x: family["grad_f"](x + shift) + slope,
        "hess_f": lambda x: family["hess_f"](x + shift),
    }


def convex_set(rng):
    """A box, a ball or a simplex, as its projection."""
    size = rng.uniform(1, 3)
    return (prox.box(-size, size), prox.ball(size), prox.simplex(2 * size))[rng.integers(3)]


def penalty(rng):
    """Convex and finite everywhere, with kinks."""
    weight = rng.uniform(0.3, 1.5)
    return (prox.l1(weight), prox.l2(weight), prox.elastic_net(weight, 0.5))[rng.integers(3)]


def penalty_or_set(rng):
    return convex_set(rng) if rng.random() < 1 / 3 else penalty(rng)


def composite(rng, family, h):
    """F = f + h, and a point z of the domain. What h pulls at x*, f is tilted to balance."""
    v, anywhere = 2 * rng.normal(size=(2, family["n"]))
    drawn = tilted(family, h(v), h(v) - v)
    F = lambda x: drawn["f"](x) + h.value(x)
    return drawn | {"h": h.value, "prox": h, "F": F, "F_star": F(h(v)), "z": h(anywhere, 0)}


def steps(method, gradient, start, count, project=None, **options):
    """x_0 to x_count, from a generator of `thalweg.methods` that projects or takes a `prox`."""
    start, f = np.array(start, dtype=float), SimpleNamespace(grad=gradient, project=project)
    return np.array([start, *itertools.islice(method(f, start, **options), count)])


def convex_program(rng, *, curved=True, equality=True):
    """Inequalities 1 and 2 are active at x*, the third is not, and z meets all three strictly."""
    family, bend = strongly_convex(rng, 4), curved * rng.uniform(0.1, 0.5)
    x_star, normals = family["x_star"], rotation(rng, 4) + 0.15 * rng.normal(size=(4, 4))
    M, N, room = normals[:3], normals[3:], np.array([0, 0, rng.uniform(3, 5)])
    lam, nu = rng.uniform(0.5, 2, 3) * (room == 0), equality * rng.normal(size=1)
    inwards = np.linalg.solve(normals, [-1, -1, 0, 0])
    return tilted(family, x_star, -lam @ M - nu @ N) | {
        **{"m": 3, "p": 1, "M": M, "lam": lam, "nu": nu},
        "g": lambda x: M @ (e := x - x_star) + bend * e @ e / 2 - room,
        "grad_g": lambda x: M + bend * (x - x_star),
        "h": lambda x: N @ (x - x_star),
        "grad_h": lambda x: N,
        "z": x_star + rng.uniform(0.1, 1) * inwards / (inwards @ inwards),
    }
