"""Les quatre règles du verdict, sur une fonction que plus aucune limite ne retient."""

from collections.abc import Callable

from .. import messages
from ..arrays import irregular
from ..status import Status
from .certificate import certify
from .finding import Minimum, Refusal
from .kinks import is_kinked, is_near_a_kink, refuse_a_break
from .neighbourhood import Neighbourhood
from .quadratic import first_model
from .scales import measure_scales
from .soft import is_bowl_shaped, weaker_evidence
from .survey import remeasure, try_newton


def judge(
    here: Neighbourhood,
    audit_derivatives: Callable[[], None],
    convex_hull: Callable[[], Minimum],
) -> Minimum:
    """Rend un minimum, ou lève un témoin ou un refus."""
    # 1. Certifier : le modèle est convexe, et f le confirme.
    model = first_model(here)
    if minimum := certify(here, model, here.first_level):
        return minimum
    if measure_scales(here):
        model = first_model(here)
        if minimum := certify(here, model, here.first_level):
            return minimum

    # 2. Ne réfuter que par un témoin : une dérivée démentie,
    # ou un point plus bas que ne l’explique le bruit.
    audit_derivatives()
    if is_near_a_kink(here, model):
        return convex_hull()
    with here.patience():
        try_newton(here, model)
        model, steps = remeasure(here, model)
    if minimum := certify(here, model, here.level):
        return minimum

    # 3. Là où le modèle échoue, une preuve plus faible.
    if is_kinked(here, irregular(len(steps)) @ steps / 4):
        return convex_hull()
    here.raise_pending(here.value)
    refuse_a_break(here)
    if here.repeats == 1 or is_bowl_shaped(here, steps):
        return weaker_evidence(here, model, steps)

    # 4. Sinon, dire que l’on ne sait pas, et où.
    raise Refusal(Status.INCONCLUSIVE, messages.DROWNED, steps[0])
