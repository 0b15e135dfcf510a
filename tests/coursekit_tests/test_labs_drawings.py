"""What each lab draws and says, against thalweg, SciPy or a closed form."""

import math
from functools import partial
from itertools import islice
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy import optimize

import thalweg
from coursekit_tests.labs_bridge import js
from thalweg import ix, problems, stochastic
from thalweg.objective import Objective
from thalweg.steps import armijo, wolfe

quick = settings(max_examples=25, derandomize=True, deadline=None)


def between(low, high):
    return st.integers(round(100 * low), round(100 * high)).map(lambda n: n / 100)


def draw(name, **state):
    return js("marks", name, state)


def points(marks, kind="line", **style):
    """The points of the first mark of that kind and style."""
    found = (mark for mark in marks if mark["kind"] == kind and style.items() <= mark.items())
    return np.array(next(found)["points"], dtype=float)


def assert_same_path(drawn, expected, length):
    assert min(len(drawn), len(expected)) >= length
    assert_allclose(drawn[:length], expected[:length], rtol=1e-7, atol=1e-9)


@pytest.mark.parametrize("alpha", [0.01, 0.1, 0.125, 0.14])
def test_pas_draws_thalwegs_iterates(alpha):
    trace = problems.quartic.solve([0.8], "gradient", tol=0, step=alpha, maxiter=40).trace
    lab = draw("pas", alpha=alpha)
    assert_same_path(points(lab["hops"], color="gradient"), np.c_[trace.x, trace.fun], 41)
    assert_same_path(points(lab["history"], color="gradient")[:, 1:], trace.x, 41)


@pytest.mark.parametrize(
    ("alpha", "words"),
    [
        (0.01, "sans osciller : |q′| < 0,025 après 32 pas"),
        (0.1, "en oscillant : |q′| < 0,025 après 16 pas"),
        (0.114, "convergent"),
        (0.116, "cycle d’ordre 2"),
        (0.125, "cycle d’ordre 2, entre 0,8727 et 1,415"),
        (0.25, "divergent"),
    ],
)
def test_pas_names_each_regime(alpha, words):
    assert words in draw("pas", alpha=alpha)["sentence"]


@quick
@given(between(-6, 6))
def test_bassins_ends_where_thalweg_does(start):
    run = thalweg.minimize(
        lambda x: x[0] ** 2 / 10 + np.sin(2 * x[0]),
        [start],
        method="gradient",
        jac=lambda x: x / 5 + 2 * np.cos(2 * x),
        tol=1e-5,
        options={"step": 0.2},
    )
    lab = draw("bassins", x=start, alpha=0.2)
    assert_allclose(points(lab["relief"], color="ink"), np.c_[run.trace.x, run.trace.fun])
    assert_allclose(points(lab["arrivals"], "mark"), [[start, run.x[0]]], atol=1e-4)
    assert ("au minimum global" in lab["sentence"]) == (-1 < run.x[0] < 0)


@pytest.mark.parametrize(
    ("name", "problem", "alpha"),
    [("puits", problems.double_well, 0.2), ("rastrigin", problems.rastrigin, 0.002)],
)
def test_bassins_other_functions(name, problem, alpha):
    trace = problem.solve([1.7], "gradient", tol=1e-5, step=alpha).trace
    lab = draw("bassins", fonction=name, x=1.7, alpha=alpha)
    assert_allclose(points(lab["relief"], color="ink"), np.c_[trace.x, trace.fun], atol=1e-12)


@quick
@given(st.sampled_from([2, 10, 100]), between(0.1, 2.2), st.booleans())
def test_conditionnement_draws_thalwegs_iterates(kappa, alpha, optimal):
    step = "exact" if optimal else alpha / (2 * kappa)
    trace = problems.valley(kappa).solve([-4, 1], "gradient", tol=0, step=step, maxiter=8).trace
    lab = draw("conditionnement", kappa=kappa, alpha=alpha, optimal=optimal, x=-4, y=1)
    assert_same_path(points(lab["map"], color="gradient"), trace.x, 9)
    errors = np.linalg.norm(trace.x, axis=1)
    assert_same_path(points(lab["decay"], color="gradient")[:, 1], errors / errors[0], 9)


def test_standardising_leads_to_the_minimum_in_one_step():
    lab = draw("conditionnement", kappa=100, alpha=1, standard=True, x=-4, y=1)
    assert_allclose(points(lab["map"], color="gradient"), [[-4, 10], [0, 0]])
    assert "Il faut 1 pas" in lab["sentence"]


LINE_SEARCHES = {"exp": problems.exp_log, "q": problems.quartic, "puits": problems.double_well}


@quick
@given(
    st.sampled_from(list(LINE_SEARCHES)),
    between(0.05, 2.5).filter(lambda x: x != 1),
    st.sampled_from([1e-4, 0.1, 0.4]),
)
def test_armijo_wolfe_agrees_with_thalwegs_searches(name, start, c1):
    problem, x = LINE_SEARCHES[name], np.array([start])
    f, d = Objective(problem.fun, problem.jac), -problem.jac(x)
    lab = draw("armijo-wolfe", fonction=name, x=start, c1=c1)
    step = armijo(f, x, d, c=c1)
    assert_allclose(points(lab["ray"], "mark", color="good"), [[step, f(x + step * d)]])

    found = wolfe(f, x, d, c1=c1, c2=0.5)
    module = {"exp": "expLog", "q": "quartic", "puits": "doubleWell"}[name]
    search = f"(x, c1, reach) => intervals(conditions({module}, x, c1, 0.5, true).wolfe, reach)"
    assert any(low <= found <= high for low, high in js(search, start, c1, 2 * found))


def test_armijo_wolfe_counts_the_trials_outside_the_domain():
    assert "α = 1/4 en 3 essais, dont 2 hors" in draw("armijo-wolfe", x=2)["sentence"]


def test_intervals_on_a_parabola_have_their_closed_form():
    parabola = "{ f: (x) => x * x, df: (x) => 2 * x }"
    ends = f"(key, strong) => intervals(conditions({parabola}, 1, 0.1, 0.5, strong)[key], 2)"
    assert_allclose(js(ends, "armijo", False), [[0, 0.9]])
    assert_allclose(js(ends, "wolfe", False), [[0.25, 0.9]])
    assert_allclose(js(ends, "wolfe", True), [[0.25, 0.75]])


@quick
@given(between(0.05, 4.2), between(0, 0.99), st.sampled_from([2, 10, 1000]))
def test_inertie_draws_thalwegs_iterates_and_the_spectral_radius(alpha, beta, kappa):
    options = {"step": alpha / (2 * kappa), "beta": beta, "maxiter": 10}
    trace = problems.valley(kappa).solve([1, 1], "heavy-ball", tol=0, **options).trace
    lab = draw("inertie", alpha=alpha, beta=beta, kappa=kappa)
    assert_same_path(points(lab["path"], color="heavy-ball"), trace.x, len(trace.x))
    radii = [abs(np.roots([1, a - 1 - beta, beta])).max() for a in (alpha / kappa, alpha)]
    assert_allclose(js("rates", alpha, beta, kappa), radii, atol=1e-7)


@pytest.mark.parametrize(("rate", "kappa"), [(1, 100), (0.99, 100), (0.85, 100), (0.3, 1)])
def test_the_rate_map_is_made_of_level_sets(rate, kappa):
    for alpha, beta in js("region", rate, kappa):
        assert max(js("rates", alpha, beta, kappa)) == pytest.approx(rate, abs=1e-6)


def test_inertie_gives_the_lessons_counts():
    best = js("labs.inertie.presets['Réglage optimal']", {"kappa": 100})
    assert "en 95 pas, contre 691" in draw("inertie", kappa=100, **best)["sentence"]


@pytest.mark.parametrize("shift", [False, True])
@pytest.mark.parametrize("damped", [False, True])
@pytest.mark.parametrize("start", [[0.1], [1], [-1.5], [-0.5, 1], [0.3, -1]])
def test_newton_draws_thalwegs_iterates(start, damped, shift):
    name, problem = ("q", problems.quartic) if len(start) == 1 else ("p", problems.terrain)
    step = "armijo" if damped else 1
    trace = problem.solve(start, "newton", tol=1e-6, step=step, shift=shift).trace
    state = dict(zip("xy", start, strict=False))
    lab = draw("newton", fonction=name, amorti=damped, decale=shift, **state)
    slopes = points(lab["decay"], color="newton")[:, 1]
    assert_allclose(slopes, trace.grad_norm[: len(slopes)], rtol=1e-5, atol=1e-9)
    assert trace.grad_norm[-1] == pytest.approx(slopes[-1], rel=1e-5, abs=1e-9)
    if name == "p":
        assert_same_path(points(lab["scene"], color="newton"), trace.x, len(slopes))
    else:
        assert_allclose(points(lab["scene"], "mark", color="newton")[0, 0], trace.x[1, 0])


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"x": 0}, "n’existe pas"),
        ({"x": 0.1}, "De 0,1 à 58,4, q monte"),
        ({"fonction": "p", "x": -0.9, "y": 0}, "point selle"),
        ({"fonction": "p", "x": -0.9, "y": 0, "amorti": True}, "ne descend pas"),
        ({"fonction": "p", "x": -0.9, "y": 0, "amorti": True, "decale": True}, "minimum local"),
    ],
)
def test_newton_names_each_failure(state, words):
    assert words in draw("newton", **state)["sentence"]


CURED = {"amorti": True, "decale": True}


@pytest.mark.parametrize("y", [-1.5, 0, 0.3])
@pytest.mark.parametrize("x", [-2, -1.2, -1.01, -1, -0.99, -0.5, 0, 0.01, 1, 2])
def test_newton_with_both_cures_ends_as_thalweg_does_and_says_why(x, y):
    run = problems.terrain.solve([x, y], "newton", tol=1e-6, step="armijo", maxiter=150)
    lab = draw("newton", fonction="p", x=x, y=y, **CURED)
    path = points(lab["scene"], color="newton")
    assert_same_path(path, run.trace.x, min(len(run.trace), 10))
    assert ("au minimum local" in lab["sentence"]) == np.allclose(run.x, [1, 0], atol=1e-5)
    assert ("finit au point selle" in lab["sentence"]) == np.allclose(run.x, [-1, 0], atol=1e-3)
    assert ("pas minorée" in lab["sentence"]) == (run.fun < -100)


def test_newtons_cures_hold_from_every_start_that_the_lesson_promises():
    say = partial(js, "(states) => states.map((state) => marks('newton', state).sentence)")
    abscissas = [n / 20 for n in range(-40, 41)]
    starts = [{"fonction": "p", "x": x, "y": y} for x in abscissas for y in (-1.5, -0.01, 0, 0.7)]
    for start, sentence in zip(starts, say([start | CURED for start in starts]), strict=True):
        side = np.sign(start["x"] + 1)
        assert {1: "minimum local", 0: "point selle", -1: "pas minorée"}[side] in sentence, start
    damped = say([{"x": x, "amorti": True} for x in abscissas])
    for x, sentence in zip(abscissas, damped, strict=True):
        assert ("au minimum" if x else "Décalez-la") in sentence, x
    assert all("au minimum" in text for text in say([{"x": x} | CURED for x in abscissas]))


RACES = {
    "rosenbrock": (problems.rosenbrock, {"step": 0.001, "beta": 0.9}),
    "vallee": (problems.valley(100), {"step": 2 / 121, "beta": 81 / 121}),
    "cuvette": (problems.bowl, {"step": 4 / (2 + 2**0.5) ** 2, "beta": (2**0.5 - 1) ** 4}),
    "rastrigin": (problems.rastrigin, {"step": 0.001, "beta": 0.9}),
}


@pytest.mark.parametrize("method", ["gradient", "heavy-ball", "adam", "bfgs", "newton"])
@pytest.mark.parametrize("name", RACES)
def test_course_draws_thalwegs_iterates_and_costs(name, method):
    problem, ball = RACES[name]
    options = {"heavy-ball": ball, "adam": {"step": 0.05}}.get(method, {"step": "armijo"})
    trace = problem.solve([-1.7, 1.3], method, tol=1e-6, maxiter=6, **options).trace
    lab = draw("course", fonction=name, compte="evaluations", budget=200, x=-1.7, y=1.3)
    assert_same_path(points(lab["map"], color=method), trace.x, len(trace))
    costs = np.c_[trace.nfev + trace.njev, trace.grad_norm][1:]
    assert_allclose(points(lab["decay"], color=method)[: len(costs)], costs, rtol=1e-5, atol=1e-9)


def test_course_gives_the_lessons_counts():
    sentence = draw("course")["sentence"]
    assert "Newton (21), BFGS (34)" in sentence
    assert "gradient (13756)" in sentence


@quick
@given(st.booleans(), between(-2, 2), between(-1.7, 1.7), st.sampled_from([0.01, 0.3, 2]))
def test_the_trust_region_step_minimises_the_model(on_terrain, x, y, radius):
    name, problem = ("p", problems.terrain) if on_terrain else ("rosenbrock", problems.rosenbrock)
    here = np.array([x, y])
    g, H = problem.jac(here), problem.hess(here)
    lab = draw("region-de-confiance", fonction=name, x=x, y=y, rayon=radius)
    step = points(lab["disc"], label="pas")[1] - here
    model = lambda s: s @ g + np.sum(s @ H * s, axis=-1) / 2
    angles, lengths = np.meshgrid(np.linspace(0, 2 * np.pi, 720), np.linspace(0, radius, 50))
    disc = np.c_[(lengths * np.cos(angles)).ravel(), (lengths * np.sin(angles)).ravel()]
    assert np.linalg.norm(step) <= radius * (1 + 1e-9)
    assert model(step) <= model(disc).min() + 1e-9
    if g.any():
        cauchy = points(lab["disc"], "mark", label="point de Cauchy")[0] - here
        along = -np.outer(np.linspace(0, radius, 200), g / np.linalg.norm(g))
        assert model(step) - 1e-9 <= model(cauchy) <= model(along).min() + 1e-9
        rho = (problem.fun(here + step) - problem.fun(here)) / model(step)
        assert points(lab["cut"][-1:], "mark")[0, 1] == pytest.approx(-rho, rel=1e-6)


@pytest.mark.parametrize("y", [0, 0.3])
def test_the_trust_region_step_leaves_a_saddle(y):
    lab = draw("region-de-confiance", fonction="p", x=-1, y=y, rayon=0.5)
    assert math.dist(*points(lab["disc"], label="pas")) == pytest.approx(0.5)
    assert abs(points(lab["disc"], label="pas")[1, 0] + 1) > 0.4


@pytest.mark.parametrize(
    ("state", "words"),
    [
        ({"rayon": 1}, "refusé"),
        ({"rayon": 0.01}, "ρ = 1 "),
        ({"x": 0, "y": 0.5}, "pas de point de Newton"),
        ({"x": -1.2, "y": 1, "rayon": 0.1}, "hors du disque"),
        ({"x": -1.2, "y": 1, "rayon": 2}, "l’agrandir ne change rien"),
        ({"fonction": "p", "x": -1.5, "y": 0, "rayon": 2}, "sort du cadre"),
    ],
)
def test_the_trust_region_says_why_what_the_lesson_asks_for_does_not_come(state, words):
    assert words in draw("region-de-confiance", **state)["sentence"]


def test_trust_region_iterations_are_thalwegs():
    trials = []
    problems.rosenbrock.solve([-1.2, 1], "trust-region", tol=1e-3, radius=0.5, history=trials)
    assert not all(trial.accepted for trial in trials)
    state = {"fonction": "rosenbrock", "x": -1.2, "y": 1, "rayon": 0.5, "pas": "steihaug"}
    for trial in trials:
        assert_allclose([state["x"], state["y"], state["rayon"]], [*trial.x, trial.radius])
        state |= js("labs['region-de-confiance'].presets['Faire une itération']", state)


SCHEDULES = {
    "constant": lambda k: 0.3,
    "racine": stochastic.inverse_sqrt(0.3),
    "inverse": stochastic.inverse(0.3, delay=1 / 0.3),
    "paliers": stochastic.staircase(0.3, every=500, factor=0.1),
}


@pytest.mark.parametrize("schedule", SCHEDULES)
def test_bruit_draws_thalwegs_iterates_on_the_same_batches(schedule):
    cloud = np.array(js("() => CLOUD"))
    draws = np.array(js("() => Array.from({ length: 8000 }, uniform(7))")).reshape(2000, 4)
    batches = iter((draws * len(cloud)).astype(int))
    f = SimpleNamespace(grad=lambda x: (x - cloud[next(batches)]).mean(axis=0))
    path = list(islice(stochastic.sgd(f, np.array([-2.8, 1.5]), SCHEDULES[schedule]), 2000))
    lab = draw("bruit", alpha=0.3, lot=4, calendrier=schedule, tirage=7, moyenne=True)
    gap = lambda x: np.sum(np.square(x), axis=1) / 2
    means = list(stochastic.averaged(path))
    assert_allclose(points(lab["decay"], label="ce tirage")[:, 1], gap(path), atol=1e-12)
    assert_allclose(points(lab["decay"], label="itérés moyennés")[:, 1], gap(means), atol=1e-12)


@pytest.mark.parametrize(("alpha", "batch"), [(0.2, 1), (0.5, 16), (1.5, 128)])
def test_the_noise_settles_on_its_floor(alpha, batch):
    labs = [draw("bruit", alpha=alpha, lot=batch, tirage=seed)["decay"] for seed in range(1, 5)]
    floor = alpha / (2 * batch * (2 - alpha))
    assert points(labs[0], label="plancher à pas constant")[0, 1] == pytest.approx(floor)
    assert points(labs[0], label="espérance")[-1, 1] == pytest.approx(floor)
    measured = np.mean([points(lab, label="ce tirage")[200:, 1] for lab in labs])
    assert measured == pytest.approx(floor, rel=0.1)


@pytest.mark.parametrize("scale", [1e-10, 1e-3, 1, 1e3])
def test_adam_draws_thalwegs_iterates(scale):
    problem = problems.quadratic(scale * np.diag([2, 20]))
    lab = draw("adam", s=scale, gradient=0.04, adam=0.1)
    for method, step, length in (("gradient", 0.04, 3), ("adam", 0.1, 200)):
        drawn = points(lab["map"], color=method)
        trace = problem.solve(drawn[0], method, tol=0, step=step, maxiter=length).trace
        assert_same_path(drawn, trace.x, length + 1)
    assert ("Le gradient diverge" in lab["sentence"]) == (problem.L > 2 / 0.04)


@quick
@given(between(-2, 5), st.booleans(), st.booleans())
def test_kkt_agrees_with_scipy(b, equality, positive):
    constraints = [{"type": "eq" if equality else "ineq", "fun": lambda x: b - x[0] - x[1]}]
    constraints += [{"type": "ineq", "fun": lambda x: x[1]}] * positive
    solve = partial(optimize.minimize, method="SLSQP", jac="3-point", tol=1e-13)
    best = solve(lambda x: (x[0] - 2) ** 2 + 2 * (x[1] - 1) ** 2, [0, 0], constraints=constraints)
    lab = draw("kkt", b=b, egalite=equality, positif=positive)
    assert_allclose(points(lab["map"], "mark", label="x*")[0], best.x, atol=1e-5)
    assert_allclose(points(lab["value"], "mark")[0], [b, best.fun], atol=1e-5)
    solution = js("solveKKT", b, equality, positive)
    assert_allclose(points(lab["price"], "mark")[0], [b, solution["lambda"]])
    multipliers = [solution["lambda"], solution["nu"]][: len(constraints)]
    assert_allclose(multipliers, best.multipliers, atol=1e-4)


@pytest.mark.parametrize("x", [1, 1000, 1e9, 2e9])
def test_differences_rounds_as_the_ix_model_does(x):
    quotient = ix.numerical_gradient(lambda v: 10 * v[0] * v[0], np.array([x], float))[0]
    lab = draw("differences", fonction="carre", x=x, h=1e-7)
    error = points(lab["errors"], "mark", color="series-0")[0, 1]
    assert error == pytest.approx(abs(quotient / (20 * x) - 1))
    assert ("exactement 0" in lab["sentence"]) == (x > 2**30)


def test_a_relative_step_rescues_the_null_quotient():
    lab = draw("differences", fonction="carre", x=2e9, h=1e-7, relatif=True)
    assert points(lab["errors"], "mark", color="series-0")[0, 1] < 1e-8


def test_differences_have_their_truncation_errors():
    marks = draw("differences", fonction="exp", x=1, h=1e-3)["errors"]
    assert points(marks, "mark", color="series-1")[0, 1] == pytest.approx(1e-3 / 2, rel=1e-3)
    assert points(marks, "mark", color="series-0")[0, 1] == pytest.approx(1e-6 / 6, rel=1e-3)


@pytest.mark.parametrize("x", [1.0, 5.0, 2.0**30, 1e12])
def test_spacings(x):
    assert js("spacings", x) == [x - np.nextafter(x, 0), np.spacing(x)]
