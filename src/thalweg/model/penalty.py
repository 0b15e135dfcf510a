"""Remplacer les contraintes par une pénalité, là où elles ne dessinent pas de face régulière."""

import numpy as np

from ..arrays import TINY, Array, Mask, irregular, norm
from ..objective import Objective
from .composite import Composite
from .program import has_constraints

#: Un gradient est nul si, sur la première longueur, il n’explique pas cette part de la variation.
SECANT, FLAT = 1e-4, 0.1


def near_constraints(problem: Objective, x: Array, margin: Array) -> Mask:
    """Les contraintes que x viole, ou qu’un déplacement de ``margin`` peut atteindre."""
    if not has_constraints(problem):
        return np.zeros(0, dtype=bool)
    signs = problem.signs_near(x, margin)
    return signs.lower < signs.upper


def blend_of_constraints(problem: Objective, x: Array, margin: Array) -> Objective | None:
    """Une somme quelconque des contraintes proches : elle a un pli si l’une d’elles en a un."""
    if not (has_constraints(problem) and (near := near_constraints(problem, x, margin)).any()):
        return None
    ranges = np.abs(problem.jacobian(x)) @ margin
    weights = near * np.abs(irregular(problem.m)) / np.where(ranges > 0, ranges, 1)
    return Objective(lambda y: weights @ problem.constraints(y), box=problem.box)


def has_a_flat_constraint(problem: Objective, x: Array, unit: Array) -> bool:
    """Vrai si le gradient d’une contrainte atteinte s’annule : aucune pénalité n’est exacte."""
    if not has_constraints(problem):
        return False
    c, step = problem.constraints(x), problem.box.inward(x, SECANT * unit * irregular(x.size))
    change, nearer = (np.abs(problem.constraints(x + share * step) - c) for share in (1, FLAT**2))
    reached = np.minimum(c - problem.limits.lower, problem.limits.upper - c) < change
    # Sur un pli, les pentes des deux côtés peuvent se compenser : les valeurs ont le dernier mot.
    slopes = np.maximum(np.abs(problem.jacobian(x)) @ np.abs(step), nearer / FLAT**2)
    return bool((reached & (slopes < FLAT * change)).any())


def exact_penalty(problem: Objective, x: Array, unit: Array, slope: float) -> Objective:
    """f, plus ``slope`` fois la distance aux limites, mesurée dans l’unité des variables."""
    if isinstance(problem, Composite):

        def outside(y: Array) -> float:
            inside = problem.admissible(y)
            return problem.height(inside) + slope * norm((y - inside) / unit)

        return Objective(outside)
    if not has_constraints(problem):
        return problem
    weights = slope / (np.linalg.norm(problem.jacobian(x) * unit, axis=1) + TINY)
    excess = lambda y: problem.limits.excess(problem.constraints(y))
    value = lambda y: problem.value(y) + float(weights @ np.abs(excess(y)))

    def gradient(y: Array) -> Array:
        pull = weights * np.sign(excess(y))
        return problem.gradient(y) + (pull @ problem.jacobian(y) if pull.any() else 0.0)

    exact = problem.has_jac and all(block.jac for block in problem.blocks)
    return Objective(value, gradient if exact else None, box=problem.box)
