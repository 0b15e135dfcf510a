"""Reconnaître une fuite vers l’infini à son trajet, quand f ne montre plus rien près du point."""

import numpy as np

from .. import messages
from ..arrays import Array, Mask, norm
from ..history import History
from ..numerics.noise import RIPPLES, STAIRS, measure
from ..objective import Objective
from ..status import Status
from . import thresholds as t
from .finding import Refusal
from .neighbourhood import Neighbourhood


def refuse_a_flight(here: Neighbourhood, error: Array) -> None:
    """Refuse une variable mal située, d’après ``error``, qui a grandi pour gagner toujours moins.

    Son relief est trop loin, ou au bout d’une vallée trop courbe, pour qu’une marche le retrouve.
    """
    leapt = (error > 0) & (np.abs(here.x) > t.LEAP * np.maximum(np.abs(here.history.start), 1))
    _refuse(here, ((error > t.DISTINCT * here.size) & _grew_in_vain(here)) | leapt)


def refuse_a_pit(here: Neighbourhood) -> None:
    """Refuse le creux que les arrondis ont taillé au bout d’une vallée qui part à l’infini.

    On le reconnaît à ce que la fin de la fuite n’a rien gagné, à côté de la hauteur des parois.
    """
    if not (fled := _grew_in_vain(here)).any():
        return
    gains = here.history.gain_while_growing(t.LAST_GROWTH)
    axis = np.arange(fled.size) == np.where(fled, gains, np.inf).argmin()
    walls = here.bend(t.LOCAL * here.size * axis) / t.LOCAL**2
    _refuse(here, axis & (np.abs(gains) < t.NEGLIGIBLE_DROP * walls))


def drove_an_exponential_fall(here: Neighbourhood) -> Mask:
    """Les variables qui grandissaient encore quand f a perdu la moitié de ses ordres de grandeur.

    Au fond d’une puissance, elles sont alors déjà arrivées.
    """
    history, height = here.history, abs(here.value)
    if not 0 < height < t.EXPONENTIAL * history.descent:
        return np.zeros(here.x.size, dtype=bool)
    halfway = int(np.argmax(history.values < np.sqrt(height) * np.sqrt(history.descent)))
    before = np.abs(history.path[max(halfway - 1, 0)])
    return before < (1 - t.VICINITY) * np.abs(here.x)


def _grew_in_vain(here: Neighbourhood) -> Mask:
    """Les variables qui ont beaucoup grandi, pour gagner toujours moins."""
    history, start = here.history, np.abs(here.history.start)
    null = start <= t.RESOLUTION * start.max(initial=0)  # comme sin 2π, qui n’est pas une unité
    # Un petit départ non plus, si la variable a grandi pendant que f baissait pour de bon.
    path = np.abs(history.path)
    useful = path[history.values - history.values[-1] > t.DISTINCT * history.descent]
    earned = np.minimum(useful.max(axis=0, initial=0), start.max(initial=1))
    grown = path[-1] > t.FLIGHT * np.where(null, 1.0, np.maximum(start, earned))
    if not grown.any():
        return grown
    last, whole = history.gain_while_growing(t.LAST_GROWTH), history.gain_while_growing(t.FLIGHT)
    return grown & ((last < t.FADING * whole) | (whole < t.SWAMPED * history.descent))


def _refuse(here: Neighbourhood, fled: Mask) -> None:
    if fled.any() and not (is_scale_free(here) or _came_down_a_parabola(here)):
        raise Refusal(Status.DIVERGED, messages.ASYMPTOTE, fled * here.size)


def _came_down_a_parabola(here: Neighbourhood) -> bool:
    """Vrai si f est du second degré entre le départ et x, comme un modèle linéaire.

    Elle n’a alors pas d’asymptote, si loin que soit son minimum.
    """
    values = [here.evaluate(y) for y in np.linspace(here.x, here.history.start, 4)]
    return bool(abs(np.diff(values, 3)[0]) < t.NEGLIGIBLE_DROP * np.diff(values, 2)[0])


def is_scale_free(here: Neighbourhood) -> bool:
    """Vrai si x a grandi pour rien : f, comme un quotient de Rayleigh, ne voit que sa direction."""
    start, size = norm(here.history.start), norm(here.x)
    if not 0 < t.LAST_GROWTH * start < size:
        return False
    # Si x n’a pas tourné depuis le départ, ce n’est pas à sa direction que f doit sa baisse.
    x, origin = here.x * (start / size), here.history.start
    turned = norm(np.abs(x) - np.abs(origin)) > t.LOCAL * start
    return turned and here.evaluate(here.f.project(x)) - here.value < here.level


def has_underflowed(f: Objective, x: Array, history: History) -> bool:
    """Vrai si une descente qui avançait encore a buté sur le plus petit flottant."""
    return 0 < history.late_descent < t.UNDERFLOW * history.descent and abs(f(x)) < t.UNDERFLOW


def is_stopped_by_rounding(f: Objective, x: Array, here: Neighbourhood, history: History) -> bool:
    """Vrai si seul un bruit qui a grandi arrête une descente sans fin."""
    start = history.start
    if not norm(x) > t.FLIGHT * (norm(start) or 1):
        return False
    noise = max(here.noise, _height_of_stairs(here))
    if not noise > t.SWAMPED * history.late_descent > 0:
        return False
    value, size = f.value(start), np.where(start == 0, 1.0, np.abs(start))
    initial = max(measure(f.value, start, value, size, f.box, grain) for grain in (0, RIPPLES))
    return noise > t.NOISE_GROWTH * (initial + f.eps * abs(value))


def _height_of_stairs(here: Neighbourhood) -> float:
    """Le bruit d’un calcul comme 1 − e⁻ᵏ, un escalier dont chaque marche paraît lisse de près."""
    if not here.x.size:
        return 0.0
    # Un pli passerait pour une marche : on s’écarte de x, et l’on ne croit pas une seule mesure.
    points = (here.x + here.any_step(k * t.KINK_STEPS[0]) for k in (1, 2))
    box = here.f.box
    return min(measure(here.evaluate, y, here.evaluate(y), here.size, box, STAIRS) for y in points)
