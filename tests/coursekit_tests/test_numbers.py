import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from coursekit.checks.r_tabs import same_numbers
from coursekit.checks.typed_numbers import formula_as_text, suspects
from coursekit.execution.pins import Pin
from coursekit.markup.typography import typeset
from coursekit.tex import frenchify


@pytest.mark.parametrize(
    ("value", "literal", "text", "tex"),
    [
        (13756, "13756", "13\u202f756", r"13\,756"),
        (np.array([-0.7426]), "-0.74", "−0,74", "-0{,}74"),
        (3.68e-12, "3.7e-12", "3,7\u00a0×\u00a010⁻¹²", r"3{,}7 \times 10^{-12}"),
        (0.9712, "97%", "97\u202f%", r"97\,\%"),
        (-2 / 3, "-2/3", "−2/3", r"-\frac{2}{3}"),
        ([-0.75, -1e-9], "(-0.75, 0.0)", "(−0,75\u00a0; 0,0)", r"\left(-0{,}75\,;\,0{,}0\right)"),
        (1292, "1200..1400", "1292", "1292"),
        (np.True_, "oui", "oui", r"\text{oui}"),
    ],
)
def test_a_pin_shows_the_value_in_french(value, literal, text, tex):
    shown = Pin("x", literal).show(value)
    assert (shown.text, shown.tex, shown.as_expected) == (text, tex, True)


@pytest.mark.parametrize(
    ("value", "literal"),
    [
        (17, "16"),
        (0.6667, "2/3"),
        (1401, "1200..1400"),
        (math.nan, "0..1"),
        (math.nan, "0.0"),
        (False, "oui"),
        ([1, 3], "(1, 2)"),
        ("col", '"budget"'),
    ],
)
def test_a_pin_notices_another_value(value, literal):
    assert not Pin("x", literal).show(value).as_expected


@settings(derandomize=True, deadline=None)
@given(st.floats(-1e6, 1e6), st.integers(0, 6))
def test_a_pin_holds_to_its_last_digit(value, digits):
    pin = Pin("x", f"{value:.{digits}f}")
    assert pin.show(value).as_expected
    assert not pin.show(value + 1.25 * 10.0 ** pin.last_digit()).as_expected


@pytest.mark.parametrize(
    "text",
    ["vaut 1,205", "0,83", "après 16 itérations", "13 756", "≈ 0,5", "3,7 × 10⁻¹²", "environ 25"],
)
def test_a_typed_result_is_flagged(text):
    assert list(suspects(text, {0.5, 25}))


@pytest.mark.parametrize(
    "text",
    ["un pas de 0,125", "0,1", "en 1847", "10⁻⁶", "5 × 10⁻⁶", "1000", "§ 3.2", "degré 12", "f1"],
)
def test_a_given_is_not_flagged(text):
    assert not list(suspects(text, {0.125}))


@pytest.mark.parametrize(
    ("formula", "flagged"),
    [
        (r"x \approx 1{,}2", True),
        (r"\frac{2249}{8196}", True),
        (r"3.7 \times 10^{-12}", True),
        (r"x \approx \val{f({1: 2.25}) -> 1.25} + \given{1.17}", False),
        (r"\tfrac12 x_{1,2} \\[0.25em] \approx 1 - 2/\kappa", False),
    ],
)
def test_formulas_are_searched_too(formula, flagged):
    assert bool(list(suspects(formula_as_text(formula), set()))) == flagged


def test_french_writing():
    assert (
        frenchify(r"(0.5 ; 13756) \\[0.5em] 1.20507") == r"(0{,}5\,;\,13\,756) \\[0.5em] 1{,}20507"
    )
    assert typeset("l'un : « a » ; b ?") == "l’un\u00a0: «\u00a0a\u00a0»\u202f; b\u202f?"


@pytest.mark.parametrize(
    ("python", "r", "same"),
    [
        ("x1 = 0.8282", "[1] 0.828172", True),
        ("1.0e-06", "1e-06", True),
        ("16 pas", "17 pas", False),
        ("0.50", "-0.50", False),
        ("0.5 0.6", "0.5", False),
        ("rien", "rien", False),
    ],
)
def test_r_must_print_the_same_numbers(python, r, same):
    assert same_numbers(python, r) == same
