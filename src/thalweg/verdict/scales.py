"""Mesurer le bruit de f, et corriger les tailles que le trajet avait suggérées.

|x| dépend de l’origine : une date proche de 2 × 10⁹ secondes peut compter à la seconde près. Et une
variable devenue minuscule peut l’être par nature. Des sondes à ces tailles enjamberaient tout.
"""

from dataclasses import replace

import numpy as np

from ..arrays import EPS, Array, irregular
from ..history import History
from ..numerics import noise
from ..numerics.quotients import NEAR_ZERO
from ..objective import Objective
from . import thresholds as t
from .neighbourhood import Neighbourhood

#: Le facteur entre deux longueurs essayées, et le nombre d’essais : de quoi aller jusqu’à 10⁻⁴⁰.
_SHRINK, _TRIALS = 30, 24
#: Une taille grandit de ce facteur à la fois : chaque sonde reste voisine de la précédente.
_GROW = 4


def forget_a_fall(f: Objective, x: Array, history: History) -> History:
    """L’historique, sans une chute démesurée pour le relief voisin : elle rendrait tout infime."""
    value = f(x)
    if history.late_descent <= t.FALL * abs(value):
        return history
    step = f.box.inward(x, t.LOCAL * history.size * irregular(x.size))
    relief = t.FALL * abs(f.value(x + step) - value)
    return replace(history, late_descent=relief) if 0 < relief < history.late_descent else history


def measure_scales(here: Neighbourhood) -> bool:
    """Mesure le bruit et les tailles ; vrai si celles-ci ont changé."""
    size, each = here.size, here.x.size <= t.LARGE
    here.measure_noise()
    _grow_unseen(here, each)
    if _is_rippled(here):
        here.grain = noise.RIPPLES
        here.measure_noise()
    elif _shrink_tiny(here, each):
        here.measure_noise()
    if each and _parabolic_share(here, here.any_step(t.SMOOTH_STEP), 1) != 1:
        steps = np.diag(t.SMOOTH_STEP * here.size)
        shares = np.array([_parabolic_share(here, step, _TRIALS) for step in steps])
        if (shares == 1).all():  # le relief ne se voit qu’en bougeant plusieurs variables
            shares *= _parabolic_share(here, here.any_step(t.SMOOTH_STEP), _TRIALS)
        # Au fond de x⁴, la courbure ne fait que faiblir : ce n’est pas un relief plus fin.
        least = np.where(shares < 0, np.minimum(here.history.travel, here.size), 0)
        finer = np.where(shares == 0, here.size, np.maximum(np.abs(shares) * here.size, least))
        if (finer < here.size).any():
            here.resize(finer)
            here.measure_noise()
    return bool((here.size != size).any())


def balance_slopes(here: Neighbourhood) -> None:
    """Rapproche les effets des variables sur f : sur un pli, une pente en noierait une autre.

    Une méthode que bloque un pli laisse en route les variables de faible pente, et leur taille
    n’est alors que celle de leur départ.
    """
    size, axes = here.size.copy(), np.eye(here.x.size)
    effects = np.array([_effect(here, t.LOCAL * step) for step in size * axes]) / t.LOCAL
    if not np.isfinite(effects).all():
        return
    # L’étalon est le plus grand terme de f, sauf près de 0, où ils s’annulent tous.
    aim = float((effects * np.minimum(np.abs(here.x) / size, 1)).max())
    if aim <= t.DISTINCT * min(here.history.late_descent, effects.max()):
        aim = effects.max()
    aim = max(aim, min(effects.max(), t.SHARP_SLOPES * here.noise))
    steep = effects > aim / t.BALANCED
    size[steep] *= aim / effects[steep]
    for i in np.flatnonzero(effects < t.BALANCED * aim).tolist():
        size[i] = _grown(here, i, t.BALANCED * aim)
    here.resize(size)


def _effect(here: Neighbourhood, step: Array) -> float:
    """La plus grande variation de f, d’un côté ou de l’autre."""
    sides = (here.f.project(here.x + side) for side in (step, -step))
    return max(abs(here.evaluate(side) - here.value) for side in sides)


def _grown(here: Neighbourhood, i: int, aim: float) -> float:
    """La taille où x[i] fait varier f de ``aim``. Elle ne grandit que tant que f reste affine."""
    size, axis = float(here.size[i]), np.arange(here.x.size) == i
    effect = _effect(here, t.VICINITY * size * axis)
    while effect < t.VICINITY * aim:
        wider = _effect(here, t.VICINITY * _GROW * size * axis)
        affine = abs(wider / _GROW - effect) < effect / 2 + here.tolerance
        unknown = size < 1 and here.history.started_near_zero[i]
        if not (unknown or (affine and wider > t.VISIBLE * here.noise)):
            break
        size, effect = _GROW * size, wider
    return size


def _grow_unseen(here: Neighbourhood, each: bool) -> None:
    """Une variable restée près de 0, où f l’ignore, n’a pas montré son unité : c’est 1."""
    # En petite dimension, un départ non nul garde d’abord la sienne : un puits peut y être voisin.
    unseen = (here.size < NEAR_ZERO) & ((here.history.start == 0) | (here.x.size > t.SMALL))
    groups = np.eye(unseen.size, dtype=bool)[unseen] if each else [unseen] * bool(unseen.any())
    for group in groups:
        if _effect(here, here.any_step(t.VICINITY) * group) <= here.level:
            here.resize(np.where(group, 1.0, here.size))


def _shrink_tiny(here: Neighbourhood, each: bool) -> bool:
    """Une variable minuscule est son propre étalon, si f la distingue nettement de sa moitié."""
    x, late = here.x, here.history.late_descent
    visible = t.DISTINCT * min(late, abs(here.value)) + t.NEGLIGIBLE_DROP * late
    tiny = (np.abs(x) < t.DISTINCT * here.size) & (x != 0)

    def matters(chosen: Array) -> bool:
        halved = x + here.f.box.inward(x, -x / 2 * chosen)
        return not abs(here.f.value(halved) - here.value) <= visible + t.CLEAR * here.rounding

    if not (tiny.any() and matters(tiny)):
        return False
    for i in np.flatnonzero(tiny) if each else ():
        tiny[i] = matters(np.arange(x.size) == i)
    here.resize(np.where(tiny, np.abs(x), here.size))
    return True


def _is_rippled(here: Neighbourhood) -> bool:
    """Vrai si f, lisse de très près, est couverte de rides infimes devant son relief.

    Chacune a son minimum, qui n’intéresse personne. Au contraire d’un pli ou d’un puits étroit,
    elles se retrouvent plus loin, à la même hauteur.
    """
    step = here.any_step(noise.RIPPLES)
    if (
        here.is_noisy
        or (near := noise.ripples(here.evaluate, here.x, step)) <= t.CLEAR * here.noise
    ):
        return False
    far = noise.ripples(here.evaluate, here.x + here.any_step(t.LOCAL), step)
    if not near / t.VISIBLE < far < t.VISIBLE * near:
        return False
    relief = _effect(here, here.any_step(t.FLAT))
    return relief > t.VISIBLE * max(near, far, _effect(here, step))


def _parabolic_share(here: Neighbourhood, step: Array, trials: int) -> float:
    """La plus grande part de ``step`` sur laquelle f est une parabole ; 0 si l’on n’en voit pas.

    Elle est comptée négativement si f y est moins courbée que sur le pas entier.
    """
    share, whole = 1.0, here.bend(step)
    for _ in range(trials):
        bend = whole if share == 1 else here.bend(share * step)
        weaker = share < 1 and abs(bend) < abs(whole) * share**2 < np.inf
        if abs(bend) <= t.CLEAR * here.noise:
            return -share * _SHRINK if weaker else float(share == 1)
        if abs(4 * here.bend(share * step / 2) - bend) <= t.PARABOLIC * abs(bend) < np.inf:
            return -share if weaker else share
        share /= _SHRINK
        if (np.abs(share * step) <= t.VISIBLE * EPS * np.abs(here.x)).all():
            break
    return 0.0
