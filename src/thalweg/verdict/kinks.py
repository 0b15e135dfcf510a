"""Reconnaître un pli ou un saut de f, à la façon dont sa différence seconde croît avec le pas."""

import math

from .. import messages
from ..arrays import Array
from ..status import Status
from . import thresholds as t
from .finding import Refusal
from .neighbourhood import Neighbourhood
from .quadratic import Quadratic


def is_kinked(here: Neighbourhood, step: Array, either_way: bool = False) -> bool:
    """Vrai si la différence seconde croît comme le pas, et non comme son carré.

    Seul un creux compte, sauf avec ``either_way`` : une crête ne retient aucune descente.
    """
    wide = here.bend(4 * step)
    if not 2 * t.CLEAR_IF_NOISY * here.noise < (abs(wide) if either_way else wide) < math.inf:
        return False
    return t.BROKEN < wide / (here.bend(step) or math.nan) < t.KINKED


def is_near_a_kink(here: Neighbourhood, model: Quadratic) -> bool:
    """Vrai si un pli passe par x, ou assez près pour y avoir arrêté la méthode."""
    wide, narrow = t.KINK_STEPS
    # Vu de loin, le fond d’une cuvette étroite ressemble aussi à un pli.
    at_bottom = model.convex and here.span(model.newton(here.x, here.g)) < narrow
    return any(is_kinked(here, here.any_step(s)) for s in (wide, narrow)[at_bottom:])


def refuse_a_break(here: Neighbourhood, length: float = t.KINK_STEPS[1]) -> None:
    """Refuse un point où la différence seconde ne dépend pas du pas : un saut, ou un pôle."""
    step = here.any_step(length)
    if t.CLEAR_IF_NOISY * here.noise < here.bend(4 * step) < t.BROKEN * here.bend(step):
        raise Refusal(Status.INCONCLUSIVE, messages.BROKEN, step)
