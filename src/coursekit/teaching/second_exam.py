"""The numbers of docs/enseigner/examen2.md."""

from fractions import Fraction
from types import SimpleNamespace

import numpy as np

from coursekit.teaching.exact import Polynomial, array, is_simple
from coursekit.teaching.family import family

_PAIRS = [(u, v) for u in range(-4, 5) for v in range(-4, 5) if (u, v) != (0, 0)]


@family(
    published={"s": 7, "c": 2, "x": -1, "y": 2, "margin": 2},
    given=("start",),
    s=(6, 10, 11, 13, 15),
    c=range(1, 8),
    x=(-1, 1),
    y=(-3, -2, -1, 1, 2, 3),
    margin=range(1, 7),
)
def newton(s: int, c: int, x: int, y: int, margin: int) -> SimpleNamespace | None:
    """x⁴/4 − sx²/2 + cy²/2 from (x, y), where Newton's direction climbs towards the saddle."""
    start, g, curvatures = array([x, y]), array([x**3 - s * x, c * y]), array([3 * x**2 - s, c])
    d = -g / curvatures
    shift = margin - curvatures[0]
    shifted = -g / (curvatures + shift)
    if g @ d <= 0 or not is_simple(d, g @ d, shifted, numerator=60, denominator=9):
        return None
    return SimpleNamespace(
        f=Polynomial({"x^4": Fraction(1, 4), "x^2": Fraction(-s, 2), "y^2": Fraction(c, 2)}),
        fx=Polynomial({"x^3": 1, "x": -s}),
        fy=Polynomial({"y": c}),
        fxx=Polynomial({"x^2": 3, "": -s}),
        s=s,
        c=c,
        start=start,
        g=g,
        hessian=np.diag(curvatures),
        d=d,
        slope=g @ d,
        least_shift=-curvatures[0],
        shift=shift,
        shifted=shifted,
        contraction=Fraction(2, s - 3),
    )


@family(published={"g0": (3, -1), "g1": (2, 1)}, g0=_PAIRS, g1=_PAIRS)
def bfgs(g0: tuple[int, int], g1: tuple[int, int]) -> SimpleNamespace | None:
    """One update from H = I, after a unit step that meets the curvature condition."""
    before, after = array(g0), array(g1)
    s, y = -before, after - before
    if not (all(s) and all(y) and abs(after @ s) < s @ s and after @ s != 0):
        return None
    rho = 1 / (y @ s)
    V = array([[1, 0], [0, 1]]) - rho * np.outer(y, s)
    H = V.T @ V + rho * np.outer(s, s)
    d = -H @ after
    if s[0] * y[1] == s[1] * y[0] or not is_simple(V, V.T @ V, H, d, numerator=40, denominator=9):
        return None
    return SimpleNamespace(
        g0=before,
        g1=after,
        s=s,
        y=y,
        curvature=y @ s,
        rho=rho,
        V=V,
        VtV=V.T @ V,
        H=H,
        d=d,
        slope=after @ d,
    )


@family(
    published={"p": 6, "q": 1, "b": 1, "c": 4},
    given=("form", "normal"),
    p=range(3, 13),
    q=range(2, 8),
    b=(1, 2, 3),
    c=range(1, 8),
)
def projection(p: int, q: int, b: int, c: int) -> SimpleNamespace | None:
    """The point of {x + by ≤ c, y ≥ 0} nearest to (p, q): its corner, with both constraints."""
    target, normal = array([p, q]), array([1, b])
    multiplier = (normal @ target - c) / (normal @ normal)
    on_line = target - multiplier * normal
    if on_line[1] >= 0 or not is_simple(multiplier, on_line, numerator=50, denominator=5):
        return None
    return SimpleNamespace(
        p=p,
        q=q,
        c=c,
        target=target,
        form=Polynomial({"x": 1, "y": b}),
        slack=Polynomial({"x": 1, "y": b, "": -c}),
        dx=Polynomial({"x": 1, "": -p, r"\lambda_1": 1}),
        dy=Polynomial({"y": 1, "": -q, r"\lambda_1": b, r"\lambda_2": -1}),
        normal=normal,
        form_at_target=normal @ target,
        line_multiplier=multiplier,
        on_line=on_line,
        solution=array([c, 0]),
        lambda1=p - c,
        lambda2=b * (p - c) - q,
        value=Polynomial({"": Fraction((p - c) ** 2 + q**2, 2), "t": c - p, "t^2": Fraction(1, 2)}),
    )


@family(
    published={"far": 14, "h": 7, "flat": 11, "tol": 5, "minimum": 30},
    given=("h", "tol"),
    far=range(9, 16),
    h=range(6, 10),
    flat=range(8, 15),
    tol=range(4, 8),
    minimum=range(20, 100, 10),
)
def stops(far: int, h: int, flat: int, tol: int, minimum: int) -> SimpleNamespace | None:
    """Two false stops, mostly as exponents of ten: x + h = x at 10^far, and a flat parabola."""
    spacing = far - 16
    # The spacing dwarfs h; the start passes the test, whose radius can still be written out.
    if spacing < 2 - h or not 3 <= flat - tol <= 8:
        return None
    return SimpleNamespace(
        far=far,
        h=-h,
        spacing=spacing,
        derivative=3 * far,
        flat=-flat,
        tol=-tol,
        minimum=minimum,
        slope=2 * minimum,
        radius=10 ** (flat - tol) // 2,
    )


EXERCISES = {"newton": newton, "bfgs": bfgs, "kkt": projection, "stop": stops}
