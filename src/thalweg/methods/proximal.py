"""Les méthodes proximales, pour f + h : f est lisse, h est donnée par l’option ``prox``.

``result.fun`` et ``trace.fun`` valent f + h. ``tol`` et ``trace.grad_norm`` portent sur
‖x − prox(x − α∇f(x))‖/α, qui remplace ‖∇f‖.
"""

from collections.abc import Iterator

import numpy as np

from ..arrays import EPS, TINY, Array, sizes
from ..model.composite import natural_step
from ..objective import Objective
from ..protocol import Method
from ..prox import Prox

#: Une courbure qui ne vaut pas tant de fois les arrondis de f se lit mieux dans son gradient.
ROUNDINGS = 1e3


def ista(f: Objective, x: Array, prox: Prox, step: float) -> Iterator[Array]:
    """ISTA, ou gradient proximal : x ← prox(x − α ∇f(x)).

    Si f est convexe et L-lisse, h convexe et α ≤ 1/L, l’écart de f + h à son minimum est au plus
    ‖x₀ − x*‖²/(2αk) (Beck et Teboulle 2009). Sans ``step``, le pas est trouvé par rebroussement.
    """
    while True:
        x = prox(x - step * f.grad(x), step)
        yield x


def fista(f: Objective, x: Array, prox: Prox, step: float) -> Iterator[Array]:
    """FISTA : le pas d’ISTA, fait depuis le point extrapolé y de Nesterov.

    Sous les mêmes hypothèses, l’écart est au plus 2‖x₀ − x*‖²/(α(k + 1)²) (Beck et Teboulle
    2009). Sans ``step`` : rebroussement, et inertie remise à zéro dès qu’elle nuit.
    """
    y, t = x, 1.0
    while True:
        previous, x = x, prox(y - step * f.grad(y), step)
        yield x
        t_next = (1 + (1 + 4 * t * t) ** 0.5) / 2
        y, t = x + (t - 1) / t_next * (x - previous), t_next


def backtrack(f: Objective, y: Array, prox: Prox, step: float) -> tuple[Array, float]:
    """Divise α par deux jusqu’à ce que la parabole de courbure 1/α majore f au nouveau point."""
    value, g = f(y), f.grad(y)
    while step > TINY:
        x = prox(y - step * g, step)
        d = x - y
        bend, allowed = f(x) - value - g @ d, d @ d / (2 * step)
        lost = abs(bend) < ROUNDINGS * f.eps * (abs(value) + np.abs(g) @ np.abs(y))
        if lost:  # les valeurs de f ne départagent plus les pas
            bend = (f.grad(x) - g) @ d / 2
        if (bend <= allowed and f.defined(x)) or (np.abs(d) <= EPS * sizes(y)).all():
            return x, step
        step /= 2
    return y, step


def backtracking_ista(f: Objective, x: Array, prox: Prox) -> Iterator[tuple[Array, float]]:
    """ISTA sans connaître L : chaque recherche repart d’un pas un peu plus long."""
    step = natural_step(f, x, sizes(x))
    while True:
        x, step = backtrack(f, x, prox, min(1.5 * step, 1e300))
        yield x, step


def backtracking_fista(f: Objective, x: Array, prox: Prox) -> Iterator[tuple[Array, float]]:
    """FISTA sans connaître L ni μ, avec le redémarrage d’O’Donoghue et Candès (2015)."""
    y, t, step = x, 1.0, natural_step(f, x, sizes(x))
    while True:
        previous, (x, step) = x, backtrack(f, y, prox, min(1.1 * step, 1e300))
        yield x, step
        if (y - x) @ (x - previous) > 0:
            t = 1.0
        t_next = (1 + (1 + 4 * t * t) ** 0.5) / 2
        y, t = f.project(x + (t - 1) / t_next * (x - previous)), t_next
        if not f.defined(y):
            y, t = x, 1.0


METHODS = {
    textbook.__name__: Method(
        textbook,
        automatic,
        line_search=False,
        restarts=True,
        patience=50,
        handles=("prox", "bounds"),
    )
    for textbook, automatic in ((ista, backtracking_ista), (fista, backtracking_fista))
}
