"""Règle 3 : les directions molles, où le modèle quadratique ne tient pas.

Dans chacune, f doit monter des deux côtés, comme x⁴, ou rester constante, comme dans une vallée de
minimums. Plate d’un seul côté, elle doit décoller de l’autre comme une puissance.
"""

import math

import numpy as np

from .. import messages
from ..arrays import Array, irregular, norm
from ..status import Status
from . import thresholds as t
from .finding import Minimum, Refusal
from .flight import drove_an_exponential_fall, is_scale_free, refuse_a_flight, refuse_a_pit
from .floor import End, Floor, Shape, across, hidden_valley
from .neighbourhood import Neighbourhood
from .quadratic import MatrixFree, Quadratic
from .spread import Spread

#: À mi-chemin, une parabole monte 4 fois moins ; un pli, 2 fois, et x⁴, 16 fois.
_LEAST_RATIO, _MOST_RATIO = 3, 6
#: Son côté le plus bas monte encore de cette part de la hausse visée.
_LOWER_SIDE = 0.1


def weaker_evidence(here: Neighbourhood, model: Quadratic, steps: Array) -> Minimum:
    """Le minimum, si aucune des directions ``steps`` ne laisse de doute."""
    is_soft = np.array([not _is_parabolic(here, u) for u in steps])
    is_soft[np.argmax([here.span(u) for u in steps])] = True
    soft, parabolic = steps[is_soft], steps[~is_soft]
    if isinstance(model, MatrixFree):
        stiff = model.W
        spread = Spread(here, _way_left(here, model), math.sqrt(here.x.size * here.level) * stiff)
    else:
        stiff, spread = parabolic.T / math.sqrt(2 * here.level), Spread(here, *parabolic)
    flat = _flat_directions(here, soft, parabolic, stiff, spread)
    _try_mixtures(here, soft, stiff)
    if len(flat) < len(soft):
        _retrace(here, soft, stiff, flat=False)
    if flat and not is_scale_free(here):
        _retrace(here, np.array(flat), stiff, flat=True)
    refuse_a_pit(here)
    if (moved := spread.moved).any():
        refuse_a_flight(here, moved)
        _demand_contrast(here, steps, moved)
    # Sur tant d’ordres de grandeur, une redescente manquée passe pour une paroi.
    refuse_a_flight(here, np.where(drove_an_exponential_fall(here), spread.width, 0))
    error = spread.error()
    if here.repeats > 1:
        refuse_a_noisy_valley(here, error)
    seen = "f reste constante" if moved.any() else "f monte des deux côtés"
    checks = (f"le modèle quadratique ne suffit pas, mais {seen} dans les directions molles",)
    return Minimum(here.lowest, error, checks)


def _flat_directions(
    here: Neighbourhood, soft: Array, parabolic: Array, stiff: Array, spread: Spread
) -> list[Array]:
    """Les directions molles où f ne monte d’aucun côté. ``spread`` note toutes les marches."""
    flat, walled = [], [*parabolic]
    # De près, tout paraît plat sous le bruit, ou à l’échelle d’une paroi très raide.
    lengths = (math.inf if here.is_noisy else t.FLAT) * np.maximum(here.size, np.abs(here.x))
    for u in soft:
        ends = both_ways(here, u, stiff, float((lengths / np.abs(u)).min()))
        spread.add(u, ends)
        shapes = {end.shape for end in ends}
        if Shape.LEVEL not in shapes:
            walled.append(u)
        elif Shape.RISES not in shapes:
            flat.append(u)
    if stiff.ndim == 2 and len(walled) > 1 and not here.is_noisy:
        end = hidden_valley(here, np.array(walled), lengths)
        spread.add(end.step, [end])
    return flat


def is_bowl_shaped(here: Neighbourhood, steps: Array) -> bool:
    """Vrai si f monte au moins comme un carré : un bruit fort masquerait l’arête d’un pli."""
    return len(steps) == 1 or all(here.bend(u) > _LEAST_RATIO * here.bend(u / 2) for u in steps)


def refuse_a_noisy_valley(here: Neighbourhood, error: Array) -> None:
    """Refuse toute erreur infinie : une pente douce se perd dans le bruit, rien n’y est plat."""
    if (free := np.isinf(error)).any():
        raise Refusal(Status.INCONCLUSIVE, messages.DROWNED, free * here.size)


def both_ways(here: Neighbourhood, u: Array, stiff: Array, farthest: float) -> list[End]:
    """Marche dans les deux sens de u ; si f ne monte que d’un côté, l’autre va au bout.

    Lève :class:`Refusal` si f reste plate d’un côté et décolle de l’autre comme une asymptote.
    """
    floors = [Floor(here, u, stiff), Floor(here, -u, stiff)]
    ends = [floor.walk(farthest) for floor in floors]
    if any(end.shape is Shape.LOST for end in ends):
        raise Refusal(Status.INCONCLUSIVE, messages.WINDING, u)
    if {end.shape for end in ends} == {Shape.RISES, Shape.LEVEL}:
        rising = int(ends[1].shape is Shape.RISES)
        ends[1 - rising] = floors[1 - rising].walk(math.inf)
        if ends[1 - rising].shape is not Shape.RISES:
            _refuse_a_tail(here, floors[rising], ends[rising])
    return ends


def _refuse_a_tail(here: Neighbourhood, floor: Floor, end: End, walled: bool = False) -> None:
    if floor.is_tail(end.length, walled):
        way_back = (here.history.start - here.x) / here.size
        fled = way_back @ (floor.u / here.size) > t.LOCAL * here.span(floor.u)
        if fled and here.history.descent > here.level and not here.is_noisy:
            raise Refusal(Status.DIVERGED, messages.ASYMPTOTE, floor.u)
        raise Refusal(Status.INCONCLUSIVE, messages.ONE_SIDED, floor.u)


def _way_left(here: Neighbourhood, model: MatrixFree) -> Array:
    """Ce qui sépare x du minimum selon le modèle, tant que f ne le dément pas en montant."""
    step = 3 * model.newton(here.x, here.g)  # au fond de x⁴, Newton ne fait qu’un tiers du chemin
    while here.span(step) > t.NEGLIGIBLE_STEP and here.rise(step / 2) > here.level:
        step /= 2
    return step


def _is_parabolic(here: Neighbourhood, u: Array) -> bool:
    """Vrai si f monte des deux côtés de x, et environ quatre fois moins à mi-chemin."""
    ahead, behind = here.rise(u), here.rise(-u)
    half = here.rise(u / 2) + here.rise(-u / 2)
    quadruples = _LEAST_RATIO * half < ahead + behind < _MOST_RATIO * half
    return quadruples and min(ahead, behind) > _LOWER_SIDE * here.level


def _try_mixtures(here: Neighbourhood, soft: Array, stiff: Array) -> None:
    """Cherche un témoin entre les directions molles, où se cachent les selles dégénérées."""
    if len(soft) < 2:
        return
    # Dans un coin, peu de mélanges sont admissibles : on essaie d’abord celui qui y entre.
    inward = np.sum([u * _room_inside(here, u) - u * _room_inside(here, -u) for u in soft], axis=0)
    if inward.any():
        Floor(here, inward, stiff).walk(t.FLAT / here.span(inward))
    for seed in range(t.MIXTURES):
        weights = irregular(len(soft), seed // 2 + 1).copy()
        weights[0] *= (-1) ** seed
        u = weights @ soft
        for side in (u, -u):
            Floor(here, side, stiff).walk(t.FLAT / here.span(u))
        if stiff.ndim == 2 and seed < 2 and here.span(u) < t.FLAT:
            # Minimiser f sur un hyperplan qui évite x coupe les cônes étroits où elle baisse.
            Floor(here, u, np.hstack([stiff, across(here, soft, weights)])).at(4)


def _room_inside(here: Neighbourhood, u: Array) -> float:
    """La part d’un petit pas selon u que les limites laissent faire."""
    step = u * (t.LOCAL / here.span(u))
    point = here.f.admissible(here.x + step)
    if point is None:
        return 0.0
    # Arrondie, pour que deux sens également libres s’annulent exactement.
    return round(norm((point - here.x) / here.size) / norm(step / here.size), 2)


def _retrace(here: Neighbourhood, directions: Array, stiff: Array, flat: bool) -> None:
    """Cherche, dans l’espace de ``directions``, un relief vers le trajet puis vers l’origine.

    Du trajet, on vise le point le plus éloigné dans cet espace : ce n’est pas toujours le départ.
    """
    scaled = directions / here.size
    scaled /= np.linalg.norm(scaled, axis=1, keepdims=True)
    for landmarks in (here.history.path, np.zeros((1, here.x.size))):
        weights = np.linalg.lstsq(scaled.T, ((landmarks - here.x) / here.size).T, t.DISTINCT)[0]
        way = max(weights.T @ scaled * here.size, key=here.span)
        farthest = here.span(way) / t.LOCAL
        if not farthest > 1:
            continue
        back, beyond = (Floor(here, side * way / farthest, stiff) for side in (1, -1))
        end = back.walk(farthest)
        if end.shape is not Shape.RISES or not (flat or end.length > 1):
            continue
        walled = beyond.walk(4 * end.length).shape in (Shape.RISES, Shape.BLOCKED)
        if flat or not walled:
            _refuse_a_tail(here, back, end, walled)


def _demand_contrast(here: Neighbourhood, steps: Array, moved: Array) -> None:
    """Une direction plate n’est une vallée que si f varie ailleurs bien plus que son bruit."""
    sharpest = min(here.span(u) for u in steps)
    walls = here.level / sharpest**2 if sharpest < t.LOCAL else 0.0
    if not max(here.history.descent, walls) > t.CONTRAST * here.noise:
        message = messages.DROWNED if here.history.descent else messages.PLATEAU
        raise Refusal(Status.INCONCLUSIVE, message, moved)
