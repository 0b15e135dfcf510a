"""Les pertes robustes de SciPy, ramenées à des moindres carrés ordinaires."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import EPS, Array
from ..inputs import read_number

#: Pour z = (r/f_scale)², ρ(z), ρ′(z) et ρ″(z), écrites sans annulation près de 0.
LOSSES: dict[str, Callable[[Array], Any]] = {
    "soft_l1": lambda z: (2 * z / (np.sqrt(1 + z) + 1), (1 + z) ** -0.5, -((1 + z) ** -1.5) / 2),
    "huber": lambda z: (
        np.where(z <= 1, z, 2 * np.sqrt(z) - 1),
        np.maximum(z, 1) ** -0.5,
        np.where(z <= 1, 0, -(z**-1.5) / 2),
    ),
    "cauchy": lambda z: (np.log1p(z), 1 / (1 + z), -((1 + z) ** -2)),
    "arctan": lambda z: (np.arctan(z), 1 / (1 + z**2), -2 * z / (1 + z**2) ** 2),
}


@dataclass(frozen=True)
class RobustLoss:
    """Remplace r par ± ``scale`` √ρ(z), dont la somme des carrés est celle des pertes."""

    rho: Callable[[Array], Any]
    scale: float

    def __call__(self, r: Array) -> tuple[Array, Array]:
        z = (r / self.scale) ** 2
        value, slope = self.rho(z)[:2]
        # z peut déborder alors que ρ(z) reste finie : on ne divise pas par lui.
        shrink = np.where(z > 0, np.sqrt(value) * self.scale / np.abs(r), np.sqrt(slope))
        return r * shrink, slope / shrink

    def scipy_weights(self, r: Array) -> Array:
        """Les facteurs des lignes de ``jac`` dans SciPy : la racine de la courbure des pertes."""
        z = (r / self.scale) ** 2
        _, slope, *bend = self.rho(z)
        return np.asarray(np.sqrt(np.maximum(slope + 2 * z * sum(bend), EPS)))


def read_loss(loss: Any, f_scale: Any) -> RobustLoss | None:
    """La perte demandée, ou ``None`` pour les moindres carrés ordinaires."""
    scale = read_number("f_scale", f_scale, "strictement positif", lambda v: v > 0)
    if loss == "linear":
        return None
    if not (callable(loss) or loss in LOSSES):
        raise ValueError(
            f"Perte inconnue : « {loss} ». Choisissez parmi linear, {', '.join(LOSSES)}."
        )
    return RobustLoss(loss if callable(loss) else LOSSES[loss], scale)
