"""The givens are taken from the page, so that these checks hold for every EXAM_SEED.

The slack of an inequality between a variant's numbers would change with the seed. Such an
inequality is asserted instead, or tested on an instance that is not the variant's.
"""

import numpy as np
from families import iterates, of, point, smooth, strongly_convex
from numpy.polynomial import Polynomial
from scipy.optimize import fsolve
from teaching_families import bfgs_update, differentiated, pure_newton, secant_pair

from coursekit.checks.formulas import passage
from coursekit.checks.formulas.algebra import derivative
from thalweg.methods.adaptive import adam
from thalweg.problems import quartic

ORIGIN = np.zeros(2)


@passage("Énoncez, avec ses hypothèses")
def course_questions(text):
    [x_star] = quartic.minimizer
    start, curvature = x_star + text.rng.uniform(0.05, 0.5), lambda x: quartic.hess([x]).item()
    C = derivative(curvature)(start) / (2 * curvature(start))
    text.let(of(quartic), x_=pure_newton(of(quartic), [start]), k=0, C=C)
    text.at("En une variable, Adam")
    g, (alpha, beta_1, beta_2) = text.rng.normal(), text.rng.random(3)
    slope = {"f": lambda x: g * x[0], "grad_f": lambda x: np.array([g])}
    [_, [move]] = iterates(adam, slope, [0], 1, step=alpha, beta1=beta_1, beta2=beta_2, eps=0)
    text.let(g=g, alpha=alpha, beta_1=beta_1, beta_2=beta_2, m_0=0, v_0=0)
    text.at("Le déplacement est")
    assert np.isclose(move, -alpha * text["m_hat_1"] / np.sqrt(text["v_hat_1"]))


@passage("Newton près d'un col", instances=2)
def newton_near_a_saddle(text):
    text.at("Déterminez")
    family, start = differentiated(text["f"]), text["z_0"]
    gradient, hessian = family["grad_f"], family["hess_f"]
    x, y = text.rng.normal(size=2)
    text.let(family, x=x, y=y, I=np.eye(2))
    text.at("Le gradient est")
    text.says(gradient(x, y), *np.diag(hessian(x, y)))
    text.at("À l'origine")
    minimum = fsolve(gradient, [10, 1], xtol=1e-10)
    text.says(*np.diag(hessian(ORIGIN)), minimum, *np.diag(hessian(minimum)))
    assert np.linalg.det(hessian(ORIGIN)) < 0 < np.linalg.eigvalsh(hessian(minimum))[0]

    text.at("Calculez la direction de Newton")
    d = pure_newton(family, start)[1] - start
    text.let(d=d)
    assert gradient(start) @ d > 0

    def shifted(family, z, lam):
        d = np.linalg.solve(family["hess_f"](z) + lam * np.eye(2), -family["grad_f"](z))
        return family | {"z_0": z, "lam": lam, "d": d}

    text.at("calculez-la pour")
    shift = text.take()
    text.at("il faut et il suffit que")
    least = -np.linalg.eigvalsh(hessian(start))[0]
    assert np.isclose(text.take(), least)
    assert shift > least
    wave = smooth(text.rng, 2)
    text.let(shifted(wave, point(text.rng, wave), wave["L"] + 1))
    text.at(". Pour")
    text.let(shifted(family, start, shift))
    assert text["d"][0] * start[0] > 0

    def newton_step(z):
        path = pure_newton(family, z)
        return {"z_": path, "x_": path[:, 0], "y_": path[:, 1], "k": 0}

    # The contraction is an equality at the start, whatever the variant.
    inside, on_the_edge = newton_step([text.rng.uniform(0.5, 1), y]), newton_step(start)
    text.at("On revient à la méthode")
    text.let(inside)
    text.at("puis que")
    text.let(on_the_edge)
    text.at("tant que")
    text.let(inside)
    text.at("celui-ci vaut au moins")
    text.says(min(abs(hessian(x, 0)[0, 0]) for x in (0, 0.5, 1)))
    text.at("d'où l'inégalité")
    text.let(on_the_edge)
    text.at("et que")
    contraction, one = (side() for side in text.take_sides())
    assert abs(inside["x_"][1] / inside["x_"][0]) < contraction < one == abs(start[0])


@passage("Une itération de BFGS", instances=8)
def bfgs_iteration(text):
    text.let(I=np.eye(2))
    text.at("dans la direction")
    direction = text.take()
    text.at("On note")
    g_0, g_1 = text["g_0"], text["g_1"]
    s = text["alpha"] * direction
    variant = {"g_0": g_0, "g_1": g_1, "x_0": ORIGIN, "x_1": s}
    H_1 = bfgs_update(np.eye(2), s, g_1 - g_0)
    text.let(variant)
    text.at("Le produit")
    assert np.allclose(text["H_1"], H_1)
    text.says(H_1 @ (g_1 - g_0), s)

    text.at("sans utiliser les valeurs numériques")
    pair = secant_pair(text.rng)
    origin, z = np.zeros_like(pair["s"]), text.rng.normal(size=len(pair["s"]))
    text.let(I=pair["I"], g_0=origin, g_1=pair["y"], x_0=origin, x_1=pair["s"], z=z)
    text.at("Si cette somme est nulle")
    text.let(z=z - z @ pair["s"] / (pair["s"] @ pair["s"]) * pair["s"])
    text.at(", puis")
    text.let(z=origin)
    text.at("La direction suivante est")
    text.let(variant, I=np.eye(2), d_1=-H_1 @ g_1)
    assert g_1 @ text["d_1"] < 0


@passage("Deux contraintes", instances=2)
def two_constraints(text):
    text.at("sous les contraintes")
    f, (form, bound) = text["f"], text.take_sides("x", "y")
    family = differentiated(f)
    normals = np.array([derivative(form)(ORIGIN), [0, -1]])

    def stationary(*active, t=0):
        """The point and the multipliers when these constraints, of 0 and 1, are equalities."""
        rows, limits = normals[list(active)], np.array([bound(ORIGIN) + t, 0])[list(active)]
        system = np.block([[family["hess_f"](ORIGIN), rows.T], [rows, 0 * rows @ rows.T]])
        x, y, *multipliers = np.linalg.solve(system, [*-family["grad_f"](ORIGIN), *limits])
        named = {f"lam_{i + 1}": value for i, value in zip(active, multipliers, strict=True)}
        return {"x": x, "y": y, "lam_1": 0, "lam_2": 0} | named

    place = lambda case: (case["x"], case["y"])
    free, on_axis, on_line, corner = stationary(), stationary(1), stationary(0), stationary(0, 1)
    assert form(*place(free)) > bound(ORIGIN)
    assert on_axis["lam_2"] < 0
    assert on_line["y"] < 0 < min(corner["lam_1"], corner["lam_2"])

    admissible = dict(zip(("y", "lam_1", "lam_2"), text.rng.random(3), strict=True))
    text.let(admissible)
    text.at("C'est la projection de")
    text.says(place(free))
    text.at(", et …")
    text.let(corner)
    text.at("Résolvez")
    text.let(free)
    text.says(place(free))
    text.at("il viole la première")
    text.let(on_axis)
    text.skip("Si … et", 2)
    text.at("contradiction")
    text.let(on_line)
    text.skip("Si")
    text.skip("qui viole")
    text.says(place(on_line), place(on_line))
    text.at("Si les deux sont")
    text.let(corner)
    text.says(place(corner))

    text.at("La première contrainte devient")
    t = text.rng.uniform(-0.1, 0.1)
    moved = place(stationary(0, 1, t=t))
    text.let(x=moved[0], y=moved[1], t=t, v=lambda t: f(*place(stationary(0, 1, t=t))))
    text.at("le nouveau sommet")
    text.says(moved)


@passage("le prix de la pénalisation", instances=8)
def price_of_the_penalty(text):
    """The solution is drawn first, then the constraint that makes it so."""
    family = strongly_convex(text.rng, text.rng.integers(2, 4))
    f, gradient, mu, L = (family[name] for name in ("f", "grad_f", "mu", "L"))
    x_star, x = point(text.rng, family), point(text.rng, family)
    nu = text.rng.choice([-1, 1]) * np.linalg.norm(gradient(x_star))
    a, rho = -gradient(x_star) / nu, np.exp(text.rng.uniform(0, 4))
    c, stiffness = a @ x_star, rho * np.outer(a, a)
    x_rho = fsolve(lambda x: gradient(x) + stiffness @ (x - x_star), x_star, xtol=1e-10)
    text.let(family, x_star=x_star, x=x, point=x, a=a, c=c, nu=nu, rho=rho, x_rho=x_rho)
    text.skip("sous la contrainte")
    text.at("La forte convexité minore")
    e = x - x_star
    text.says(f(x_star) - nu * a @ e + mu * e @ e / 2)
    text.at("Le trinôme de droite")
    trinomial = Polynomial([0, nu, -rho / 2])
    [top] = trinomial.deriv().roots()
    text.let(u=top)
    text.says(trinomial(top))

    text.at("En considérant")
    # The bounds are reached when f is flattest along a, and steepest across it.
    across = np.linalg.svd([a])[2][1]
    extreme = mu * np.outer(a, a) + L * (family["I"] - np.outer(a, a)) + stiffness
    stiff, soft = a @ extreme @ a, across @ extreme @ across
    hessian = family["hess_f"](x) + stiffness
    assert np.linalg.cond(hessian) >= stiff / soft
    text.let(w=a)
    text.says(stiff / soft, a @ hessian @ a, stiff, soft, stiff, soft)


@passage("Deux programmes annoncent")
def false_convergences(text):
    text.at("Le premier minimise")
    f = text.take("x")
    text.at("avec l'accroissement")
    h, x = text.take(), text.take()
    text.let(h=h, x=x)
    assert x + h == x == x - h
    text.at("Près de")
    text.says(x)
    text.at("distants d'environ")
    spacing = text.take()
    assert h < spacing
    assert 1 / 3 < np.spacing(x) / spacing < 3
    text.says(x + h, x - h, f(x + 1j).imag)
    text.skip("de tester si")

    text.at("Le second minimise")
    given, tolerance, start = text.take("x"), text.take(), text.take()
    # Differences would lose this curvature in the rounding of f.
    f = Polynomial.fit(nodes := [-100, 0, 100], [given(node) for node in nodes], 2)
    [x_star], mu = f.deriv().roots(), f.deriv(2)(start)
    text.let(f=f, f_prime=f.deriv(), f_prime_prime=f.deriv(2), x=start, x_star=x_star, mu=mu)
    assert abs(f.deriv()(start)) < tolerance
    text.at("une distance inférieure à")
    text.says((f.deriv() - tolerance).roots()[0] - x_star)
