"""Reconnaître une face qui ne décrit pas le problème, et la remplacer par une pénalité exacte."""

import math

import numpy as np

from ..arrays import Array, finite, irregular, norm
from ..history import History
from ..model.faces import Face
from ..model.penalty import blend_of_constraints, exact_penalty, near_constraints
from ..objective import Objective
from . import thresholds as t
from .kinks import is_kinked
from .neighbourhood import Neighbourhood
from .scales import balance_slopes, measure_scales


def is_regular(face: Face, here: Neighbourhood, history: History) -> bool:
    """Vrai si les multiplicateurs de la face ont un sens : ni f ni ses limites n’ont de pli."""
    f, x = face.problem, face.x
    if not math.isfinite(here.value):
        return False
    if not _follows_its_gradient(Neighbourhood(f, x, history), here.noise):
        return False
    return not (face.is_curved and meets_a_kinked_constraint(f, x, history, t.KINK_STEPS[0]))


def meets_a_kinked_constraint(f: Objective, x: Array, history: History, length: float) -> bool:
    """Vrai si un pli des contraintes passe à cette distance de x."""
    if (blend := blend_of_constraints(f, x, length * history.size)) is None:
        return False
    near = Neighbourhood(blend, x, history)
    bends = lambda: is_kinked(near, near.any_step(length), either_way=True)
    if not bends():
        return False
    near.measure_noise()
    return bends()


def penalised(f: Objective, x: Array, history: History) -> Neighbourhood:
    """Le voisinage de x pour une fonction de mêmes minimums, sans autre limite que les bornes."""
    size = history.size
    unknown = history.started_near_zero | (np.abs(x) < t.DISTINCT * size)
    if unknown.any() and near_constraints(f, x, np.maximum(size, unknown)).any():
        # Près de 0, seule f donne une unité, et la paroi de la pénalité cacherait ses pentes.
        size = np.maximum(size, unknown * _balanced(Neighbourhood(f, x, history)).size)
    step = f.box.inward(x, t.KINK_STEPS[0] * size * irregular(x.size))
    slope = abs(f.value(x + step) - f(x)) / t.KINK_STEPS[0] + norm(finite(f.grad(x)) * size)
    here = Neighbourhood(exact_penalty(f, x, size, t.PENALTY * slope), x, history)
    here.resize(size)
    return _balanced(here)


def _follows_its_gradient(whole: Neighbourhood, noise_on_the_face: float) -> bool:
    """Vrai si f le suit en quittant la face : sur un pli, il ne dit rien du signe."""
    g = finite(whole.f.grad(whole.x))

    def follows() -> bool:
        step = whole.any_step(t.KINK_STEPS[0])
        miss = lambda d: abs(whole.evaluate(whole.x + d) - whole.value - g @ d)
        noise = t.CLEAR_IF_NOISY * max(whole.noise, noise_on_the_face)
        near, allowed = miss(step / 4), noise + t.CONFIRMED * np.abs(g) @ np.abs(step)
        return bool(near <= allowed or miss(step) >= t.KINKED * near)

    if follows():
        return True
    measure_scales(whole)
    return follows()


def _balanced(here: Neighbourhood) -> Neighbourhood:
    """``here``, avec les tailles qui conviennent à un pli."""
    measure_scales(here)
    if here.x.size <= t.MOST_KINKED:
        balance_slopes(here)
    return here
