"""Saddles on a limit, cones and large flat directions: where the quadratic model says little."""

import numpy as np
import pytest

import thalweg
from thalweg import Status, prox
from thalweg_tests.families import build
from thalweg_tests.families.core import definite


def fista(fun, x0, h, **settings):
    return thalweg.minimize(fun, x0, method="fista", options={"prox": h}, **settings)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rows", [2, 4])
def test_a_projection_does_not_hide_a_saddle_in_its_corner(rows, seed):
    """f falls along u₀ = v₀ = t, and rises along every axis."""
    Y = np.random.default_rng(seed).uniform(-0.6, 0.4, (rows, rows))
    Y[0, 0] = 0.4
    fun = lambda x: np.sum((np.outer(x[:rows], x[rows:]) - Y) ** 2) + 0.05 * x @ x
    result = fista(fun, np.zeros(2 * rows), prox.nonnegative())
    assert result.success, result
    assert result.fun < fun(np.zeros(2 * rows)) - 1e-3


@pytest.mark.parametrize("start", range(4))
def test_only_the_lowest_eigenvector_is_a_minimum_in_a_ball(start):
    weights = np.array([-0.05, -0.001, 0.5, 1.2])
    result = fista(lambda x: weights @ x**2, np.eye(4)[start], prox.ball())
    assert result.success, result
    assert result.fun == pytest.approx(weights[0])


@pytest.mark.parametrize("seed", range(4))
def test_a_volume_is_not_left_at_zero_in_a_corner_of_constraints(seed):
    rng = np.random.default_rng(seed)
    weights, sides = rng.uniform(1, 2, 8), rng.choice(8, 3, replace=False)
    weights[sides] = 0
    cube = {"type": "ineq", "fun": lambda x: np.r_[x, 1 - x]}
    fun = lambda x: weights @ x**2 - x[sides].prod()
    assert thalweg.minimize(fun, np.zeros(8), constraints=cube).fun == pytest.approx(-1)


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("decades", [2, 5])
def test_a_simplex_in_raw_units_is_solved_or_refused_truthfully(decades, seed):
    rng = np.random.default_rng(seed)
    unit, H = 10 ** rng.uniform(-decades, decades, 5), definite(rng, 5)
    best = np.r_[0, rng.uniform(0.5, 2, 4)] * unit
    pull = np.eye(5)[0] / unit[0] - 1 / best.sum()
    fun = lambda x: 1 + pull @ (x - best) + (d := (x - best) / unit) @ H @ d / 2
    jac = lambda x: pull + H @ ((x - best) / unit) / unit
    result = fista(fun, np.zeros(5), prox.simplex(best.sum()), jac=jac)
    assert result.status is not Status.DIVERGED
    assert result.success or decades > 2, result
    assert np.all(abs(result.x - best) <= result.error + 1e-10 * unit)
    assert not result.success or result.fun == pytest.approx(1)


@pytest.mark.parametrize("seed", range(5))
def test_a_warm_start_on_a_kink_near_zero_keeps_its_errors_finite(seed):
    rng = np.random.default_rng(seed)
    H, best = definite(rng, 4), np.r_[0, 0, rng.uniform(0.5, 2, 2)]
    fun = lambda x: 1 + abs(H @ (x - best)).sum()
    result = thalweg.minimize(fun, thalweg.minimize(fun, np.ones(4)).x)
    assert result.success, result
    assert np.all(abs(result.x - best) <= result.error)
    assert np.all(result.error < 1e-4)


@pytest.mark.parametrize("loss", ["linear", "huber", "soft_l1"])
@pytest.mark.parametrize("method", ["lm", "gauss-newton"])
@pytest.mark.parametrize("seed", [1, 6, 18])
def test_a_sigmoid_never_finishes_fitting_a_step(seed, method, loss):
    t, start = np.linspace(0.1, 5, 25), np.random.default_rng(seed).random(2) + np.array([1, 2])
    residuals = lambda p: 1 / (1 + np.exp(-p[0] * (t - p[1]))) - (t > 2.45)
    assert not thalweg.least_squares(residuals, start, method=method, loss=loss).success


@pytest.mark.parametrize("seed", range(10))
def test_a_bound_reached_from_a_tiny_start_is_no_asymptote(seed):
    problem = build("raw_nonnegative_fit_bounds", seed)
    start = np.full(problem.x0.size, 1e-8)
    result = thalweg.least_squares(problem.residuals, start, bounds=(0, np.inf))
    assert result.success, result
    assert problem.is_minimum(result.x)


LARGE = 700
WEIGHTS = np.geomspace(1, 100, LARGE)


def centre(seed):
    return np.random.default_rng(seed).uniform(0.5, 2, LARGE)


@pytest.mark.parametrize("seed", range(3))
def test_a_large_quartic_is_a_success(seed):
    best = centre(seed)
    fun, jac = lambda x: WEIGHTS @ (x - best) ** 4, lambda x: 4 * WEIGHTS * (x - best) ** 3
    result = thalweg.minimize(fun, np.zeros(LARGE), jac=jac)
    assert result.success, result
    assert np.all(abs(result.x - best) <= result.error)


@pytest.mark.parametrize("seed", range(4))
def test_an_asymptote_is_found_in_a_large_bowl(seed):
    best, others = centre(seed), WEIGHTS * (np.arange(LARGE) > 0)
    fun = lambda x: 1 + np.exp(-x[0]) + others @ (x - best) ** 2 / 2
    jac = lambda x: np.r_[-np.exp(-x[0]), (others * (x - best))[1:]]
    assert not thalweg.minimize(fun, centre(seed + 10), jac=jac).success


@pytest.mark.parametrize("largest", [1e8, 1e9])
def test_a_tiny_start_hides_no_large_unit_among_many_variables(largest):
    best, unit = centre(0), np.r_[largest, np.ones(LARGE - 1)]
    fun = lambda x: 1 + WEIGHTS @ (x / unit - best) ** 2 / 2
    jac = lambda x: WEIGHTS * (x / unit - best) / unit
    result = thalweg.minimize(fun, np.full(LARGE, 1e-8), jac=jac)
    assert result.success, result
    assert result.fun == pytest.approx(1)
