"""Les résidus et leur jacobienne, tels que les voient les méthodes."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import advice
from ..arrays import Array, norm
from ..status import Status, Stop
from ..values import leaves_domain, no_return, read_array
from .jacobian import Differences

Mask = NDArray[np.bool_]


def column_norms(J: Array) -> Array:
    """La norme de chaque colonne."""
    return np.array([norm(column) for column in J.T])


def gain(before: Array, after: Array) -> float:
    """La baisse relative de ‖r‖², calculée terme à terme pour ne pas se perdre dans la somme."""
    size = norm(before)
    return float(((before - after) / size) @ ((before + after) / size))


class Residuals:
    """``r(x)`` et ``r.jacobian(x)``, comptés. Hors du domaine ou des bornes, r vaut NaN."""

    def __init__(
        self,
        fun: Callable[..., Any],
        jac: Callable[..., Any] | None,
        x0: Array,
        lower: Array,
        upper: Array,
        args: Sequence[Any] = (),
        kwargs: Mapping[str, Any] | None = None,
    ) -> None:
        self._fun, self._jac = fun, jac
        self._args, self._kwargs = args, kwargs or {}
        self.lower, self.upper = lower, upper
        self.has_jac = jac is not None
        self.nfev, self.njev = 1, 0
        self.start = x0 = self._defined_start(x0)
        first = _real(advice.call("fun", fun, x0, args, kwargs), "fun").ravel()
        if first.size == 0:
            raise ValueError("fun doit rendre au moins un résidu.")
        if not np.isfinite(first).all():
            raise ValueError(
                f"Le résidu d’indice {np.argmin(np.isfinite(first))} n’est pas fini au départ : "
                "changez x0, ou cherchez une donnée manquante."
            )
        self.size = first.size
        self.differences = Differences(self._evaluate, lower < upper)
        self._values = {x0.tobytes(): first}
        self._jacobians: dict[bytes, Array] = {}

    def __call__(self, x: Array) -> Array:
        return _remembered(self._values, self._evaluate, x)

    def full_jacobian(self, x: Array) -> Array:
        """La matrice des ∂rᵢ/∂xⱼ."""
        return _remembered(self._jacobians, self._differentiate, x)

    def jacobian(self, x: Array) -> Array:
        """La jacobienne, où la colonne d’un paramètre retenu par sa borne est mise à zéro."""
        J = self.full_jacobian(x)
        if not np.isfinite(J).all():
            raise Stop(
                Status.OUT_OF_DOMAIN,
                "La jacobienne n’est pas finie en ce point : changez de départ ou de paramètres.",
            )
        g = (self(x) / (norm(self(x)) or 1.0)) @ J
        held = ((x <= self.lower) & (g >= 0)) | ((x >= self.upper) & (g <= 0))
        return np.where(held, 0.0, J) if held.any() else J

    def clip(self, x: Array) -> Array:
        """Ramène x entre ses bornes."""
        return np.clip(x, self.lower, self.upper)

    def _defined_start(self, x: Array) -> Array:
        """Le départ, décollé des bornes si r n’y est pas défini, comme ln x en 0."""
        inward = (x == self.lower).astype(float) - (x == self.upper)
        if not inward.any():
            return x
        self.nfev += 1
        value = self._inside_domain("fun", self._fun, x)
        if value is not None and np.isfinite(read_array(value, "fun")).all():
            return x
        return np.asarray(x + 1e-2 * inward * np.minimum(self.upper - self.lower, 1))

    def _inside_domain(self, name: str, function: Callable[..., Any], x: Array) -> Any:
        """``None`` si math.log ou math.exp refuse ce point ; toute autre erreur remonte."""
        try:
            value = function(x.copy(), *self._args, **self._kwargs)
        except Exception as error:
            if leaves_domain(error):
                return None
            advice.explain(error, name, function, x, self._args, self._kwargs)
            raise
        if value is None and name == "jac":
            raise ValueError(no_return(name))
        return value

    def _evaluate(self, x: Array) -> Array:
        if not (np.isfinite(x) & (self.lower <= x) & (x <= self.upper)).all():
            return np.full(self.size, np.nan)
        self.nfev += 1
        value = self._inside_domain("fun", self._fun, x)
        if value is None:
            return np.full(self.size, np.nan)
        value = read_array(value, "fun").ravel()
        if value.size != self.size and np.isfinite(value).all():
            raise ValueError(f"fun a rendu {self.size} résidus au départ, puis {value.size}.")
        return value if np.isfinite(value).all() else np.full(self.size, np.nan)

    def _differentiate(self, x: Array) -> Array:
        if self._jac is None:
            return self.differences(x, self(x))
        self.njev += 1
        shape = (self.size, x.size)
        given = self._inside_domain("jac", self._jac, x)
        if given is None:
            return np.full(shape, np.nan)
        J = _real(given.toarray() if hasattr(given, "toarray") else given, "jac")
        if [n for n in J.shape if n != 1] != [n for n in shape if n != 1]:
            raise ValueError(
                f"jac doit rendre une ligne par résidu et une colonne par paramètre, "
                f"soit la forme {shape}, et non {J.shape}."
            )
        J = J.reshape(shape)
        # Sur une borne, une pente infinie, comme celle de √x en 0, n’empêche pas de conclure.
        sheer = ((x == self.lower) | (x == self.upper)) & ~np.isfinite(J).all(axis=0)
        return np.where(sheer, self.differences(x, self(x)), J) if sheer.any() else J


def _real(value: Any, name: str) -> Array:
    if value is None:
        raise ValueError(no_return(name))
    if np.ma.is_masked(value):
        raise ValueError(f"{name} rend des valeurs masquées : retirez-les des données.")
    parts = value if isinstance(value, list | tuple) else [value]
    if any(np.iscomplexobj(part) for part in parts):
        raise ValueError(f"{name} doit rendre des nombres réels.")
    return read_array(value, name)


def _remembered(memory: dict[bytes, Array], compute: Callable[[Array], Array], x: Array) -> Array:
    key = x.tobytes()
    memory[key] = memory.pop(key) if key in memory else compute(x)
    if len(memory) > 2:
        del memory[next(iter(memory))]
    return memory[key]
