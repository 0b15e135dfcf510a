"""Ce qu’une méthode et le pilote se disent.

Une méthode est une fonction génératrice ``méthode(f, x, **options)`` qui produit ses itérés.
Le reste de ce module ne sert qu’aux méthodes dont ‖∇f‖ n’est pas la bonne mesure.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from .arrays import Array
from .objective import Objective
from .status import Status


@dataclass(slots=True)
class Iterate:
    """Un itéré accompagné de sa propre mesure d’optimalité.

    ``measure`` remplace ‖∇f‖ dans la trace et devant ``tol`` ; ``fun``, s’il est donné, remplace
    f(x). ``done`` demande le verdict quand ``tol`` n’est pas donné. ``extras`` devient autant
    d’attributs du résultat.
    """

    x: Array
    measure: float
    fun: float | None = None
    done: bool = False
    extras: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True)
class Verdict:
    """Le jugement porté sur un point : statut, explication et liste de ce qui a été vérifié.

    ``better`` est un point meilleur, si la vérification en a rencontré un. ``error`` estime
    la distance au minimum, variable par variable, comme dans :class:`Result`.
    """

    status: Status
    message: str
    checks: tuple[str, ...] = ()
    better: Array | None = None
    error: Array | None = None

    @property
    def success(self) -> bool:
        """Vrai si rien n’a réfuté le minimum."""
        return self.status is Status.CONVERGED

    def __bool__(self) -> bool:
        return self.success

    def __repr__(self) -> str:
        lines = [f"{self.status.label.capitalize()}. {self.message}"]
        return "\n".join(lines + [f"  • {check}" for check in self.checks])


Generator = Callable[..., Iterator[Any]]
Judge = Callable[[Objective, Iterate, float | None], Verdict]


@dataclass(frozen=True)
class Method:
    """Une ligne de la table ``METHODS`` d’un module de ``thalweg.methods``.

    ``iterate`` est la méthode du cours ; ses paramètres après ``f`` et ``x`` sont ses options.
    ``automatic`` la remplace quand l’option nommée par ``setting`` n’est pas donnée.
    ``matrices`` compte les matrices n × n qu’elle garde en mémoire.
    ``yields_start`` annonce qu’elle produit d’abord un :class:`Iterate` pour son point de départ.
    ``judge(f, iterate, tol)`` remplace le verdict.
    ``line_search`` est faux si ``step`` ne peut pas être le nom d’une recherche linéaire.
    ``restarts`` permet au pilote, sans cette option, de poursuivre le calcul depuis un point
    meilleur qu’a trouvé le verdict ; ``patience``, de demander ce verdict quand elle traîne, au
    plus tard toutes les ``patience`` × (n + 10) itérations.
    ``handles`` dit ce qu’elle sait respecter : ``"bounds"``, ``"constraints"`` ou ``"prox"``.
    """

    iterate: Generator
    automatic: Generator | None = None
    matrices: int = 0
    yields_start: bool = False
    judge: Judge | None = None
    line_search: bool = True
    restarts: bool = False
    patience: int | None = None
    handles: tuple[str, ...] = ()
    setting: str = "step"

    @property
    def self_tuned(self) -> Generator:
        """La méthode qui tourne quand l’option ``setting`` n’est pas donnée."""
        return self.automatic or self.iterate
