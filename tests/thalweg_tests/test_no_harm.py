"""A run stays where it may go, keeps its point whatever happens, and ends when told to."""

import tracemalloc
from dataclasses import replace

import numpy as np
import pytest
from scipy import optimize
from scipy.optimize import rosen

import thalweg
from thalweg import Status
from thalweg_tests import families
from thalweg_tests.families import FAMILIES, Problem, build, names
from thalweg_tests.trials import LIMITS, Spy, diagnose, solve

NEAR = 2  # how far from the path a probe may go, in sizes of each variable
IDLE_CALLS = 500  # per variable, once a run has stopped gaining


def small(make, *variant):
    return lambda: make(*variant, np.random.default_rng(0), 2)


# One small problem of each kind, and the form in which it is solved.
KINDS = {
    "free": (small(families.smooth.logistic), "free"),
    "bounds": (small(families.limited.boxed, families.smooth.logistic), "free"),
    "inequality": (small(families.limited.projection), "free"),
    "equality": (small(families.limited.on_a_plane, families.smooth.logistic), "free"),
    "fit": (lambda: build("fit_saturation", 0), "fit"),
    "bounded fit": (small(families.limited.nonnegative_fit), "fit"),
    "composite": (small(families.limited.nonnegative_fit), "composite"),
}
every_kind = pytest.mark.parametrize("kind", KINDS)


def run(kind, spy, **settings):
    make, form = KINDS[kind]
    return solve(make(), form, spy=spy, **settings)


def raising(error, when):
    def before(call, x):
        if when(call):
            raise error

    return Spy(before)


def inside(points, lower, upper):
    return bool(np.all((lower <= np.array(points)) & (np.array(points) <= upper)))


@pytest.mark.parametrize("name", [name for name in FAMILIES if build(name, 0).bounds])
@pytest.mark.parametrize("derivatives", [False, True])
def test_nothing_is_called_outside_the_bounds(name, derivatives):
    problem, spy = build(name, 0), Spy()
    constraints = [c | {"fun": spy(c["fun"]), "jac": spy(c["jac"])} for c in problem.constraints]
    watched = replace(problem, jac=problem.jac and spy(problem.jac), constraints=constraints)
    for form in ("free", "ball", *(["fit"] if problem.residuals else [])):
        assert solve(watched, form, derivatives, spy).success or problem.minimum is None
    assert all(diagnose(watched, best, spy=spy).success for best in problem.minimisers[:1])
    assert inside(spy.points, *problem.bounds)


@pytest.mark.parametrize("width", [0, 1e-9, 1e-3])
@pytest.mark.parametrize(
    "name", ["banana", "quartic_valley", "redundant_sum", "minimax", "hashed_noise_high"]
)
def test_nothing_is_called_outside_a_narrow_or_fixed_interval(name, width):
    problem, spy = build(name, 0), Spy()
    best = problem.minimisers[0]
    room = np.r_[width, np.ones(best.size - 1)]
    bounds = best - room, best + room
    problem = replace(problem, bounds=bounds, x0=np.clip(problem.x0, *bounds))
    for form in ("free", *(["fit"] if problem.residuals else [])):
        result = solve(problem, form, spy=spy)
        assert result.success or not problem.must_solve, result
    diagnose(problem, best, spy=spy)
    assert inside(spy.points, *bounds)


@pytest.mark.parametrize("name", FAMILIES)
def test_the_verdict_probes_near_the_point_and_the_path(name):
    problem, spy = build(name, 0), Spy()
    x = problem.minimisers[0] if problem.minimisers else problem.x0
    diagnose(problem, x, spy=spy)
    path = np.array([problem.x0, x])
    size = np.maximum(problem.size, ~path.any(axis=0))  # nothing tells the unit of a constant 0
    assert inside(spy.points, path.min(axis=0) - NEAR * size, path.max(axis=0) + NEAR * size)


@pytest.mark.parametrize("name", names("fit"))
@pytest.mark.parametrize("form", ["free", "fit"])
def test_a_well_determined_rate_keeps_its_sign_once_the_fit_has_converged(name, form):
    problem, spy = build(name, 0), Spy()
    assert solve(problem, form, spy=spy).success
    arrival = next(k for k, x in enumerate(spy.points) if problem.is_within(problem.gap, x))
    assert inside(spy.points[arrival:], 0, (1 + NEAR) * problem.size)


@every_kind
@pytest.mark.parametrize("error", [RuntimeError, ValueError, ZeroDivisionError])
def test_an_exception_at_a_probe_keeps_the_point_and_is_reported(kind, error):
    whole = run(kind, spy := Spy())
    path = {x.tobytes() for x in (*whole.trace.x, whole.x)}
    probe = max(k for k, x in enumerate(spy.points, 1) if x.tobytes() not in path)
    for when in (lambda call: call == probe, lambda call: call >= probe):
        result = run(kind, raising(error("stiff equation"), when))
        assert result.x == pytest.approx(whole.x, rel=1e-4, abs=1e-6)
        assert error.__name__ in result.message or "stiff equation" in result.message


@pytest.mark.parametrize("form", LIMITS)
def test_diagnose_does_not_vouch_for_a_point_around_which_f_raises(form):
    problem = build("quadratic", 0)
    best = problem.minimisers[0]

    def before(call, x):
        if not (np.array_equal(x, best) or np.array_equal(x, problem.x0)):
            raise RuntimeError("stiff equation")

    verdict = diagnose(problem, best, form, Spy(before))
    assert not verdict.success
    assert "RuntimeError" in verdict.message or "stiff equation" in verdict.message


@every_kind
def test_an_exception_at_the_start_is_the_users_to_see(kind):
    with pytest.raises(RuntimeError, match="typo"):
        run(kind, raising(RuntimeError("typo"), lambda call: True))


def some_calls(total, first=1, most=150):
    """Every call number below `total`, or `most` of them evenly spread."""
    return np.unique(np.linspace(first, total - 1, most).round().astype(int)).tolist()


def check_cap(problem, result, spy, cap):
    assert result.nfev == len(spy.points) <= cap
    assert result.status is Status.BUDGET or (result.success and problem.is_minimum(result.x)), cap
    assert np.isfinite(result.x).all()
    if not problem.constraints:
        assert problem.value(result.x) <= problem.value(problem.x0) + problem.gap


@every_kind
def test_maxfev_is_a_hard_cap_wherever_it_falls(kind):
    problem, whole = KINDS[kind][0](), run(kind, Spy())
    for cap in some_calls(whole.nfev):
        result = run(kind, spy := Spy(), options={"maxfev": cap})
        check_cap(problem, result, spy, cap)
    assert run(kind, Spy(), options={"maxfev": 2}).status is Status.BUDGET
    assert run(kind, Spy(), options={"maxfev": 2 * whole.nfev}).success


@pytest.mark.parametrize("option", ["maxfev", "maxfun"])
@pytest.mark.parametrize(
    "method",
    [
        "gradient",
        "heavy-ball",
        "nesterov",
        "adam",
        "cg",
        "newton",
        "bfgs",
        "l-bfgs",
        "Nelder-Mead",
        "Newton-CG",
        "trust-ncg",
        "trust-exact",
        "SLSQP",
    ],
)
def test_maxfev_caps_every_method(method, option):
    problem = Problem(rosen, np.full(4, -1.0), minimum=0.0)
    for cap in (1, 2, 7, 40):
        result = solve(problem, spy=(spy := Spy()), method=method, options={option: cap})
        check_cap(problem, result, spy, cap)
        assert result.status is Status.BUDGET


@pytest.mark.parametrize("method", ["lm", "trf", "gauss-newton"])
def test_max_nfev_caps_a_fit(method):
    problem = build("fit_decay", 0)
    for cap in (1, 2, 5, 9):
        result = solve(problem, "fit", spy=(spy := Spy()), method=method, max_nfev=cap)
        check_cap(problem, result, spy, cap)
        assert result.status is Status.BUDGET


@pytest.mark.parametrize("name", ["minimax", "random_noise_high", "saddle_peano", "power_four"])
def test_maxfev_caps_the_verdict_where_it_works_hardest(name):
    total = solve(build(name, 0)).nfev
    for cap in some_calls(total, total // 2, most=6):
        result = solve(build(name, 0), spy=(spy := Spy()), options={"maxfev": cap})
        assert result.nfev == len(spy.points) <= cap


def test_maxfev_counts_a_function_that_also_returns_its_gradient():
    problem, spy = build("banana", 0), Spy()
    both = spy(lambda x: (problem.fun(x), problem.jac(x)))
    result = thalweg.minimize(both, problem.x0, jac=True, options={"maxfev": 5})
    check_cap(problem, result, spy, 5)


def interrupted(call):
    try:
        result = call()
    except KeyboardInterrupt:  # which would otherwise end pytest itself
        pytest.fail("Ctrl-C lost the result")
    assert result.status is Status.INTERRUPTED
    assert np.isfinite(result.x).all()
    return result


@every_kind
def test_ctrl_c_at_any_call_returns_the_best_point(kind):
    problem = KINDS[kind][0]()
    for stop in some_calls(run(kind, Spy()).nfev + 1, first=2):
        spy, seen = raising(KeyboardInterrupt, stop.__eq__), [problem.x0]
        result = interrupted(lambda spy=spy, seen=seen: run(kind, spy, callback=seen.append))
        if not problem.constraints:
            assert problem.is_within(np.inf, result.x)
            assert problem.violation(result.x) == 0
            assert problem.value(result.x) <= min(map(problem.value, seen)) + problem.gap


@pytest.mark.parametrize("where", ["jac", "constraint", "callback"])
def test_ctrl_c_in_the_users_other_functions(where):
    problem = KINDS["inequality"][0]()

    def call(spy):
        wrap = lambda place, fun: spy(fun) if place == where else fun
        (ball,) = problem.constraints
        constraints = (ball | {"fun": wrap("constraint", ball["fun"])},)
        watched = replace(problem, jac=wrap("jac", problem.jac), constraints=constraints)
        return solve(watched, derivatives=True, callback=wrap("callback", lambda x: None))

    call(whole := Spy())
    for stop in (2, *some_calls(len(whole.points) + 1, most=30)):
        interrupted(lambda stop=stop: call(raising(KeyboardInterrupt, stop.__eq__)))


def test_ctrl_c_at_the_last_constraint_call_through_scipy():
    def call(spy):
        disc = {"type": "ineq", "fun": spy(lambda x: 1 - x @ x)}
        return optimize.minimize(rosen, [0, 0], method=thalweg.as_scipy(), constraints=disc)

    call(whole := Spy())
    interrupted(lambda: call(raising(KeyboardInterrupt, len(whole.points).__eq__)))


def test_ctrl_c_in_diagnose():
    problem = KINDS["inequality"][0]()
    diagnose(problem, problem.minimisers[0], spy=(whole := Spy()))
    for stop in some_calls(len(whole.points) + 1, first=1):
        spy = raising(KeyboardInterrupt, stop.__eq__)
        assert diagnose(problem, problem.minimisers[0], spy=spy).status is Status.INTERRUPTED


@pytest.mark.parametrize("callback", [None, lambda x: None])
def test_ctrl_c_ends_multistart_and_keeps_its_minima(callback):
    problem = build("banana", 0)
    first = thalweg.minimize(problem.fun, problem.x0)
    fun = raising(KeyboardInterrupt, (first.nfev + 5).__eq__)(problem.fun)
    found = thalweg.multistart(fun, [problem.x0] * 4, callback=callback)
    assert [run.status for run in found.runs] == [Status.CONVERGED, Status.INTERRUPTED]
    assert found.best.x == pytest.approx(first.x)


def test_ctrl_c_between_two_starts_keeps_the_first():
    def starts():
        yield [3.0]
        raise KeyboardInterrupt

    assert thalweg.multistart(lambda x: (x[0] - 1) ** 2, starts()).best.x == pytest.approx(1)


def test_a_callback_stops_one_start_at_a_time():
    def stop(x):
        raise StopIteration

    found = thalweg.multistart(lambda x: x[0] ** 4, [[3.0], [5.0]], callback=stop)
    assert [(run.status, run.nit) for run in found.runs] == [(Status.INTERRUPTED, 1)] * 2


def linear_cg_through(spy, **settings):
    A = np.diag(np.arange(1.0, 9)) + 0.3
    return thalweg.linear_cg(spy(A.__matmul__), np.ones(8), **settings)


@pytest.mark.parametrize("x0", [None, np.ones(8)])
def test_ctrl_c_at_any_product_of_linear_cg(x0):
    for stop in range(1, linear_cg_through(Spy(), x0=x0).njev + 1):
        spy = raising(KeyboardInterrupt, stop.__eq__)
        interrupted(lambda spy=spy: linear_cg_through(spy, x0=x0))


def test_an_exception_while_linear_cg_checks_its_solution_keeps_it():
    whole = linear_cg_through(Spy())
    result = linear_cg_through(raising(RuntimeError("no memory"), whole.njev.__le__))
    assert result.status is Status.INCONCLUSIVE
    assert "no memory" in result.message
    assert result.x == pytest.approx(whole.x)


def test_an_exception_that_moves_the_start_off_its_bound_is_reported():
    spy = raising(RuntimeError("stiff equation"), (1).__eq__)
    result = thalweg.minimize(spy(rosen), [0, 0], bounds=(0, 0.5))
    assert result.success, result
    assert "stiff equation" in result.message


def pure_noise(rng, n):
    return Problem(lambda x: rng.normal(), np.ones(n), exact=lambda x: 0.0)


@pytest.mark.parametrize("form", LIMITS)
@pytest.mark.parametrize("n", [2, 8])
@pytest.mark.parametrize(
    "make",
    [
        pure_noise,
        lambda rng, n: Problem(lambda x: 3.0, np.ones(n)),
        lambda rng, n: families.noise.random_noise(1e-3, rng, n),
        lambda rng, n: families.noise.decimals(4, rng, n),
        families.kinks.minimax,
    ],
    ids=["pure noise", "constant", "noisy bowl", "rounded bowl", "minimax"],
)
def test_a_run_that_has_stopped_gaining_ends(make, n, form):
    problem = make(np.random.default_rng(0), n)
    record = {"value": np.inf, "call": 0}

    def before(call, x):
        if (value := problem.value(x)) < record["value"] - max(problem.reached, 1e-9):
            record.update(value=value, call=call)
        if call - record["call"] > IDLE_CALLS * (n + 1):
            pytest.fail(f"{call} calls, and nothing gained since call {record['call']}")

    assert solve(problem, form, spy=Spy(before)).nfev >= record["call"] > 0


@every_kind
def test_disp_shows_progress_while_the_run_lasts_and_changes_nothing(kind, capsys):
    quiet = run(kind, Spy(), options={"disp": False})
    assert capsys.readouterr() == ("", "")
    shown = []
    spy = Spy(lambda call, x: call == quiet.nfev and shown.append(capsys.readouterr().out))
    loud = run(kind, spy, options={"disp": True})
    assert np.array_equal(loud.x, quiet.x)
    assert any(character.isdigit() for character in shown[0])


@pytest.mark.parametrize("bounds", [None, (0, 1.5)])
def test_the_default_method_keeps_no_matrix_on_a_large_problem(bounds):
    n = 10_000
    weights, best = np.linspace(1, 10, n), np.linspace(1, 2, n)
    fun, jac = lambda x: weights @ (x - best) ** 2, lambda x: 2 * weights * (x - best)
    tracemalloc.start()
    try:
        result = thalweg.minimize(fun, np.zeros(n), jac=jac, bounds=bounds and [bounds] * n)
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert result.success, result
    assert result.method.startswith("l-bfgs")
    assert result.x == pytest.approx(np.clip(best, *bounds) if bounds else best, abs=1e-5)
    assert peak < 8 * n * n / 10  # a tenth of one n × n matrix
