import numpy as np
from families import convex, iterates, of, point, quadratic, smooth, strongly_convex, symmetric

from coursekit.checks.formulas import passage
from coursekit.checks.formulas.algebra import derivative
from thalweg.methods.gradient import gradient_descent
from thalweg.problems import quartic, valley


def descend(family, start, step, count):
    return iterates(gradient_descent, family, start, count, step=lambda *_: step)


def descent(rng, family, fewest=1):
    """K steps of 1/L, and one of their indices k."""
    K, alpha = rng.integers(fewest, 7), 1 / family["L"]
    x_ = descend(family, point(rng, family), alpha, K + 1)
    return family | {"alpha": alpha, "x_": x_, "K": K, "k": rng.integers(max(K, 1))}


def two_points(rng, family):
    return family | {"x": point(rng, family), "y": point(rng, family)}


@passage("Rappelons qu'une fonction différentiable")
def smoothness(text):
    text.let(two_points(text.rng, smooth(text.rng)))
    text.at("Le couvercle, pour")
    text.let(x=None, L=None)
    text.at("Le pas")
    crest = -np.pi / 4
    assert np.isclose(derivative(derivative(text["w"]))(crest), text["L"])


@passage("lem-05-descente")
def descent_lemma(text):
    text.let(two_points(text.rng, smooth(text.rng)), t=text.rng.random())
    text.at("Cette fonction est")
    origin, end = 0.0, 1.0
    assert np.isclose(text["psi"](origin), 0)
    text.says(origin, origin, end)


@passage("cor-05-baisse")
def guaranteed_decrease(text):
    family = smooth(text.rng)
    x, L = point(text.rng, family), family["L"]
    alpha = text.rng.uniform(0, 2 / L)
    text.let(family, x=x, alpha=alpha, x_plus=descend(family, x, alpha, 1)[1])
    coefficient = np.polynomial.Polynomial([0, 1, -L / 2])
    [best] = coefficient.deriv().roots()
    text.at("Il est maximal")
    text.let(alpha=best, x_plus=descend(family, x, best, 1)[1])
    text.at("Démonstration")
    text.let(alpha=alpha, y=descend(family, x, alpha, 1)[1])
    text.says(coefficient(alpha), *coefficient.roots(), coefficient(best))


@passage("exm-05-baisse")
def promise_and_result(text):
    problem, start = valley(10), (1, 1)
    x, y = text.rng.normal(size=2)
    text.let(of(problem), x=x, y=y)
    text.says(problem.fun([x, y]), start, problem.fun(start), problem.jac(start), 1 / problem.L)


@passage("thm-05-non-convexe")
def smooth_rate(text):
    run = descent(text.rng, smooth(text.rng))
    text.let(run)
    limit = run["grad_f"](run["x_star"]) @ run["x_star"]
    text.says(run["alpha"], limit, np.sum(run["grad_f"](run["x_"][run["k"]]) ** 2), limit)
    text.skip("Écrivons", 2)


@passage("thm-05-convexe")
def convex_rate(text):
    run = descent(text.rng, convex(text.rng))
    text.let(run)
    distances = np.linalg.norm(run["x_"] - run["x_star"], axis=1)
    gap = run["f"](run["x_"][run["K"]]) - run["f_star"]
    text.says(run["alpha"], distances[run["k"]], run["L"] / 2 * distances[0] ** 2, gap)
    text.skip("Additionnons pour")


@passage("son plancher est lui aussi une parabole")
def lower_parabola(text):
    text.let(two_points(text.rng, strongly_convex(text.rng)))


@passage("prop-05-petit-gradient")
def small_gradient(text):
    family = strongly_convex(text.rng)
    x = point(text.rng, family)
    text.let(family, x=x)
    text.at("Pour la seconde inégalité, fixons")
    g, curvature = family["grad_f"](x), family["mu"] * family["I"]
    h = np.linalg.solve(curvature, -g)
    text.let(y=x + h)
    text.says(family["f"](x) + g @ h + h @ curvature @ h / 2)


@passage("thm-05-fortement-convexe")
def linear_rate(text):
    run = descent(text.rng, strongly_convex(text.rng), fewest=0)
    text.let(run)
    text.says(run["alpha"])


@passage("exm-05-vallee")
def bound_and_measure(text):
    problem, start = valley(10), (1, 1)
    x, y = text.rng.normal(size=2)
    text.let(of(problem), x=x, y=y)
    steps = 1 / problem.L, 2 / (problem.L + problem.mu)
    gain = 1e6
    text.says(problem.fun([x, y]), start, steps[0], gain, steps[1], 1 - 1 / problem.kappa)


@passage("prop-05-sous-niveau")
def sublevel_set(text):
    start = text.rng.uniform(0, 2)
    level = np.roots([1, 0, 0, -7, 8 - quartic.fun([start])])
    ends = np.sort(level[np.isreal(level)].real)
    L = max(quartic.hess([end]).item() for end in ends)
    x = text.rng.uniform(*ends)
    text.let(of(quartic), L=L, x=x, g=quartic.jac([x]), t=1 / L, s=text.rng.random() / L)
    text.says(1 / L)
    text.at("Démonstration")
    text.skip("Si l'on avait")
    g = quartic.jac([x])
    text.says(x - text["s"] * g, -g, x - g / L, x - g / L)


@passage("Quelle baisse le pas")
def decrease_question(text):
    L, slope = 4.0, 6.0
    text.let(L=L, grad_f=slope)
    text.says(slope, 1 / L)


@passage("Qu'est-ce qui est certain")
def what_is_certain(text):
    """A wave, started near a crest; and a slope that flattens towards an asymptote."""
    wave = {
        "f": lambda x: x[0] ** 2 / 10 + np.sin(2 * x[0]),
        "grad_f": lambda x: x / 5 + 2 * np.cos(2 * x),
    }
    path = descend(wave, [1.0], 5 / 21, 200)
    slopes = np.abs(wave["grad_f"](path[:, 0]))
    tail = {"f": lambda x: np.logaddexp(0, -x[0]), "grad_f": lambda x: -1 / (1 + np.exp(x))}
    flight = descend(tail, [0.0], 4, 200)[:, 0]
    text.keys(
        wave["f"](path[-1]) <= min(wave["f"]([x]) for x in np.linspace(-5, 5, 101)),
        np.all(np.diff(slopes) <= 0),
        max(slopes[-1], abs(tail["grad_f"](flight[-1]))) < 0.01,
        flight[-1] - flight[100] < 0.01,
    )


@passage("ex-05-budget")
def budget(text):
    L, mu, distance, accuracy = 10.0, 0.1, 2.0, 1e-4
    A = symmetric(text.rng, [mu, text.rng.uniform(mu, L), L])
    family = {"f": lambda x: x @ A @ x / 2, "grad_f": lambda x: A @ x, "L": L, "mu": mu}
    start = text.rng.normal(size=3)
    start *= distance / np.linalg.norm(start)
    reached = lambda K: np.linalg.matrix_power(np.eye(3) - A / L, K) @ start
    initial_gap = L * distance**2 / 2
    K = round(initial_gap / accuracy)
    text.let(family, x_=reached, x_star=np.zeros(3), f_star=0, K=K)
    text.says(distance, 1 / L, initial_gap / K)
    text.at("La borne devient")
    K = int(np.ceil(np.log(accuracy / initial_gap) / np.log(1 - mu / L)))
    text.let(K=K)
    text.says(initial_gap * (1 - mu / L) ** K)


@passage("ex-05-certificat")
def certificate(text):
    problem, (flat, steep) = valley(10), np.eye(2)
    x, y = text.rng.normal(size=2)
    slope = np.linalg.norm(problem.jac([x, y]))
    accuracy = 1e-4
    text.let(of(problem), x=x, y=y, point=(x, y), delta=problem.mu * accuracy)
    text.says(flat, steep, problem.fun([x, y]), slope / problem.mu, slope**2 / (2 * problem.mu))
    text.says(accuracy, 1 / problem.L)
    text.at("Solution")
    text.says(
        flat, np.linalg.norm(problem.jac(flat)), problem.fun(flat), steep, np.linalg.norm(steep)
    )


@passage("ex-05-autre-pas")
def misjudged_constant(text):
    family = strongly_convex(text.rng)
    x, theta, L = point(text.rng, family), text.rng.uniform(0, 2), family["L"]
    alpha, gap = theta / L, family["f"](x) - family["f_star"]
    decrease = alpha * (1 - L * alpha / 2)
    text.let(family, point=x, theta=theta, alpha=alpha)
    text.says(gap, 1 - 2 * family["mu"] * decrease)
    text.at("Solution")
    text.says(decrease * np.sum(family["grad_f"](x) ** 2), 1 / (2 * family["mu"] * decrease))
    for words, ratio in (("Avec", 2), ("; avec", 10), ("Alors", 1 / 2)):
        text.at(words)
        text.let(theta=L / (ratio * L))


@passage("ex-05-logistique")
def certified_logistic(text):
    a, mu = np.array([1.0, 2, -1, 3]), 0.1
    L = a @ a / 16 + mu
    family = {
        "f": lambda x: np.logaddexp(0, -a * x).mean() + mu * np.sum(x) ** 2 / 2,
        "grad_f": lambda x: np.mean(-a / (1 + np.exp(a * x))) + mu * x,
    }
    path = descend(family, [0.0], 1 / L, 299)[:, 0]
    x, t = text.rng.normal(size=2)
    text.let(family, a=a, n=4, x=x, point=x, mu=mu, L=L, x_=path, x_star=path[-1], K=40, k=40)
    text.let(f_star=family["f"](path[-1]), t=t, s=1 / (1 + np.exp(t)))
    text.at("L'écart initial")
    text.let(K=text.rng.integers(10))
    text.at("Ce majorant")
    text.let(K=np.ceil(np.log(1e-12 * mu / (2 * family["f"](0))) / np.log(1 - mu / L)))
    text.says(1e-6**2)


@passage("ex-05-pl")
def without_strong_convexity(text):
    drawn = quadratic(text.rng, 4)
    lam, Q = drawn["lam"] * [0, 1, 1, 1], drawn["Q"]
    A, x = Q * lam @ Q.T, text.rng.normal(size=4)
    family = {"f": lambda x: x @ A @ x / 2, "grad_f": lambda x: A @ x, "L": lam[-1]}
    K, i = text.rng.integers(1, 5, size=2)
    path = descend(family, x, 1 / lam[-1], K)
    text.let(family, A=A, lam=lam, nu=lam[1], n=4, x=x, point=x, c=Q.T @ x, f_star=0)
    text.let(x_=path, K=K, i=i)
    text.at("Chaque coordonnée")
    text.says((path[1] @ Q)[i - 1] / (x @ Q)[i - 1])


@passage("ex-05-huber")
def worst_convex_function(text):
    K = text.rng.integers(1, 9)

    def huber(tau):
        slope = lambda x: np.clip(x, -tau, tau)
        value = lambda x: np.sum(slope(x) * (x - slope(x) / 2))
        path = descend({"f": value, "grad_f": slope}, [1.0], 1.0, K)[:, 0]
        return {"tau": tau, "h": value, "x_": path}

    tau = text.rng.uniform(0, 1 / (K + 1))
    text.let(huber(tau), K=K, k=text.rng.integers(K), L=1, x=text.rng.normal(scale=2 * tau))
    text.at("Solution")
    text.says((-tau, tau), tau, text["L"])
    text.at("Ce trinôme")
    taus = np.array([0.1, 0.5, 0.9]) / (K + 1)
    gaps = [run["h"](run["x_"][K]) for run in map(huber, taus)]
    [worst] = np.roots(np.polyder(np.polyfit(taus, gaps, 2)))
    run = huber(worst)
    text.let(run)
    text.says(run["h"](run["x_"][K]) * 2 * K)


@passage("ex-05-approche")
def inexact_gradient(text):
    family = strongly_convex(text.rng)
    eta, K = text.rng.uniform(0.1, 1), text.rng.integers(1, 6)
    x_, g_ = [point(text.rng, family)], []
    for _ in range(K):
        error = text.rng.normal(size=family["n"])
        g_.append(family["grad_f"](x_[-1]) + error * eta * 0.99 / np.linalg.norm(error))
        x_.append(x_[-1] - g_[-1] / family["L"])
    k = text.rng.integers(K)
    delta = 1.01 * np.linalg.norm(g_[k])
    text.let(family, eta=eta, K=K, k=k, x_=x_, g_=g_, point=x_[k], delta=delta)
    text.at("d'où la borne")
    mu, x = family["mu"], text.rng.normal()
    text.let(x=x, x_={k: x}, g_={k: mu * x + eta})
    [limit] = np.roots([mu, eta])
    text.says(mu * x**2 / 2, limit, mu * limit**2 / 2)
    text.at("Le vrai gradient")
    text.let(x_=x_)
    text.says(delta + eta)
