"""La recherche linéaire de Wolfe."""

import math
from dataclasses import dataclass

from ..arrays import Array
from ..objective import Objective


@dataclass(slots=True)
class Trial:
    """Un pas essayé, avec φ(α) = f(x + αd) et φ′(α) (NaN si elle n’a pas été calculée)."""

    alpha: float
    value: float
    slope: float


def wolfe(
    f: Objective, x: Array, d: Array, alpha: float = 1.0, c1: float = 1e-4, c2: float = 0.9
) -> float:
    """Un pas tel que φ(α) ≤ φ(0) + c₁ α φ′(0) et |φ′(α)| ≤ c₂ |φ′(0)|, où φ(α) = f(x + αd).

    Ce sont les conditions fortes de Wolfe ; la seconde garantit yᵀs > 0. Un tel pas existe si f
    est minorée le long de d : on l’encadre entre un pas trop court et un pas trop long
    (Nocedal et Wright 2006, § 3.5).
    """
    start = short = Trial(0.0, f(x), float(f.grad(x).dot(d)))
    long = None
    rounding = 4 * f.eps * abs(start.value)  # en deçà, seule la pente renseigne
    for k in range(60 if start.slope < 0 else 0):
        point = x + alpha * d
        value = f(point)
        descends = value <= min(start.value + c1 * alpha * start.slope, short.value) + rounding
        slope = float(f.grad(point).dot(d)) if descends else math.nan
        if abs(slope) <= -c2 * start.slope or value == -math.inf:
            return alpha
        if slope < 0:
            short = Trial(alpha, value, slope)
        else:
            long = Trial(alpha, value, slope)
        alpha = interpolate(short, long, rounding) if long else extrapolate(start, short)
        if long and hopeless(f, x, d, short, long, rounding, tries=k):
            break
    return long.alpha if long and long.value < short.value and long.slope > 0 else short.alpha


def hopeless(
    f: Objective, x: Array, d: Array, short: Trial, long: Trial, rounding: float, tries: int
) -> bool:
    """Vrai si l’encadrement est trop étroit pour que x, f ou son gradient y voient encore clair."""
    width = long.alpha - short.alpha
    if -short.slope * width <= rounding and (tries >= 10 or not f.has_jac):
        return True
    if width < 1e-3 * short.alpha and not f.has_jac:
        return True
    return bool((x + 0.1 * width * d == x).all())


def extrapolate(start: Trial, short: Trial) -> float:
    """Allonge le pas, de 2 à 10 fois, vers le zéro de la sécante de φ′."""
    gain = short.slope - start.slope
    return short.alpha * (min(max(-start.slope / gain, 2), 10) if gain > 0 else 10)


def interpolate(short: Trial, long: Trial, rounding: float) -> float:
    """Le minimum du polynôme qui interpole φ, tenu à l’écart des bornes de l’encadrement."""
    width = long.alpha - short.alpha
    rise, left, right = long.value - short.value, short.slope * width, long.slope * width
    if not math.isfinite(rise):
        t = 0.1 if short.alpha == 0 else 0.5
    elif not math.isfinite(right):
        t = -left / (2 * (rise - left)) if rise > left else 0.5  # parabole
    elif right - left <= 1e6 * rounding:
        t = left / (left - right) if right > left else 0.5  # sécante de φ′
    else:
        theta = (left + right - 3 * rise) / (right - left)  # cubique
        left, right = left / (right - left), right / (right - left)
        root = math.sqrt(theta * theta - left * right)
        t = 1 - (right + root - theta) / (1 + 2 * root)
    margin = 0.01 if math.isfinite(right) else 0.1
    return short.alpha + width * (min(max(t, margin), 1 - margin) if math.isfinite(t) else 0.1)
