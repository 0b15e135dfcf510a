"""Raw units and small starts mislead neither the default method nor the verdict."""

import numpy as np
import pytest
from scipy import optimize

import thalweg
from thalweg import Status, prox
from thalweg_tests.families import build
from thalweg_tests.families.hard_limits import in_raw_units

NONNEGATIVE = {"type": "ineq", "fun": lambda x: x}


@pytest.mark.parametrize("seed", range(4))
def test_bfgs_is_not_slowed_by_units_that_the_start_reveals(seed):
    rng = np.random.default_rng(seed)
    unit, start = 10.0 ** -rng.permutation([0, 3, 6, 9]), rng.uniform(1.5, 2, 4)
    plain = thalweg.minimize(optimize.rosen, start, jac=optimize.rosen_der)
    fun, jac = lambda x: optimize.rosen(x / unit), lambda x: optimize.rosen_der(x / unit) / unit
    raw = thalweg.minimize(fun, start * unit, jac=jac)
    assert raw.x / unit == pytest.approx(1, abs=1e-6)
    assert raw.nit <= 2 * plain.nit
    assert not any("relances" in check for check in raw.checks)


@pytest.mark.parametrize("tiny", [1e-4, 1e-8])
@pytest.mark.parametrize("name", ["redundant_sum", "factorisation", "quartic_valley"])
def test_growing_out_of_a_tiny_start_is_no_flight(name, tiny):
    problem = build(name, 0)
    for i in range(problem.x0.size):
        start = np.where(np.arange(problem.x0.size) == i, tiny, problem.x0)
        result = thalweg.minimize(problem.fun, start, jac=problem.jac)
        assert result.success, result
        assert problem.is_minimum(result.x)


@pytest.mark.parametrize("unit", [1e-10, 1e10])
@pytest.mark.parametrize("method", ["ista", "fista"])
def test_a_variable_left_near_zero_by_a_common_step_is_not_undetermined(method, unit):
    fun = lambda x: 1 + np.sum((x / [unit, 1] - 1.5) ** 2)
    result = thalweg.minimize(fun, [0, 0], method=method, options={"prox": prox.nonnegative()})
    assert result.success, result
    assert np.all(abs(result.x - [1.5 * unit, 1.5]) <= result.error)
    assert np.isfinite(result.error).all()


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("norm", [1, np.inf])
def test_a_kinked_fit_in_raw_units_under_a_constraint_is_the_linear_programmes(norm, seed):
    A, y, unit = in_raw_units(np.random.default_rng(seed), 4)
    slack = -np.eye(len(y)) if norm == 1 else -np.ones((len(y), 1))
    cost, rows = np.r_[np.zeros(4), np.ones(slack.shape[1])], np.block([[A, slack], [-A, slack]])
    best = optimize.linprog(cost, rows, np.r_[y, -y]).x[:4]
    fun = lambda x: np.linalg.norm(A @ (x / unit) - y, norm)
    result = thalweg.minimize(fun, np.zeros(4), constraints=NONNEGATIVE)
    assert result.success, result
    assert np.all(abs(result.x / unit - best) <= result.error / unit + 1e-9)
    assert np.all(result.error / unit < 1e-3)


@pytest.mark.parametrize("seed", range(4))
def test_a_cone_at_the_start_has_no_scale_to_shrink_to(seed):
    risk = np.random.default_rng(seed).uniform(0.1, 0.3, 4)
    fun = lambda x: np.linalg.norm(risk * x) - 0.8 * risk @ x
    result = thalweg.minimize(fun, np.zeros(4), bounds=(0, 1))
    oracle = optimize.minimize(fun, np.ones(4), bounds=[(0, 1)] * 4, tol=1e-14)
    assert result.success, result
    assert result.fun == pytest.approx(oracle.fun, abs=1e-9)


def test_the_slope_on_one_side_of_a_kink_announces_no_asymptote():
    problem = build("fixed_proportions", 0)
    box = {"type": "ineq", "fun": lambda x: np.r_[x - 1, 11 - x]}
    verdict = thalweg.diagnose(lambda x: problem.fun(x - 1), problem.x0 + 1, constraints=box)
    assert verdict.status is Status.STALLED


@pytest.mark.parametrize("constant", [0, 1])
@pytest.mark.parametrize("power", [4, 8])
def test_a_flat_minimum_far_from_the_start_is_no_flight(power, constant):
    result = thalweg.minimize(lambda x: constant + np.sum((x / 1e5 - [1, 2]) ** power), [1, 1])
    assert result.success, result
    assert np.all(abs(result.x - [1e5, 2e5]) <= result.error)
