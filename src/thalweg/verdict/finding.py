"""Les façons dont un examen se termine, et ce qu’il rend au pilote."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ..arrays import Array, finite
from ..model.faces import Face
from ..status import Status

#: Un message nomme au plus tant de variables, qui bougent d’au moins cette part du plus grand pas.
NAMED, MOVING = 5, 0.1


class Minimum(NamedTuple):
    """Un minimum, son erreur, ce qui a été vérifié et, si on l’a, l’inverse de la hessienne."""

    point: Array
    error: Array
    checks: tuple[str, ...]
    inverse: Any = None

    @property
    def is_certified(self) -> bool:
        """Vrai si la première règle l’a accepté : elle seule mesure la hessienne."""
        return self.inverse is not None


class Witness(Exception):
    """Un point admissible sensiblement plus bas : l’examen s’arrête là."""

    def __init__(self, point: Array, value: float) -> None:
        self.point, self.value = point, value


class Refusal(Exception):
    """Un refus sans témoin. ``message`` nomme les variables que fait bouger ``direction``."""

    def __init__(self, status: Status, message: str, direction: Array) -> None:
        self.status, self.message, self.direction = status, message, direction


@dataclass(frozen=True)
class Restart:
    """D’où repartir : le point ``z`` d’une face, dans la base où la hessienne est l’identité."""

    face: Face
    z: Array
    basis: Array
    height: float


@dataclass(frozen=True)
class Finding:
    """La conclusion d’un examen.

    Sur un succès, ``point`` est le minimum, à ``error`` près, et ``message`` ne dit que ses
    réserves. Si ``refuted`` est vrai, c’est un témoin : un point admissible meilleur que x.
    ``noise`` est le bruit de f ; ``kinked`` dit que x est sur un pli, de f ou des contraintes.
    """

    status: Status
    message: str
    point: Array
    checks: tuple[str, ...] = ()
    error: Array | None = None
    inverse: Any = None
    noise: float = 0.0
    refuted: bool = False
    restart: Restart | None = None
    kinked: bool = False


def variable_names(direction: Array, size: Array) -> str:
    """Les variables, de tailles ``size``, que cette direction fait le plus bouger."""
    share = np.abs(finite(direction)) / size
    moved = np.flatnonzero(share >= MOVING * share.max())
    names = ", ".join(f"x[{i}]" for i in moved[:NAMED])
    return names + (f" et {moved.size - NAMED} autres" if moved.size > NAMED else "")
