"""Reconnaît une erreur en la commettant.

Le modèle d’une question sait se tromper sur demande. Une erreur n’est nommée que si, commise par
le modèle, elle redonne les résultats de l’étudiant sur tous les essais, et qu’elle est la seule.
"""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import combinations, islice
from typing import Any

import numpy as np

from ..arrays import Array
from . import answers
from .adapters import Function
from .cases import Case, equalities
from .report import Mistake, contrast
from .sandbox import BUDGET, SHORT_BUDGET, call

Slips = Collection[str]
Student = Callable[..., Any]
Results = list[list[Array]]  # pour chaque essai, ses itérés ou son unique valeur

SIGN = "Erreur de signe : vous avancez à l’opposé de la bonne direction."
STALE = (
    "Gradient périmé : celui du point de départ sert à toutes les itérations. "
    "Recalculez-le dans la boucle."
)
LAGGING = (
    "Gradient périmé : il a une itération de retard. Calculez-le après avoir mis x à jour, "
    "au point d’où part le pas."
)
STUCK = "Chaque pas repart de x₀ : le nouvel itéré est produit, mais x n’est pas remplacé."
STILL = (
    "x ne bouge pas : tous vos itérés valent x₀. Le nouvel itéré est-il rangé dans x, par "
    "x = …, et est-ce bien lui que produit yield ?"
)
#: Près de la limite, assez pour les trois décimales d’un quotient d’erreurs.
_SHARE_OF_THE_WAY = 1e-4


def gradients(slips: Slips, f: Function, start: Array) -> Callable[[Array], Array]:
    """``f.grad``, ou sa version périmée."""
    if "stale" not in slips and "lagging" not in slips:
        return f.grad
    last = f.grad(start)

    def grad(x: Array) -> Array:
        nonlocal last
        previous, last = last, f.grad(start if "stale" in slips else x)
        return previous if "lagging" in slips else last

    return grad


def close(got: Array, expected: Array, tolerance: float = 1e-6) -> bool:
    """Égaux aux arrondis près, et non finis aux mêmes endroits."""
    finite = np.isfinite(expected)
    scale = np.max(np.abs(expected), initial=1e-3, where=finite)
    near = np.abs(got - expected) <= tolerance * scale
    return bool(np.all(np.where(finite, near, ~np.isfinite(got))))


@dataclass(frozen=True)
class Comparison:
    """Une question dont la réponse se compare à ``model(slips, **arguments)``.

    Dans ``slips``, « clé:valeur » désigne une variante de l’erreur « clé ».
    """

    cases: Callable[[], list[Case]]
    model: Callable[..., Any]
    slips: Mapping[str, str]
    #: Le nombre d’itérés comparés, ou 0 si la fonction renvoie une seule valeur.
    count: int = 0
    #: Un essai aussi long que les expériences du TP, fait quand tous les autres réussissent.
    rehearsal: Callable[[], Case] | None = None
    #: Les erreurs qui peuvent ne se voir que sur cet essai.
    late_slips: Collection[str] = ()
    #: Les erreurs qui changent la forme du premier résultat, que le modèle sait aussi commettre.
    shape_slips: Mapping[str, str] = field(default_factory=dict)
    #: Ce que renvoie le modèle là où l’étudiant boucle (« runaway ») ou se tait (« nothing »).
    stand_ins: Mapping[str, float] = field(default_factory=dict)
    #: Les erreurs que seule une boucle sans fin permet de nommer.
    endless_slips: Collection[str] = ()
    #: Explique une méthode immobile, ou un pas toujours nul, d’après les points où f est évaluée.
    if_still: Callable[[Case, list[Array]], Mistake | None] = lambda *_: Mistake("still", STILL)
    #: Une piste devant un résultat non fini que rien n’explique.
    if_nan: str = "Cherchez une division par zéro ou un dépassement."
    #: Ce qu’il reste à exiger d’une fonction dont les nombres sont justes.
    finally_: Callable[[Student, Case], None] | None = None
    tolerance: float = 1e-6

    def predict(self, slips: Slips, case: Case) -> list[Array]:
        """Les résultats du modèle qui commet les erreurs ``slips``."""
        answer = self.model(slips, **case.arguments)
        values = islice(answer, case.count or self.count) if self.count else [answer]
        return [np.array(value, dtype=float) for value in values]

    def __call__(self, function: Student) -> None:
        cases = self.cases()
        expected = [self.predict((), case) for case in cases]
        observed, incidents, endless = [], [], False
        for case, values in zip(cases, expected, strict=True):
            try:
                observed.append(self._observe(function, case, values, endless))
            except Mistake as mistake:
                if mistake.keys[0] not in self.stand_ins:
                    raise
                observed.append([np.array(self.stand_ins[mistake.keys[0]])])
                incidents.append(mistake)
                endless |= mistake.keys == ("runaway",)
        for case, got, wanted in zip(cases, observed, expected, strict=True):
            if difference := self._difference(case, wanted, got):
                known = self._stillness(function, cases, observed)
                known = known or self._recognise(cases, observed, endless)
                raise known or next(iter(incidents), difference)
        if self.rehearsal:
            case = self.rehearsal()
            wanted = self.predict((), case)
            got = self._observe(function, case, wanted)
            if difference := self._difference(case, wanted, got):
                late = replace(self, slips={slip: self.slips[slip] for slip in self.late_slips})
                raise late._recognise([case], [got], endless=False) or difference
        if self.finally_:
            self.finally_(function, cases[0])

    def _observe(
        self, function: Student, case: Case, expected: list[Array], hurried: bool = False
    ) -> list[Array]:
        shape, count = expected[0].shape, len(expected)
        budget = SHORT_BUDGET if hurried else BUDGET
        try:
            if not self.count:
                return [
                    call(function, case, lambda v: answers.numbers(v, shape, "Le résultat"), budget)
                ]
            points, _ = call(
                function, case, lambda v: answers.iterates(v, count + 1, shape), budget
            )
        except answers.Misshapen as mistake:
            raise self._named(mistake, case) from None
        # Produire d’abord x₀ est une convention comme une autre.
        starts_at_x0 = len(points) > 1 and np.array_equal(points[0], case.arguments["x"])
        return points[1:] if starts_at_x0 else points[:count]

    def _named(self, mistake: answers.Misshapen, case: Case) -> Mistake:
        for slip, message in self.shape_slips.items():
            value = self.predict((slip,), replace(case, count=1))[0]
            if value.shape == mistake.value.shape and close(mistake.value, value):
                return Mistake(slip.partition(":")[0], f"{mistake.message}\n{message}")
        return mistake

    def _stillness(self, function: Student, cases: list[Case], observed: Results) -> Mistake | None:
        case = cases[0]
        if "f" not in case.arguments or len(observed[0]) < self.count:
            return None
        for each, got in zip(cases, observed, strict=True):
            rest = each.arguments["x"] if self.count else np.array(0.0)
            if not all(close(value, rest, 1e-9) for value in got):
                return None
        f, visited = case.arguments["f"], []

        def watched(x: Array) -> float:
            visited.append(x)
            return float(f(x))

        spied = replace(case, arguments=case.arguments | {"f": Function(watched, f.grad, f.hess)})
        try:
            self._observe(function, spied, observed[0], hurried=True)
        except Mistake as mistake:
            if mistake.keys != ("runaway",):
                raise
        return self.if_still(case, visited)

    def _explains(self, slips: Slips, cases: list[Case], observed: Results) -> bool:
        try:
            return all(
                len(got) == len(predicted := self.predict(slips, case))
                and all(map(close, got, predicted))
                for case, got in zip(cases, observed, strict=True)
            )
        except np.linalg.LinAlgError:
            return False

    def _recognise(self, cases: list[Case], observed: Results, endless: bool) -> Mistake | None:
        if not any(np.isfinite(got[0]).all() for got in observed if got):
            return None  # trop d’erreurs différentes ne donnent que des NaN
        constant = len({np.array(got).tobytes() for got in observed}) == 1
        if constant and not self.count:
            return None  # une réponse constante n’en dit pas assez
        possible = [slip for slip in self.slips if endless or slip not in self.endless_slips]
        for size, these in ((1, "cette erreur"), (2, "ces deux erreurs")):
            found = {
                tuple(slip.partition(":")[0] for slip in slips): slips
                for slips in combinations(possible, size)
                if self._explains(slips, cases, observed)
            }
            if len(found) == 1:
                [(keys, slips)] = found.items()
                lines = ["Votre boucle ne finit pas toujours : elle a été interrompue."] * endless
                lines += [self.slips[slip] for slip in slips]
                evidence = (
                    f"(Sur chaque essai, vos résultats sont ceux que l’on obtient avec {these}.)"
                )
                return Mistake(keys, "\n".join([*lines, evidence]))
            if found:
                break
        return None

    def _agree(self, case: Case, got: Array, expected: Array) -> bool:
        if case.limit is None:
            return close(got, expected, self.tolerance)
        way = np.linalg.norm(expected - case.limit)
        return bool(np.linalg.norm(got - expected) <= _SHARE_OF_THE_WAY * way)

    def _difference(self, case: Case, expected: list[Array], got: list[Array]) -> Mistake | None:
        if self.count and len(got) <= 1 < len(expected):
            return Mistake(
                "short",
                f"Votre méthode ne produit {'qu’un' if got else 'aucun'} itéré. yield doit être "
                "dans une boucle sans fin, sans return ni break : c’est le pilote qui décide de "
                f"l’arrêt.\n{case}",
            )
        for k, (value, right) in enumerate(zip(got, expected, strict=False), start=1):
            if not self._agree(case, value, right):
                return self._counterexample(case, expected[:k], value)
        if len(got) < len(expected):
            return Mistake(
                "short",
                f"Votre méthode s’arrête d’elle-même après {len(got)} itérés, et la suite du TP "
                "en demande davantage. Placez yield dans une boucle while True, sans test "
                f"d’arrêt : c’est le pilote qui en décide.\n{case}",
            )
        return None

    def _counterexample(self, case: Case, expected: list[Array], got: Array) -> Mistake:
        k, right = len(expected), expected[-1]
        if got.ndim and np.array_equal(got, np.trunc(right + 1e-9 * np.sign(right))) and got.any():
            return Mistake(
                "integers",
                "Vos nombres ont perdu leurs décimales. Un tableau créé avec des entiers tronque "
                f"ce qu’on y range : partez de np.zeros.\n{case}\n{contrast(right, got)}",
            )
        lines = ["Ce n’est pas une erreur que le vérificateur reconnaît.", case.hint, str(case)]
        if self.count:
            lines.append(f"Le premier itéré qui diffère est celui de rang {k} (x₀ est le départ).")
            lines += equalities({"avant": expected[-2]} if k > 1 else {})
        elif got.ndim:
            wrong = [
                list(at)
                for at in np.ndindex(got.shape)
                if not close(got[at], right[at], self.tolerance)
            ]
            lines.append(f"Indices à revoir : {', '.join(map(str, wrong))}.")
        lines.append(contrast(right, got))
        if not np.isfinite(got).all():
            lines.append(self.if_nan)
        return Mistake("unknown", "\n".join(filter(None, lines)))
