"""One verdict: free, in a wide box or ball, as a fit, as a composite, and through diagnose."""

import numpy as np
import pytest
from scipy import optimize

import thalweg
from thalweg import Status
from thalweg_tests.families import FAMILIES, build, names
from thalweg_tests.trials import LIMITS, covers, diagnose, solve, trials

SEEDS = (0, 1)  # without the derivatives, then with them
every_family = pytest.mark.parametrize("name", FAMILIES)


def runs(name):
    return [run for seed in SEEDS for run in trials(name, seed)]


@every_family
def test_no_success_is_false(name):
    assert [run for run in runs(name) if run.outcome == "FALSE"] == []


@every_family
def test_ordinary_minima_and_those_that_were_reached_are_successes(name):
    assert [run for run in runs(name) if run.outcome == "MISSED"] == []


@every_family
def test_an_inactive_limit_changes_neither_the_status_nor_the_point(name):
    for seed in SEEDS:
        by_form = {run.form: run for run in trials(name, seed)}
        for limited, free in (("box", "free"), ("ball", "free"), ("fit in a box", "fit")):
            if limited in by_form:
                assert by_form[limited].agrees_with(by_form[free])


@pytest.mark.parametrize("derivatives", [False, True])
@pytest.mark.parametrize("name", ["banana", "logistic", "fit_peak", "hashed_noise_high"])
def test_a_limit_that_no_trial_crosses_changes_no_iterate(name, derivatives):
    free, *limited = (solve(build(name, 0), form, derivatives) for form in LIMITS)
    for result in limited:
        assert result.trace.x[:-1] == pytest.approx(free.trace.x[:-1], rel=1e-12)
        assert result.status is free.status


@pytest.mark.parametrize("name", [name for name in FAMILIES if build(name, 0).must_solve])
def test_every_form_of_an_ordinary_problem_gives_the_same_answer(name):
    for seed in SEEDS:
        free, *others = trials(name, seed)
        assert free.result.success, free
        assert [run for run in others if not run.agrees_with(free)] == []


@pytest.mark.parametrize("name", [name for name in FAMILIES if build(name, 0).minimisers])
def test_diagnose_accepts_the_true_minimiser(name):
    for form in LIMITS:
        problem = build(name, 0)
        best = problem.minimisers[0]
        verdict = diagnose(problem, best, form)
        assert verdict.success, (form, verdict)
        assert covers(problem, best, verdict.error), (form, verdict.error)


@every_family
def test_diagnose_refuses_the_start_in_the_same_way_under_any_limit(name):
    statuses = set()
    for form in LIMITS:
        problem = build(name, 0)
        verdict = diagnose(problem, problem.x0, form)
        statuses.add(verdict.status)
        assert not verdict.success, (form, verdict)
        if verdict.better is not None and problem.violation(problem.x0) == 0:
            assert problem.value(verdict.better) < problem.value(problem.x0)
            assert problem.violation(verdict.better) <= problem.gap
    assert len(statuses) == 1


@pytest.mark.parametrize("name", names("kink"))
def test_diagnose_is_not_fooled_where_another_solver_stalls_on_a_kink(name):
    problem = build(name, 2)
    for method in ("Powell", "BFGS"):
        x = optimize.minimize(problem.fun, problem.x0, method=method).x
        verdicts = [diagnose(problem, x, form) for form in LIMITS]
        assert len({verdict.status for verdict in verdicts}) == 1, (method, verdicts)
        assert problem.is_minimum(x) or not verdicts[0].success, (method, verdicts)


@pytest.mark.parametrize("name", names("sharp", "degenerate", "fit", "bounds", "constraints"))
def test_diagnose_confirms_what_minimize_accepted(name):
    free = trials(name, 0)[0]
    assert diagnose(free.problem, free.result).success, free


def test_a_doubt_names_its_variable():
    assert Status.INCONCLUSIVE.label
    doubts = [run for name in FAMILIES for run in runs(name)]
    doubts = [run for run in doubts if run.result.status is Status.INCONCLUSIVE]
    assert [run for run in doubts if "x[" not in run.result.message] == []


@pytest.mark.parametrize("bounds", [None, [(-1e3, 1e3)] * 3])
def test_a_variable_that_slides_down_an_asymptote_is_no_success(bounds):
    fun = lambda x: 1 + (x[0] - 1) ** 2 + np.exp(-x[1]) + (x[2] + 2) ** 2
    result = thalweg.minimize(fun, [0, 0, 0], bounds=bounds)
    assert result.x[[0, 2]] == pytest.approx([1, -2], abs=1e-4)
    if result.success:  # only the bound makes a minimum, and the error must then reach it
        assert bounds
        assert result.x[1] + result.error[1] >= 1e3
    elif result.status is Status.INCONCLUSIVE:
        assert "x[1]" in result.message
