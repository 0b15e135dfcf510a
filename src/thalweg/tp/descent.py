"""TP 1 : la descente à pas fixe et le rebroussement."""

from collections.abc import Iterator

import numpy as np

from ..arrays import Array
from ..problems import quartic, valley
from . import answers
from .adapters import Function
from .cases import Case, Written, quadratic, written
from .comparison import LAGGING, STALE, STUCK, Comparison, Slips, Student, gradients
from .report import Mistake
from .sandbox import call

_QUARTIC = written("f(x) = x⁴ − 7x + 8", quartic)
_VALLEY = written("f(x, y) = x² + 10y²", valley(10))
_NO_ANSWER = -1.0  # tient lieu du pas que la fonction n’a pas renvoyé


def _descent_cases() -> list[Case]:
    rng = np.random.default_rng(1)
    cases = [
        Case({"f": quadratic(rng, n), "x": rng.normal(size=n).round(1), "step": step})
        for n, step in ((2, 0.1), (3, 0.3), (4, 0.04))
    ]
    fixed = "Le pas est fixe, même s’il fait monter f : ne le corrigez pas."
    return [
        *cases,
        Case({"f": _VALLEY, "x": np.ones(2), "step": 0.11}, hint=fixed),
        Case({"f": _QUARTIC, "x": np.array([5.0]), "step": 0.05}, count=3, hint=fixed),
        Case({"f": quadratic(rng, 1, 1e-6), "x": np.zeros(1) + 4, "step": 5e5}, count=1),
    ]


def _long_descent() -> Case:
    """Tout le budget de ``tp.solve``, au bout duquel ‖∇f‖ dépasse encore sa tolérance."""
    return Case({"f": _VALLEY, "x": np.ones(2), "step": 0.007}, count=1000, limit=np.zeros(2))


def _new_arrays(function: Student, case: Case) -> None:
    shape = case.arguments["x"].shape
    _, overwritten = call(function, case, lambda v: answers.iterates(v, 3, shape))
    if overwritten:
        raise Mistake(
            "aliased",
            "Vos nombres sont justes, mais yield livre toujours le même tableau, que le tour "
            "suivant modifie : un pilote qui garde les itérés les voit tous devenir le dernier. "
            "Écrivez x = x - … plutôt que x -= …, ou bien yield x.copy().",
        )


def _descent(slips: Slips, f: Function, x: Array, step: float) -> Iterator[Array]:
    grad = gradients(slips, f, x)
    while True:
        g = grad(x)
        if "normalised" in slips:
            g = g / np.linalg.norm(g)
        if "value" in slips:
            g = np.full_like(x, f(x))
        move = (1 if "no-step" in slips else step) * g
        new = x + move if "sign" in slips else x - move
        yield new
        x = x if "stuck" in slips else new


DESCENT = Comparison(
    _descent_cases,
    _descent,
    {
        "sign": "Erreur de signe : vous suivez le gradient, qui monte. Il faut le retrancher.",
        "stale": STALE,
        "lagging": LAGGING,
        "stuck": STUCK,
        "no-step": "Le pas est oublié : le gradient n’est pas multiplié par step.",
        "normalised": "Le gradient est divisé par sa norme : vos pas ne raccourcissent plus "
        "à l’approche du minimum.",
        "value": "Vous retranchez la valeur f(x) au lieu du gradient f.grad(x).",
    },
    count=6,
    rehearsal=_long_descent,
    finally_=_new_arrays,
)


def _armijo_cases() -> list[Case]:
    rng = np.random.default_rng(2)
    cases = []
    for scale in (3.0, 0.02, 0.3, 1.1, 40.0):
        for c, stretch in ((0.0001, 1.0), (0.4, 0.2), (0.8, 3.0)):
            f, x = quadratic(rng, 2, scale), rng.normal(size=2).round(1)
            d = (-stretch * np.array([1.0, 0.6]) * f.grad(x)).round(4)
            cases.append(Case({"f": f, "x": x, "d": d, "c": c}))
    barrier = Written(
        "f(x) = Σ (xᵢ − ln xᵢ)",
        lambda x: np.sum(x - np.log(x)),
        lambda x: 1 - 1 / x,
        lambda x: np.diag(x**-2),
    )
    outside = {"f": barrier, "x": np.array([3.0, 2.0]), "d": np.array([-9.0, -1.0]), "c": 0.1}
    far = {"f": _QUARTIC, "x": np.array([50.0]), "d": -_QUARTIC.grad([50]), "c": 0.0001}
    near = {"f": _VALLEY, "x": np.array([0, 1e-7]), "d": np.array([0, -2e-6]), "c": 0.0001}
    return [
        *cases,
        Case({"f": _VALLEY, "x": np.array([1.0, 0]), "d": np.array([-1.5, 0]), "c": 0.4}),
        Case(outside, "qui vaut NaN hors de son domaine"),
        Case(far, hint="Il faut ici un très petit pas : limitez-vous le nombre de divisions ?"),
        Case(near, hint="La baisse est ici minuscule : ajoutez-vous une marge au test ?"),
    ]


def _armijo(slips: Slips, f: Function, x: Array, d: Array, c: float) -> float | Array:
    g = f.grad(x)
    slope = -(g @ g) if "steepest" in slips else g @ d
    slope *= -1 if "slope-sign" in slips else 0 if "no-slope" in slips else 1
    alpha = 0.5 if "skips-one" in slips else 1.0
    if "c-as-step" in slips:
        alpha, c = c, 1e-4
    while alpha > 1e-12:
        trial = f(x + d if "frozen-trial" in slips else x + alpha * d)
        bound = f(x) + c * slope * (1 if "no-alpha" in slips else alpha)
        accepted = not trial > bound if "nan" in slips else trial <= bound
        if accepted != ("reversed" in slips):
            if "point" in slips:
                return x + alpha * d
            if "return-inside" in slips:
                return _NO_ANSWER
            return alpha / 2 if "halved" in slips else alpha
        if "never-halved" in slips:
            break
        alpha /= 2
        if "once" in slips or "return-inside" in slips:
            return alpha
    return 0.0


def _null_step(case: Case, visited: list[Array]) -> Mistake | None:
    x, d = case.arguments["x"], case.arguments["d"]
    if not any(np.allclose(point, x - d) for point in visited):
        return None
    message = "Erreur de signe : vous essayez x − αd. Comme d descend déjà, c’est x + αd."
    return Mistake("sign", message)


ARMIJO = Comparison(
    _armijo_cases,
    _armijo,
    {
        "reversed": "Le test d’Armijo est à l’envers : vous gardez les pas qui échouent et "
        "divisez ceux qui conviennent. On rebrousse tant que l’inégalité est fausse.",
        "slope-sign": "Erreur de signe dans le seuil : ∇f(x)ᵀd est déjà négatif, il faut "
        "l’ajouter. Votre test tolère une montée.",
        "no-slope": "Vous acceptez la moindre baisse : le terme c α ∇f(x)ᵀd manque, ou "
        "n’utilise pas le c reçu.",
        "no-alpha": "Le facteur α manque dans le seuil, ou le seuil n’est pas recalculé : "
        "la baisse exigée doit diminuer avec le pas.",
        "steepest": "Vous prenez −‖∇f(x)‖² pour pente, ce qui suppose d = −∇f(x). "
        "En général, c’est ∇f(x)ᵀd.",
        "nan": "Un essai hors du domaine est accepté. Toute comparaison avec NaN est fausse : "
        "« while f(…) > seuil » s’arrête sur un NaN. Écrivez « while not f(…) <= seuil ».",
        "once": "Le pas n’est divisé qu’une fois : un if tient lieu de while, ou bien un return "
        "ou un break quitte la boucle dès le premier tour.",
        "return-inside": "return est dans la boucle : il y met fin dès le premier tour, et n’est "
        "pas atteint si α = 1 convient. Placez-le après elle, aligné sur while.",
        "never-halved": "Quand α = 1 échoue, le test ne s’améliore jamais : α n’est pas remplacé "
        "par sa moitié (alpha = alpha / 2), ou le test n’est pas refait dans la boucle.",
        "frozen-trial": "Le point d’essai reste x + d : f(x + αd) doit être recalculé à chaque "
        "tour, avec le nouvel α.",
        "halved": "Vous renvoyez la moitié du pas accepté : il est divisé une fois de trop.",
        "c-as-step": "Vous prenez le quatrième argument pour le premier pas, comme "
        "thalweg.steps.armijo. Dans les TP, c’est la constante c, et α part de 1.",
        "skips-one": "Le pas α = 1 n’est jamais essayé : la recherche commence à 1/2.",
    },
    shape_slips={"point": "Vous renvoyez le point x + αd : on attend seulement le pas α."},
    stand_ins={"runaway": 0.0, "nothing": _NO_ANSWER},
    endless_slips=("never-halved",),
    if_still=_null_step,
)
