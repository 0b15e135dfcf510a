"""Calls written for SciPy give SciPy's answers."""

import re
from collections.abc import Mapping

import numpy as np
import pytest
from scipy import optimize
from scipy.optimize import rosen, rosen_der, rosen_hess, rosen_hess_prod
from scipy.sparse.linalg import LinearOperator, aslinearoperator

import thalweg
from thalweg_tests.families import build, complex_step
from thalweg_tests.trials import Spy

X0 = [-1.2, 1.0]
DISC = {"type": "ineq", "fun": lambda x: 1 - x @ x}
TIGHT = dict.fromkeys(("ftol", "xtol", "gtol"), 1e-14)
T = np.linspace(0, 6, 30)
Y = 5 * np.exp(-0.8 * T) + 1 + 0.05 * np.random.default_rng(0).normal(size=T.size)
P0 = [4.0, 1.0, 0.5]


def decay(t, height, rate, floor):
    return height * np.exp(-rate * t) + floor


def residuals(p, y=Y):
    return decay(T, *p) - y


@pytest.mark.parametrize(
    ("method", "settings"),
    [
        (None, {}),
        ("BFGS", {"options": {"gtol": 1e-8, "maxiter": 500, "disp": False}}),
        ("BFGS", {"jac": "3-point", "options": {"eps": 1e-8, "return_all": True}}),
        ("CG", {"jac": rosen_der, "options": {"gtol": 1e-7}}),
        ("L-BFGS-B", {"options": {"maxcor": 5, "ftol": 1e-14, "maxfun": 5000, "maxls": 30}}),
        ("L-BFGS-B", {"bounds": [(None, 0.5), (-1, None)], "tol": 1e-7}),
        ("L-BFGS-B", {"tol": 1e-30, "options": {"maxiter": np.inf, "maxfun": np.inf}}),
        ("Nelder-Mead", {}),
        ("nelder-mead", {"options": {"xatol": 1e-8, "fatol": 1e-12, "maxfev": 5000}}),
        ("Nelder-Mead", {"bounds": [(-2, 0.5), (-1, 2)], "options": {"adaptive": True}}),
        ("Newton-CG", {"jac": rosen_der, "hess": rosen_hess, "options": {"xtol": 1e-10}}),
        ("Newton-CG", {"jac": rosen_der, "hessp": rosen_hess_prod}),
        ("trust-ncg", {"jac": rosen_der, "hessp": rosen_hess_prod}),
        ("trust-krylov", {"jac": rosen_der, "hessp": rosen_hess_prod}),
        ("trust-exact", {"jac": rosen_der, "hess": rosen_hess, "options": {"gtol": 1e-8}}),
        ("trust-constr", {"constraints": optimize.NonlinearConstraint(lambda x: x @ x, 0, 1)}),
        ("trust-constr", {"tol": 1e-30, "options": {"initial_constr_penalty": 2}}),
        ("SLSQP", {}),
        ("SLSQP", {"constraints": DISC, "options": {"ftol": 1e-12, "maxiter": 200}}),
        ("SLSQP", {"constraints": optimize.LinearConstraint([1, -1], 1, 1), "jac": rosen_der}),
    ],
)
def test_scipys_methods_and_options(method, settings):
    limits = {key: settings[key] for key in ("bounds", "constraints") if key in settings}
    theirs = optimize.minimize(rosen, X0, method="SLSQP", jac=rosen_der, tol=1e-14, **limits)
    ours = thalweg.minimize(rosen, X0, method=method, **settings)
    assert ours.success, ours
    assert ours.x == pytest.approx(theirs.x, abs=1e-3)


@pytest.mark.parametrize("method", ["Powell", "COBYLA", "COBYQA", "TNC", "dogleg"])
def test_a_method_that_thalweg_lacks_leads_to_the_nearest(method):
    def works(name):
        try:
            return thalweg.minimize(rosen, X0, method=name).success, ""
        except ValueError as error:
            return False, str(error)

    solved, message = works(method)
    assert solved or any(works(word)[0] for word in re.findall(r"[A-Za-z][\w-]+", message))


@pytest.mark.parametrize("option", ["initial_trust_radius", "initial_tr_radius"])
def test_scipys_first_radius_bounds_the_first_step(option):
    result = thalweg.minimize(rosen, X0, method="trust-region", options={option: 1e-3})
    assert 0 < np.linalg.norm(result.trace.x[1] - X0) < 1.01e-3


def test_a_method_without_a_gradient_claims_nothing_of_it():
    result = thalweg.minimize(rosen, X0, method="Nelder-Mead", tol=1e-4)
    assert result.success, result
    assert "∇" not in result.message


def test_a_misspelt_option_is_named():
    with pytest.raises(ValueError, match="maxitre"):
        thalweg.minimize(rosen, X0, options={"maxitre": 10})


def test_nelder_mead_searches_without_derivatives():
    spy = Spy()
    thalweg.minimize(spy(rosen), X0, method="Nelder-Mead", options={"maxfev": 30})
    points = np.unique(spy.points, axis=0)
    distances = np.linalg.norm(points[:, None] - points, axis=2) + np.eye(len(points))
    assert len(points) > 20
    assert distances.min() > 1e-4  # no finite difference


@pytest.mark.parametrize("method", ["Newton-CG", "trust-ncg"])
def test_hessp_is_used_and_receives_args(method):
    products = []

    def hessp(x, v, factor):
        products.append(v)
        return factor * rosen_hess_prod(x, v)

    fun, jac = lambda x, factor: factor * rosen(x), lambda x, factor: factor * rosen_der(x)
    result = thalweg.minimize(fun, X0, (3.0,), method, jac, hessp=hessp)
    assert result.success
    assert result.x == pytest.approx(1, abs=1e-5)
    assert result.nhev == len(products) > 0


def test_a_hessian_may_be_an_operator_on_single_vectors():
    hess = lambda x: LinearOperator((2, 2), lambda v: rosen_hess_prod(x, v), dtype=float)
    result = thalweg.minimize(rosen, X0, method="trust-constr", jac=rosen_der, hess=hess)
    assert result.success, result
    assert result.nhev > 0


def test_a_jacobian_may_be_an_operator():
    jac = lambda p: aslinearoperator(complex_step(residuals, p))
    theirs = optimize.least_squares(residuals, P0, **TIGHT)
    assert thalweg.least_squares(residuals, P0, jac).x == pytest.approx(theirs.x)


def test_the_callback_of_trust_constr_stops_by_returning_true():
    settings = {"method": "trust-constr", "callback": lambda x, state: state.nit > 3}
    ours, theirs = (module.minimize(rosen, X0, **settings) for module in (thalweg, optimize))
    assert (ours.nit, ours.success) == (theirs.nit, theirs.success) == (4, False)


def test_constr_violation_is_that_of_the_point():
    result = thalweg.minimize(rosen, X0, constraints=DISC, options={"maxiter": 0})
    assert result.constr_violation == pytest.approx(-DISC["fun"](np.array(X0)))


def raises(*_):
    raise NotImplementedError


@pytest.mark.parametrize("hess", [raises, lambda x: np.full((2, 2), np.nan), lambda x: -np.eye(2)])
@pytest.mark.parametrize("method", ["BFGS", "L-BFGS-B", "CG", "SLSQP"])
def test_a_hessian_that_the_method_does_not_need_cannot_fail_the_run(method, hess):
    result = thalweg.minimize(rosen, X0, method=method, jac=rosen_der, hess=hess)
    assert result.success, result
    assert result.x == pytest.approx(1, abs=1e-5)


def test_the_result_is_a_mapping():
    result = thalweg.minimize(rosen, X0)
    assert isinstance(result, Mapping)
    assert set(optimize.minimize(rosen, X0)) | {"error"} <= set(result)
    assert list(result) == list(result.keys()) == [key for key, _ in result.items()]
    assert len(result) == len(result.values()) == len({**result})
    assert result["x"] is result.get("x") is result.x
    assert result.get("absent", 3) == 3
    with pytest.raises(KeyError):
        result["absent"]


@pytest.mark.parametrize("method", [None, "BFGS", "L-BFGS-B"])
def test_hess_inv_is_the_inverse_hessian(method):
    result = thalweg.minimize(rosen, X0, method=method, jac=rosen_der)
    columns = [result.hess_inv @ e for e in np.eye(2)]
    assert columns == pytest.approx(np.linalg.inv(rosen_hess(np.ones(2))), rel=0.1)


@pytest.mark.parametrize("method", ["trf", "lm"])
def test_a_fit_has_scipys_fields(method):
    ours = thalweg.least_squares(residuals, P0, method=method, **TIGHT)
    theirs = optimize.least_squares(residuals, P0, method=method, **TIGHT)
    assert ours.success, ours
    for field in ("x", "fun", "jac", "grad", "cost"):
        assert np.shape(ours[field]) == np.shape(theirs[field])
        assert ours[field] == pytest.approx(theirs[field], abs=1e-5), field


def test_the_covariance_is_curve_fits():
    covariance = optimize.curve_fit(decay, T, Y, P0)[1]
    assert thalweg.least_squares(residuals, P0).covariance == pytest.approx(covariance, rel=1e-3)


def test_an_undetermined_parameter_has_no_finite_variance():
    problem = build("redundant_sum", 0)
    variances = np.diag(thalweg.least_squares(problem.residuals, problem.x0).covariance)
    assert not np.isfinite(variances[list(problem.undetermined)]).any()


@pytest.mark.parametrize("bounds", [(-np.inf, np.inf), ([0, 0, 0], [4.5, 2, 2])])
@pytest.mark.parametrize("loss", ["linear", "soft_l1", "huber", "cauchy", "arctan"])
def test_robust_losses_are_scipys(loss, bounds):
    outliers = Y + 3.0 * (np.arange(T.size) % 9 == 4)
    call = {"args": (outliers,), "loss": loss, "f_scale": 0.2, "bounds": bounds, "method": "trf"}
    start = [4.4, 0.75, 1.0]
    ours = thalweg.least_squares(residuals, start, **call)
    theirs = optimize.least_squares(residuals, start, **call, **TIGHT)
    assert ours.success, ours
    assert ours.x == pytest.approx(theirs.x, abs=1e-5)
    assert ours.cost == pytest.approx(theirs.cost, rel=1e-8)
    assert ours.fun == pytest.approx(residuals(ours.x, outliers))
    assert ours.jac == pytest.approx(theirs.jac, abs=1e-3)


@pytest.mark.parametrize("scale", [1e2, 1e4])
def test_a_bounded_loss_stays_high_where_the_residuals_overflow(scale):
    data = scale * (Y + 3.0 * (np.arange(T.size) % 5 == 4))
    result = thalweg.least_squares(residuals, [scale, 1, 0], args=(data,), loss="arctan")
    assert result.status is not thalweg.Status.UNRELIABLE_GRADIENT
    assert result.cost == pytest.approx(np.arctan(result.fun.clip(-1e100, 1e100) ** 2).sum() / 2)


def test_a_fits_callback_gets_scipys_fields():
    seen = []
    callback = lambda intermediate_result: seen.append(intermediate_result)
    result = thalweg.least_squares(residuals, P0, callback=callback, workers=None)
    assert [step.nit for step in seen] == list(range(1, result.nit + 1))
    for step in seen:
        assert step.fun == pytest.approx(residuals(step.x))
        assert step.cost == pytest.approx(step.fun @ step.fun / 2)


def test_multistart_ranks_fits_by_their_cost():
    wave = lambda p: np.sin(p[0] * T) - np.sin(2 * T)
    starts = [[3.3], [1.9], [2.1], [0.7]]
    found = thalweg.multistart(wave, starts, solver=thalweg.least_squares)
    costs = [run.cost for run in found.minima]
    assert len(found.runs) == 4
    assert found.best.x == pytest.approx([2])
    assert costs == sorted(costs)
    assert sum(cost < 1e-12 for cost in costs) == 1 < len(costs)
    assert "minimums distincts" in repr(found)


@pytest.mark.parametrize(
    "constraints",
    [
        {"type": "eq", "fun": lambda x: x.sum() - 1},
        {"type": "eq", "fun": lambda x: 1 - x.sum()},
        {"type": "ineq", "fun": lambda x: x.sum() - 1},
        [
            {"type": "eq", "fun": lambda x: x[0] + 2},
            {"type": "ineq", "fun": lambda x: x[1:] - [1, -1]},
        ],
        [{"type": "ineq", "fun": lambda x: x[1] - 1}, {"type": "eq", "fun": lambda x: x[0] + 2}],
        optimize.LinearConstraint([1, 2, 3], 1, 1),
        optimize.LinearConstraint([1, 2, 3], lb=1),
        optimize.LinearConstraint([1, 2, 3], ub=-1),
    ],
)
def test_multipliers_through_scipy_have_slsqps_sign(constraints):
    ours, theirs = (
        optimize.minimize(lambda x: x @ x, np.zeros(3), method=method, constraints=constraints)
        for method in (thalweg.as_scipy(), "SLSQP")
    )
    # SLSQP lists the equalities first, whatever the order in which they were given.
    assert sorted(ours.multipliers) == pytest.approx(sorted(theirs.multipliers), abs=1e-4)
