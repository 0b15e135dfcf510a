"""Les méthodes de quasi-Newton."""

from collections import deque
from collections.abc import Iterator, Sequence

import numpy as np

from ..arrays import Array, norm
from ..box import EVERYWHERE
from ..objective import Objective
from ..protocol import Method
from ..steps import StepRule, WarmStart, wolfe
from ..steps.rules import first_length
from .safeguards import lengths


def bfgs(f: Objective, x: Array, step: StepRule = wolfe) -> Iterator[Array]:
    """BFGS : d = −H ∇f(x), puis H ← (I − ρsyᵀ) H (I − ρysᵀ) + ρssᵀ, où ρ = 1/yᵀs.

    H, partie de I, vérifie l’équation de la sécante Hy = s et reste définie positive tant que
    yᵀs > 0. Avec des pas de Wolfe, la convergence est superlinéaire près d’un minimum non
    dégénéré (Nocedal et Wright 2006, théorème 6.6).
    """
    H, g = np.eye(x.size), f.grad(x)
    while True:
        d = -(H @ g)
        s = step(f, x, d) * d
        x = x + s
        yield x
        y, g = f.grad(x) - g, f.grad(x)
        if y @ s > 0:
            rho, Hy = 1 / (y @ s), H @ y
            u = rho * ((1 + rho * (y @ Hy)) / 2 * s - Hy)
            H += np.array([s, u]).T @ np.array([u, s])  # suᵀ + usᵀ : la formule, en O(n²)


def scaled_bfgs(f: Objective, x: Array, step: StepRule = wolfe) -> Iterator[Array]:
    """BFGS, où H est remise à l’échelle avant chaque mise à jour. C’est la méthode par défaut.

    H part d’une diagonale D², où D = I sauf pour les variables qui ont visiblement une petite
    unité. La première fois, on la multiplie par yᵀs/‖Dy‖² : l’unité de f ne compte plus.
    Ensuite, on l’agrandit du facteur sᵀH⁻¹s/yᵀs quand il dépasse 1, car BFGS corrige vite une
    matrice H trop grande, mais lentement une matrice trop petite.
    """
    g, first = f.grad(x), True
    D = lengths(EVERYWHERE, x / (np.abs(x).max() or 1.0), g)[0]
    H, rows = np.diag(D * D), np.empty((3, x.size))
    left, right = rows[:2].T, rows[1:]
    while True:
        d = H.dot(-g)
        alpha = step(f, x, d)
        s = alpha * d
        x = f.keep(x + s)  # f reconnaîtra ce tableau sans le relire
        yield x
        g, previous = f.grad(x), g
        y = g - previous
        if (ys := y.dot(s)) > 0:
            factor = ys / norm(D * y) / norm(D * y) if first else -alpha * s.dot(previous) / ys
            if first or factor > 1:
                H *= factor
            Hy, first = H.dot(y), False
            rows[0] = rows[2] = s
            rows[1] = (float(1 + y.dot(Hy) / ys) / 2 * s - Hy) / ys
            H += left.dot(right)  # suᵀ + usᵀ, où rows vaut (s, u, s)


def lbfgs(f: Objective, x: Array, step: StepRule = wolfe, memory: int = 10) -> Iterator[Array]:
    """L-BFGS : BFGS sans matrice, reconstruit à partir des ``memory`` derniers couples (s, y).

    Une itération coûte O(mn). La convergence est linéaire si f est lisse et fortement convexe
    (Liu et Nocedal 1989).
    """
    pairs: deque[tuple[Array, Array, float]] = deque(maxlen=memory)
    g = f.grad(x)
    while True:
        d = two_loops(-g, pairs) if pairs else -g / norm(g) * first_length(x)
        s = step(f, x, d) * d
        x = x + s
        yield x
        y, g = f.grad(x) - g, f.grad(x)
        if (ys := y @ s) > 0:
            pairs.append((s, y, float(1 / ys)))


def two_loops(q: Array, pairs: Sequence[tuple[Array, Array, float]]) -> Array:
    """Remplace q par Hq, où H₀ = (sᵀy/yᵀy) I (Nocedal et Wright 2006, algorithme 7.4)."""
    alphas = []
    for s, y, rho in reversed(pairs):
        alphas.append(rho * (s @ q))
        q -= alphas[-1] * y
    s, y, rho = pairs[-1]
    q /= rho * (y @ y)
    for s, y, rho in pairs:
        q += (alphas.pop() - rho * (y @ q)) * s
    return q


METHODS = {
    "bfgs": Method(
        bfgs,
        automatic=lambda f, x: scaled_bfgs(f, x, WarmStart(wolfe, 1.0)),
        matrices=2,
        restarts=True,
        patience=10,
    ),
    "l-bfgs": Method(lbfgs, restarts=True, patience=15),
}
