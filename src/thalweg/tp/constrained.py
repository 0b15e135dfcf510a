"""TP 4 : la projection sur le simplexe, le gradient projeté et la pénalité."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from ..arrays import Array
from .adapters import Function
from .cases import Case, quadratic
from .comparison import LAGGING, SIGN, STALE, STUCK, Comparison, Slips, gradients

_POINTS = {
    "un point dont deux coordonnées sont négatives": (0.5, 0.9, -0.2, -0.1),
    "un point de somme trop petite": (0.1, 0.3, 0.2),
    "un point de somme trop grande": (0.2, 1.4, -0.6, 0.9, 0.6),
    "un point du simplexe": (0.25, 0.0, 0.75),
    "un point à coordonnées négatives, dont deux sont égales": (-0.5, -2.0, -0.5, -0.9),
    "un point éloigné": (-3.0, 7.0),
    "un point presque admissible": (0.60003, 0.40001, -0.00002),
}


def _projection(slips: Slips, v: Array) -> Array:
    positive = np.maximum(v, 0)
    if "rescaled" in slips:
        return positive / positive.sum()
    if "clipped" in slips:
        return np.clip(v, 0, 1)
    if "positive" in slips:
        return positive
    u = v if "unsorted" in slips else np.sort(v)[::-1]
    levels = (np.cumsum(u) - 1) / np.arange(1, v.size + 1)
    theta = levels[-1] if "mean" in slips else levels.max()
    x = u if "sorted" in slips else v
    x = x + theta if "sign" in slips else x - theta
    if "max" in slips:
        return np.asarray(x.max())
    return x if "negative" in slips else np.maximum(x, 0)


PROJECTION = Comparison(
    lambda: [Case({"v": np.array(point)}, label) for label, point in _POINTS.items()],
    _projection,
    {
        "rescaled": "Tronquer puis diviser par la somme donne un point du simplexe, mais pas le "
        "plus proche. La projection retranche un même seuil θ à toutes les coordonnées.",
        "clipped": "C’est la projection sur le cube [0 ; 1]ⁿ : la somme ne vaut pas 1.",
        "positive": "Vous annulez les coordonnées négatives, mais la somme ne vaut pas 1.",
        "mean": "Votre seuil fait intervenir toutes les coordonnées, même celles qui seront "
        "annulées. Triez-vous par ordre décroissant ? Prenez-vous le plus grand des candidats ?",
        "unsorted": "Les coordonnées ne sont pas triées avant le calcul des sommes.",
        "sorted": "Vous renvoyez les coordonnées triées : le seuil se retranche à v lui-même.",
        "sign": "Erreur de signe : le seuil θ se retranche.",
        "negative": "Il reste des coordonnées négatives : terminez par np.maximum(…, 0).",
    },
    shape_slips={"max": "np.max rend le plus grand élément. Terme à terme, c’est np.maximum."},
    tolerance=1e-7,  # laisse passer une dichotomie, pas un écart qui se lirait après 2000 pas
)


def _projected_cases() -> list[Case]:
    rng = np.random.default_rng(8)
    sets: list[tuple[str, Callable[[Array], Array]]] = [
        ("le simplexe", lambda v: _projection((), np.array(v, dtype=float))),
        (
            "la boule de centre 0 et de rayon ½",
            lambda v: np.array(v) / max(1.0, 2 * float(np.linalg.norm(v))),
        ),
        ("le cube [−0,3 ; 0,4]⁴", lambda v: np.clip(v, -0.3, 0.4)),
    ]
    return [
        Case(
            {"f": quadratic(rng, 4), "x": np.full(4, 0.25), "step": step, "project": project},
            f"sur {name}",
        )
        for (name, project), step in zip(sets, (0.06, 0.15, 0.1), strict=True)
    ]


def _long_projected() -> Case:
    """Autant d’itérés qu’en demande le TP, bien après la convergence."""
    return replace(_projected_cases()[-1], count=2000)


def _projected_gradient(
    slips: Slips, f: Function, x: Array, step: float, project: Callable[[Array], Array]
) -> Iterator[Array]:
    grad = gradients(slips, f, x)
    if "own-set" in slips:
        project = lambda v: _projection((), v)
    step = -step if "sign" in slips else step
    while True:
        x = project(x) if "before-all" in slips else x
        g = project(grad(x)) if "gradient" in slips else grad(x)
        free = (project(x) if "before" in slips else x) - step * g
        skipped = {"none", "before", "before-all", "gradient"} & set(slips)
        new = free if skipped else project(free)
        yield new
        x = x if "stuck" in slips else free if "display" in slips else new


_BEFORE = "Vous projetez avant de faire le pas, qui ressort de l’ensemble. Projetez x − α∇f(x)."

PROJECTED_GRADIENT = Comparison(
    _projected_cases,
    _projected_gradient,
    {
        "sign": SIGN,
        "stale": STALE,
        "lagging": LAGGING,
        "stuck": STUCK,
        "none": "Les itérés ne sont pas projetés. project renvoie un nouveau tableau : "
        "rangez-le dans x.",
        "before": _BEFORE,
        "before-all": f"{_BEFORE} Ne produisez l’itéré qu’ensuite.",
        "gradient": "Vous projetez le gradient. C’est le point d’arrivée qu’il faut projeter.",
        "display": "Vous produisez le point projeté, mais la descente repart du point non projeté.",
        "own-set": "Vous projetez toujours sur le simplexe : utilisez l’argument project.",
    },
    count=6,
    rehearsal=_long_projected,
)


def _penalty(slips: Slips, x: Array, rho: float) -> Array:
    excess = 0 if "no-sum" in slips else x.sum() - 1
    excess = abs(excess) if "absolute" in slips else -excess if "sum-sign" in slips else excess
    below = x if "two-sided" in slips else np.maximum(x, 0) if "side" in slips else np.minimum(x, 0)
    below = np.full_like(x, below.sum()) if "summed" in slips else below
    if "value" in slips:
        return np.asarray(rho / 2 * (excess**2 + below @ below))
    if "min" in slips:
        return np.asarray(rho * (excess + x.min()))
    if "summed:number" in slips:
        return np.asarray(rho * (excess + below.sum()))
    below = below * (0 if "no-bounds" in slips else -1 if "sign" in slips else 1)
    return (1 if "no-rho" in slips else rho) * (2 if "double" in slips else 1) * (excess + below)


_SUMMED = "La dérivée par rapport à xᵢ ne contient que min(xᵢ, 0), pas leur somme."

PENALTY = Comparison(
    lambda: [
        Case({"x": np.array(point), "rho": rho}, label)
        for (label, point), rho in zip(
            _POINTS.items(), (10.0, 3.0, 0.5, 7.0, 20.0, 4.0, 500), strict=True
        )
    ],
    _penalty,
    {
        "sign": "Erreur de signe sur les bornes : vous repoussez une coordonnée négative encore "
        "plus bas. La dérivée de ½ min(t, 0)² est min(t, 0).",
        "sum-sign": "Erreur de signe sur la somme : l’écart est Σxᵢ − 1.",
        "absolute": "L’écart Σxᵢ − 1 doit garder son signe : pas de valeur absolue.",
        "side": "Vous pénalisez les coordonnées positives, qui sont permises.",
        "two-sided": "Vous pénalisez aussi les coordonnées positives, qui ne coûtent rien.",
        "no-sum": "La contrainte Σxᵢ = 1 n’est pas pénalisée.",
        "no-bounds": "Les contraintes xᵢ ≥ 0 ne sont pas pénalisées.",
        "double": "Il y a un facteur 2 de trop : celui du carré se simplifie avec ρ/2.",
        "no-rho": "Le facteur ρ est oublié.",
        "summed": _SUMMED,
    },
    shape_slips={
        "value": "Vous renvoyez la pénalité p(x) : on attend son gradient.",
        "min": "np.min rend le plus petit élément. Terme à terme, c’est np.minimum.",
        "summed:number": _SUMMED,
    },
    tolerance=1e-10,  # le TP compte les itérations jusqu’à un gradient de 10⁻⁶, avec ρ = 500
)
