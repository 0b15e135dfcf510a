"""Le modèle quadratique de f autour du point : une matrice, ou seulement ses produits."""

import math
from collections.abc import Callable

import numpy as np

from ..arrays import Array, finite, irregular, norm
from ..box import EVERYWHERE, Box
from ..inverse_hessian import InverseHessian
from ..numerics import krylov
from ..numerics.curvature import second_differences, whiten
from ..numerics.qp import solve_qp
from . import thresholds as t
from .neighbourhood import Neighbourhood


class Dense:
    """Le modèle mesuré le long des lignes de ``steps``, avec ``evaluate`` ou le gradient.

    ``W`` blanchit sa hessienne : WᵀHW = diag(±1). Si ``visible`` est donné, les différences sont
    centrées, et une direction moins courbée est plate : le modèle n’est alors pas ``convex``.
    """

    def __init__(
        self,
        here: Neighbourhood,
        steps: Array,
        evaluate: Callable[[Array], float],
        visible: float = 0.0,
    ) -> None:
        self._here, f, central = here, here.f, visible > 0
        steps, centre = _fitted(here, steps, here.x)
        shifted = centre is not here.x
        if f.has_jac:
            g = f.gradient(centre) if shifted else here.g
            changes = [
                (f.gradient(centre + v) - f.gradient(centre - v)) / 2
                if central
                else f.gradient(centre + v) - g
                for v in steps
            ]
            M = np.array(changes) @ steps.T
            M = (M + M.T) / 2
        else:
            value = evaluate(centre) if shifted else here.value
            slopes, M = second_differences(evaluate, centre, value, steps, central)
        if not (usable := bool(np.isfinite(M).all())):
            M = finite(M)
        self.diagonal, raised = M.diagonal(), M
        if central:
            flat = np.abs(self.diagonal) < visible
            usable, raised = usable and not flat.any(), M + np.diag(flat * here.level)
        self.eigenvalues, V = whiten(raised)
        self.W = here.basis = steps.T @ V
        self._radii: Array = np.hypot.reduce(self.W, axis=1, initial=0)
        self.convex = bool(usable and self.eigenvalues[0] > 0)
        if not f.has_sharp_gradient:
            shift = M @ np.linalg.solve(steps.T, here.x - centre) if shifted else 0.0
            here.g = np.asarray(np.linalg.solve(steps, finite(slopes) + shift), dtype=float)

    def newton(self, x: Array, g: Array) -> Array:
        """Le pas vers le minimum du modèle, entre les bornes."""
        box, slopes = self._here.f.box, g @ self.W
        step = -self.W @ slopes
        if box is not EVERYWHERE and box.excess(x + step).any():
            lower, upper = box.lower - x, box.upper - x
            z, walls, _, _ = solve_qp(np.eye(x.size), slopes, self.W, lower, upper)
            return np.where(walls == 0, self.W @ z, np.where(walls > 0, upper, lower))
        return step

    def gradient(self, x: Array, level: float) -> Array:
        """Le gradient en x ; sans ``jac``, d’après des pas qui font monter f de ``level``."""
        here = self._here
        if here.f.has_sharp_gradient:
            return here.f.grad(x)
        steps, centre = _fitted(here, math.sqrt(2 * level) * self.W.T, x)
        slopes = [(here.evaluate(centre + v) - here.evaluate(centre - v)) / 2 for v in steps]
        inverse = np.linalg.inv(self.W)
        return np.asarray(np.linalg.solve(steps, slopes) + inverse @ (x - centre) @ inverse)

    def curvature(self, step: Array) -> float:
        """stepᵀ H step."""
        return float(np.sum(np.linalg.solve(self.W, step) ** 2))

    def directions(self) -> list[Array]:
        """Des directions de courbure 1 : la plus molle, une quelconque, et la plus longue."""
        longest = self.W[(self.radii() / self._here.size).argmax()]
        mixtures = (irregular(len(self.W)), longest)
        return [self.W[:, 0], *(self.W @ (mixture / norm(mixture)) for mixture in mixtures)]

    def radii(self) -> Array:
        """La racine de la diagonale de H⁻¹."""
        return self._radii

    def inverse(self) -> Array:
        """Un facteur W de H⁻¹ = WWᵀ."""
        return self.W


class MatrixFree:
    """Le modèle d’un grand problème : un gradient par produit Hv, et le gradient conjugué."""

    def __init__(self, here: Neighbourhood) -> None:
        self._here, n = here, here.x.size
        here.g, self._lengths = here.f.grad(here.x), here.lengths
        least = t.PRODUCTS if here.f.has_jac and n <= t.HUGE else t.COSTLY_PRODUCTS
        # Une longue descente annonce un mauvais conditionnement, qui freine aussi ces systèmes.
        self._budget = max(least, here.history.iterations)
        self.W = here.basis = d = krylov.equilibrate(self.product, here.size)
        self._newton, unstable = self._solve(-here.g, t.REDUCTION)
        # Résoudre pour un second membre quelconque fait ressortir les directions les plus plates.
        softest, flat = self._solve(irregular(n) / d, t.REDUCTION / math.sqrt(n))
        self.convex = unstable is None and flat is None
        axis = np.where(np.arange(n) == np.argmax(d / here.size), d, 0.0)
        found = (unstable, flat, softest, axis, d * irregular(n, 1))
        self._directions = [u for u in found if u is not None and 0 < here.span(u) < math.inf]
        for u in self._directions:
            u /= here.span(u)
            curvature = self.curvature(u)
            self.convex &= curvature > t.SINGULAR_PRODUCT * norm(u / d) ** 2
            u /= math.sqrt(abs(curvature) or 1.0) if math.isfinite(curvature) else 1.0

    def product(self, v: Array) -> Array:
        """Hv, par différence de deux gradients pris entre les bornes."""
        f, x = self._here.f, self._here.x
        relative = 4 * math.sqrt(f.eps) if f.has_jac else f.eps**0.25
        h = relative / np.max(np.abs(v) / self._lengths)
        if f.box is not EVERYWHERE and f.box.excess(x + h * v).any():
            ahead = f.project(x + h * v)
            return np.asarray((f.gradient(ahead) - f.gradient(ahead - h * v)) / h)
        return np.asarray((f.gradient(x + h * v) - self._here.g) / h)

    def newton(self, x: Array, g: Array) -> Array:
        """Le pas vers le minimum du modèle, ramené entre les bornes."""
        step = self._newton if g is self._here.g else self._solve(-g, t.REDUCTION).v
        return self._here.f.project(x + step) - x

    def gradient(self, x: Array, level: float) -> Array:
        """Le gradient en x."""
        return self._here.f.grad(x)

    def curvature(self, step: Array) -> float:
        """stepᵀ H step."""
        return float(step @ self.product(step))

    def directions(self) -> list[Array]:
        """Les directions les plus molles et une direction quelconque, de courbure ±1."""
        return self._directions

    def radii(self) -> Array:
        """La racine de la diagonale de H⁻¹, majorée d’après sa plus grande valeur propre."""
        return self.W * max(float(np.linalg.norm(u / self.W)) for u in self._directions)

    def inverse(self) -> InverseHessian:
        """H⁻¹, dont chaque produit résout un système."""
        return InverseHessian(lambda b: self._solve(b, t.REDUCTION**2).v, self.W.size)

    def _solve(self, b: Array, reduction: float) -> krylov.Solution:
        return krylov.solve(self.product, self.W, b, reduction, self._budget)


Quadratic = Dense | MatrixFree


def first_model(here: Neighbourhood) -> Quadratic:
    """Le modèle au moindre coût : n gradients ou n²/2 valeurs, à des pas usuels."""
    f, n, spent = here.f, here.x.size, here.history.iterations
    affordable = n <= t.LARGE and (spent == 0 or 2 * spent >= n or not f.has_jac)
    if not (n <= t.SMALL or affordable):
        large = MatrixFree(here)
        here.set_curvatures(large.W**-2.0)
        return large
    if (metric := f.metric(here.x)) is None:
        h = 4 * math.sqrt(f.eps) * here.lengths if f.has_jac else f.eps ** (1 / 3) * here.size
        model = Dense(here, np.diag(h), f.value)
        here.set_curvatures(model.diagonal / h**2)
        return model
    here.set_curvatures(metric.diagonal())
    steps = whiten(finite(metric))[1].T * math.sqrt(2 * here.first_level)
    lengths = np.array([here.span(step) for step in steps])
    return Dense(here, steps * np.minimum(t.LOCAL / lengths, 1)[:, None], f.value)


def _fitted(here: Neighbourhood, steps: Array, x: Array) -> tuple[Array, Array]:
    """Les pas et un centre voisin de x, tels que toute somme de deux pas reste à portée."""
    if here.f.box is EVERYWHERE and here.span(steps) < t.VICINITY / 2:
        return steps, x
    region, lengths = here.region, np.abs(steps)

    def margin(lengths: Array) -> Array:
        return np.asarray(np.sort(lengths, axis=0)[-2:].sum(axis=0))

    # Un pas ne cède de la place que dans les variables qu’il fait le plus bouger.
    cramped = np.minimum((region.upper - region.lower) / 2 / margin(lengths), 1)
    main = lengths > t.MISFIT * lengths.max(axis=0)
    steps = steps * np.min(np.where(main, cramped, 1), axis=1)[:, None]
    centre = Box(region.lower + margin(abs(steps)), region.upper - margin(abs(steps))).project(x)
    return steps, x if (centre == x).all() else centre
