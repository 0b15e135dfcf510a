"""Résoudre Ax = b par le gradient conjugué, sans croire sur parole le résidu de la récurrence."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import french, own_cost
from .advice import checks_keywords
from .arrays import Array, norm
from .inputs import read_count, read_start, read_tolerance
from .linear_operator import Operator
from .methods.linear import NOT_DEFINITE, Product, linear_conjugate_gradient
from .objective import Objective
from .protocol import Iterate, Verdict
from .result import Result
from .status import Status, Stop

_AIM = 1e-11  # le résidu relatif visé par défaut
_ENOUGH = 1e-7  # celui dont on se contente quand les arrondis empêchent de faire mieux
_ACCURATE, _ROUGH = 1e-7, 1e-3  # de même, pour l’erreur relative sur x


class _Accuracy:
    """L’erreur sur x, qu’un petit résidu ne borne qu’au facteur κ près : on résout Ae = b − Ax."""

    def __init__(self, A: Operator, b: Array, precondition: Product, x0: Array) -> None:
        self._A, self._b, self._precondition = A, b, precondition
        self._least = 0 * b if b.any() else x0  # une solution nulle se compare au départ
        self._budget = 0
        self._last: tuple[Array, Array] | None = None
        self.singular = False  # vrai dès qu’une direction de recherche tombe dans le noyau de A

    def _product(self, d: Array) -> Array:
        image = self._A(d)
        self.singular = self.singular or (bool(d.any()) and self._A.is_noise(d, image))
        return image

    def correction(self, x: Array) -> Array:
        """Ce qui manque à x, en poussant le gradient conjugué jusque sous les arrondis de b."""
        if self._last is None or (self._last[0] != x).any():
            A, r, e = self._A, self._b - self._A(x), 0 * x
            units, scale = A.units, norm(r) or 1.0
            aim = min(1e-3 * norm(r / units), 1e-2 * A.eps * norm(self._b / units) or np.inf)
            self._budget = self._budget or 5 * A.products + 1000
            steps = linear_conjugate_gradient(self._product, r / scale, e, self._precondition)
            with suppress(Stop):
                for k, (e, s) in enumerate(islice(steps, self._budget)):
                    if scale * norm(s / units) <= aim or (k % 50 == 49 and A.is_null(e)):
                        break
            self._last = x, scale * e
        return self._last[1]

    def error(self, x: Array) -> float:
        """L’erreur relative, dans les unités de x et dans celles qui équilibrent A."""
        e, units = self.correction(x), self._A.units
        size = np.maximum(np.abs(x), np.abs(self._least))
        return max(norm(w * e) and np.divide(norm(w * e), norm(w * size)) for w in (1, units))

    def improve(self, x: Array) -> Array:
        """x corrigé, si les corrections successives s’amenuisent ; sinon, ce n’est que du bruit."""
        best, least = x, self.error(x)
        # Dans le noyau de A, une correction n’est que du bruit, sauf si les produits sont exacts.
        enough = 1e-12 if least > _ACCURATE and self._A.is_null(self.correction(x)) else _ROUGH
        for _ in range(3):
            if least <= _ACCURATE or self.singular:
                break
            x = x + self.correction(x)
            error = self.error(x) * max(1, norm(x) / norm(best))
            if error < min(least / 2, enough) and not self.singular:
                best, least = x, error
        return best


@checks_keywords()
def linear_cg(
    A: Any,
    b: ArrayLike,
    x0: ArrayLike | None = None,
    preconditioner: Any = None,
    tol: float | None = None,
    maxiter: int | None = None,
    callback: Callable[..., Any] | None = None,
) -> Result:
    """Résout Ax = b, c’est-à-dire minimise ½xᵀAx − bᵀx, pour A symétrique définie positive.

    Dans le résultat, ``jac`` est Ax − b, ``trace.grad_norm`` la norme du résidu et ``njev`` le
    nombre de produits par A. Un petit résidu ne suffit pas au succès : le calcul est poursuivi pour
    estimer l’erreur relative sur x. Il vise 10⁻⁷, et accepte 10⁻³ si les arrondis l’imposent, ou
    10⁻² avec ``tol``. Si A est singulière aux arrondis près, toute solution est un succès.

    :param A: une matrice, pleine ou creuse, ou une fonction ``v -> Av``.
    :param b: le second membre.
    :param x0: le point de départ, nul par défaut.
    :param preconditioner: une approximation de A⁻¹ (et non de A), matrice ou fonction, ou
        ``"jacobi"`` pour l’inverse de la diagonale.
    :param tol: arrête dès que ‖Ax − b‖₂ < ``tol`` ; 0 fait ``maxiter`` itérations. Par défaut,
        un résidu relatif de 10⁻¹¹, ou de 10⁻⁷ au pire si les arrondis l’imposent (10⁻⁴ si les
        produits sont en simple précision).
    :param maxiter: le nombre maximal d’itérations, 10n + 1000 par défaut.
    :param callback: appelée avec x après chaque itération.
    """
    rhs = read_start(b, "b")
    n = rhs.size
    start = np.zeros(n) if x0 is None else read_start(x0)
    if start.size != n:
        raise ValueError(f"x0 doit avoir {n} composantes, comme b, et non {start.size}.")
    tol = read_tolerance(tol)
    budget = read_count("maxiter", 10 * n + 1000 if maxiter is None else maxiter)
    product = Operator("A", A, n)
    units = product.units
    precondition = _read_preconditioner(preconditioner, product)
    load = rhs if rhs.any() else product(start)
    accuracy = _Accuracy(product, rhs, precondition, start)
    before = product.products

    def reduced(r: Array, relative: float) -> bool:
        # Le second test empêche une ligne pénalisée par 10³⁰ de masquer toutes les autres.
        balanced = norm(r / units) <= relative * norm(load / units)
        return balanced and norm(r / units**2) <= 1e3 * relative * norm(load / units**2)

    def small(r: Array, relative: float) -> bool:
        return norm(r) < tol if tol else reduced(r, relative)

    def iterate(x: Array, r: Array) -> Iterate:
        return Iterate(x, norm(r), -0.5 * float(x @ (rhs + r)))

    def iterates() -> Iterator[Iterate]:
        x, r = start, rhs - product(start)
        yield iterate(x, r)
        aim, previous = (0 if tol == 0 else _AIM), np.inf
        # Si le vrai résidu dément celui de la récurrence, on repart de lui, tant qu’il baisse.
        while not small(r, aim) and norm(r / units) < previous / 2:
            origin, previous = x, norm(r / units)
            scale = 2.0 ** np.frexp(norm(r))[1]  # évite que rᵀr déborde, sans rien arrondir
            for e, s in linear_conjugate_gradient(product, r / scale, np.zeros(n), precondition):
                x, r = origin + scale * e, scale * s
                if small(r, aim) or norm(s) < 1e-100:
                    break
                yield iterate(x, r)
            else:
                raise Stop(Status.BREAKDOWN, "Le préconditionneur n’est pas défini positif.")
            r = rhs - product(x)
            yield iterate(x, r)
        if tol is None and small(r, _ENOUGH) and (better := accuracy.improve(x)) is not x:
            yield iterate(better, rhs - product(better))

    def judge(last: Iterate, exhausted: bool) -> Verdict:
        r = rhs - product(last.x)
        size = f"‖Ax − b‖ = {french.number(norm(r), '.2g')}"
        if product.is_indefinite(int(np.clip(product.products, 30, 300))):
            return Verdict(Status.SADDLE, NOT_DEFINITE)
        if small(r, _AIM if exhausted else max(_ENOUGH, 1e3 * product.eps)):
            checks = ("le résidu a été recalculé", "ni asymétrie ni valeur propre négative trouvée")
            error = accuracy.error(last.x)
            estimate = f"l’erreur relative sur x est estimée à {french.number(error, '.1g')}"
            if error <= (10 * _ROUGH if tol else _ROUGH):
                message = f"Le système est résolu : {size}."
                return Verdict(Status.CONVERGED, message, (*checks, estimate))
            correction = accuracy.correction(last.x)
            if reduced(r, 1e-3) and (accuracy.singular or product.is_null(correction)):
                message = f"{size}, mais A est singulière aux arrondis près : x n’est pas unique."
                return Verdict(Status.CONVERGED, message, checks)
            if not exhausted:
                advice = "réduisez tol" if tol else "A est presque singulière, régularisez-la"
                return Verdict(Status.STALLED, f"{size}, mais {estimate} : {advice}.", checks)
        if exhausted:
            advice = "Augmentez maxiter, ou donnez un préconditionneur."
            return Verdict(Status.BUDGET, f"Le budget est épuisé avec {size}. {advice}")
        return Verdict(
            Status.STALLED,
            f"Les arrondis bloquent le résidu à {size} : tol est trop petit, "
            "ou A est presque singulière. Augmentez tol, ou régularisez A.",
        )

    f = Objective(lambda x: x @ (product(x) / 2 - rhs), lambda x: product(x) - rhs)
    cost = lambda: (0, product.products - before)
    result = own_cost.run(
        f, start, iterates(), judge, cost, name="linear-cg", maxiter=budget, callback=callback
    )
    result.nfev, result.njev = 0, product.products
    return result


def _read_preconditioner(preconditioner: Any, A: Operator) -> Product:
    if preconditioner is None:
        return lambda r: r
    if not isinstance(preconditioner, str):
        return Operator("preconditioner", preconditioner, A.n)
    if preconditioner.lower() != "jacobi" or callable(A.matrix):
        raise ValueError(
            'preconditioner doit être une matrice, une fonction, ou "jacobi" si A est une matrice.'
        )
    diagonal = A.units**2
    return lambda r: r / diagonal
