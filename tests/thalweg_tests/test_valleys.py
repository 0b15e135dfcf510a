"""Narrow curved valleys: followed quickly, left if they have no end, never taken for a minimum."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from thalweg import Status, minimize
from thalweg.problems import rosenbrock
from thalweg_tests.traps import complex_step

quick = settings(derandomize=True, deadline=None, max_examples=20)
with_and_without_jac = pytest.mark.parametrize("exact", [True, False], ids=["jac", "no jac"])


def solve(fun, x0, exact, **settings):
    return minimize(fun, x0, jac=complex_step(fun) if exact else None, **settings)


@with_and_without_jac
def test_a_narrow_parabola_is_followed_in_long_strides(exact):
    fun = lambda x: (1 - x[0]) ** 2 + 1e10 * (x[1] - x[0] ** 2) ** 2
    result = solve(fun, [-1.2, 1], exact)
    assert result.success
    assert result.x == pytest.approx([1, 1], abs=1e-4)
    assert result.nit < solve(fun, [-1.2, 1], True, tol=1e-4, options={"step": "wolfe"}).nit / 2
    assert (np.diff(result.trace.fun) <= 1e-12).all()


@pytest.mark.parametrize("maxiter", range(118, 135, 3))
def test_strides_respect_the_budget_and_the_callback(maxiter):
    fun = lambda x: (1 - x[0]) ** 2 + 1e10 * (x[1] - x[0] ** 2) ** 2
    seen = []
    result = solve(fun, [-1.2, 1], True, callback=seen.append, options={"maxiter": maxiter})
    assert (result.status, result.nit, len(seen)) == (Status.BUDGET, maxiter, maxiter)


@with_and_without_jac
@pytest.mark.parametrize("method", ["bfgs", "l-bfgs", "cg"])
def test_a_fit_that_needs_infinite_parameters_is_refused(method, exact):
    """a + b exp(ct) comes as close as one likes to a straight line, from both sides."""
    t = np.arange(1.0, 6)
    line = t + 0.1 * np.array([-1, 2, 0, -2, 1])  # the residual is orthogonal to 1, t and t²
    fun = lambda p: np.sum((p[0] + p[1] * np.exp(p[2] * t) - line) ** 2)
    assert solve(fun, [0, 1, 0.3], exact, method=method).status is Status.DIVERGED


@pytest.mark.parametrize("method", ["bfgs", "l-bfgs"])
def test_a_long_valley_is_followed_without_changing_signs(method):
    doses = np.linspace(0.1, 4, 9)

    def fun(p):
        if (p <= 0).any():
            raise ValueError("the parameters must be positive")
        return np.sum((p[0] * doses / (p[1] + doses) - 100 * doses / (100 + doses)) ** 2)

    assert minimize(fun, [5, 5], method=method).x == pytest.approx([100, 100], rel=1e-3)


@pytest.mark.parametrize("factor", [1e-250, 1, 1e200, 1e250])
def test_a_falling_valley_is_seen_in_any_unit_of_f(factor):
    fun = lambda x: factor * ((x[1] - x[0] ** 2) ** 2 + x[0] ** 5)
    assert not minimize(fun, [0.5, 1]).success


@quick
@given(st.integers(0, 10**6), st.booleans())
def test_a_rank_one_factorisation_is_a_minimum_despite_its_gauge(seed, exact):
    rng = np.random.default_rng(seed)
    M = rng.normal(size=(3, 2))
    result = solve(lambda x: np.sum((np.outer(x[:3], x[3:]) - M) ** 2), rng.normal(size=5), exact)
    assert result.success
    assert result.fun == pytest.approx(np.linalg.svd(M)[1][1] ** 2, rel=1e-7)  # Eckart-Young


@pytest.mark.parametrize("power", [-300, 40, 300])
def test_default_bfgs_takes_the_same_steps_in_any_unit_of_f(power):
    def iterates(factor):
        fun, jac = lambda x: factor * rosenbrock.fun(x), lambda x: factor * rosenbrock.jac(x)
        return minimize(fun, [-1.2, 1], jac=jac, tol=0, options={"maxiter": 25}).trace.x

    assert iterates(2.0**power) == pytest.approx(iterates(1.0), abs=1e-6)


@with_and_without_jac
@pytest.mark.parametrize("slant", [0.02, 0.03, 0.05])
@pytest.mark.parametrize("start", [0.03, 0.1, 0.5])
def test_an_asymptote_is_retraced_where_a_variable_went_out_and_back(start, slant, exact):
    fun = lambda x: 1 + np.exp(-x[0]) + (x[1] - slant * (x[0] - 38)) ** 2
    assert solve(fun, [0.5, start], exact).status in (Status.DIVERGED, Status.INCONCLUSIVE)


@pytest.mark.parametrize("seed", [52, 250, 270, 534, 542, 589, 648])
def test_a_valley_of_minima_that_turns_back_is_no_asymptote(seed):
    """Fewer quadrics than unknowns meet in a closed surface, which a straight walk overshoots."""
    rng = np.random.default_rng(seed)
    n = int(rng.integers(3, 11))
    roots = rng.normal(size=(rng.integers(max(1, n - 4), n), n, n))
    Q, b = roots @ roots.transpose(0, 2, 1) / n, rng.normal(size=roots.shape[:2])
    best = rng.normal(size=n)
    quadrics = lambda x: x @ Q @ x + b @ x
    fun = lambda x: np.sum((quadrics(x) - quadrics(best)) ** 2)
    result = solve(fun, best + rng.normal(size=n), exact=seed % 2)
    assert result.success, result
    assert result.fun < 1e-12
    assert np.isinf(result.error).any()


@with_and_without_jac
@pytest.mark.parametrize("faint", [1e-9, 1e-10, 1e-11])
@pytest.mark.parametrize("start", [-3, -1, 2, 5])
def test_a_faint_valley_that_rises_on_both_sides_is_no_asymptote(start, faint, exact):
    fun = lambda x: 1 + faint * (x[0] - 1) ** 4 + (x[1] - x[0] / 2) ** 2
    result = solve(fun, [start, 3], exact)
    assert result.success, result
    assert np.all(abs(result.x - [1, 0.5]) <= result.error)
