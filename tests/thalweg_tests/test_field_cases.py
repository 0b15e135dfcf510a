"""Ordinary uses on which a minimiser claims too much, does harm or costs too much."""

import numpy as np
import pytest
from scipy import optimize
from scipy.integrate import solve_ivp
from sklearn.datasets import load_digits

import thalweg
from thalweg_tests.families.fits import absorption, peak
from thalweg_tests.traps import B0, BMIN, C, banana, banana_jac
from thalweg_tests.traps import bowl as round_bowl
from thalweg_tests.trials import Spy

pytestmark = pytest.mark.filterwarnings("ignore::RuntimeWarning")
UNIT_SQUARE = [(0, 1)] * 2


def capped(fun, calls):
    """pytest's failure is no Exception, so that no solver can catch it."""
    return Spy(lambda call, x: call > calls and pytest.fail(f"over {calls} calls"))(fun)


def bowl(x):
    """Minimum 1 at (0.3, 0.6)."""
    a, b = x[0] - 0.3, x[1] - 0.6
    return 1 + a * a + 2 * b * b + 0.5 * a * b


def regression(n, seed, loss):
    """The largest absolute residual of a linear fit, or their sum; and its minimum."""
    rng, m = np.random.default_rng([n, seed, 8]), 4 * n
    B = rng.normal(size=(m, n))
    y = B @ rng.normal(size=n) + rng.laplace(size=m)
    slack = np.ones((m, 1)) if loss is np.max else np.eye(m)
    cost, rows = np.r_[np.zeros(n), np.ones(slack.shape[1])], np.block([[B, -slack], [-B, -slack]])
    minimum = optimize.linprog(cost, rows, np.r_[y, -y], bounds=(None, None)).fun
    return lambda x: loss(abs(B @ x - y)), minimum


@pytest.mark.parametrize(
    ("n", "seed", "loss", "limit"),
    [
        (10, 0, np.max, {"bounds": [(-10, 10)] * 10}),
        (3, 1, np.max, {"bounds": [(-10, 10)] * 3}),
        (6, 3, np.sum, {"bounds": [(-10, 10)] * 6}),
        (10, 4, np.max, {"constraints": {"type": "ineq", "fun": lambda x: 400 - x @ x}}),
    ],
)
def test_an_inactive_limit_does_not_make_a_kink_a_minimum(n, seed, loss, limit):
    fun, minimum = regression(n, seed, loss)
    result = thalweg.minimize(fun, np.zeros(n), **limit)
    assert not result.success or result.fun < minimum * (1 + 1e-4)


def test_diagnose_refuses_the_kink_where_powell_stops():
    fun, minimum = regression(3, 0, np.sum)
    x = optimize.minimize(fun, np.zeros(3), method="Powell").x
    assert not thalweg.diagnose(fun, x).success or fun(x) < minimum * (1 + 1e-4)


@pytest.mark.parametrize("seed", range(10))
def test_bounds_do_not_make_noise_a_minimum(seed):
    rng = np.random.default_rng(seed)
    noisy = lambda x: bowl(x) + 0.01 * rng.normal()
    result = thalweg.minimize(noisy, [0.9, 0.1], bounds=UNIT_SQUARE)
    assert not result.success or bowl(result.x) <= 1.1


def test_bounds_hide_neither_a_saddle_nor_a_blur():
    box = [(-100, 100)] * 2
    peano = lambda v: (v[1] - v[0] ** 2) * (v[1] - 2 * v[0] ** 2)
    saddle = thalweg.minimize(peano, [0, 0], bounds=box)
    assert not saddle.success or saddle.fun <= -1
    blur = thalweg.minimize(lambda v: 1e15 + banana(v), B0, bounds=box)
    assert not blur.success or abs(blur.x[0] - BMIN[0]) <= 1


def test_a_fit_does_not_accept_a_plateau():
    t = np.array([0.5, 1, 2, 3, 4, 6, 8, 12, 24])
    data = absorption(t, 1.5, 0.1, 10) + 0.4 * np.random.default_rng(0).normal(size=9)
    residuals = lambda p: absorption(t, *p) - data
    minimum = optimize.least_squares(residuals, [1.5, 0.1, 10]).cost
    result = thalweg.least_squares(residuals, [11, 0.43, 1])
    assert not result.success or result.cost < 1.01 * minimum


@pytest.mark.parametrize("seed", [26, 28])
def test_a_peak_that_collapses_to_a_spike_has_no_trusted_height(seed):
    t, truth, rng = np.linspace(0, 20, 60), np.array([5, 10, 1.5]), np.random.default_rng(seed)
    y = peak(t, *truth) + 0.2 * rng.normal(size=60)
    start = truth * np.array([3, 1.8, 3]) ** rng.uniform(-1, 1, 3)
    result = thalweg.minimize(lambda p: np.sum((peak(t, *p) - y) ** 2) / 2, start)
    assert not result.success or abs(result.x[0]) <= 1e6 + result.error[0]


def test_far_from_the_origin_the_error_tells_the_distance():
    verdict = thalweg.diagnose(lambda x: 1e-6 * (x[0] - 1e6) ** 2, [1e6 + 3])
    assert not verdict.success or verdict.error[0] >= 3


@pytest.mark.parametrize("seed", range(6))
def test_a_saturation_curve_does_not_come_back_with_negative_constants(seed):
    c = np.array([0.5, 1, 2, 4, 6, 8, 10])
    y = 100 * c / (200 + c) + 0.15 * np.random.default_rng(seed).normal(size=7)
    result = thalweg.minimize(lambda p: np.sum((p[0] * c / (p[1] + c) - y) ** 2), [10, 10])
    assert not result.success or result.x.min() >= 0


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_probe_hangs_a_differential_equation(seed):
    def simulate(p, **settings):
        rates = capped(lambda u: u * [p[0] - p[1] * u[1], p[3] * u[0] - p[2]], 30_000)
        times = np.linspace(0, 20, 21)
        return solve_ivp(lambda _, u: rates(u), (0, 20), [30, 4], t_eval=times, **settings).y

    exact = simulate([0.55, 0.028, 0.8, 0.024], rtol=1e-10, atol=1e-10)
    data = exact + 2 * np.random.default_rng(seed).normal(size=exact.shape)
    result = thalweg.least_squares(lambda p: (simulate(p) - data).ravel(), [0.5, 0.025, 0.9, 0.03])
    assert result.x[2] == pytest.approx(0.8, abs=0.1)


def test_an_unusable_hessian_does_not_lose_a_run_through_scipy():
    def hess(_):
        raise ValueError("no Hessian for this model")

    method, jac = thalweg.as_scipy("bfgs"), optimize.rosen_der
    assert optimize.minimize(optimize.rosen, [0, 0], jac=jac, hess=hess, method=method).success


def test_maxfun_through_scipy():
    method, fun = thalweg.as_scipy("l-bfgs"), capped(optimize.rosen, 50)
    result = optimize.minimize(fun, np.zeros(10), method=method, options={"maxfun": 50})
    assert result.status == thalweg.Status.BUDGET


def test_bounds_and_rounded_output_do_not_run_away():
    printed = capped(lambda x: float(f"{bowl(x):.7e}"), 3000)
    result = thalweg.minimize(printed, [0.9, 0.1], bounds=UNIT_SQUARE)
    assert result.success
    assert bowl(result.x) < 1 + 1e-6


def test_a_tolerance_on_a_kink_does_not_crawl():
    fun, minimum = regression(6, 0, np.max)
    result = thalweg.minimize(capped(fun, 20_000), np.zeros(6), tol=1e-6)
    assert not result.success or result.fun < minimum * (1 + 1e-4)


def test_bounds_with_an_exact_gradient_cost_what_l_bfgs_b_costs():
    images = load_digits().data
    A, b = images[:300].T, images[1000]
    fun = lambda w: (np.sum((A @ w - b) ** 2) / 2, A.T @ (A @ w - b))
    call = {"x0": np.zeros(300), "jac": True, "bounds": [(0, None)] * 300}
    ours = thalweg.minimize(fun, **call)
    assert ours.success
    assert ours.nfev <= 3 * optimize.minimize(fun, **call, tol=1e-14).nfev


def test_a_linear_fit_is_cheap():
    t = np.linspace(-2, 2, 21)
    residuals = lambda p: p[0] + (p[1] - 3) * t * t - 0.003 * np.sin(3 * t)
    assert thalweg.least_squares(capped(residuals, 100), [1, 1]).success


def shifts_its_argument(x):
    x -= C
    return x @ x


def banana_jac_in_one_buffer(x, buffer=np.empty(2)):  # noqa: B008
    buffer[:] = banana_jac(x)
    return buffer


@pytest.mark.parametrize("bounds", [None, [(-50, 50)] * 2])
@pytest.mark.parametrize(
    ("fun", "x0", "jac", "best"),
    [
        pytest.param(banana, np.array([-1, 2]), banana_jac, BMIN, id="integer start"),
        pytest.param(banana, B0.astype(np.float32), None, BMIN, id="float32 start"),
        pytest.param(lambda x: np.array([[round_bowl(x)]]), [0, 0], None, C, id="1 x 1 value"),
        pytest.param(shifts_its_argument, [0, 0], None, C, id="f changes x"),
        pytest.param(banana, B0, banana_jac_in_one_buffer, BMIN, id="one gradient buffer"),
    ],
)
def test_functions_and_starts_as_people_write_them(fun, x0, jac, best, bounds):
    result = thalweg.minimize(fun, x0, jac=jac, bounds=bounds)
    assert result.success
    assert result.x == pytest.approx(best, abs=1e-4)


def test_a_matrix_as_a_start_is_refused_clearly():
    with pytest.raises(ValueError, match="vecteur"):
        thalweg.minimize(lambda x: np.sum(x**2), np.zeros((2, 3)))
