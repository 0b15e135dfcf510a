"""The numbers of docs/enseigner/examen1.md."""

import itertools
import math
from fractions import Fraction
from types import SimpleNamespace

from coursekit.teaching.exact import Number, Polynomial, Table, array, fractions, is_simple
from coursekit.teaching.family import family


@family(
    published={"a": 2, "pull": 12, "b": 2, "c": 1, "c1": Fraction(1, 4), "first": 1},
    given=("first",),
    a=fractions("1/3 1/2 2/3 1 3/2 3"),
    pull=(1, 2, 3, 4, 6, 9),
    b=fractions("-3 -2 -1 -1/2 1/2 1 2 3"),
    c=(1, 2, 3, 4),
    c1=fractions("1/3 2/5 1/5 1/6 1/8 1/10"),
    first=fractions("1/2 2/3 1 4/3 3/2 2 3"),
)
def cubic(
    a: Number, pull: int, b: Number, c: int, c1: Fraction, first: Number
) -> SimpleNamespace | None:
    """kx³ − pull·x + c(y − bx)², critical at x = ±a; then backtracking from the origin."""
    k, bend = Fraction(pull, 3 * a**2), c * b**2
    if k.numerator > 9 or k.denominator > 3 or k * pull**3 > 1728:
        return None
    if bend.denominator > 1 or bend > 12:
        return None
    steps = [Fraction(first, 2**halvings) for halvings in range(4)]
    tests = [k * pull * step**2 + bend * step for step in steps]
    trials = 1 + sum(test > 1 - c1 for test in tests)
    if 1 - c1 in tests or trials not in (3, 4):
        return None
    if not is_simple(*tests[:trials], numerator=64, denominator=36):
        return None
    return SimpleNamespace(
        f=Polynomial({"x^3": k, "x^2": bend, "xy": -2 * c * b, "y^2": c, "x": -pull}),
        fx=Polynomial({"x^2": 3 * k, "x": 2 * bend, "y": -2 * c * b, "": -pull}),
        fy=Polynomial({"x": -2 * c * b, "y": 2 * c}),
        valley=Polynomial({"x": b}),
        square=a**2,
        minimum=array([a, a * b]),
        saddle=array([-a, -a * b]),
        hessian_at_minimum=array([[6 * k * a + 2 * bend, -2 * c * b], [-2 * c * b, 2 * c]]),
        hessian_at_saddle=array([[-6 * k * a + 2 * bend, -2 * c * b], [-2 * c * b, 2 * c]]),
        determinant=12 * k * a * c,
        c1=c1,
        first=first,
        d=array([pull, 0]),
        phi=Polynomial(
            {r"\alpha^3": k * pull**3, r"\alpha^2": bend * pull**2, r"\alpha": -(pull**2)}
        ),
        slope=-(pull**2),
        divisor=Polynomial({r"\alpha": pull**2}),
        psi=Polynomial({r"\alpha^2": k * pull, r"\alpha": bend}),
        trials=Table({r"\alpha": [*steps[:trials]], r"\psi(\alpha)": [*tests[:trials]]}),
        step=steps[trials - 1],
        x1=steps[trials - 1] * array([pull, 0]),
    )


def _gap(p: int, q: int, r: int) -> int:
    """Between the eigenvalues of [[p, q], [q, r]], rounded down."""
    return math.isqrt((p - r) ** 2 + 4 * q**2)


# Positive definite, not diagonal, with whole eigenvalues.
_MATRICES = [
    (p, q, r)
    for p, q, r in itertools.product(range(2, 13), range(-6, 7), range(2, 13))
    if 0 < q**2 < p * r and _gap(p, q, r) ** 2 == (p - r) ** 2 + 4 * q**2
]


@family(
    published={"matrix": (3, -1, 3), "u": -2, "v": 0},
    matrix=_MATRICES,
    u=range(-10, 11),
    v=range(-10, 11),
)
def quadratic(matrix: tuple[int, int, int], u: int, v: int) -> SimpleNamespace | None:
    """½zᵀAz − bᵀz with b = (u, v): fixed step, exact step, then conjugate gradient."""
    p, q, r = matrix
    curvature0 = p * u**2 + 2 * q * u * v + r * v**2
    if not 0 < curvature0 <= 400 or Fraction(u**2 + v**2, curvature0).denominator > 20:
        return None
    mu, L = (Fraction(p + r + sign * _gap(p, q, r), 2) for sign in (-1, 1))
    A, b = array([[p, q], [q, r]]), array([u, v])
    minimum = array([r * u - q * v, p * v - q * u]) / (p * r - q**2)
    if not is_simple(minimum, numerator=25, denominator=24):
        return None
    alpha0 = (b @ b) / curvature0
    z1 = alpha0 * b
    g1 = A @ z1 - b
    if not any(g1):  # b is an eigenvector: one step would be enough.
        return None
    beta = (g1 @ g1) / (b @ b)
    d1 = -g1 + beta * b
    alpha1 = (g1 @ g1) / (d1 @ A @ d1)
    if not is_simple(z1, g1, beta, d1, A @ d1, alpha1, numerator=36, denominator=25):
        return None
    if not is_simple(g1 @ g1, d1 @ A @ d1, numerator=150, denominator=27):
        return None
    return SimpleNamespace(
        f=Polynomial(
            {"x^2": Fraction(p, 2), "xy": q, "y^2": Fraction(r, 2), "x": -b[0], "y": -b[1]}
        ),
        A=A,
        b=b,
        characteristic=Polynomial({r"\lambda^2": 1, r"\lambda": -(p + r), "": p * r - q**2}),
        mu=mu,
        L=L,
        kappa=L / mu,
        minimum=minimum,
        threshold=2 / L,
        best_step=2 / (L + mu),
        best_rate=(L - mu) / (L + mu),
        Ad0=A @ b,
        square0=b @ b,
        curvature0=curvature0,
        alpha0=alpha0,
        z1=z1,
        g1=g1,
        square1=g1 @ g1,
        beta=beta,
        d1=d1,
        Ad1=A @ d1,
        curvature1=d1 @ A @ d1,
        alpha1=alpha1,
        z2=z1 + alpha1 * d1,
    )


@family(
    published={"mu": 2, "root": 4, "factor": Fraction(-5, 3), "scale": 5, "sign": -1},
    given=("step", "log"),
    mu=range(1, 19),
    root=fractions("5/3 2 7/3 5/2 8/3 3 7/2 9/2 5 6"),
    factor=fractions("-6/5 -5/4 -4/3 -7/5 -3/2 -8/5 -7/4 -2 -7/3 -5/2"),
    scale=(1, 2, 5, 10, 20),
    sign=(1, -1),
)
def logbook(mu: int, root: Number, factor: Number, scale: int, sign: int) -> SimpleNamespace | None:
    """Three iterates on ½(μx² + Ly²), κ = root²: f still falls, but y grows by `factor`."""
    L = mu * root**2
    step = Fraction(1 - factor, L)
    if L.denominator > 1 or L > 300 or step * mu >= 1:
        return None
    best_step = Fraction(4, mu * (root + 1) ** 2)
    if not is_simple(step, best_step, Fraction(2, L), numerator=16, denominator=125):
        return None
    curvatures = array([mu, L])
    factors = 1 - step * curvatures
    start = array([scale * factors[0].denominator ** 2, sign * factors[1].denominator ** 2])
    iterates = [start * factors**k for k in range(3)]
    first, second, third = (curvatures @ z**2 for z in iterates)
    if not (first > second > third and is_simple(*iterates, numerator=400, denominator=1)):
        return None
    rate = Fraction(root - 1, root + 1)
    return SimpleNamespace(
        step=step,
        log=Table(
            {"k": [0, 1, 2], "x_k": [z[0] for z in iterates], "y_k": [z[1] for z in iterates]}
        ),
        x_factor=factors[0],
        y_factor=factors[1],
        mu=mu,
        L=L,
        kappa=root**2,
        threshold=Fraction(2, L),
        least_beta=step * L / 2 - 1,
        rate=rate,
        best_beta=rate**2,
        best_step=best_step,
        gradient_rate=Fraction(L - mu, L + mu),
    )


EXERCISES = {"cubic": cubic, "quad": quadratic, "log": logbook}
