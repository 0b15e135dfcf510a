"""Ce que partagent les méthodes par défaut : les échelles, les arrondis, le progrès."""

import math
from typing import Any, Protocol

import numpy as np

from ..arrays import EPS, Array
from ..box import Box

#: La part de la baisse prédite qu’un pas doit obtenir : la constante d’Armijo habituelle.
ARMIJO = 1e-4
#: Les essais d’une recherche linéaire : de quoi diviser le pas par 10³⁰ s’il le faut.
TRIALS = 30
#: Un essai refusé est raccourci de 2 à 10 fois, car loin du minimum la parabole ne vaut rien.
SHORTEST, LONGEST = 0.1, 0.5
#: Une valeur calculée porte quelques arrondis, et non un seul.
ROUNDINGS = 4
#: Des variables dont les grandeurs diffèrent moins que cela sont supposées de même unité.
SAME_UNIT = 10
#: Sous ce rapport, une valeur est un zéro qui s’approche, et non une unité.
SMALLEST_UNIT = 1e-30
#: Les itérations sans progrès que l’on tolère : BFGS en demande plusieurs pour se corriger.
PATIENCE = 8
#: Un gain de tant d’arrondis ne vient pas du hasard.
CLEAR_GAIN = 1e4


class Bounded(Protocol):
    """Une fonction de précision relative ``eps``, à n’évaluer que dans ``box``."""

    @property
    def eps(self) -> float: ...
    @property
    def box(self) -> Box: ...
    def __call__(self, x: Array) -> float: ...
    def grad(self, x: Array) -> Array: ...


def advance(box: Box, x: Array, d: Array) -> Array:
    """La projection de x + d, exactement sur les bornes que d atteint."""
    inside = np.where(d >= box.upper - x, box.upper, box.project(x + d))
    return np.where(d <= box.lower - x, box.lower, inside)


def lengths(box: Box, x: Array, derivatives: Array) -> list[Array]:
    """Les longueurs typiques des variables : une ou deux hypothèses, à essayer dans l’ordre.

    Une petite valeur ne suffit pas à révéler une petite unité. Il faut aussi que la variable, à la
    longueur commune, écrase l’effet de toutes les autres sur l’une des lignes de ``derivatives``.
    """
    size, slopes = np.abs(x), np.abs(np.atleast_2d(derivatives))
    width = np.where(box.lower < box.upper, box.upper - box.lower, np.inf)
    common = np.minimum(np.full(x.size, max(size.max(), 1.0)), SAME_UNIT * width)
    if (SAME_UNIT * size >= common).all():
        return [common]
    others = (slopes @ size)[:, None] - slopes * size
    telling = (others > 0) & (slopes > 0)
    balanced = np.divide(others, slopes, out=np.full(slopes.shape, np.inf), where=telling)
    own = np.maximum(np.maximum(size, balanced.min(axis=0)), SMALLEST_UNIT * common)
    own = np.where(SAME_UNIT * own < common, own, common)
    return [common] if np.array_equal(own, common) else [own, common]


def rounding(eps: float, value: Any, derivative: Array, x: Array) -> Any:
    """L’incertitude d’une valeur : son propre arrondi, et l’effet de celui de x."""
    return ROUNDINGS * (eps * np.abs(value) + EPS * (np.abs(derivative) @ np.abs(x)))


def shrinkage(slope: float, rise: float) -> float:
    """La fraction d’un pas refusé qui minimise la parabole de pente et de hausse données."""
    if not slope < rise < math.inf:
        return SHORTEST
    return min(max(-slope / (2 * (rise - slope)), SHORTEST), LONGEST)


def worth_restarting(gain: float, noise: float) -> bool:
    """Vrai si un modèle a gagné bien plus que la somme des arrondis de ses itérations."""
    return gain > CLEAR_GAIN * noise


class Progress:
    """Compte les itérations qui ne gagnent rien de mesurable.

    Quand la baisse se perd dans l’arrondi, la pente du pas renseigne encore : de plus en plus
    faible, la méthode converge ; de plus en plus forte, elle découvre une direction douce.
    """

    def __init__(self) -> None:
        self.idle, self.gain = 0, 0.0
        self.gentlest, self.steepest = math.inf, 0.0

    def stalls(self, gain: float, slope: float, noise: float) -> bool:
        """Enregistre un pas ; vrai si la patience est épuisée."""
        self.idle, self.gain, slope = self.idle + 1, self.gain + gain, abs(slope)
        if self.gain > noise:
            self.idle, self.gain, self.gentlest, self.steepest = 0, 0.0, math.inf, 0.0
        slope = max(slope, EPS * noise)  # en deçà, le pas est plus court que l’arrondi de x
        if slope < self.gentlest / 2:
            self.idle, self.gentlest, self.steepest = 0, slope, slope
        if slope > 2 * self.steepest:
            self.idle, self.steepest = 0, slope
        return self.idle >= PATIENCE
