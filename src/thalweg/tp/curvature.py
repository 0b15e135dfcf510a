"""TP 2 : Newton et BFGS."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..arrays import Array
from ..problems import double_well, rosenbrock
from .adapters import Function, armijo
from .cases import Case, Written, written
from .comparison import LAGGING, SIGN, STALE, STILL, STUCK, Comparison, Slips, Student, gradients
from .report import Mistake
from .sandbox import call

_ROSENBROCK = written("f(x, y) = 100 (y − x²)² + (1 − x)²", rosenbrock)
_START = np.array([-1.2, 1.0])
#: Un seuil mis dans la garde « par prudence », et qui change déjà la fin de la convergence.
_TIMID_GUARD = 1e-8

_NO_GUARD = (
    "Il manque la garde de courbure : quand yᵀs ≤ 0, la formule ne donne plus une matrice "
    "définie positive. Gardez alors H telle quelle."
)
_PRODUCT = (
    "Dans le coefficient [0, 0], il manque un terme de la dérivée du produit "
    "−400 x (y − x²) : ses deux facteurs dépendent de x."
)
_OUTER = "La matrice syᵀ s’écrit np.outer(s, y)."


def _hessian(slips: Slips, point: Array) -> Array:
    a, b = point[::-1] if "swapped" in slips else point
    first = 800 * a**2 * ("other-factor" not in slips)
    first -= 400 * (b - a**2) * ("product" not in slips)
    cross = (0 if "diagonal" in slips else 400 if "cross-sign" in slips else -400) * a
    return np.array([[first + (0 if "constant" in slips else 2), cross], [cross, 200]])


HESSIAN = Comparison(
    lambda: [
        Case({"point": np.array(point)}, _ROSENBROCK.formula)
        for point in ((2.0, 3.0), (-1.2, 1.0), (0.33, -0.71))
    ],
    _hessian,
    {
        "product": _PRODUCT,
        "other-factor": _PRODUCT,
        "constant": "Dans le coefficient [0, 0], il manque la dérivée seconde de (1 − x)².",
        "cross-sign": "Erreur de signe dans la dérivée croisée.",
        "diagonal": "Les dérivées croisées manquent : la hessienne n’est pas diagonale.",
        "swapped": "Les deux coordonnées sont échangées : x vient d’abord, puis y.",
    },
)


def _newton_cases() -> list[Case]:
    rng = np.random.default_rng(3)

    def case(n: int) -> Case:
        A = (np.eye(n) + 0.3 * rng.normal(size=(n, n))).round(1)
        f = Written(
            "f(x) = ¼ Σ (Ax)ᵢ⁴ + ‖x‖²/20",
            lambda x: np.sum((A @ x) ** 4) / 4 + x @ x / 20,
            lambda x: A.T @ (A @ x) ** 3 + x / 10,
            lambda x: 3 * (A.T * (A @ x) ** 2) @ A + np.eye(n) / 10,
            A=A,
        )
        return Case({"f": f, "x": rng.uniform(3, 5, size=n).round(1)})

    pure = "On demande la méthode pure : un pas entier, et la hessienne telle quelle."
    well = written("f(x) = x⁴/4 − x²/2", double_well)
    return [
        *map(case, (2, 3, 4)),
        Case({"f": _ROSENBROCK, "x": _START}, count=6, hint=pure),
        Case({"f": well, "x": np.array([0.1])}, count=2, hint=pure),
    ]


def _newton(slips: Slips, f: Function, x: Array) -> Iterator[Array]:
    start, grad = x, gradients(slips, f, x)
    while True:
        H, g = f.hess(start if "stale-hessian" in slips else x), grad(x)
        H = np.diag(np.diag(H)) if "diagonal" in slips else H
        d: Any = -H @ g if "product" in slips else np.linalg.solve(H, -g)
        d = -np.reciprocal(H) @ g if "reciprocal" in slips else d
        d = -np.linalg.inv(H) * g if "elementwise" in slips else d
        d = -g / H if "quotient" in slips else d
        d = -d if "sign" in slips else d
        d = armijo(f, x, d) * d if "damped" in slips else d
        new = d if "direction" in slips else x + d
        yield new
        x = x if "stuck" in slips else new


NEWTON = Comparison(
    _newton_cases,
    _newton,
    {
        "sign": f"{SIGN} Si d résout ∇²f(x) d = −∇f(x), le nouvel itéré est x + d.",
        "stale": STALE,
        "lagging": LAGGING,
        "stale-hessian": "Hessienne périmée : celle du départ sert à toutes les itérations.",
        "stuck": STUCK,
        "product": "Vous multipliez le gradient par la hessienne. Il faut résoudre un système : "
        "np.linalg.solve.",
        "reciprocal": "H**-1 et 1/H inversent chaque coefficient, pas la matrice. Résolvez le "
        "système avec np.linalg.solve.",
        "direction": "Vous produisez la direction d. Le nouvel itéré est x + d.",
        "diagonal": "Seule la diagonale de la hessienne est utilisée.",
        "damped": "Vous amortissez le pas par une recherche linéaire. On demande ici la méthode "
        "pure, pour en observer les défauts : x + d.",
    },
    count=4,
    shape_slips={
        "elementwise": "inv(H) * g multiplie terme à terme, et donne une matrice. Le produit par "
        "un vecteur s’écrit @ ; mieux, résolvez le système avec np.linalg.solve.",
        "quotient": "g / H divise terme à terme, et donne une matrice. Résolvez le système avec "
        "np.linalg.solve.",
    },
)


def _update_cases() -> list[Case]:
    rng = np.random.default_rng(4)
    cases = []
    for n, sign, label in ((2, 1, "yᵀs > 0"), (3, 1, "yᵀs > 0"), (3, -1, "yᵀs < 0")):
        M = rng.integers(-2, 3, size=(n, n))
        s = rng.choice([-1, 1], n) * rng.uniform(0.5, 2, size=n).round(1)
        y = sign * s * rng.uniform(0.5, 3, size=n).round(1)
        cases.append(Case({"H": M @ M.T + np.eye(n), "s": s, "y": y}, label))
    flat = {"H": np.eye(2), "s": np.array([1.0, 2.0]), "y": np.array([-2.0, 1.0])}
    # L’ordre de grandeur de la dernière mise à jour utile sur la fonction de Rosenbrock.
    tiny = {"H": np.eye(2), "s": np.array([2e-5, 1e-5]), "y": np.array([5e-5, 5e-5])}
    hint = "Ajoutez-vous un petit nombre à yᵀs ? Près du minimum, il est lui-même minuscule."
    return [*cases, Case(flat, "yᵀs = 0"), Case(tiny, "yᵀs > 0", hint=hint)]


def _an_array(function: Student, case: Case) -> None:
    for y in (case.arguments["y"], -case.arguments["y"]):  # de chaque côté de la garde
        if not isinstance(call(function, Case(case.arguments | {"y": y}), lambda H: H), np.ndarray):
            raise Mistake(
                "list",
                "Vos nombres sont justes, mais la question suivante calcule -H @ g, ce qu’une "
                "liste ne permet pas. Renvoyez un tableau : np.array(…).",
            )


def _update(slips: Slips, H: Array, s: Array, y: Array) -> Array:
    if "swapped" in slips:
        s, y = y, s
    curvature = y @ s
    skipped = curvature < 0 if "zero" in slips else curvature <= 0
    skipped = curvature <= _TIMID_GUARD if "threshold" in slips else skipped
    skipped = curvature > 0 if "guard-reversed" in slips else skipped
    if skipped and "no-guard" not in slips:
        return np.eye(len(H)) if "reset" in slips else H
    rho = curvature if "rho" in slips else 1 / curvature
    outer: Any = np.dot if "inner" in slips else np.outer
    outer = np.multiply if "starred" in slips else outer
    square = s @ s if "inner-last" in slips else outer(s, s)
    last = 0 if "last-term" in slips else rho * square
    if "dfp" in slips:
        return H - np.outer(H @ y, H @ y) / (y @ H @ y) + last
    V = (np.ones_like(H) if "ones" in slips else np.eye(len(H))) - rho * outer(s, y)
    V = V.T if "transposed" in slips else V
    right = V if "same-side" in slips else V.T
    return (V * H * right if "elementwise" in slips else V @ H @ right) + last


UPDATE = Comparison(
    _update_cases,
    _update,
    {
        "no-guard": _NO_GUARD,
        "zero": "La garde de courbure laisse passer yᵀs = 0, et ρ = 1/yᵀs est alors infini.",
        "threshold": "Votre garde écarte aussi un yᵀs petit mais positif. Or il devient minuscule "
        "près du minimum, là où BFGS accélère : comparez-le à 0.",
        "guard-reversed": "La garde est à l’envers : on met H à jour quand yᵀs > 0.",
        "reset": "Quand yᵀs ≤ 0, vous repartez de l’identité. Cela se défend, mais l’énoncé "
        "demande de garder H, et ce qu’elle a appris.",
        "swapped": "s et y sont échangés : votre matrice vérifie Hs = y, au lieu de Hy = s.",
        "rho": "ρ est l’inverse de yᵀs, pas yᵀs.",
        "inner": f"Pour des vecteurs NumPy, s @ y.T est un nombre. {_OUTER}",
        "starred": f"Pour des vecteurs NumPy, s * y.T est un vecteur. {_OUTER}",
        "inner-last": "Dans le dernier terme, s @ s.T est un nombre. La matrice ssᵀ s’écrit "
        "np.outer(s, s).",
        "ones": "Dans V, le nombre 1 s’ajoute à tous les coefficients. La matrice identité "
        "s’écrit np.eye(len(s)).",
        "elementwise": "Vous multipliez les matrices terme à terme, avec *. "
        "Le produit matriciel s’écrit @.",
        "transposed": "Les deux facteurs sont intervertis : I − ρsyᵀ est à gauche de H.",
        "same-side": "Le facteur de droite doit être la transposée de celui de gauche.",
        "last-term": "Il manque le dernier terme, ρssᵀ.",
        "dfp": "C’est la formule DFP. Elle vérifie aussi Hy = s, mais ce n’est pas BFGS.",
    },
    finally_=_an_array,
)


_SAME_RULES = "Le pas est-il armijo(f, x, d, 0.0001) ? Votre fonction update est-elle acceptée ?"
#: Jusqu’à 0,1, la constante d’Armijo ne change aucun itéré du TP.
_OTHER_C = {f"other-c:{c}": c for c in (0.2, 0.25, 0.3, 0.4, 0.5)}


def _bfgs_cases() -> list[Case]:
    a = np.array([0.7, 0.3, 1.3])
    wells = Written(
        "f(x) = Σ aᵢ (xᵢ⁴/4 − xᵢ²/2)",
        lambda x: a @ (x**4 / 4 - x**2 / 2),
        lambda x: a * (x**3 - x),
        lambda x: np.diag(a * (3 * x**2 - 1)),
        a=a,
    )
    return [
        Case({"f": _ROSENBROCK, "x": _START}, hint=_SAME_RULES),
        Case({"f": wells, "x": np.array([0.1, -0.2, 0.05])}, "où yᵀs < 0", hint=_SAME_RULES),
    ]


def _long_bfgs() -> Case:
    """L’expérience du TP, jusqu’à l’itéré où ‖∇f‖ passe sous la tolérance de ``tp.solve``."""
    points = enumerate(_bfgs((), _ROSENBROCK, _START), start=1)
    count = next(k for k, x in points if np.linalg.norm(_ROSENBROCK.grad(x)) < 1e-6)
    hint = f"{_SAME_RULES} La garde compare-t-elle yᵀs à 0 ?"
    return Case({"f": _ROSENBROCK, "x": _START}, count=count, limit=np.ones(2), hint=hint)


def _bfgs(slips: Slips, f: Function, x: Array) -> Iterator[Array]:
    H, g = np.eye(x.size), f.grad(x)
    c = next((_OTHER_C[slip] for slip in slips if slip in _OTHER_C), 1e-4)
    while True:
        d = -np.linalg.solve(H, g) if "solve" in slips else -H @ g
        alpha = armijo(f, x, d, c, 1e-4 if "c-as-step" in slips else 1.0)
        move = d if "no-search" in slips else -alpha * d if "move-sign" in slips else alpha * d
        new = x + move
        yield new
        s: Any = d if "direction" in slips else new if "s-point" in slips else move
        y = f.grad(new) if "y-gradient" in slips else f.grad(new) - g
        x = x if "stuck" in slips or "stuck:g" in slips else new
        g = g if "stale" in slips else f.grad(new if "stuck:g" in slips else x)
        H = np.eye(x.size) if "forgets" in slips else H
        if "no-update" not in slips:
            H = _update({"no-guard", "swapped"} & set(slips), H, s, -y if "y-sign" in slips else y)


def _motionless(case: Case, visited: list[Array]) -> Mistake:
    """Une recherche linéaire qui a trouvé plus bas avait une bonne direction."""
    f, x = case.arguments["f"], case.arguments["x"]
    if not visited or min(map(f, visited)) < f(x) - 1e-9:
        return Mistake("still", STILL)
    return Mistake(
        "sign",
        "x ne bouge pas, car la direction donnée à armijo ne descend pas : aucun pas ne convient. "
        "Elle vaut −H∇f(x), avec un signe moins.",
    )


BFGS = Comparison(
    _bfgs_cases,
    _bfgs,
    {
        "move-sign": f"{SIGN} Comme d = −Hg descend déjà, le nouvel itéré est x + αd.",
        "stale": STALE,
        "stuck": STUCK,
        "stuck:g": STUCK,
        "no-guard": _NO_GUARD,
        "no-update": "H reste l’identité : c’est une descente de gradient. Rangez-vous la mise "
        "à jour dans H ? s ou y est-il nul, parce que l’ancienne valeur est écrasée trop tôt ?",
        "forgets": "H repart de l’identité à chaque itération : initialisez-la avant la boucle.",
        "direction": "s est le déplacement αd, pas la direction d.",
        "s-point": "s est le déplacement, nouveau point moins ancien, pas le nouveau point.",
        "y-gradient": "y est la variation du gradient, nouveau moins ancien, pas le nouveau "
        "gradient.",
        "y-sign": "s et y ne sont pas pris dans le même sens : tous deux valent "
        "« nouveau moins ancien ».",
        "swapped": "s et y sont échangés dans la mise à jour.",
        "solve": "H approche déjà l’inverse de la hessienne : d = −Hg, sans système à résoudre.",
        "no-search": "Le pas vaut toujours 1 : la recherche linéaire n’est pas utilisée.",
        "c-as-step": "Votre recherche part du pas 0,0001 : c’est le sens du quatrième argument "
        "de thalweg.steps.armijo. Prenez celle du TP 1 : from thalweg.tp import armijo.",
    }
    | dict.fromkeys(
        _OTHER_C,
        "Votre recherche linéaire utilise une constante c plus grande que celle de l’énoncé. "
        "Cela se défend, mais les itérés changent : écrivez armijo(f, x, d, 0.0001).",
    ),
    count=6,
    rehearsal=_long_bfgs,
    late_slips=_OTHER_C,
    if_still=_motionless,
)
