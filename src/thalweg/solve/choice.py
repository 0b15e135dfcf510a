"""Choisir la méthode quand l’utilisateur ne le fait pas, ou que la sienne ignore ses limites."""

from collections.abc import Mapping
from typing import Any

from .. import methods
from ..box import EVERYWHERE
from ..fitting.methods import METHODS as FITTING
from ..model.composite import Composite
from ..model.fit import Fit
from ..model.program import DENSE, has_constraints
from ..objective import Objective
from ..options import COMMON, RENAMED, SELF_TUNED
from ..protocol import Method
from .descent import Settings
from .free_first import free_first

#: Sans limites, une matrice n × n reste bon marché jusqu’à ce nombre de variables ; avec des
#: bornes, dont chaque pas demande un programme quadratique, jusqu’au second.
LARGEST_BFGS, LARGEST_BOUNDED_BFGS = 500, 50
#: Sous des bornes, ces méthodes ont une sœur qui les respecte.
WITH_BOUNDS = {"gradient": "projected-gradient", "l-bfgs": "l-bfgs-b"}
#: Les noms qui changent d’algorithme avec les limites, et celui qu’ils désignent sans elles.
_WITHOUT_LIMITS = {"bfgs": "bfgs", "l-bfgs": "l-bfgs", "l-bfgs-b": "l-bfgs"}


def limits_of(f: Objective) -> str | None:
    """Ce qu’une méthode doit savoir respecter pour traiter f (voir ``Method.handles``)."""
    if has_constraints(f):
        return "constraints"
    return None if f.box is EVERYWHERE else "bounds"


def suitable(
    name: str | None, method: Method | None, f: Objective, n: int, options: Mapping[str, Any]
) -> tuple[str, Method]:
    """La méthode demandée si elle respecte les limites de f ; sinon, celle qui la remplace."""
    limits = limits_of(f)
    if name is None or method is None:
        return _default(limits, n)
    if limits is None and name == "l-bfgs-b":
        return methods.find("l-bfgs")
    if limits is None or limits in method.handles:
        return name, method
    if limits == "bounds" and name in WITH_BOUNDS and (name == "gradient" or "step" not in options):
        return methods.find(WITH_BOUNDS[name])
    own = sorted(options.keys() - {*COMMON, *SELF_TUNED, *RENAMED})
    if own or methods.registry().get(name) is not method:
        detail = f" avec l’option {own[0]}" if own else ""
        able = (key for key, known in methods.registry().items() if limits in known.handles)
        raise ValueError(
            f"{name}{detail} ne sait pas respecter ces contraintes. Gardez la méthode par défaut, "
            f"sans option, ou choisissez parmi {', '.join(able)}."
        )
    return _default(limits, n)


def started_free(asked: str | None, method: Method, f: Objective, n: int) -> Method:
    """``method``, précédée du BFGS que le même appel aurait lancé sans les limites de f."""
    free = _WITHOUT_LIMITS.get(asked or _default(None, n)[0])
    return free_first(methods.find(free)[1], method) if free and limits_of(f) else method


def default_settings(f: Objective, n: int) -> Settings:
    """Les réglages avec lesquels le pilote finit un calcul pour son compte."""
    if isinstance(f, Fit):
        return Settings("levenberg-marquardt", FITTING["levenberg-marquardt"])
    if isinstance(f, Composite):
        return Settings(*methods.find("fista"), {"prox": f.h})
    name, method = _default(limits_of(f), n)
    return Settings(name, started_free(None, method, f, n))


def _default(limits: str | None, n: int) -> tuple[str, Method]:
    if limits == "constraints":
        return methods.find("sqp" if n <= DENSE else "augmented-lagrangian")
    if limits == "bounds":
        return methods.find("bfgs-b" if n <= LARGEST_BOUNDED_BFGS else "l-bfgs-b")
    return methods.find("bfgs" if n <= LARGEST_BFGS else "l-bfgs")
