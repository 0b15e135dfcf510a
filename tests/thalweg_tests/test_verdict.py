"""No false success, no false alarm, and a verdict that ignores units."""

from dataclasses import replace

import numpy as np
import pytest
import scipy.optimize
from hypothesis import given, settings
from hypothesis import strategies as st

import thalweg
from thalweg import Status, diagnose, minimize
from thalweg.problems import logistic, mgh, quartic, rosenbrock, terrain
from thalweg_tests.traps import B0, BMIN, TRAPS, C, banana, banana_jac, bowl, bowl_jac, disguised

quick = settings(derandomize=True, deadline=None, max_examples=25)
powers = st.floats(-12, 12).map(lambda exponent: 10.0**exponent)
SMALL = [trap for trap in TRAPS if np.size(trap.x0) < 50]
LARGE = [trap for trap in TRAPS if np.size(trap.x0) >= 50 and trap.jac]
BY_NAME = {trap.name: trap for trap in TRAPS}


def check(trap, method):
    result = minimize(trap.fun, trap.x0, jac=trap.jac, method=method)
    assert np.isfinite(result.x).all()
    if result.success:
        assert trap.is_minimum, result
        assert trap.is_minimum(result.x), result
    else:
        assert not trap.must_solve, result


@pytest.mark.parametrize("trap", SMALL, ids=lambda trap: trap.name)
def test_traps(trap):
    check(trap, "bfgs")


@pytest.mark.parametrize("trap", LARGE, ids=lambda trap: trap.name)
def test_traps_in_high_dimension(trap):
    check(trap, "l-bfgs")


@pytest.mark.parametrize(
    "method", ["gradient", "heavy-ball", "nesterov", "adam", "cg", "newton", "l-bfgs"]
)
@pytest.mark.parametrize("name", ["x in [1e-09, 1e-09] from 0", "ridge", "x³", "tanh", "barrier"])
def test_every_method_gets_the_same_verdict(method, name):
    check(BY_NAME[name], method)


@pytest.mark.parametrize(
    "name", ["x + 1e+09, no jac", "bump, rotated", "bump, rotated, no jac", "expanded line, no jac"]
)
def test_long_conjugate_gradient_steps_do_not_fool_the_verdict(name):
    check(BY_NAME[name], "cg")


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        ("log, no jac", 0),  # a pole at 0, where f is -inf
        ("tanh, no jac", 0),  # an asymptote that rounding turns into a staircase
        ("separable logistic, no jac", 0),
        ("separable logistic, no jac", 2),
        ("separable logistic, no jac", 3),
        ("bias 1e-2", 0),  # a slightly wrong gradient, on which the search stalls from afar
        ("bias 1e-2", 2),
        ("bump, rotated", 0),  # a plateau
        ("quartic cone", 2),  # a saddle that only a narrow cone leaves
        ("quartic cone", 9),  # a start at 0, which says nothing of the units
        ("curved valley", 2),  # a valley whose floor falls for ever
        ("curved valley + 1, no jac", 2),
        ("curved valley + 1, no jac", 13),
        ("curved valley, no jac", 15),
        ("rotated exp, no jac", 15),  # one leap far along an asymptote
        ("log, no jac", 12),  # a slanted pole
        ("far from a well, no jac", 20),  # a plateau in two variables of four
        ("bump, rotated", 25),  # a probe that could step over the only relief
        ("bump, rotated", 43),
        ("exp(-x)", 30),  # a leap so long that the way back overflows
        ("exp(-x), no jac", 43),
        ("rotated exp, no jac", 45),
        ("separable logistic", 53),
        ("separable logistic, no jac", 45),
        ("pole, rotated", 58),  # only the growing rounding errors stop the descent
        ("pole, rotated, no jac", 22),
        ("pole, rotated, no jac", 26),
        ("-log(1 + x²), rotated, no jac", 58),
        ("sloping gutter", 69),
        ("1/x, no jac", 32),
        ("Peano", 52),
        ("one flat variable", 130),  # a small variable whose well is at its own scale
        ("far from a well", 140),  # f underflows, and so do the first steps
        ("bump", 100),  # only underflow ends the descent
        ("point charge, no jac", 101),  # from a distance, a pole looks like a kink
        ("point charge, no jac", 102),
        ("x³, no jac", 102),  # flat at the size of x, but not at that of its path
        ("quartic cone", 31),
    ],
)
def test_disguised_traps(name, seed):
    check(*disguised(BY_NAME[name], seed))


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        ("quartic cone", 1),  # a start at 0 hides that a unit is 10⁶: f seems to ignore it
        ("quartic cone, no jac", 7),
        ("Peano, no jac", 7),
        ("Peano, no jac", 47),
        ("deep linear net", 2),
        ("deep linear net", 6),
        ("bump, no jac", 7),  # one leap onto a plateau, askew to variables that f does determine
        ("rotated exp, no jac", 25),
        ("logaddexp, no jac", 9),
    ],
)
def test_a_relief_out_of_the_probes_reach_is_never_given_a_finite_error(name, seed):
    """A known limit: these are no minima, and some pass for valleys of minima."""
    trap, method = disguised(BY_NAME[name], seed)
    assert np.isinf(minimize(trap.fun, trap.x0, jac=trap.jac, method=method).error).any()


@pytest.mark.parametrize(
    ("name", "seed"),
    [
        ("squared hinge", 13),
        ("squared hinge", 25),  # two hinges on one line
        ("squared hinge", 26),  # a hinge is not noise
        ("squared hinge", 60),  # a long leap into the flat zone
        ("deep linear net", 33),  # a landing in another basin is no rise of the floor
        ("x^10", 67),  # a high power is not noise
        ("cliff, no jac", 41),
    ],
)
def test_disguised_flat_minima_raise_no_alarm(name, seed):
    trap, method = disguised(BY_NAME[name], seed)
    check(replace(trap, must_solve=True), method)


def test_a_variable_that_starts_at_a_degenerate_minimum_is_not_polished_for_ever():
    check(BY_NAME["quartic, n = 100, no jac"], "cg")


def test_an_endless_curved_descent_is_given_up_early():
    trap, method = disguised(BY_NAME["Peano, rotated"], 1)
    result = minimize(trap.fun, trap.x0, jac=trap.jac, method=method)
    assert (result.status, result.nit < 3000) == (Status.DIVERGED, True)


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("linear", Status.DIVERGED),
        ("exp(-x)", Status.DIVERGED),
        ("-log(1 + x²)", Status.DIVERGED),
        ("separable logistic", Status.DIVERGED),
        ("constant", Status.INCONCLUSIVE),
        ("NaN everywhere", Status.OUT_OF_DOMAIN),
        ("edge", Status.OUT_OF_DOMAIN),
        ("sign", Status.UNRELIABLE_GRADIENT),
        ("extra term", Status.UNRELIABLE_GRADIENT),
        ("zero", Status.UNRELIABLE_GRADIENT),
    ],
)
def test_the_cause_is_named(name, status):
    trap = BY_NAME[name]
    assert minimize(trap.fun, trap.x0, jac=trap.jac).status is status


@pytest.mark.parametrize("problem", mgh(), ids=lambda problem: problem.name)
def test_classic_problems_reach_a_published_minimum(problem):
    result = problem.solve()
    assert result.success
    published = (problem.minimum, *problem.local_minima)
    assert any(result.fun == pytest.approx(value, rel=1e-5, abs=1e-12) for value in published)


@quick
@given(powers, powers, powers, st.floats(-1e4, 1e4), st.booleans())
def test_units_and_offset_do_not_change_the_answer(factor, ux, uy, offset, with_jac):
    units = np.array([ux, uy])
    fun = lambda x: factor * (offset + banana(x / units))
    jac = lambda x: factor * banana_jac(x / units) / units
    result = minimize(fun, B0 * units, jac=jac if with_jac else None)
    assert result.success
    assert result.x / units == pytest.approx(BMIN, abs=1e-4)


@quick
@given(powers, powers, st.floats(-1e4, 1e4))
def test_the_stopping_test_fires_at_the_same_iterate(factor, unit, offset):
    def steps(factor, units, offset):
        def halving(f, x):  # the same iterates in any units
            while True:
                x = (x + C * units) / 2
                yield x

        fun = lambda x: factor * (offset + bowl(x / units))
        jac = lambda x: factor * bowl_jac(x / units) / units
        result = minimize(fun, units, jac=jac, method=halving)
        assert result.success
        return result.nit

    reference = steps(1, np.ones(2), 0)
    assert steps(factor, np.array([unit, 1 / unit]), 0) == reference
    assert abs(steps(1, np.ones(2), offset) - reference) <= 4  # an offset adds rounding


@quick
@given(powers, powers, powers, st.floats(-1e3, 1e3))
def test_a_saddle_is_seen_in_any_units(factor, ux, uy, offset):
    units = np.array([ux, uy])
    fun = lambda x: factor * (offset + terrain.fun(x / units))
    assert diagnose(fun, [-ux, 0]).status is Status.SADDLE
    assert diagnose(fun, [ux, 0]).success


@pytest.mark.parametrize("tol", [0.025, 1e-3, 1e-8])
def test_a_tolerance_near_a_true_minimum_is_a_success(tol):
    assert quartic.solve(method="gradient", step=0.1, tol=tol).success
    assert minimize(lambda x: x**4, 1.3, tol=tol).success


@pytest.mark.parametrize(
    ("name", "status"),
    [
        ("ridge", Status.SADDLE),
        ("x³ from 0", Status.SADDLE),
        ("exp(-x)", Status.DIVERGED),
        ("f × 1e-09", Status.STALLED),
        ("bias 1e-2", Status.UNRELIABLE_GRADIENT),
        ("saddle, n = 2000", Status.SADDLE),
    ],
)
def test_a_tolerance_does_not_buy_a_success(name, status):
    trap = BY_NAME[name]
    assert minimize(trap.fun, trap.x0, jac=trap.jac, method="l-bfgs", tol=1e-6).status is status


def test_an_unreachable_tolerance_is_reported_quickly():
    result = minimize(
        lambda x: 1e20 * (x * x - 2) ** 2, 1, jac=lambda x: 4e20 * x * (x * x - 2), tol=1e-6
    )
    assert (result.status, result.nit < 100) == (Status.STALLED, True)
    assert result.x == pytest.approx([2**0.5], rel=1e-14)
    assert "Augmentez tol" in result.message


def test_separable_data_have_no_minimiser():
    problem = logistic(np.column_stack([np.ones(6), np.arange(1.0, 7)]), [0, 0, 0, 1, 1, 1])
    assert problem.solve([0, 0], method="newton", tol=1e-8).status is Status.DIVERGED


def test_a_null_difference_quotient_is_not_convergence():
    def absolute_step(x):
        steps = 1e-7 * np.eye(2)
        return np.array([rosenbrock.fun(x + h) - rosenbrock.fun(x - h) for h in steps]) / 2e-7

    settings = {"jac": absolute_step, "method": "gradient", "tol": 1e-8, "options": {"step": 0.01}}
    result = minimize(rosenbrock.fun, [5, 5], **settings)
    assert result.trace.grad_norm[-1] == 0
    assert (result.status, result.fun) == (Status.DIVERGED, 40016)


def test_the_verdict_on_a_plain_minimum_costs_n_gradients_and_a_few_values():
    result = rosenbrock.solve(np.zeros(20))
    without_hessian = minimize(rosenbrock.fun, np.zeros(20), jac=rosenbrock.jac)
    assert result.success
    assert result.checks
    assert without_hessian.njev - without_hessian.trace.njev[-1] <= 20 + 4
    assert without_hessian.nfev - without_hessian.trace.nfev[-1] <= 12


def test_the_verdict_survives_a_function_that_rejects_far_points():
    def picky(x):
        if abs(x[1]) > 6:
            raise ValueError("y is out of range")
        return (x[0] - 1) ** 2

    assert minimize(picky, [3, 5], jac=lambda x: [2 * x[0] - 2, 0]).success


@pytest.mark.parametrize("method", ["BFGS", "L-BFGS-B", "CG"])
def test_diagnose_judges_scipy_results(method):
    solve = lambda fun, x0: diagnose(fun, scipy.optimize.minimize(fun, x0, method=method))
    assert solve(rosenbrock.fun, [-1.2, 1]).success
    assert solve(lambda x: np.sum(x**2), [5, 5]).success
    assert solve(lambda x: np.sum(x**4), [1.3, 2]).success
    assert solve(lambda x: (x[0] ** 2 - 1) ** 2 + x[1] ** 2, [0, 2]).status is Status.SADDLE
    assert solve(lambda x: 1e-9 * banana(x), B0).status is Status.STALLED
    assert solve(lambda x: np.exp(-x[0]), [0]).status is Status.DIVERGED


def test_diagnose_compares_tiny_variables_with_their_own_size():
    trap = BY_NAME["two atoms, in metres"]
    assert diagnose(trap.fun, [3.6e-10]).status is Status.STALLED
    assert diagnose(trap.fun, [3.00001e-10]).success
    assert diagnose(lambda x: x @ x, [3.6e-10, 1e-9]).success


@quick
@given(st.integers(0, 10**6))
def test_diagnose_accepts_one_of_many_solutions(seed):
    rng = np.random.default_rng(seed)
    A, b = rng.normal(size=(5, 20)), rng.normal(size=5)
    close = np.linalg.lstsq(A, b)[0] + 1e-7 * rng.normal(size=20)
    assert diagnose(lambda x: np.sum((A @ x - b) ** 2), close, lambda x: 2 * (A @ x - b) @ A)


@pytest.mark.parametrize(
    ("method", "n"), [("cg", 3), ("cg", 10), ("bfgs", 10), ("bfgs", 100), ("l-bfgs", 400)]
)
def test_a_function_of_the_direction_alone_has_minima(method, n):
    eigenvalues = np.linspace(1, 10, n)
    fun = lambda x: eigenvalues @ x**2 / (x @ x)
    jac = lambda x: 2 * (eigenvalues - fun(x)) * x / (x @ x)
    for seed in range(3):
        result = minimize(fun, np.random.default_rng(seed).normal(size=n), jac=jac, method=method)
        assert (result.success, result.fun) == (True, pytest.approx(1))


@quick
@given(st.integers(0, 10**6), st.sampled_from(["bfgs", "l-bfgs", "cg"]))
def test_parameters_that_only_act_through_their_ratio_have_minima(seed, method):
    x0 = np.random.default_rng(seed).uniform(0.5, 2, 3)
    result = minimize(lambda x: (x[0] / x[1] - 2) ** 2 + (x[2] - 1) ** 2, x0, method=method)
    assert (result.success, result.fun < 1e-12) == (True, True)


def test_a_cusp_is_not_a_pole():
    assert minimize(lambda x: np.sqrt(abs(x[0])), 2).success


def test_diagnose_does_not_take_rounding_for_a_saddle():
    years = 2000 + np.arange(25.0)
    data = 0.2 * years + 0.1 * np.sin(years)
    fun = lambda b: np.sum((b[0] + b[1] * years - data) ** 2)
    jac = lambda b: 2 * (b[0] + b[1] * years - data) @ np.column_stack([years**0, years])
    line = np.polyfit(years, data, 1)[::-1]
    for k in range(-20, 20):
        assert diagnose(fun, line * [1, 1 + 1e-12 * k], jac).success


def test_diagnose_finds_a_weak_negative_curvature_among_hundreds():
    curvatures = np.append(-0.04, np.linspace(2, 2000, 399))
    normal = np.cos(np.arange(400.0)) / np.linalg.norm(np.cos(np.arange(400.0)))
    turn = lambda x: x - 2 * (normal @ x) * normal
    fun = lambda x: 1 + curvatures @ turn(x - 1) ** 2 / 2
    verdict = diagnose(fun, np.ones(400), lambda x: turn(curvatures * turn(x - 1)))
    assert verdict.status is Status.SADDLE


def test_diagnose_judges_a_result_that_is_not_finite():
    lost = scipy.optimize.OptimizeResult(x=np.array([np.inf, 0]))
    assert diagnose(bowl, lost).status is Status.DIVERGED


@pytest.mark.parametrize("shift", [1e4, 1e6, 1e10])
@pytest.mark.parametrize("method", ["bfgs", "l-bfgs", "newton"])
def test_a_distant_origin_does_not_fool_finite_differences(method, shift):
    result = minimize(lambda x: rosenbrock.fun(x - shift), np.full(10, shift), method=method)
    assert result.success
    assert result.x - shift == pytest.approx(1, abs=1e-11 * shift + 1e-6)


@pytest.mark.parametrize("seed", [14, 25])
def test_a_quartic_approached_from_very_far_is_within_its_error(seed):
    trap, method = disguised(BY_NAME["quartic from 1e10, no jac"], seed)
    result = minimize(trap.fun, trap.x0, method=method)
    assert result.success
    assert abs(result.x - trap.x0 / 1e10) <= result.error


@pytest.mark.parametrize("exact", [True, False])
@pytest.mark.parametrize("seed", range(10))
def test_a_fall_from_a_wild_start_does_not_blind_the_verdict(seed, exact):
    rng = np.random.default_rng(seed)
    X = np.c_[np.ones(30), rng.uniform(0, 10, 30)]
    counts = rng.poisson(np.exp(X @ [0.5, 0.2]))
    fun = lambda b: np.sum(np.exp(X @ b) - counts * (X @ b))
    jac = lambda b: (np.exp(X @ b) - counts) @ X
    result = minimize(fun, rng.uniform(0, [100, 40]), jac=jac if exact else None)
    assert result.success, result
    assert jac(result.x) == pytest.approx([0, 0], abs=1e-4)


def test_diagnose_offers_a_better_point():
    verdict = diagnose(rosenbrock.fun, [5, 5], rosenbrock.jac)
    assert not verdict
    assert rosenbrock.fun(verdict.better) < 0.9 * rosenbrock.fun([5, 5])
    assert diagnose(rosenbrock.fun, thalweg.minimize(rosenbrock.fun, [5, 5]))
    assert diagnose(lambda x: np.log(x[0]), -1).status is Status.OUT_OF_DOMAIN
