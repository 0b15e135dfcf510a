"""Le problème de moindres carrés : f(x) = ½‖r(x)‖², avec ses résidus et leur jacobienne."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ..arrays import EPS, Array, norm
from ..box import EVERYWHERE, Box
from ..objective import Objective, Supplied
from ..status import Status, Stop
from ..trace import State
from ..values import no_return, precision, read_array
from .vector import VectorFunction

#: Transforme les résidus : rend ceux dont on somme les carrés, et leur dérivée.
Loss = Callable[[Array], tuple[Array, Array]]
#: Hors de ces ordres de grandeur, le carré des résidus finirait par déborder ou s’annuler.
SAFE_RANGE = (1e-100, 1e100)
#: L’erreur relative d’une jacobienne fournie, et celle d’une jacobienne estimée à moindres frais.
EXACT, ESTIMATED = 1e-14, 1e-7


def column_norms(J: Array) -> Array:
    """La norme de chaque colonne."""
    return np.hypot.reduce(J, axis=0, initial=0)


def gain(before: Array, after: Array) -> float:
    """La baisse relative de ‖r‖², calculée terme à terme pour ne pas se perdre dans la somme."""
    size = norm(before)
    return float(((before - after) / size) @ ((before + after) / size))


class Residuals:
    """``r(x)`` et ``r.jacobian(x)``, tels que les voient les méthodes ; NaN hors du domaine."""

    def __init__(self, fit: "Fit") -> None:
        self._fit, self.clip = fit, fit.project

    def __call__(self, x: Array) -> Array:
        return self._fit.weighted(self._fit.raw(x))[0]

    @property
    def blur(self) -> float:
        """La part de la jacobienne sous laquelle une valeur singulière n’est qu’une erreur."""
        raw = self._fit.raw
        return ESTIMATED if raw.jac is None and raw.differences.thrifty else EXACT

    def full_jacobian(self, x: Array) -> Array:
        """La matrice des ∂rᵢ/∂xⱼ."""
        raw = self._fit.raw
        return self._fit.weighted(raw(x))[1][:, None] * raw.jacobian(x)

    def jacobian(self, x: Array) -> Array:
        """La jacobienne, où la colonne d’un paramètre retenu par sa borne est mise à zéro."""
        J, box = self.full_jacobian(x), self._fit.box
        if not np.isfinite(J).all():
            raise Stop(
                Status.OUT_OF_DOMAIN,
                "La jacobienne n’est pas finie en ce point : changez de départ ou de paramètres.",
            )
        g = self(x) @ J
        held = ((x <= box.lower) & (g >= 0)) | ((x >= box.upper) & (g <= 0))
        return np.where(held, 0.0, J) if held.any() else J


class Fit(Objective):
    """``raw`` donne les résidus de l’utilisateur ; ``residuals``, ceux que l’on minimise.

    Ceux-ci sont passés par ``loss``, et divisés par ``unit`` si leur carré risque de déborder.
    """

    def __init__(
        self,
        fun: Callable[..., Any],
        jac: Callable[..., Any] | None,
        args: tuple[Any, ...],
        box: Box | None,
        loss: Loss | None,
    ) -> None:
        box = box or EVERYWHERE
        super().__init__(fun, jac, args=args, box=box)
        self._loss, self.unit, self.size = loss, 1.0, 0
        self.raw = VectorFunction(self._residuals, jac and self._jacobian, box)
        self.residuals, self.has_sharp_gradient = Residuals(self), True

    def weighted(self, raw: Array) -> tuple[Array, Array]:
        """Les résidus que l’on minimise, et leur dérivée par rapport à ceux de l’utilisateur."""
        r, slopes = self._loss(raw) if self._loss else (raw, np.ones(raw.size))
        return r / self.unit, slopes / self.unit

    def start(self, x: Array) -> Array:
        """Refuse aussi un départ où un résidu n’est pas fini, et choisit ``unit``."""
        x = super().start(x)
        if not np.isfinite(first := self.raw(x)).all():
            first = self.raw.fun(x)  # sans indulgence, cette fois
            raise ValueError(
                f"Le résidu d’indice {np.argmin(np.isfinite(first))} n’est pas fini au départ : "
                "changez x0, ou cherchez une donnée manquante."
            )
        if first.any() and not SAFE_RANGE[0] < norm(first) < SAFE_RANGE[1]:
            self.unit = 2.0 ** math.frexp(norm(first))[1]
        return x

    def defined(self, x: Array) -> bool:
        return bool(np.isfinite(self.raw(x)).all())

    def __call__(self, x: Array) -> float:
        return _cost(self.residuals(x))

    def value(self, x: Array) -> float:
        return _cost(self.weighted(self.raw.fun(x))[0])

    def grad(self, x: Array) -> Array:
        return self.residuals(x) @ self.residuals.full_jacobian(x)

    def gradient(self, x: Array) -> Array:
        return self.grad(x)

    def sighted(self, x: Array, measure: float, fun: float | None) -> State:
        return State(x, self(x), measure, extras={"residuals": self.raw(x)})

    def observe(self, x: Array, companion: Any = None) -> State:
        state = super().observe(x)
        self.own_nfev, self.own_njev = self.nfev, self.njev
        if not math.isfinite(state.fun):
            return state
        return state._replace(extras={"residuals": self.raw(x), "jacobian": self.raw.jacobian(x)})

    def values(self, state: State) -> dict[str, Any]:
        return {"fun": state.extras["residuals"].copy(), "cost": state.fun * self.unit * self.unit}

    def rounding(self, x: Array) -> float:
        r, J = np.abs(self.residuals(x)), np.abs(self.residuals.full_jacobian(x))
        errors = self.raw.eps * (r + J @ np.abs(x))
        return float((r + errors) @ errors)

    def slope_uncertainty(self, x: Array) -> Any:
        return 0.0

    def metric(self, x: Array) -> Array:
        J = self.residuals.full_jacobian(x)
        return J.T @ J

    def supplied(self) -> list[Supplied]:
        return [("jac", self.raw.fun, self.raw.jac)] if self.raw.jac else []

    def save_calls(self, thrifty: bool) -> None:
        self.raw.save_calls(thrifty)

    def _residuals(self, x: Array) -> Array:
        if not (np.isfinite(x).all() and self.spend(x)):
            return np.full(self.size, np.nan)
        value = self.call("fun", self.fun, x, self._read_residuals)
        return np.full(self.size or 1, np.nan) if value is None else value

    def _read_residuals(self, raw: Any) -> Array:
        value = (read_array if self.size else _real)(raw, "fun").ravel()
        if not self.size:
            self.size = value.size
            self.raw.eps = precision(raw) if isinstance(raw, np.ndarray) else EPS
        if value.size == 0:
            raise ValueError("fun doit rendre au moins un résidu.")
        if value.size == self.size:
            return value
        if np.isfinite(value).all():
            raise ValueError(f"fun a rendu {self.size} résidus au départ, puis {value.size}.")
        return np.full(self.size, np.nan)

    def _jacobian(self, x: Array) -> Array:
        def read(raw: Any) -> Array:
            J = _real(raw, "jac")
            if [n for n in J.shape if n != 1] != [n for n in shape if n != 1]:
                raise ValueError(
                    f"jac doit rendre une ligne par résidu et une colonne par paramètre, "
                    f"soit la forme {shape}, et non {J.shape}."
                )
            return J.reshape(shape)

        assert callable(self._jac)
        self.njev += 1
        shape = (self.size, x.size)
        J = self.call("jac", self._jac, x, read)
        return np.full(shape, np.nan) if J is None else J


def _cost(r: Array) -> float:
    return float(r @ r) / 2


def _real(value: Any, name: str) -> Array:
    if value is None:
        raise ValueError(no_return(name))
    if np.ma.is_masked(value):
        raise ValueError(f"{name} rend des valeurs masquées : retirez-les des données.")
    parts = value if isinstance(value, list | tuple) else [value]
    if any(np.iscomplexobj(part) for part in parts):
        raise ValueError(f"{name} doit rendre des nombres réels.")
    return read_array(value, name)
