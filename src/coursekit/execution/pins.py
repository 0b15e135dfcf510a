"""A pin, `expression -> literal`: the literal gives a value's format and its expected digits."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from coursekit.tex import FROM_SUPERSCRIPT
from thalweg import french

# The relative error that floating point may leave on a value that is exact in theory.
EXACT = 1e-9

_DECIMAL = re.compile(r"-?\d+(?:\.(?P<decimals>\d+))?(?:(?P<exponent>e[-+]?\d+)|(?P<percent>%))?")
_FRACTION = re.compile(r"-?\d+/\d+")


@dataclass(frozen=True)
class Shown:
    """A computed value as a page shows it, and whether it is the expected one."""

    text: str
    tex: str
    as_expected: bool


@dataclass(frozen=True)
class Pin:
    expression: str
    literal: str

    @classmethod
    def parse(cls, source: str) -> "Pin":
        expression, arrow, literal = " ".join(source.split()).rpartition("->")
        if not arrow:
            raise ValueError(f"write 'expression -> expected value', not {source!r}")
        return cls(expression.strip(), literal.strip())

    def show(self, value: Any) -> Shown:
        literal = self.literal
        if literal in ("oui", "non"):
            if not isinstance(value, bool | np.bool_):
                raise TypeError(f"{self.expression} is not a boolean")
            return _show_words("oui" if value else "non", literal)
        if literal.startswith('"'):
            return _show_words(str(value), literal.strip('"'))
        if literal.startswith("("):
            return _show_point(value, re.split(r"\s*[,;]\s*", literal.strip("() ")))
        return _show_number(value, literal)

    def expected(self) -> float:
        """The number that the literal writes."""
        is_fraction = _FRACTION.fullmatch(self.literal)
        return float(Fraction(self.literal)) if is_fraction else _read(self.literal)

    def last_digit(self) -> int:
        """The power of ten that a decimal literal's last digit counts."""
        parts = _decimal(self.literal)
        exponent = -2 if parts["percent"] else int((parts["exponent"] or "e0")[1:])
        return exponent - len(parts["decimals"] or "")


def in_french(text: str) -> str:
    """A number as Python prints it, with the same digits; any other text stays as it is."""
    if not _DECIMAL.fullmatch(text) or re.match(r"-?0\d", text):
        return text
    if text.lstrip("-").isdigit():
        return french.number(int(text))
    return french.number(_read(text), _spec(text))


def _show_words(words: str, expected: str) -> Shown:
    same = words.replace("'", "’") == expected.replace("'", "’")
    return Shown(words, rf"\text{{{words}}}", same)


def _show_point(value: Any, literals: list[str]) -> Shown:
    coordinates = np.ravel(value)
    if len(coordinates) != len(literals):
        raise ValueError(f"the value has {len(coordinates)} coordinates, not {len(literals)}")
    parts = [_show_number(*pair) for pair in zip(coordinates, literals, strict=True)]
    text = f"{french.SPACE}; ".join(part.text for part in parts)
    tex = r"\,;\,".join(part.tex for part in parts)
    return Shown(f"({text})", rf"\left({tex}\right)", all(part.as_expected for part in parts))


def _show_number(value: Any, literal: str) -> Shown:
    number = float(np.asarray(value).item())
    if _FRACTION.fullmatch(literal):
        return _show_fraction(number, Fraction(literal))
    low, dots, high = literal.partition("..")
    spec = _spec(high if dots else literal)
    text = french.number(number, spec)
    if dots:
        return Shown(text, _tex(text), _read(low) <= number <= _read(high))
    return Shown(text, _tex(text), text == french.number(_read(literal), spec))


def _show_fraction(number: float, expected: Fraction) -> Shown:
    if not math.isclose(number, expected, rel_tol=EXACT):
        text = french.number(number)
        return Shown(text, _tex(text), False)
    sign = "-" if expected < 0 else ""
    tex = rf"{sign}\frac{{{abs(expected.numerator)}}}{{{expected.denominator}}}"
    return Shown(str(expected).replace("-", french.MINUS), tex, True)


def _decimal(literal: str) -> re.Match[str]:
    parts = _DECIMAL.fullmatch(literal)
    if parts is None:
        raise ValueError(f"{literal!r} is not a number such as 16, -0.74, 3.7e-12, 97% or 2/3")
    return parts


def _read(literal: str) -> float:
    return float(literal[:-1]) / 100 if _decimal(literal)["percent"] else float(literal)


def _spec(literal: str) -> str:
    parts = _decimal(literal)
    style = "e" if parts["exponent"] else "%" if parts["percent"] else "f"
    return f".{len(parts['decimals'] or '')}{style}"


def _tex(text: str) -> str:
    text = re.sub("[⁻⁰¹²³⁴-⁹]+", lambda m: f"^{{{m[0].translate(FROM_SUPERSCRIPT)}}}", text)
    symbols = {",": "{,}", "×": r"\times", "%": r"\%", "∞": r"\infty"}
    spacing = {french.MINUS: "-", french.THIN: r"\,", french.SPACE: " "}
    return text.translate(str.maketrans(symbols | spacing))
