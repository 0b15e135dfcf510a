"""Ce qu’une face offre au verdict."""

from typing import Any

import numpy as np

from ...arrays import Array
from ...box import Box
from ...objective import Objective

#: Un effet compte s’il vaut tant de fois les arrondis.
ROUNDINGS = 1e3


class Face:
    """Le problème entier, quand rien ne retient x.

    ``f`` est la fonction des variables d’indices ``free``, qui valent ``z`` au point examiné.
    """

    #: Vrai si des contraintes ramènent les sondes sur la face, ce qui peut échouer.
    is_curved = False
    #: Vrai si des unités trop inégales brouillent son gradient, et la rendent très étroite.
    is_uneven = False

    def __init__(self, problem: Objective, x: Array) -> None:
        self.problem, self.f, self.x, self.z = problem, problem, x, x
        self.free: Any = slice(None)

    def point(self, z: Array) -> Array:
        """Toutes les variables, quand celles qui sont libres valent z."""
        return z

    def moves(self, steps: Array) -> Array:
        """Le déplacement de toutes les variables, pour chaque colonne de ``steps``."""
        return steps

    def spread(self, error: Array) -> Array:
        """L’erreur sur toutes les variables, d’après celle des variables libres."""
        return error


class Reduced(Objective):
    """La fonction des variables libres d’une face."""

    def __init__(self, face: Any, box: Box) -> None:
        problem, self._face = face.problem, face
        super().__init__(
            face.height, face.slopes if problem.has_jac and not face.is_uneven else None, box=box
        )
        self.eps = problem.eps

    def admissible(self, z: Array) -> Array | None:
        return self._face.admissible(self.project(z))

    def respects_limits(self, z: Array) -> bool:
        return super().respects_limits(z) and self._face.respects_limits(z)

    def rounding(self, z: Array) -> float:
        return self._face.rounding

    def metric(self, z: Array) -> Array | None:
        whole, free = self._face.problem.metric(self._face.x), self._face.free
        return None if whole is None else whole[np.ix_(free, free)]
