"""Vérifier un gradient écrit à la main, avant de le confier à une méthode."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import advice, french
from .arrays import EPS, Array
from .values import read_array, read_pair, read_value

_MOST_DIRECTIONS = 50


@dataclass(frozen=True, eq=False, repr=False)
class GradientCheck:
    """Le bilan de :func:`check_gradient`, vrai si le gradient est confirmé (``ok``).

    ``given``, ``estimate`` et ``uncertainty`` donnent, par direction, la pente annoncée, la
    pente mesurée et son incertitude ; ``error`` est leur écart relatif, en norme ;
    ``suspects`` liste les indices des composantes fausses qui ont pu être localisées.
    """

    ok: bool
    message: str
    error: float
    suspects: list[int]
    given: Array
    estimate: Array
    uncertainty: Array

    def __bool__(self) -> bool:
        return self.ok

    def __repr__(self) -> str:
        return self.message


def _slope(line: Callable[[float], float], size: float) -> tuple[float, float]:
    """La pente en 0 et son incertitude, d’après des différences centrées à pas croissants."""
    steps = np.geomspace(1e-10 * np.clip(size or 1, 1e-12, 1), 0.3 * max(size, 1), 20)
    right, left = np.array([[line(h), line(-h)] for h in steps]).T
    slopes = (right - left) / (2 * steps)
    rounding = EPS * ((abs(right) + abs(left)) / 2 + size * abs(slopes)) / steps
    usable = np.isfinite(slopes)
    if (usable & (slopes != 0)).sum() >= 3:
        usable &= slopes != 0  # un quotient nul parmi d’autres s’est perdu dans les arrondis
    slopes, rounding, steps = slopes[usable], rounding[usable], steps[usable]
    best, doubt = np.nan, np.inf
    for j in range(1, len(slopes) - 1):
        spread = np.ptp(slopes[j - 1 : j + 2]) + rounding[j]
        if abs(slopes[j] - best) > 1e3 * doubt:
            break  # les pas suivants enjambent le relief de la fonction
        if spread < doubt:
            best, doubt = slopes[j], spread
    return best, doubt


@advice.checks_keywords()
def check_gradient(
    fun: Callable[..., Any], jac: Callable[..., Any] | bool, x: ArrayLike, args: Any = ()
) -> GradientCheck:
    """Compare ``jac`` aux pentes de ``fun`` en ``x``, et nomme les composantes fausses.

    Le pas des différences est choisi par composante, et leur incertitude est estimée. Au-delà
    de 50 variables, la comparaison se fait dans 10 directions tirées au hasard, toujours les
    mêmes. Prenez un point quelconque : en 0 ou au minimum, bien des erreurs s’annulent.
    """
    if callable(x):
        raise TypeError("Donnez dans cet ordre la fonction, son gradient, puis le point.")
    x = np.array(x, dtype=float, ndmin=1)
    args = args if isinstance(args, tuple) else (args,)
    if not (jac is True or callable(jac)):
        raise TypeError("jac doit être une fonction qui calcule le gradient, ou True.")
    first = advice.call("fun", fun, x, args)
    if callable(jac):
        value = read_array(first, "fun")
        gradient = read_array(advice.call("jac", jac, x, args), "jac").ravel()
    else:
        both, (first, slopes) = fun, read_pair(first)
        fun = lambda *a: both(*a)[0]
        value, gradient = read_array(first, "fun"), read_array(slopes, "jac").ravel()
    if value.size != 1 or gradient.size != x.size:
        raise ValueError(
            f"fun doit rendre un nombre et jac {x.size} composantes, "
            f"pas {value.size} et {gradient.size}."
        )
    if not (np.isfinite(x).all() and np.isfinite(value).all()):
        raise ValueError("x et fun(x) doivent être finis : prenez un point du domaine.")

    def along(direction: Array) -> Callable[[float], float]:
        def line(t: float) -> float:
            try:
                return read_value(fun(x + t * direction.reshape(x.shape), *args))
            except (ArithmeticError, ValueError):  # math.log ou math.exp, hors de leur domaine
                return np.nan

        return line

    by_component = x.size <= _MOST_DIRECTIONS
    if by_component:
        directions, sizes = np.eye(x.size), abs(x.ravel())
    else:
        units = np.where(x == 0, abs(x).max() or 1, abs(x)).ravel()
        directions, sizes = np.random.default_rng(0).normal(size=(10, x.size)) * units, np.ones(10)
    with np.errstate(all="ignore"):
        measured = [_slope(along(d), float(s)) for d, s in zip(directions, sizes, strict=True)]
        estimate, uncertainty = np.array(measured).T
        given = gradient if by_component else directions @ gradient
        gap = abs(given - estimate)
        wrong = (gap > 10 * uncertainty + 1e-6 * abs(estimate)) | ~np.isfinite(given)
        scale = max(np.linalg.norm(given), np.linalg.norm(estimate))
        error = float(np.linalg.norm(gap) / scale) if scale else 0.0
    suspects = np.flatnonzero(wrong if by_component else ~np.isfinite(gradient)).tolist()
    ok = not wrong.any() and bool((uncertainty <= 1e-3 * scale).all()) and bool(scale > 0)

    if ok:
        message = f"Gradient confirmé en ce point (écart relatif : {french.number(error, '.1g')})."
    elif wrong.any():
        i = int(np.argmax(wrong))
        where = f"la composante d’indice {i}" if by_component else "la pente dans une direction"
        message = (
            f"Gradient faux : {where} vaut {french.number(given[i])}, "
            f"alors que les différences finies donnent {french.number(estimate[i])}."
        )
        if len(suspects) > 1:
            message += f" Indices en cause : {', '.join(map(str, suspects[:_MOST_DIRECTIONS]))}."
    else:
        message = (
            "Impossible de conclure : ici, la pente de f se perd dans les arrondis. "
            "Essayez un point éloigné du minimum et du bord du domaine."
        )
    return GradientCheck(ok, message, error, suspects, given, estimate, uncertainty)
