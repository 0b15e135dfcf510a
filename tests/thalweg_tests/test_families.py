"""The oracles themselves: what families/ calls a minimum is one, according to SciPy."""

import numpy as np
import pytest
from scipy import optimize

from thalweg_tests.families import FAMILIES, build
from thalweg_tests.trials import limits

WITH_A_MINIMUM = [name for name in FAMILIES if build(name, 0).minimum is not None]


@pytest.mark.parametrize("name", WITH_A_MINIMUM)
def test_scipy_finds_nothing_below_the_minimum(name):
    problem = build(name, 0)
    assert not problem.is_within(problem.gap, problem.x0)
    for best in problem.minimisers:
        assert problem.is_within(max(problem.reached, 1e-12), best)
        start = best + 1e-2 * problem.unit * np.random.default_rng(0).normal(size=best.size)
        x = optimize.minimize(problem.value, start, method="SLSQP", tol=1e-13, **limits(problem)).x
        lower = problem.minimum - problem.value(x)
        assert lower <= 1e-3 * problem.gap + 100 * problem.violation(x)


@pytest.mark.parametrize("name", [name for name in FAMILIES if build(name, 0).jac])
def test_the_gradient_is_that_of_the_function(name):
    problem = build(name, 0)
    rng = np.random.default_rng(0)
    x = problem.x0 + problem.unit * rng.uniform(0.01, 0.05, problem.x0.size)
    step = 1e-5 * problem.unit * rng.normal(size=x.size)
    slope = (problem.fun(x + step) - problem.fun(x - step)) / 2
    assert problem.jac(x) @ ((x + step) - (x - step)) / 2 == pytest.approx(slope, rel=1e-4, abs=0)
