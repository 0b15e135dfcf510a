import numpy as np
from families import iterates, of, point, strongly_convex
from scipy.optimize import brentq
from teaching_families import bfgs_update, pure_newton, secant_pair

from coursekit.checks.formulas import passage
from thalweg.methods.newton import newton
from thalweg.methods.quasi_newton import bfgs
from thalweg.problems import double_well, rosenbrock
from thalweg.steps import Fixed, armijo


@passage("est une vallée étroite")
def rosenbrock_valley(text):
    x, y = text.rng.normal(size=2)
    text.let(of(rosenbrock), x=x, y=y)
    text.at("qui suit la parabole")
    text.let(y=brentq(lambda y: rosenbrock.jac([x, y])[1], -1, 100))
    text.says(rosenbrock.minimizer, rosenbrock.x0)


@passage("tp2-newton-bfgs-corrige-question-1")
def partial_derivatives(text):
    x, y = text.rng.normal(size=2)
    text.let(x=x, y=y)
    text.says(*rosenbrock.jac([x, y]))


@passage("tp2-newton-bfgs-corrige-question-2")
def newton_step(text):
    family = strongly_convex(text.rng)
    x, following = pure_newton(family, point(text.rng, family))
    text.let(family, x=x, d=following - x)
    text.says(following)


@passage("tp2-newton-bfgs-corrige-question-3", instances=4)
def fast_but_blind(text):
    text.let(w=lambda x: double_well.fun([x]), x=text.rng.normal())
    text.at(", depuis")
    [limit] = iterates(newton, of(double_well), [text.take()], 5, step=Fixed(1))[-1]
    assert double_well.hess([limit]) < 0
    text.let(of(rosenbrock), x_=iterates(newton, of(rosenbrock), rosenbrock.x0, 2, step=Fixed(1)))
    text.at("la méthode converge vers")
    text.says(limit)


@passage("la lettre … désigne désormais")
def secant_equation(text):
    family = strongly_convex(text.rng)
    x_ = [point(text.rng, family), point(text.rng, family)]
    [s], [y] = np.diff(x_, axis=0), np.diff([family["grad_f"](x) for x in x_], axis=0)
    text.let(family, x_=x_, k=0, H_plus=bfgs_update(family["I"], s, y))


@passage("tp2-newton-bfgs-corrige-question-4")
def update(text):
    pair = secant_pair(text.rng)
    text.let(pair)
    text.at("Si")
    text.skip("Si")
    assert np.allclose(text["H_plus"], bfgs_update(pair["H"], pair["s"], pair["y"]))


@passage("tp2-newton-bfgs-corrige-question-5")
def first_iteration(text):
    family = strongly_convex(text.rng)
    x, following = iterates(bfgs, family, point(text.rng, family), 1, step=Fixed(1))
    y = family["grad_f"](following) - family["grad_f"](x)
    text.let(family, x=x, d=following - x, s=following - x, y=y)


@passage("Comparez la dernière matrice")
def last_matrix_and_missing_guard(text):
    text.at("sur le double puits depuis")
    path = iterates(bfgs, of(double_well), [text.take()], 1, step=armijo)
    text.at("de moins de")
    H, x_ = np.eye(2), iterates(bfgs, of(rosenbrock), rosenbrock.x0, 34, step=armijo)
    gradients = [rosenbrock.jac(x) for x in x_]
    assert np.linalg.norm(gradients[-1]) < 1e-6 < np.linalg.norm(gradients[-2])
    for s, y in zip(np.diff(x_, axis=0), np.diff(gradients, axis=0), strict=True):
        H = bfgs_update(H, s, y) if y @ s > 0 else H
    error = np.abs(H - np.linalg.inv(rosenbrock.hess(rosenbrock.minimizer))).max()
    assert error < text.take()
    [s], [y] = np.diff(path, axis=0), np.diff([double_well.jac(x) for x in path], axis=0)
    text.let(s=s, y=y, H=bfgs_update(np.eye(1), s, y))
