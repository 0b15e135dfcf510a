"""TP 3 : le gradient logistique, les mini-lots et Adam."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import count, islice
from typing import Any

import numpy as np

from ..arrays import Array
from . import answers
from .adapters import Function
from .cases import Case, Written, quadratic
from .comparison import LAGGING, SIGN, STALE, STUCK, Comparison, Slips, Student, gradients
from .report import Mistake
from .sandbox import call


def _gradient_cases() -> list[Case]:
    rng = np.random.default_rng(5)
    return [
        Case(
            {
                "w": scale * rng.normal(size=n).round(1),
                "X": rng.normal(size=(m, n)).round(1),
                "y": (np.arange(m) % 3 == 0).astype(float),
            },
            f"{m} exemples, {label}",
        )
        for m, n, scale, label in (
            (3, 2, 1, "deux variables"),
            (7, 3, 1, "trois variables"),
            (6, 3, 2000, "des scores de plusieurs milliers"),
        )
    ]


def _gradient(slips: Slips, w: Array, X: Array, y: Array) -> Array:
    t = -X @ w if "mirrored" in slips else X @ w
    p = np.exp(t) / (1 + np.exp(t)) if "overflow" in slips else np.exp(-np.logaddexp(0, -t))
    p = t if "linear" in slips else 1.0 * (t > 0) if "rounded" in slips else p
    errors = y - p if "sign" in slips else p - y
    errors = errors * p * (1 - p) if "squared-loss" in slips else errors
    m = 1000 if "global-m" in slips else len(y)
    if "elementwise" in slips:
        return X.T * errors / m
    if "scalar" in slips or "scalar:sum" in slips:
        return np.asarray(np.sum(X.T @ errors) / (m if "scalar:sum" in slips else X.size))
    if "first-example" in slips:
        errors = errors * (np.arange(len(y)) == 0)
    return X.T @ errors / (1 if "sum" in slips else w.size if "columns" in slips else m)


GRADIENT = Comparison(
    _gradient_cases,
    _gradient,
    {
        "sign": "Erreur de signe : c’est le gradient de la log-vraisemblance, l’opposé de la "
        "perte. L’écart est p − y.",
        "sum": "Vous sommez sur les exemples : la perte est une moyenne, divisez par leur nombre.",
        "columns": "Vous divisez par le nombre de variables, au lieu du nombre d’exemples.",
        "global-m": "Vous divisez par le m de l’énoncé. La fonction recevra d’autres tableaux, "
        "des mini-lots par exemple : divisez par len(y).",
        "mirrored": "La sigmoïde est retournée : σ(t) = 1/(1 + exp(−t)), avec un signe moins.",
        "first-example": "Seul le premier exemple compte : return est-il dans la boucle ?",
        "linear": "La sigmoïde manque : c’est le gradient des moindres carrés.",
        "rounded": "Vous comparez y à la classe prédite, 0 ou 1, au lieu de la probabilité.",
        "squared-loss": "Le facteur p(1 − p) est de trop : il se simplifie avec la dérivée du "
        "logarithme.",
        "overflow": "Pour un grand score, exp(t) déborde et le quotient ∞/∞ vaut NaN. "
        "Écrivez la sigmoïde sans quotient de deux exponentielles.",
    },
    shape_slips={"elementwise": "X.T * … multiplie terme à terme, sans sommer : écrivez X.T @ …."}
    | dict.fromkeys(
        ("scalar", "scalar:sum"),
        "Vous réduisez tout à un seul nombre. La moyenne ne porte que sur les exemples : axis=0.",
    ),
)


def _epoch(function: Callable[..., Any], m: int, size: int, rng: Any) -> list[list[int]]:
    def read(answer: Any) -> list[list[int]]:
        lots = [np.array(lot) for lot in islice(answer, 3 * m)] if np.iterable(answer) else []
        if len(lots) == size < m and all(lot.ndim == 0 for lot in lots):
            raise Mistake(
                "return-inside",
                "Vous renvoyez un seul lot. Dans une boucle, return y met fin dès le premier "
                "tour : écrivez yield, ou renvoyez après la boucle la liste de tous les lots.",
            )
        if any(lot.size == 0 for lot in lots):
            raise Mistake("empty", f"Un lot est vide (essai : m = {m}, size = {size}).")
        if not lots or any(lot.ndim != 1 or lot.dtype.kind not in "iu" for lot in lots):
            raise Mistake("shape", "On attend une suite de lots, chacun fait d’indices entiers.")
        return [lot.tolist() for lot in lots]

    return call(function, Case({"m": m, "size": size, "rng": rng}, "une époque"), read)


def _check_partition(lots: list[list[int]], m: int, size: int) -> None:
    seen, sizes = [index for lot in lots for index in lot], [len(lot) for lot in lots]
    whole, rest = divmod(m, size)
    wanted = [size] * whole + [rest] * (rest > 0)
    trial = f"\nEssai : m = {m}, size = {size}."
    if min(seen) < 0 or max(seen) >= m:
        raise Mistake("range", f"Les indices doivent aller de 0 à m − 1.{trial}")
    if len(seen) >= 2 * m:
        raise Mistake("epochs", f"Vos lots couvrent bien plus d’une époque.{trial}")
    if len(set(seen)) < len(seen):
        raise Mistake(
            "repeats",
            "Un même exemple revient dans l’époque. Mélangez une seule fois, sans remise, "
            f"puis découpez en tranches disjointes.{trial}",
        )
    if sizes == wanted[:1] != wanted:
        message = "Vous ne produisez qu’un lot : yield, ou return, est-il à la bonne place ?"
        raise Mistake("one-batch", message + trial)
    if rest and sizes == wanted[:-1]:
        raise Mistake("drops-last", f"Le dernier lot, incomplet, est perdu.{trial}")
    if sizes != wanted:
        raise Mistake(
            "sizes",
            f"Revoyez la taille des lots.{trial}\n  attendu : {wanted}\n  obtenu  : {sizes}",
        )


def judge_batches(function: Callable[..., Any]) -> str | None:
    """N’importe quel mélange convient : on vérifie des propriétés, pas un tirage."""
    for m, size in ((24, 6), (23, 5), (4, 10), (12, 12), (300, 20)):
        _check_partition(_epoch(function, m, size, np.random.default_rng(m)), m, size)
    rng = np.random.default_rng(6)
    first, second = _epoch(function, 40, 8, rng), _epoch(function, 40, 8, rng)
    if all(max(lot) - min(lot) < len(lot) for lot in first):
        raise Mistake(
            "unshuffled",
            "Les exemples ne sont pas mélangés : chaque lot réunit des voisins du tableau.",
        )
    if sorted(map(sorted, first)) == sorted(map(sorted, second)):
        raise Mistake(
            "same-epochs",
            "Toutes les époques ont les mêmes lots. Tirez avec le rng reçu, sans le recréer.",
        )
    if first != _epoch(function, 40, 8, np.random.default_rng(6)):
        raise Mistake(
            "unseeded",
            "La même graine ne redonne pas les mêmes lots : tout le hasard doit venir de rng.",
        )
    rng = np.random.default_rng(6)
    usual = [np.sort(rng.permutation(40).reshape(5, 8)) for _ in range(2)]
    if np.array_equal(np.sort([first, second]), usual):
        return None
    return (
        "Vous ne tirez pas les mêmes lots que le corrigé, qui découpe rng.permutation(m) : les "
        "chiffres de la question suivante différeront un peu des siens, pas leurs conclusions."
    )


def _adam_case(f: Function, x: Array, *settings: float, count: int = 0) -> Case:
    names = ("step", "beta1", "beta2", "eps")
    return Case({"f": f, "x": x} | dict(zip(names, settings, strict=True)), count=count)


def _adam_cases() -> list[Case]:
    rng = np.random.default_rng(7)
    flat = Written("f(x, y) = x²", lambda x: x[0] ** 2, lambda x: x * [2, 0], np.diag)
    # Un ε minuscule rend équivalentes les deux écritures de Kingma et Ba.
    return [
        _adam_case(f, rng.normal(size=n).round(1) + 1.05, step, beta1, beta2, 1e-14)
        for f, n, step, beta1, beta2 in (
            (quadratic(rng, 2), 2, 0.1, 0.9, 0.999),
            (quadratic(rng, 3), 3, 0.3, 0.6, 0.8),
            (quadratic(rng, 2, 1e-6), 2, 0.5, 0.8, 0.9),
            (flat, 2, 0.1, 0.9, 0.99),
        )
    ]


def _long_adam() -> Case:
    """Autant de pas que les trente époques du TP, loin du minimum, où les arrondis s’amplifient."""
    f = quadratic(np.random.default_rng(9), 3)
    return _adam_case(f, np.array([30.0, -40.0, 50.0]), 0.01, 0.9, 0.999, 1e-14, count=1500)


def _one_batch_per_step(function: Student, case: Case) -> None:
    """Comme sur des mini-lots, chaque appel à ``f.grad`` rend ici un autre gradient."""
    exact, start = case.arguments["f"], case.arguments["x"]

    def path(method: Student) -> Array:
        rng = np.random.default_rng(10)
        f = Function(exact, lambda x: exact.grad(x) + rng.normal(size=x.size), exact.hess)
        noisy = Case(case.arguments | {"f": f}, "un gradient bruité")
        points, _ = call(method, noisy, lambda v: answers.iterates(v, 5, start.shape))
        return np.array([x for x in points if not np.array_equal(x, start)][:4])

    if not np.allclose(path(function), path(partial(_adam, ()))):
        raise Mistake(
            "several-gradients",
            "Vos itérés sont justes, mais f.grad est appelé plus d’une fois par itération, ou une "
            "fois de plus au départ. Sur des mini-lots, chaque appel tire un nouveau lot : rangez "
            "le gradient dans une variable, et initialisez m et v sans lui.",
        )


def _adam(
    slips: Slips, f: Function, x: Array, step: float, beta1: float, beta2: float, eps: float
) -> Iterator[Array]:
    grad = gradients(slips, f, x)
    if "betas" in slips:
        beta1, beta2 = beta2, beta1
    if "own-betas" in slips:
        beta1, beta2 = 0.9, 0.999
    eps = 1e-8 if "own-eps" in slips else eps
    m = v = np.zeros_like(x)
    for k in count(1):
        g = grad(x)
        if "reset" in slips:
            m = v = np.zeros_like(x)
        m = beta1 * m + (1 - beta1) * g
        v = beta2 * v + (1 - beta2) * (g @ g if "norm" in slips else g**2)
        power = 1 if "frozen-k" in slips else k + 1 if "shifted-k" in slips else k
        m_hat = m if "no-bias" in slips or "no-bias-m" in slips else m / (1 - beta1**power)
        v_hat = v if "no-bias" in slips or "no-bias-v" in slips else v / (1 - beta2**power)
        if "overwritten" in slips:
            m, v = m_hat, v_hat
        root = v_hat if "no-root" in slips else np.sqrt(v_hat)
        scale = (
            np.sqrt(v_hat + eps) if "eps-inside" in slips else root + eps * ("no-eps" not in slips)
        )
        new = x + (step if "sign" in slips else -step) * m_hat / scale
        yield new
        x = x if "stuck" in slips else new


ADAM = Comparison(
    _adam_cases,
    _adam,
    {
        "sign": SIGN,
        "stale": STALE,
        "lagging": LAGGING,
        "stuck": STUCK,
        "no-bias": "Il manque la correction de biais : m et v, partis de zéro, sont trop petits "
        "au début. Divisez-les par 1 − β₁ᵏ et 1 − β₂ᵏ.",
        "no-bias-m": "Il manque la correction de biais de m : divisez-le par 1 − β₁ᵏ.",
        "no-bias-v": "Il manque la correction de biais de v : divisez-le par 1 − β₂ᵏ.",
        "frozen-k": "La correction de biais garde l’exposant 1 : k doit augmenter à chaque tour.",
        "shifted-k": "La correction de biais commence à k = 2, au lieu de k = 1.",
        "overwritten": "Les moments corrigés écrasent m et v, si bien que les corrections "
        "s’accumulent. Donnez-leur d’autres noms.",
        "reset": "m et v repartent de zéro à chaque tour : initialisez-les avant la boucle.",
        "betas": "β₁ et β₂ sont échangés : β₁ va avec m, et β₂ avec v.",
        "own-betas": "β₁ et β₂ valent toujours 0,9 et 0,999 : utilisez les arguments reçus.",
        "own-eps": "ε vaut toujours 10⁻⁸ : utilisez l’argument eps.",
        "norm": "v reçoit ‖g‖², le même nombre pour toutes les coordonnées. "
        "Il faut g², terme à terme.",
        "no-root": "Il manque la racine carrée de v au dénominateur.",
        "eps-inside": "ε est sous la racine, où il pèse bien plus lourd : il s’ajoute après.",
        "no-eps": "Il manque ε au dénominateur (vérifiez vos parenthèses) : une dérivée "
        "partielle nulle donne 0/0.",
    },
    count=6,
    if_nan="k commence-t-il à 1 (sinon 1 − βᵏ est nul) ? v peut-il être négatif, par exemple "
    "parce que m = v = … en fait un seul tableau ?",
    rehearsal=_long_adam,
    finally_=_one_batch_per_step,
)
