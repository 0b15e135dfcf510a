"""Le résultat d’une minimisation."""

import html
import textwrap
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, fields
from typing import Any

from . import french
from .arrays import Array
from .status import Status
from .trace import Trace

#: Les coordonnées que montre un affichage.
SHOWN = 6


@dataclass(repr=False, eq=False)
class Result(Mapping[str, Any]):
    """Les champs de SciPy, plus ``error``, ``checks``, ``trace`` et ``method``.

    ``x`` est le point jugé ou, si le calcul a été coupé, le meilleur itéré ; le dernier
    est ``trace.x[-1]``. ``nit`` compte les mises à jour de x ; ``nfev``, ``njev`` et
    ``nhev``, tous les appels, verdict compris. ``checks`` dit ce qui a été vérifié. Les clés de
    ``extras`` (``multipliers``…) se lisent comme des attributs, et le tout comme un dictionnaire.

    ``error`` estime, pour chaque variable, sa distance au minimum local, bruit de f compris. Elle
    est infinie pour une variable que f ne détermine pas, et pour toutes hors d’un succès.
    ``hess_inv`` inverse la hessienne qu’a mesurée le verdict, le long des limites actives ;
    c’est un opérateur en grande dimension, et ``None`` si le modèle quadratique ne tient pas.
    """

    x: Array
    fun: Any
    jac: Array
    error: Array
    hess_inv: Any
    nit: int
    nfev: int
    njev: int
    nhev: int
    status: Status
    message: str
    checks: tuple[str, ...]
    trace: Trace
    method: str
    extras: dict[str, Any] = field(default_factory=dict)

    @property
    def success(self) -> bool:
        """Vrai si le test d’arrêt est satisfait et que rien n’a réfuté le minimum."""
        return self.status is Status.CONVERGED

    # Deux résultats ne se comparent pas champ par champ : ils contiennent des tableaux.
    __eq__, __hash__ = object.__eq__, object.__hash__

    def __iter__(self) -> Iterator[str]:
        yield from (f.name for f in fields(self) if f.name != "extras")
        yield from ("success", *self.extras)

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __getitem__(self, name: str) -> Any:
        if name not in iter(self):
            raise KeyError(name)
        return getattr(self, name)

    def __getattr__(self, name: str) -> Any:
        try:
            return self.__dict__["extras"][name]
        except KeyError:
            raise AttributeError(f"Le résultat n’a pas de champ « {name} ».") from None

    def _rows(self) -> list[tuple[str, str]]:
        calls = {"f": self.nfev, "∇f": self.njev, "∇²f": self.nhev}
        return [
            ("statut", self.status.label),
            ("méthode", self.method),
            ("x", _shown(self.x, ".6g")),
            *[("erreur", _shown(self.error, ".0e"))] * self.success,
            ("f(x)", french.number(self.get("cost", self.fun), ".6g")),
            ("itérations", str(self.nit)),
            ("appels", ", ".join(f"{count} à {name}" for name, count in calls.items() if count)),
            ("message", self.message),
            *(("vérifié", check) for check in self.checks),
        ]

    def __repr__(self) -> str:
        return "\n".join(
            textwrap.fill(text, 79, initial_indent=f"{name:>10} : ", subsequent_indent=" " * 13)
            for name, text in self._rows()
        )

    def _repr_html_(self) -> str:
        rows = "".join(
            f'<tr><th scope="row">{name}</th>'
            f'<td style="text-align:left">{html.escape(text)}</td></tr>'
            for name, text in self._rows()
        )
        return f'<table lang="fr">{rows}</table>'


def _shown(vector: Array, spec: str) -> str:
    text = french.point(vector[:SHOWN], spec)
    return text if vector.size <= SHOWN else f"{text[:-1]} ; …), {vector.size} variables"
