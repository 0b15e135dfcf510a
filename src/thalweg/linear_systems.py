"""Résoudre Ax = b par le gradient conjugué, sans croire sur parole le résidu de la récurrence."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from . import french
from .advice import checks_keywords
from .arrays import Array, norm
from .inputs import read_count, read_start, read_tolerance
from .linear_error import Accuracy, Estimate
from .linear_operator import BEYOND_ROUNDING, NoCurvature, Operator
from .methods.linear import NOT_DEFINITE, Product, linear_conjugate_gradient
from .objective import Objective
from .protocol import Iterate, Verdict
from .result import Result
from .solve import own_cost
from .status import Status, Stop

RESIDUAL_AIM = 1e-11  # le résidu relatif visé par défaut : les arrondis le permettent d’ordinaire
RESIDUAL_ENOUGH = 1e-7  # celui dont on se contente quand ils empêchent de faire mieux
ERROR_AIM = 1e-7  # l’erreur relative sur x au-delà de laquelle une correction vaut son prix
ERROR_ENOUGH = 1e-3  # trois chiffres justes : en deçà, x n’est pas une solution
ERROR_WITH_TOL = 1e-2  # qui donne tol a choisi de s’arrêter tôt
CORRECTIONS = 3  # chacune gagne plusieurs chiffres, ou ne corrige que du bruit
ROW_SLACK = 1e3  # de combien le résidu, mesuré dans les unités de x, peut dépasser sa cible
UNDERFLOW = 1e-100  # sous ce résidu relatif, rᵀr finirait par s’annuler
NAMED = 6  # le nombre de variables qu’un message énumère

CHECKS = ("le résidu a été recalculé", "ni asymétrie ni valeur propre négative trouvée")


@checks_keywords()
def linear_cg(
    A: Any,
    b: ArrayLike,
    x0: ArrayLike | None = None,
    preconditioner: Any = None,
    tol: float | None = None,
    maxiter: int | None = None,
    callback: Callable[..., Any] | None = None,
    maxfev: int | None = None,
) -> Result:
    """Résout Ax = b, c’est-à-dire minimise ½xᵀAx − bᵀx, pour A symétrique définie positive.

    Dans le résultat, ``jac`` est Ax − b, ``trace.grad_norm`` la norme du résidu et ``njev`` le
    nombre de produits par A. Un petit résidu ne suffit pas au succès : ``error`` majore la
    distance de chaque variable à la solution. Le calcul vise une erreur relative de 10⁻⁷, et
    accepte 10⁻³ si les arrondis l’imposent, ou 10⁻² avec ``tol``. Si A est singulière aux arrondis
    près, toute solution est un succès, et ``error`` est infinie pour les variables restées libres.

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
    :param maxfev: le nombre maximal de produits par A, verdict compris.
    """
    rhs = read_start(b, "b")
    n = rhs.size
    start = np.zeros(n) if x0 is None else read_start(x0)
    if start.size != n:
        raise ValueError(f"x0 doit avoir {n} composantes, comme b, et non {start.size}.")
    ample = 10 * n + 1000  # n itérations suffiraient sans les arrondis
    budget = read_count("maxiter", ample if maxiter is None else maxiter)
    cap = np.inf if maxfev is None else read_count("maxfev", maxfev, 1)
    product = Operator("A", A, n, limit=cap - 1)  # un produit reste pour le résidu du résultat
    precondition = _read_preconditioner(preconditioner, product)
    accuracy = Accuracy(product, precondition, max(budget, ample))
    system = _System(product, rhs, start, precondition, read_tolerance(tol), accuracy)

    f = Objective(lambda x: -x @ (rhs + system.residual(x)) / 2, lambda x: -system.residual(x))
    iterates, judge = system.iterates, system.judge
    cost = lambda: (0, product.products - system.overhead)
    result = own_cost.run(
        f, start, iterates(), judge, cost, name="linear-cg", maxiter=budget, callback=callback
    )
    result.nfev, result.njev = 0, product.products
    result.error = system.error
    return result


@contextmanager
def _probing() -> Iterator[None]:
    """Une fois x calculé, l’échec d’un produit ne doit pas le faire perdre."""
    try:
        yield
    except Stop:
        raise
    except Exception as error:
        message = f"x n’a pas pu être vérifié : un produit a levé {error!r:.120}."
        raise Stop(Status.INCONCLUSIVE, message) from None


class _System:
    """Les itérés du gradient conjugué sur Ax = b, puis le verdict sur le dernier."""

    def __init__(
        self,
        A: Operator,
        b: Array,
        x0: Array,
        precondition: Product | None,
        tol: float | None,
        accuracy: Accuracy,
    ) -> None:
        self.A, self.b, self.x0, self.tol, self.accuracy = A, b, x0, tol, accuracy
        self.precondition = precondition or (lambda r: r)
        self._operators = [op for op in (precondition, A) if isinstance(op, Operator)]
        self.overhead = 0  # les produits qui examinent A, que la trace ne compte pas
        self.error = np.full(A.n, np.inf)
        self._known, self._load = (0 * x0, b), b
        self._estimated: tuple[Array, Estimate] | None = None

    def residual(self, x: Array, product: Product | None = None) -> Array:
        """Le vrai résidu. Par défaut, son produit échappe à ``maxfev``."""
        if not np.array_equal(x, self._known[0]):
            self._known = x.copy(), self.b - (product or self.A.times)(x)
        return self._known[1]

    def _size(self, x: Array) -> Array:
        """Une solution nulle se compare au départ."""
        return abs(x) if self.b.any() else np.maximum(abs(x), abs(self.x0))

    def _estimate(self, x: Array) -> Estimate:
        if self._estimated is None or not np.array_equal(x, self._estimated[0]):
            self._estimated = x, self.accuracy.estimate(x, self.residual(x, self.A), self._size(x))
        return self._estimated[1]

    def _reduced(self, r: Array, relative: float) -> bool:
        units, load = self.A.units, self._load
        # Le second test empêche une ligne pénalisée par 10³⁰ de masquer toutes les autres.
        balanced = norm(r / units) <= relative * norm(load / units)
        return balanced and norm(r / units**2) <= ROW_SLACK * relative * norm(load / units**2)

    def _small(self, r: Array, relative: float) -> bool:
        return norm(r) < self.tol if self.tol else self._reduced(r, relative)

    def iterates(self) -> Iterator[Iterate]:
        for x, r in self._points():
            yield Iterate(x, norm(r), -0.5 * float(x @ (self.b + r)))

    def _points(self) -> Iterator[tuple[Array, Array]]:
        A = self.A
        with suppress(Stop):  # la limite arrêtera aussi la première itération
            for operator in self._operators:
                operator.check_symmetry()
        self.overhead = A.products
        x, r = self.x0, self.residual(self.x0)
        self._load = self.b if self.b.any() else r
        yield x, r
        before, units, _ = A.products, A.units, A.largest
        self.overhead += A.products - before
        best, least = x, norm(r / units)
        try:
            for x, r in self._restarted_runs():
                if (length := norm(r / units)) < least:
                    best, least = x, length
                yield x, r
        except NoCurvature as found:
            if found.indefinite:
                raise Stop(Status.BREAKDOWN, NOT_DEFINITE) from None
            x = best  # les itérés suivants sont partis dans le noyau de A
            yield x, self.residual(x, A)
        with _probing():
            if self.tol is None and (better := self._corrected(x)) is not x:
                yield better, self.residual(better, A)

    def _restarted_runs(self) -> Iterator[tuple[Array, Array]]:
        """Si le vrai résidu dément celui de la récurrence, on repart de lui, tant qu’il baisse."""
        A, (x, r) = self.A, self._known
        aim, previous = (0 if self.tol == 0 else RESIDUAL_AIM), np.inf
        while not self._small(r, aim) and norm(r / A.units) < previous / 2:
            origin, previous = x, norm(r / A.units)
            scale = 2.0 ** np.frexp(norm(r))[1]  # évite que rᵀr déborde, sans rien arrondir
            for e, s in linear_conjugate_gradient(A.along, r / scale, 0 * x, self.precondition):
                x, r = origin + scale * e, scale * s
                if self._small(r, aim) or norm(s) < UNDERFLOW:
                    break
                yield x, r
            else:
                raise Stop(Status.BREAKDOWN, "Le préconditionneur n’est pas défini positif.")
            yield x, (r := self.residual(x, A))

    def _corrected(self, x: Array) -> Array:
        """x plus ce qui lui manque, tant que cela réduit nettement son erreur."""
        if np.isinf(self.accuracy.spectrum.inverse_norm):
            return x
        for _ in range(CORRECTIONS):
            old = self._estimate(x)
            error = self.accuracy.relative(old.error, self._size(x)).max()
            if error <= ERROR_AIM or np.all(old.remaining <= old.rounding):
                break
            if not np.max(self._estimate(better := x + old.correction).error / old.error) < 1:
                self._estimated = x, old
                break
            x = better
        return x

    @_probing()
    def judge(self, last: Iterate, exhausted: bool) -> Verdict:
        r = self.residual(last.x, self.A)
        residual = f"‖Ax − b‖ = {french.number(norm(r), '.2g')}"
        advice = "Augmentez maxiter, ou donnez un préconditionneur."
        unfinished = Verdict(Status.BUDGET, f"Le budget est épuisé avec {residual}. {advice}")
        if exhausted and not self._small(r, RESIDUAL_AIM):
            return unfinished
        spectrum = self.accuracy.spectrum
        if spectrum.indefinite:
            return Verdict(Status.SADDLE, NOT_DEFINITE)
        enough = max(RESIDUAL_ENOUGH, BEYOND_ROUNDING * self.A.eps)
        if self._small(r, enough):
            verdict = self._judge_error(last.x, residual)
            return unfinished if exhausted and verdict.status is Status.STALLED else verdict
        if spectrum.free.any() and not self._reduced(r, enough):
            return Verdict(
                Status.DIVERGED,
                "Le système n’a pas de solution : A est singulière, et b n’est pas dans son image. "
                f"x est l’itéré de plus petit résidu, {residual}. Retirez à b sa composante dans "
                "le noyau de A (souvent sa moyenne), ou régularisez A.",
            )
        return Verdict(
            Status.STALLED,
            f"Les arrondis bloquent le résidu à {residual} : tol est trop petit, "
            "ou A est presque singulière. Augmentez tol, ou régularisez A.",
        )

    def _judge_error(self, x: Array, residual: str) -> Verdict:
        """Le résidu est petit : reste à savoir si l’erreur l’est aussi."""
        accuracy, spectrum = self.accuracy, self.accuracy.spectrum
        doubt = f"{residual}, mais A est trop mal conditionnée pour garantir x[{{}}] : "
        doubt += "donnez un préconditionneur, ou régularisez-la."
        if np.isinf(spectrum.inverse_norm):
            variable = np.argmax(abs(self.A.units * spectrum.softest))
            return Verdict(Status.INCONCLUSIVE, doubt.format(variable), CHECKS[:1])
        estimate, size = self._estimate(x), self._size(x)
        self.error = estimate.error + spectrum.free
        relative = accuracy.relative(estimate.error, size)
        allowed = ERROR_WITH_TOL if self.tol else ERROR_ENOUGH
        bound = f"l’erreur relative sur x est estimée à {french.number(relative.max(), '.1g')}"
        if not relative.max() <= allowed:
            if self.tol and np.any(estimate.remaining > estimate.rounding):
                return Verdict(Status.STALLED, f"{residual}, mais {bound} : réduisez tol.", CHECKS)
            return Verdict(Status.INCONCLUSIVE, doubt.format(np.argmax(relative)), (*CHECKS, bound))
        if not (free := np.flatnonzero(spectrum.free)).size:
            return Verdict(
                Status.CONVERGED, f"Le système est résolu : {residual}.", (*CHECKS, bound)
            )
        names = ", ".join(f"x[{i}]" for i in free[:NAMED]) + "…" * (free.size > NAMED)
        message = f"{residual}, mais A est singulière aux arrondis près et ne détermine pas {names}"
        return Verdict(Status.CONVERGED, f"{message} : x n’est pas unique.", CHECKS)


def _read_preconditioner(preconditioner: Any, A: Operator) -> Product | None:
    if preconditioner is None:
        return None
    if not isinstance(preconditioner, str):
        return Operator("preconditioner", preconditioner, A.n)
    if preconditioner.lower() != "jacobi" or callable(A.matrix):
        raise ValueError(
            'preconditioner doit être une matrice, une fonction, ou "jacobi" si A est une matrice.'
        )
    diagonal = A.units**2
    return lambda r: r / diagonal
