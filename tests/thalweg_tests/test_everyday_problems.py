"""Problems as a scientist writes them, with truth from closed forms or SciPy."""

import numpy as np
import pytest
from scipy import optimize, special, stats

from thalweg import Status, diagnose, least_squares, minimize

T = np.linspace(0.1, 10, 25)
SUMS_TO_ONE = {"type": "eq", "fun": lambda x: x.sum() - 1}
seeds = pytest.mark.parametrize("seed", range(3))


def line(seed):
    return T + np.random.default_rng(seed).normal(size=T.size)


def undetermined(result):
    assert result.success, result
    return list(np.flatnonzero(np.isinf(result.error)))


@seeds
def test_a_minimax_fit_names_the_parameters_that_only_act_through_their_product(seed):
    y = line(seed)
    assert undetermined(minimize(lambda w: abs(w[0] * w[1] * T + w[2] - y).max(), np.ones(3))) == [
        0,
        1,
    ]


@seeds
def test_an_l1_fit_with_a_redundant_parameter_reaches_the_linear_programme(seed):
    y, eye = line(seed), np.eye(T.size)
    result = minimize(lambda w: abs(w[0] + w[1] + w[2] * T - y).sum(), np.zeros(3))
    programme = optimize.linprog(
        np.r_[0, 0, np.ones(2 * T.size)],
        A_eq=np.c_[np.ones(T.size), T, eye, -eye],
        b_eq=y,
        bounds=[(None, None)] * 2 + [(0, None)] * 2 * T.size,
    )
    assert undetermined(result) == [0, 1]
    assert result.fun == pytest.approx(programme.fun, abs=1e-8)


@pytest.mark.parametrize("seed", range(12))
def test_the_medians_of_an_even_sample_are_minima(seed):
    sample = np.random.default_rng(seed).normal([3, 5], size=(6, 2))
    fun = lambda p: abs(sample - p).sum()
    result = minimize(fun, [0, 0])
    assert result.success, result
    assert (abs(np.sort(sample, axis=0)[2:4] - result.x) <= result.error).all()
    assert result.fun == pytest.approx(fun(np.median(sample, axis=0)), abs=1e-9)


@seeds
def test_a_rank_two_factorisation_reaches_the_truncated_svd(seed):
    rng = np.random.default_rng(seed)
    Y = rng.uniform(size=(5, 2)) @ rng.uniform(size=(2, 4)) + 0.02 * rng.uniform(size=(5, 4))
    residuals = lambda p: (p[:10].reshape(5, 2) @ p[10:].reshape(2, 4) - Y).ravel()
    result = minimize(lambda p: residuals(p) @ residuals(p), rng.uniform(size=18))
    assert result.success, result
    assert result.fun == pytest.approx(np.sum(np.linalg.svd(Y)[1][2:] ** 2), rel=1e-8)


@seeds
def test_the_error_counts_the_precision_of_a_constraint(seed):
    rng = np.random.default_rng(seed + 1)
    X = rng.normal(size=(40, 4))
    z = X @ [1, -1, 0, 2] + rng.normal(size=40)
    ridge = lambda lam: np.linalg.solve(X.T @ X + lam * np.eye(4), X.T @ z)
    truth = ridge(optimize.brentq(lambda lam: ridge(lam) @ ridge(lam) - 1, 0, 1e4))
    ball = {"type": "ineq", "fun": lambda w: 1 - np.float32(w @ w)}
    result = minimize(lambda w: np.sum((X @ w - z) ** 2), np.zeros(4), constraints=ball)
    assert result.success, result
    assert (abs(result.x - truth) <= np.minimum(result.error, 1e-3)).all()


def test_a_variable_left_on_a_plateau_is_named_with_a_remedy():
    result = minimize(lambda x: 1 - np.exp(-(x[0] ** 2)) + (x[1] - 1) ** 2, [1e4, 3])
    assert undetermined(result) == [0]
    assert "n’a pas déplacé x[0]" in result.message


def test_a_spring_is_designed_from_a_corner_of_its_box():
    def margins(x):
        d, D, n = x
        shear = (4 * D**2 - d * D) / 12566 / (D * d**3 - d**4) + 1 / 5108 / d**2
        return [D**3 * n / 71785 / d**4 - 1, 1 - shear, 140.45 * d / D**2 / n - 1, 1.5 - d - D]

    problem = lambda x: (x[2] + 2) * x[1] * x[0] ** 2, [2, 0.25, 2]
    limits = {
        "bounds": [(0.05, 2), (0.25, 1.3), (2, 15)],
        "constraints": {"type": "ineq", "fun": margins},
    }
    result = minimize(*problem, **limits)
    assert result.success, result
    assert result.fun == pytest.approx(optimize.minimize(*problem, **limits).fun, rel=1e-4)


def test_a_fit_has_scipys_active_mask_and_optimality():
    problem = {"fun": lambda p: p - [-1, 0.5, 2], "x0": [0.2] * 3, "bounds": (0, 1)}
    fit = least_squares(**problem, tr_solver="lsmr", jac_sparsity=np.eye(3))
    assert list(fit.active_mask) == list(optimize.least_squares(**problem).active_mask)
    assert fit.optimality < 1e-9


def test_a_callback_written_for_trust_constr_gets_its_state():
    seen = []
    callback = lambda x, state: seen.append(state.fun - optimize.rosen(x))
    result = minimize(optimize.rosen, [0, 0], method="trust-constr", callback=callback)
    assert seen == [0] * result.nit


@pytest.mark.parametrize("seed", range(12))
def test_an_assignment_whose_vertices_are_all_degenerate(seed):
    cost = np.random.default_rng(seed).uniform(1, 9, (3, 3))
    sums = np.r_[np.kron(np.eye(3), np.ones(3)), np.kron(np.ones(3), np.eye(3))]
    once = {"type": "eq", "fun": lambda x: sums @ x - 1}
    result = minimize(
        lambda x: cost.ravel() @ x, np.ones(9), bounds=[(0, None)] * 9, constraints=once
    )
    assert result.success, result
    assert result.fun == pytest.approx(cost[optimize.linear_sum_assignment(cost)].sum())


@pytest.mark.parametrize("seed", range(4))
def test_a_constraint_on_the_smallest_variable(seed):
    prices = np.random.default_rng(seed).uniform(1, 3, 2)
    floor = {"type": "ineq", "fun": lambda x: x.min() - 1.7}
    result = minimize(lambda x: prices @ x, [0, 0], constraints=floor)
    assert result.success, result
    assert np.all(abs(result.x - 1.7) <= np.minimum(result.error, 1e-4))


@pytest.mark.parametrize("seed", range(4))
def test_a_right_gradient_in_single_precision_is_not_accused(seed):
    weights = 10 ** np.random.default_rng(seed).uniform(-1.5, 1.5, 30)
    fun = lambda x: float(np.float32(1 + weights @ (x - 2) ** 2))
    result = minimize(fun, np.ones(30), jac=lambda x: np.float32(2 * weights * (x - 2)))
    assert result.success, result
    assert np.all(abs(result.x - 2) <= result.error)


@pytest.mark.parametrize("seed", range(4))
def test_a_robust_trend_over_calendar_years(seed):
    years = np.arange(2000.0, 2021)
    y = 1 + ((years - 1990) / 23) ** 2 + 0.02 * np.random.default_rng(seed).normal(size=years.size)
    huber = {"loss": "huber", "f_scale": 0.01}
    centred = optimize.least_squares(lambda p: np.polyval(p, years - 2010) - y, [0, 0, 0], **huber)
    fit = least_squares(lambda p: np.polyval(p, years) - y, [1, 1, 1], **huber)
    assert fit.success, fit
    assert fit.cost == pytest.approx(centred.cost, rel=1e-5)


@pytest.mark.parametrize("seed", range(12))
def test_a_squared_constraint_does_not_make_every_point_a_minimum(seed):
    prices, x = np.random.default_rng(seed).normal(size=(2, 2 + seed % 3))
    sphere = {"type": "eq", "fun": lambda x: (x @ x - 1) ** 2}
    assert not diagnose(lambda x: prices @ x, x / np.linalg.norm(x), constraints=sphere).success


@pytest.mark.parametrize("seed", range(4))
def test_a_mean_date_bounded_by_its_data(seed):
    times = np.random.default_rng(seed).normal(1.7e9, 30, 200)
    fun = lambda p: times.size * np.log(p[1]) + np.sum(((times - p[0]) / p[1]) ** 2) / 2
    result = minimize(fun, [times[0], 10], bounds=[(times.min() - 1, times.max() + 1), (1, 100)])
    assert result.success, result
    assert (abs(result.x - [times.mean(), times.std()]) <= result.error).all()
    assert result.error.max() < 0.01


@pytest.mark.parametrize("seed", range(4))
def test_a_trend_over_calendar_years_has_a_tight_error(seed):
    years = np.arange(1980.0, 2021)
    y = 3e-4 * (years - 1970) ** 2 + 0.1 * np.random.default_rng(seed).normal(size=years.size)
    X, best = np.vander(years, 3), np.polyfit(years, y, 2)
    fun, jac = lambda p: np.sum((X @ p - y) ** 2), lambda p: 2 * (X @ p - y) @ X
    result = minimize(fun, np.zeros(3), jac=jac)
    assert result.success, result
    assert (abs(result.x - best) <= result.error).all()
    assert (result.error < 1e-4 * abs(best)).all()


@pytest.mark.parametrize("n", [1000, 1500])
def test_a_loaded_string_on_a_fine_mesh(n):
    force = lambda u: -np.diff(u, 2, prepend=0, append=0) * (n + 1) ** 2
    result = minimize(lambda u: (u @ force(u) / 2 - u.sum(), force(u) - 1), np.zeros(n), jac=True)
    nodes = np.arange(1, n + 1) / (n + 1)
    assert result.success, result
    assert (abs(result.x - nodes * (1 - nodes) / 2) <= result.error).all()


@pytest.mark.parametrize("seed", range(4))
def test_a_simulated_newsvendor(seed):
    rng = np.random.default_rng(seed)
    result = minimize(lambda q: q[0] - 3 * np.minimum(q[0], rng.normal(100, 20, 2000)).mean(), 50)
    assert result.success, result
    assert abs(result.x[0] - stats.norm(100, 20).ppf(2 / 3)) <= result.error[0] < result.x[0]


@pytest.mark.parametrize("seed", range(4))
def test_a_fit_through_a_noisy_simulator(seed):
    rng, t = np.random.default_rng(seed), np.linspace(0, 5, 30)
    model = lambda p: p[0] * np.exp(-p[1] * t) + p[2]
    y = model([3, 0.7, 0.5]) + 0.05 * rng.normal(size=t.size)
    best = optimize.least_squares(lambda p: model(p) - y, [3, 0.7, 0.5]).x
    fit = least_squares(lambda p: model(p) + 1e-3 * rng.normal(size=t.size) - y, [1, 1, 0])
    assert fit.success, fit
    assert (abs(fit.x - best) <= fit.error).all()
    assert (fit.error < best).all()


@seeds
@pytest.mark.parametrize("exact", [False, True])
def test_a_line_over_unix_times_from_a_huge_first_value(exact, seed):
    times = 1.7e9 + 60 * np.arange(60.0)
    y = 20 + 0.05 * np.arange(60) + 0.1 * np.random.default_rng(seed).normal(size=times.size)
    A, best = np.vander(times, 2), np.polynomial.Polynomial.fit(times, y, 1).convert().coef[::-1]
    jac = (lambda p: 2 * (A @ p - y) @ A) if exact else None
    result = minimize(lambda p: np.sum((A @ p - y) ** 2), [1, 1], jac=jac)
    assert result.success, result
    assert (abs(result.x - best) <= result.error).all()
    assert np.isfinite(result.error).all()


@seeds
def test_nearly_equal_columns_have_a_distant_minimum(seed):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=(50, 6))
    A[:, 1] = A[:, 0] + 1e-7 * A[:, 1]
    y = A @ np.arange(1, 7) + 0.1 * rng.normal(size=50)
    result = minimize(lambda p: np.sum((A @ p - y) ** 2), np.ones(6))
    assert result.success, result
    assert (abs(result.x - np.linalg.lstsq(A, y)[0]) <= result.error).all()


@seeds
def test_a_gamma_likelihood_with_a_huge_shape(seed):
    w = np.random.default_rng(seed).gamma(1e6, 1e-4, 100)
    fun = lambda p: (
        -np.sum(p[0] * np.log(p[1]) - special.gammaln(p[0]) + (p[0] - 1) * np.log(w) - p[1] * w)
    )
    result = minimize(lambda p: fun(p) if min(p) > 0 else np.inf, [1, 1])
    assert result.success, result
    assert result.x[0] == pytest.approx(stats.gamma.fit(w, floc=0)[0], rel=1e-3)


@pytest.mark.parametrize("seed", range(12))
def test_diagnose_accepts_the_dust_that_slsqp_leaves_on_a_bound(seed):
    rng = np.random.default_rng(seed)
    A = rng.normal(size=(40, 6)) + rng.normal(size=(40, 1))
    y = A[:, :3] @ [2, -1, 0.5] + 0.3 * rng.normal(size=40)
    fun = lambda x: np.sum((A @ x - y) ** 2) / 2
    simplex = {"bounds": [(0, 1)] * 6, "constraints": SUMS_TO_ONE}
    verdict = diagnose(fun, optimize.minimize(fun, np.ones(6) / 6, **simplex), **simplex)
    assert verdict.success, verdict
    assert verdict.error.max() < 1e-3


def test_diagnose_keeps_a_tiny_rate_off_its_bound():
    fun = lambda x: (x[0] / 1e-9 - 1) ** 2 + (x[1] - 2) ** 2 + 1
    verdict = diagnose(fun, [1e-9, 2], bounds=[(0, None)] * 2)
    assert verdict.success, verdict
    assert verdict.error[0] < 1e-12


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("decimals", [2, 3])
def test_a_rounded_variance_under_a_budget(decimals, seed):
    w = np.random.default_rng(seed).uniform(1, 4, 3)
    result = minimize(lambda x: round(w @ x**2, decimals), [1, 0, 0], constraints=SUMS_TO_ONE)
    assert result.success, result
    assert (abs(result.x - 1 / w / np.sum(1 / w)) <= result.error).all()
    assert np.isfinite(result.error).all()


def test_coarse_rounding_is_neither_an_asymptote_nor_a_valley():
    bowl = minimize(lambda x: round((x[0] - 0.2) ** 2 + (x[1] - 3) ** 2, 1), [3, 1])
    assert bowl.status in (Status.CONVERGED, Status.INCONCLUSIVE)
    assert bowl.fun <= 0.2
    steps = minimize(lambda x: 0.04 * np.round(optimize.rosen(x) / 0.04 + 0.37), np.zeros(5))
    assert not steps.success or steps.fun < 0.4
