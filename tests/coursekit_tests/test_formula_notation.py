"""The course's notation means what a reader takes it to mean."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import rosen, rosen_der, rosen_hess

from coursekit.checks.formulas.links import links
from coursekit.checks.formulas.symbols import Scope
from coursekit.checks.formulas.syntax import clauses

SYMBOLS = {
    "A": np.array([[2.0, 1.0], [1.0, 3.0]]),
    "I": np.eye(2),
    "x": np.array([3.0, -4.0]),
    "y": np.array([1.0, 2.0]),
    "u_": [1.0, 0.5, 0.25, 0.125],
    "lam": np.array([1.0, 2.0, 4.0]),
    "alpha": 0.5,
    "h": 1e-4,
    "n": 3,
    "K": 3,
    "f": rosen,
    "point": np.ones(2),
    "E": [{"xi": -1.0}, {"xi": 3.0}],
    "prox": lambda v, step: v / (1 + step),
}


def outcomes(*formulas, **symbols):
    scope = Scope().within(SYMBOLS | symbols)
    found = [link for f in formulas for clause in clauses(f) for link in links(clause, scope, 1)]
    tried = [link for link in found if link and not link.definition]
    return [link.error or link.comparison.holds for link in tried]


# Each formula is true, and false once the first text is replaced by the second.
TRUE = [
    (r"\frac12 + \tfrac14 = 3/4", "3/4", "3/5"),
    (r"1/2\alpha = 1", "= 1", "= 1/4"),
    (r"-2^2 = -4", "-4", "4"),
    (r"2^23 = 12", "12", "8388608"),
    (r"13\,756 + 0{,}5 = 1.37565 \times 10^4", "10^4", "10^3"),
    (r"\norm{x}^2 = x^\T x = 25", "25", "24"),
    (r"\norm{x}_1 - \norm{x}_\infty = 3", "_1", "_2"),
    (r"\norm{y}_A^2 = 18", "_A", "_I"),
    (r"y x^\T y = (-5 ; -10)", "-10", "10"),
    (r"5A^{-1} = \begin{pmatrix} 3 & -1 \\ -1 & 2 \end{pmatrix}", "& 2", "& 3"),
    (r"\lambda_3 \times 7/32 = u_1 + \dots + u_K", "u_K", "u_K - 1"),
    (r"A \succeq I", "I", "2I"),
    (r"x_1 + x_2 = -1", "x_1", "x_2"),
    (r"\sum_{k<K} u_k = 7/4", "k<K", r"k \le K"),
    (r"\sum_i \lambda_i^2 + 1 = 22", "+ 1", "- 1"),
    (r"\log_2(8) = 3", "_2", "_3"),
    (r"\sum_i 1/i = 11/6", "1/i", "2/i"),
    (r"\lambda_1 \le \dots \le \lambda_n", "_1", "_n + 1"),
    (r"\min_{0 \le k < K} u_{k+1} = 1/8", "k+1", "k"),
    (r"\det \diag(\lambda_1, \dots, \lambda_n) = 8", "_1", "_3"),
    (r"\int_0^1 (1-t)\, t \,\mathrm{d}t = 1/6", "1-t", "1+t"),
    (r"\cos 2\pi\alpha + \cos^2 \pi = 0", "^2", "^3"),
    (r"\nabla f = 0", "0", "1"),
    (r"\partial_y f(0, 1) = 200", "_y", "_x"),
    (r"\E[\xi]^2 + 4 = \E[\xi^2]", "4", "5"),
    (r"\prox_{2\alpha h}(4) = 2", "2\\alpha", "3\\alpha"),
    (r"(x)^+ = (3 ; 0)", "; 0", "; 4"),
    (r"(1 \pm \alpha)^2 = 5/4 \pm 1", r"\pm 1", r"\mp 1"),
    (r"\alpha \in ]0 ; 1[", "]0 ; 1", "]1 ; 2"),
    (r"0 < \alpha < 1", "< 1", "< 1/2"),
    (r"\sqrt2 \approx 1.414", "1.414", "1.415"),
    (r"e^h = 1 + h + \tfrac12 h^2 + o(h^2)", "12", "13"),
    (r"2^{-53} \le 2 \times 10^{-16}", "-53", "-43"),
    (r"\alpha = 1 \text{ si } K < 2", "<", ">"),
    (r"\begin{aligned} 1 &+ 1 \\ &= 2, \\ 3 &\ge 2 \\[6pt] &> 1. \end{aligned}", "> 1", "> 2"),
    (r"1 = \begin{cases} 2\alpha & \text{si } K > 0, \\ 0 & \text{sinon.} \end{cases}", ">", "<"),
]


@pytest.mark.parametrize(("formula", "old", "new"), TRUE)
def test_a_true_formula_holds_and_its_near_miss_does_not(formula, old, new):
    assert set(outcomes(formula)) <= {True}
    assert False in outcomes(formula.replace(old, new, 1))


def test_a_page_defines_its_own_symbols():
    definitions = r"e_k = u_k - 1", r"\psi(s, t) = s^2 t", r"r = \psi(2, 3)"
    assert outcomes(*definitions, r"e_1 = -1/2", r"\nabla\psi(y) = (4 ; 1)", "r = 11") == [
        True,
        True,
        False,
    ]


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        (r"\mu \le 1", "mu is not bound"),
        (r"v_k \le 1", "v_ is not bound"),
        (r"x_0 \le 9", "no term"),
        (r"A + x = A", "a vector is added to a matrix"),
        (r"\lambda = x", "shapes"),
        (r"x = \lim u_k", "outside the grammar"),
    ],
)
def test_what_cannot_be_evaluated_says_why_and_never_holds(formula, reason):
    [outcome] = outcomes(formula)
    assert reason in outcome


@settings(derandomize=True, deadline=None, max_examples=20)
@given(st.lists(st.floats(-3, 3), min_size=2, max_size=2))
def test_derivatives_by_differences_agree_with_scipy(point):
    z = np.array(point) + np.array([0.0, 20.0])
    formulas = r"\nabla f(z) = g", r"\nabla^2 f(z) = H"
    assert outcomes(*formulas, z=z, g=rosen_der(z), H=rosen_hess(z)) == [True, True]


def test_an_update_is_compared_with_the_next_value_and_then_holds():
    assert outcomes(r"m \leftarrow 2m + 1", "m = 7", m=3.0, m_plus=7.0) == [True, True]
    assert outcomes(r"m \leftarrow 2m - 1", m=3.0, m_plus=7.0) == [False]
