"""Règle 1 : un modèle quadratique convexe, que confirment les valeurs de f.

S’il prédit bien f sur une région bien plus large que le pas de Newton, cette région contient un
minimum. C’est l’idée du théorème de Kantorovitch.
"""

import math
from typing import NamedTuple

import numpy as np

from ..arrays import EPS, Array
from ..box import EVERYWHERE
from . import thresholds as t
from .finding import Minimum
from .neighbourhood import Neighbourhood
from .quadratic import Quadratic

CHECKS = (
    "la courbure est positive dans toutes les directions",
    "les valeurs de f confirment le gradient et la courbure",
)
#: Les rayons des sondes successives : un cône imite une parabole à un seul rayon, pas à deux.
_RADII = (1.0, 1.5)


class _Bottom(NamedTuple):
    x: Array
    value: float
    g: Array
    step: Array  # ce qu’il resterait à faire
    gain: float


def certify(here: Neighbourhood, model: Quadratic, level: float) -> Minimum | None:
    """Le fond de la cuvette, si le modèle tient jusqu’à la hauteur ``level``."""
    bottom = _descend(here, model, level) if model.convex else None
    if bottom is None:
        return None
    least = t.BEYOND_NEWTON * bottom.gain
    misfit = _misfit(here, model, bottom, max(level, least))
    if misfit is None:
        return None
    here.raise_pending(bottom.value)
    lowest = max(here.level, least)
    if lowest < level and here.span(model.radii()) * misfit**0.5 > t.NEGLIGIBLE_STEP:
        # Plus bas, le modèle s’écarte moins de f, tant qu’un bruit non mesuré ne s’y oppose pas.
        levels = lowest, math.sqrt(lowest) * math.sqrt(level)
        closer = (_misfit(here, model, bottom, height) for height in levels)
        misfit = min(misfit, next((gap for gap in closer if gap is not None), misfit))
    # Le minimum est là où le modèle ne dépasse pas son propre fond de deux fois son erreur.
    width = 2 * model.radii() * math.sqrt(max(misfit, here.tolerance))
    error = width + 2 * np.abs(bottom.step) + EPS * np.abs(bottom.x)
    return Minimum(bottom.x, error, CHECKS, model.inverse())


def _descend(here: Neighbourhood, model: Quadratic, level: float) -> _Bottom | None:
    """Quelques pas de Newton à hessienne constante, s’ils convergent."""
    f, x, value, g, previous = here.f, here.x, here.value, here.g, math.inf
    for _ in range(t.NEWTON_STEPS):
        step = model.newton(x, g)
        gain = -float(g @ step) / 2
        bottom = _Bottom(x, value, g, step, gain)
        settled = gain <= here.noise and (np.abs(step) <= t.SETTLED * here.unit).all()
        if settled or not gain < previous / 4:
            break
        y = f.admissible(here.within_reach(x + step))
        if y is None:
            break
        lower = here.visit(y)
        if not lower <= value + here.tolerance:
            break
        # Un gradient exact renseigne encore quand une grande constante masque les variations de f.
        blind = gain <= here.noise and not f.has_sharp_gradient
        if blind and (y == x + step).all() and not f.box.touches(y).any():
            return _Bottom(y, lower, 0 * g, 0 * step, 0.0)
        x, value, g, previous = y, lower, model.gradient(y, level), gain
    arrived = bottom.gain <= here.tolerance or here.is_negligible(bottom.step, bottom.gain)
    return bottom if arrived else None


def _misfit(here: Neighbourhood, model: Quadratic, bottom: _Bottom, level: float) -> float | None:
    """Le plus grand écart entre f et le modèle, ou ``None`` s’il est trop grand."""
    worst = 0.0
    for k, u in enumerate(model.directions()):
        radius = _RADII[k % 2] * math.sqrt(2 * level)
        gaps, highest = [], 0.0
        cramped = here.f.box is not EVERYWHERE or here.span(radius * u) > t.LOCAL
        for side in (radius, -radius):
            step, curved = side * u, side**2
            if cramped:
                step, curved = _shortened(here, model, bottom.x, step, curved)
                if not step.any():
                    continue
            point, rise = bottom.x + step, curved / 2
            predicted = bottom.value + float(bottom.g.dot(step)) + rise
            gaps.append(abs(here.evaluate(point) - predicted))
            highest = max(highest, rise)
        # Mesuré à ``margin`` fois le bruit, le modèle a lui-même sa part d’erreur.
        allowed = (t.MISFIT + 2 / here.margin) * highest + 2 * here.noise
        if highest < t.VISIBLE * here.noise or not all(gap <= allowed for gap in gaps):
            return None
        worst = max(worst, *gaps)
    return worst


def _shortened(
    here: Neighbourhood, model: Quadratic, x: Array, step: Array, curved: float
) -> tuple[Array, float]:
    """Le pas mis à portée, et sa courbure. Le projeter changerait la direction que l’on teste."""
    region = here.region
    if (blocked := region.blocks(x, step)).any():
        step = np.where(blocked, 0.0, step)
        curved = model.curvature(step) if step.any() else 0.0
    share = min(1.0, region.room(x, step))
    return share * step, share**2 * curved
