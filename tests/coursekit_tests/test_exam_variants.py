"""Every variant that a seed can draw is checked, starting from what its statement prints."""

import re
from fractions import Fraction
from types import SimpleNamespace

import autograd
import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy import optimize

import thalweg
from coursekit import tex
from coursekit.paths import ROOT
from coursekit.teaching import first_exam, second_exam
from coursekit.teaching.exact import Polynomial, array, to_tex
from coursekit.teaching.family import NEIGHBOURS, PERIOD, family
from coursekit.teaching.variants import PAPERS, draw

PAGES = {"first": "examen1.md", "second": "examen2.md"}
# The two orthogonalities that the questions ask to check, and data of the statement.
ALWAYS_ZERO = {"quad.g1 @ quad.b", "quad.b @ quad.A @ quad.d1"}
RESTATED = {"kkt.form", "kkt.normal"}


def floats(value):
    return np.array(value, dtype=float)


def same(computed, printed, atol=1e-9):
    assert_allclose(floats(computed), floats(printed), atol=atol)


def read(polynomial, names="x y"):
    """The function that a student reads in the TeX, of a sequence of these variables."""
    text = re.sub(r"\\frac\{(\d+)\}\{(\d+)\}", r"(\1/\2)", to_tex(polynomial))
    text = text.replace(r"\lambda_1", "u").replace(r"\lambda_2", "v")
    text = text.replace(r"\alpha", "t").replace(r"\lambda", "t").replace("^", "**")
    code = compile(re.sub(r"(?<=[\w)])(?=[a-z])", "*", text), "<statement>", "eval")
    return lambda z: eval(code, {name: z[i] for i, name in enumerate(names.split())})


def variants(exercise):
    return [exercise.draw(seed) for seed in range(PERIOD + 1)]


def page_of(paper):
    return (ROOT / "docs" / "enseigner" / PAGES[paper]).read_text(encoding="utf-8")


def shown(text, paper, seed):
    """What each expression of a passage prints."""
    values, found = draw(paper, seed), {}

    def note(code):
        found[code] = to_tex(eval(code, values))
        return ""

    tex.replace_macro(text, "var", note)
    return found


def answers(paper, seed):
    """Every value that the solutions print, but for those that no student works out."""
    questions = re.findall(r"^:::\{marked\}$(.*?)^:::$", page_of(paper), re.MULTILINE | re.DOTALL)
    solutions = "".join(question.split("\n---\n")[1] for question in questions)
    found = shown(solutions, paper, seed)
    return {code: text for code, text in found.items() if code not in ALWAYS_ZERO | RESTATED}


def test_cubic():
    point = np.array([0.3, -0.7])
    for v in variants(first_exam.cubic):
        f = read(v.f)
        grad, hess = autograd.grad(f), autograd.hessian(f)
        same(grad(point), [read(v.fx)(point), read(v.fy)(point)])
        for critical, hessian, sign in (
            (v.minimum, v.hessian_at_minimum, 1),
            (v.saddle, v.hessian_at_saddle, -1),
        ):
            z = floats(critical)
            same(grad(z), 0)
            same(hess(z), hessian)
            same([z[0] ** 2, z[1]], [v.square, read(v.valley)(z)])
            same(np.linalg.det(hess(z)), sign * v.determinant)
            assert list(np.sign(np.linalg.eigvalsh(hess(z)))) == [sign, 1]
        d = -grad(np.zeros(2))
        same([*d, -d @ d, f(0.3 * d)], [*v.d, v.slope, read(v.phi, "t")([0.3])])
        steps, tests = map(floats, v.trials.rows.values())
        same([*steps * 2 ** np.arange(len(steps))], v.first)
        same(read(v.divisor, "t")([1]), d @ d)
        assert len(steps) in (3, 4)
        same([1 + f(step * d) / (step * d @ d) for step in steps], tests)
        same(read(v.psi, "t")([steps]), tests)
        accepted = [f(step * d) <= -float(v.c1) * step * d @ d for step in steps]
        assert accepted == [False] * (len(steps) - 1) + [True]
        same([steps[-1], *steps[-1] * d], [v.step, *v.x1])


def test_quadratic():
    for v in variants(first_exam.quadratic):
        f = read(v.f)
        A, b = autograd.hessian(f)(np.zeros(2)), -autograd.grad(f)(np.zeros(2))
        same([*A, b, np.linalg.solve(A, b)], [*v.A, v.b, v.minimum])
        spectrum = np.linalg.eigvalsh(A)
        same(spectrum, [v.mu, v.L])
        assert 0 < v.mu < v.L
        same(read(v.characteristic, "t")([spectrum]), 0)
        same(max(abs(1 - float(v.threshold) * spectrum)), 1)
        same(1 - float(v.best_step) * spectrum, [v.best_rate, -v.best_rate])
        path = thalweg.linear_cg(A, b, tol=0, maxiter=2).trace.x
        same(path[1:], [v.z1, v.z2])
        same([path[1], path[2] - path[1]], [v.alpha0 * v.b, v.alpha1 * v.d1])
        same([A @ path[1] - b, v.d1 + v.g1], [v.g1, v.beta * v.b])
        d1 = floats(v.d1)
        same([A @ b, A @ d1], [v.Ad0, v.Ad1])
        same([b @ b, b @ A @ b, d1 @ A @ d1], [v.square0, v.curvature0, v.curvature1])
        same([np.linalg.cond(A), np.sum(floats(v.g1) ** 2)], [v.kappa, v.square1])
        assert v.g1 @ v.b == v.b @ v.A @ v.d1 == 0
        assert list(v.z2) == list(v.minimum) != list(v.z1)


def test_the_quadratics_are_not_one_exercise_in_disguise():
    assert len({v.L / v.mu for v in variants(first_exam.quadratic)}) >= 4


def test_logbook():
    for v in variants(first_exam.logbook):
        curvatures, step = floats([v.mu, v.L]), float(v.step)
        log = floats([v.log.rows["x_k"], v.log.rows["y_k"]]).T
        same(log[1:], log[:-1] - step * curvatures * log[:-1])
        same(log[1] / log[0], [v.x_factor, v.y_factor])
        assert all(np.diff(log**2 @ curvatures) < 0)
        assert 0 < v.x_factor < 1 < -v.y_factor
        same([v.threshold * v.L, v.kappa * v.mu], [2, v.L])

        def rate(alpha, beta, curvatures=curvatures):
            alpha, beta = float(alpha), float(beta)
            return max(abs(np.roots([1, alpha * c - 1 - beta, beta])).max() for c in curvatures)

        assert 0 < v.least_beta < 0.99
        assert rate(step, v.least_beta + 0.01) < 1 < rate(step, v.least_beta - 0.01)
        same(rate(v.best_step, v.best_beta), v.rate, atol=1e-6)
        same(rate(2 / curvatures.sum(), 0), v.gradient_rate)


def test_newton():
    for v in variants(second_exam.newton):
        f, z = read(v.f), floats(v.start)
        grad, hess = autograd.grad(f), autograd.hessian(f)
        g, H, well = grad(z), hess(z), np.array([np.sqrt(v.s), 0])
        same([g, *H, -np.linalg.solve(H, g)], [v.g, *v.hessian, v.d])
        same([*g, H[0, 0]], [read(v.fx)(z), read(v.fy)(z), read(v.fxx)(z)])
        same([grad(well), np.diag(hess(well))], [[0, 0], [2 * v.s, v.c]])
        same(g @ floats(v.d), v.slope)
        assert f(z + 1e-4 * floats(v.d)) > f(z)
        same(np.linalg.eigvalsh(H)[0], -v.least_shift)
        same(-np.linalg.solve(H + float(v.shift) * np.eye(2), g), v.shifted)
        assert v.shift > v.least_shift
        assert v.shifted[0] * v.start[0] > 0  # « éloigne x du col »
        assert abs(v.start[0]) == 1
        same(abs(z[0] + v.d[0]), v.contraction)
        assert v.contraction < 1


def test_bfgs():
    for v in variants(second_exam.bfgs):
        s, y = -floats(v.g0), floats(v.g1 - v.g0)
        update = optimize.BFGS(init_scale=1.0)
        update.initialize(2, "inv_hess")
        update.update(s, y)
        H = update.get_matrix()
        same([s, y, *H, -H @ floats(v.g1)], [v.s, v.y, *v.H, v.d])
        same([y @ s, 1 / (y @ s), floats(v.g1) @ floats(v.d)], [v.curvature, v.rho, v.slope])
        same([floats(v.V) @ y, s @ floats(v.V)], 0)
        same(floats(v.V).T @ floats(v.V), v.VtV)
        assert v.slope < 0 < v.curvature


def test_projection():
    for v in variants(second_exam.projection):
        target, form = floats([v.p, v.q]), read(v.form)

        def solve(*constraints, target=target):
            return optimize.minimize(
                lambda z: (z - target) @ (z - target) / 2,
                np.zeros(2),
                jac=lambda z: z - target,
                constraints=[{"type": "ineq", "fun": fun} for fun in constraints],
                method="SLSQP",
                tol=1e-12,
            )

        def half_plane(t, c=v.c, form=form):
            return lambda z: c + t - form(z)

        for t in (-0.01, 0.01, 0):
            best = solve(half_plane(t), lambda z: z[1])
            same(best.fun, read(v.value, "t")([t]), atol=1e-6)
        same([best.x, best.multipliers], [v.solution, [v.lambda1, v.lambda2]], atol=1e-5)
        at_solution = [*v.solution, v.lambda1, v.lambda2]
        same([read(p, "x y u v")(at_solution) for p in (v.dx, v.dy, v.slack)], 0)
        first = solve(half_plane(0))
        same([*first.x, *first.multipliers], [*v.on_line, v.line_multiplier], atol=1e-5)
        assert min(v.lambda1, v.lambda2, v.q, -v.on_line[1]) > 0
        assert form(target) == v.form_at_target > v.c


def test_stops():
    for v in variants(second_exam.stops):
        x, h, scale, tol = (10.0**power for power in (v.far, v.h, v.flat, v.tol))
        assert x + h == x == x - h
        assert round(np.log10(np.spacing(x))) == v.spacing > v.h
        assert 4 * x**3 == pytest.approx(4 * 10.0**v.derivative)
        assert v.slope == 2 * v.minimum
        assert v.slope * scale < tol
        assert tol / (2 * scale) == pytest.approx(v.radius)


@pytest.mark.parametrize("paper", PAPERS)
def test_every_value_on_a_paper_is_small_and_well_typeset(paper):
    for seed in range(PERIOD + 1):
        for text in shown(page_of(paper), paper, seed).values():
            assert not re.search(
                r"[-+]\s*[-+]|(?<![\d^_])[01](?=[a-z]|\\[al])|\}\{1\}|\d\.\d\D(?!m)", text
            )
            for numerator, denominator in re.findall(r"\\frac\{(\d+)\}\{(\d+)\}", text):
                assert int(numerator) < 400, (seed, text)
                assert int(denominator) <= 125, (seed, text)
            # The two large ones: 12³ in the cubic, and a round power of ten.
            assert all(len(n.rstrip("0")) <= 3 or n == "1728" for n in re.findall(r"\d+", text))


@pytest.mark.parametrize("paper", PAPERS)
def test_no_answer_can_be_copied_from_the_site_or_from_a_neighbour(paper):
    published = answers(paper, 0)
    assert {code.strip("-1 ").split(".")[0].split()[-1] for code in published} == set(PAPERS[paper])
    for start in (1, 10**9 - 2 * PERIOD):
        papers = [answers(paper, seed) for seed in range(start, start + 2 * PERIOD)]
        for index, mine in enumerate(papers):
            for other in (published, *papers[index + 1 : index + NEIGHBOURS]):
                assert mine.items() & other.items() == set(), start + index


@pytest.mark.parametrize("paper", PAPERS)
def test_the_answers_to_an_exercise_come_back_only_after_the_period(paper):
    papers = [answers(paper, seed) for seed in range(1, PERIOD + 2)]
    assert papers[0] == papers[-1]
    for name in PAPERS[paper]:
        keys = {tuple(text for code, text in one.items() if f"{name}." in code) for one in papers}
        assert len(keys) == PERIOD


def test_the_guarantee_is_the_one_that_lecturers_are_told():
    assert (NEIGHBOURS, PERIOD) == (4, 32)


def test_a_family_whose_data_differ_but_not_its_answers_is_refused():
    @family(published={"n": 0}, n=range(100))
    def remainder(n):
        return SimpleNamespace(n=n, answer=n % NEIGHBOURS)

    assert remainder.draw(0).answer == 0
    with pytest.raises(ValueError, match="remainder has too few variants"):
        remainder.draw(1)


def test_the_published_variant_does_not_move():
    first, second = draw("first", 0), draw("second", 0)
    assert to_tex(first["cubic"].f) == "x^3 + 4x^2 - 4xy + y^2 - 12x"
    assert [*first["cubic"].minimum, first["cubic"].step] == [2, 4, Fraction(1, 8)]
    assert (first["log"].mu, first["log"].L) == (2, 32)
    assert [*second["newton"].d, second["newton"].slope] == [Fraction(3, 2), -2, 1]
    assert [*second["bfgs"].s, *second["bfgs"].y] == [-3, 1, -1, 2]
    assert [*second["kkt"].solution, second["kkt"].lambda1, second["kkt"].lambda2] == [4, 0, 2, 1]
    assert second["stop"].radius == 500_000
    assert [*first["quad"].minimum, first["quad"].L] == [Fraction(-3, 4), Fraction(-1, 4), 4]


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (Fraction(-6, 4), r"-\frac{3}{2}"),
        (Fraction(6, 3), "2"),
        (Polynomial({"x^2": -1, "x": 0, "y": 1, "": -1}), "- x^2 + y - 1"),
        (Polynomial({"x": 0}), "0"),
        (array([1, -2]) / 2, r"\left(\frac{1}{2}\,;\,-1\right)"),
    ],
)
def test_tex(value, expected):
    assert to_tex(value) == expected


def test_a_rounded_value_is_refused():
    with pytest.raises(TypeError, match="not exact"):
        to_tex(1 / 3)
