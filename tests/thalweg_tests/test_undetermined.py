"""The error is infinite for the variables that a symmetry moves, and for no other."""

import numpy as np
import pytest
from scipy import special
from scipy.spatial.distance import pdist

import thalweg


@pytest.mark.parametrize("players", [100, 600])
@pytest.mark.parametrize("seed", range(3))
def test_strengths_from_pairwise_results_have_no_origin(players, seed):
    rng = np.random.default_rng(seed)
    wins = rng.integers(1, 5, (players, players)) * (rng.random((players, players)) < 0.1)
    i, j = np.nonzero(wins)

    def bradley_terry(b):
        upsets = wins[i, j] * special.expit(b[j] - b[i])
        slopes = np.bincount(j, upsets, players) - np.bincount(i, upsets, players)
        return wins[i, j] @ np.logaddexp(0, b[j] - b[i]), slopes

    result = thalweg.minimize(bradley_terry, np.zeros(players), jac=True)
    assert result.success, result
    assert np.isinf(result.error).all()


@pytest.mark.parametrize("groups", [5, 400, 2000])
@pytest.mark.parametrize("seed", range(3))
def test_fixed_effects_and_an_intercept_leave_the_slopes_determined(groups, seed):
    rng = np.random.default_rng(seed)
    group = np.arange(8 * groups) % groups
    Z = rng.normal([0, 5, 1], [1, 10, 0.1], (group.size, 3))
    y = rng.normal(size=groups)[group] + Z @ [1, 0.2, 3] + 0.1 * rng.normal(size=group.size)

    def squares(p):
        r = Z @ p[:3] + p[3] + p[4:][group] - y
        return r @ r / 2, np.r_[r @ Z, r.sum(), np.bincount(group, r)]

    within = lambda column: column - (np.bincount(group, column) / 8)[group]
    slopes = np.linalg.lstsq(np.apply_along_axis(within, 0, Z), within(y))[0]
    result = thalweg.minimize(squares, np.zeros(groups + 4), jac=True)
    assert result.success, result
    assert np.isinf(result.error[3:]).all()
    assert (abs(result.x[:3] - slopes) <= result.error[:3]).all()
    assert result.error[:3].max() < 0.01


@pytest.mark.parametrize("seed", range(6, 12))
def test_distances_do_not_place_their_points(seed):
    rng = np.random.default_rng(seed)
    measured = pdist(rng.normal(size=(6, 2))) + 0.05 * rng.normal(size=15)
    fit = thalweg.least_squares(lambda z: pdist(z.reshape(-1, 2)) - measured, rng.normal(size=12))
    assert fit.success, fit
    assert np.isinf(fit.error).all()


@pytest.mark.parametrize("seed", [0, 7])
def test_the_positive_entries_of_two_factors_can_be_rescaled(seed):
    rng = np.random.default_rng(seed)
    M = rng.random((6, 2)) @ rng.random((2, 5)) + 0.02 * rng.random((6, 5))
    fun = lambda z: np.sum((z[:12].reshape(6, 2) @ z[12:].reshape(2, 5) - M) ** 2)
    result = thalweg.minimize(fun, rng.random(22), bounds=[(0, None)] * 22)
    assert result.success, result
    assert np.isinf(result.error[result.x > 1e-3]).all()


@pytest.mark.parametrize("seed", range(4))
def test_a_valley_leaves_flat_bottomed_variables_determined(seed):
    fun = lambda x: (x[0] * x[1] - 2) ** 2 + (x[2] - 1) ** 4 + (x[3] - x[2]) ** 2 + (x[4] - 1) ** 6
    result = thalweg.minimize(fun, np.random.default_rng(seed).uniform(0.5, 2, 5))
    assert result.success, result
    assert list(np.isinf(result.error)) == [True, True, False, False, False]
    assert (abs(result.x - 1) <= result.error).all()


@pytest.mark.parametrize("seed", range(4))
def test_two_proportional_columns_among_hundreds(seed):
    rng, n = np.random.default_rng(seed), 400
    A = rng.normal(size=(2 * n, n)) * np.exp(rng.normal(size=n))
    A[:, 1], y = 3 * A[:, 0], rng.normal(size=2 * n)
    fun, jac = lambda p: np.sum((A @ p - y) ** 2) / 2, lambda p: (A @ p - y) @ A
    result = thalweg.minimize(fun, np.zeros(n), jac=jac)
    assert result.success, result
    assert np.isinf(result.error[:2]).all()
    assert np.isfinite(result.error[2:]).mean() > 0.95


@pytest.mark.parametrize("seed", range(3))
def test_redundant_dummies_beside_calendar_years_are_no_flight(seed):
    years = np.arange(1990.0, 2024)
    y = 300 + 2 * (years - 1990) + np.random.default_rng(seed).normal(size=years.size)
    A = np.c_[years, np.ones(years.size), np.eye(4)[np.arange(years.size) % 4]]
    fit = thalweg.least_squares(lambda p: A @ p - y, np.ones(6), lambda p: A)
    assert fit.success, fit
    assert abs(fit.x[0] - np.linalg.lstsq(np.delete(A, 1, axis=1), y)[0][0]) <= fit.error[0] < 1e-3
    assert np.isinf(fit.error[1:]).all()
