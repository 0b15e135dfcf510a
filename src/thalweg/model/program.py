"""Le problème sous contraintes, tel que le voient les méthodes et le verdict."""

import math
from collections.abc import Sequence
from typing import Any, TypeGuard

import numpy as np

from ..arrays import EPS, TINY, Array, Mask, finite, norm, sizes
from ..box import Box
from ..numerics.qp import solve_qp
from ..objective import Objective, Supplied
from ..trace import State
from .reading import Block, as_slsqp
from .vector import VectorFunction

#: Un itéré qui viole une contrainte de moins de cette part de ses termes compte comme admissible.
FEASIBLE = 1e-9
#: Une contrainte est satisfaite si son écart ne dépasse pas tant de fois son bruit.
NOISE_MARGIN = 8
#: Gauss-Newton ne gagne qu’un facteur 4 par pas vers une racine double ; cela y mène aux arrondis.
RESTORATION_STEPS = 50
#: Tant de pas lui suffisent vers une racine simple. Ensuite, c’est une racine multiple ou un pli,
#: qu’il n’atteindrait jamais : on essaie de les franchir d’un pas tant de fois plus long.
QUICK_STEPS, OVERSHOOT = 6, 4
#: Une contrainte dont le gradient est à cette part près une combinaison des autres est redondante :
#: c’est l’erreur des différences finies.
DEPENDENT = 1e-7
#: Au-delà de ce nombre de variables, on ne forme plus de matrice n × n.
DENSE = 300


class Program(Objective):
    """Minimiser ``f(x)`` pour x dans ``box`` et ``f.constraints(x)`` dans ``limits``."""

    def constrain(self, blocks: Sequence[Block]) -> None:
        """Pose les contraintes, qui peuvent ne pas exister."""
        self.blocks = blocks
        self._parts = [self._guarded(block) for block in blocks]
        self.limits = Box(
            np.concatenate([[], *(block.low for block in blocks)]),
            np.concatenate([[], *(block.high for block in blocks)]),
        )
        self.m = self.limits.lower.size
        self.multiplier_trace = [np.zeros(self.m)]
        self._tolerated = np.zeros(self.m)  # d’après le dernier itéré observé

    def constraints(self, x: Array) -> Array:
        """Les valeurs de toutes les contraintes, bout à bout."""
        return np.concatenate([[], *(part(x) for part in self._parts)])

    def jacobian(self, x: Array) -> Array:
        """Les gradients des contraintes, un par ligne."""
        return np.vstack([np.empty((0, x.size)), *(part.jacobian(x) for part in self._parts)])

    def ascend(self, x: Array, multipliers: Array, step: Any) -> Array:
        """λ + α c(x) pour une égalité c = 0, max(0, λ + α c(x)) pour une inégalité c ≤ 0."""
        return np.asarray(step * self.limits.excess(self.constraints(x) + multipliers / step))

    def defined(self, x: Array) -> bool:
        """Vrai si f, les contraintes et leurs dérivées sont finies en x."""
        parts = (self.constraints, self.jacobian)
        return all(np.isfinite(part(x)).all() for part in parts) and super().defined(x)

    def constraint_noise(self, x: Array, c: Array, J: Array) -> Array:
        """L’écart qu’il faut tolérer sur chaque contrainte, de valeur c et de jacobienne J."""
        terms = np.abs(c) + np.abs(J) @ np.abs(x)
        counts = [block.low.size for block in self.blocks]
        eps = np.repeat([part.eps for part in self._parts], counts)
        measured = np.repeat([part.differences.noise for part in self._parts], counts)
        return NOISE_MARGIN * (eps * terms + measured)

    @property
    def has_noisy_constraints(self) -> bool:
        """Vrai si les différences finies ont trouvé du bruit dans une contrainte."""
        return any(part.differences.noise for part in self._parts)

    def tolerate_noise(self, x: Array, c: Array, J: Array) -> None:
        """Règle ``respects_limits`` sur le bruit des contraintes au voisinage de x."""
        self._tolerated = NOISE_MARGIN * self.constraint_noise(x, c, J)

    def respects_limits(self, x: Array) -> bool:
        if not super().respects_limits(x):
            return False
        excess = np.abs(self.limits.excess(self.constraints(x)))
        return bool((excess <= self._tolerated).all())

    def signs_near(self, x: Array, margin: Array) -> Box:
        """Les signes permis aux multiplicateurs des contraintes à moins de ``margin`` de x."""
        c, J = self.constraints(x), self.jacobian(x)
        self.tolerate_noise(x, c, J)
        return self.allowed_signs(c, np.abs(J) @ margin + self.constraint_noise(x, c, J))

    def distance_to_limits(self, x: Array, unit: Array) -> float:
        excess = np.abs(self.limits.excess(self.constraints(x)))
        return float(np.max(excess / (np.abs(self.jacobian(x)) @ unit + TINY), initial=0))

    def admissible(self, x: Array) -> Array | None:
        # Décoller à peine une variable de sa borne cacherait au verdict que celle-ci la retient.
        on_bounds = self.box.touches(x)
        inside = self.restore(x, self.limits, on_bounds) if on_bounds.any() else None
        return self.restore(x, self.limits) if inside is None else inside

    def restore(
        self, x: Array, limits: Box, pinned: Any = False, size: Array | None = None
    ) -> Array | None:
        """Ramène les contraintes dans ``limits`` par Gauss-Newton, sans bouger ``pinned``."""
        x = self.project(x)
        size = sizes(x) if size is None else size
        for k in range(RESTORATION_STEPS):
            c = self.constraints(x)
            excess = limits.excess(c)
            if not excess.any():
                return x
            J = self.jacobian(x)
            if not (np.isfinite(excess).all() and np.isfinite(J).all()):
                return None
            if (np.abs(excess) <= self.constraint_noise(x, c, J)).all():
                return x
            A = J * np.where(pinned, 0, size)
            unit = np.maximum(np.linalg.norm(A, axis=1), EPS * np.abs(excess) + TINY)
            rows = limits.touches(c)
            d = size * self._correction(x, (A / unit[:, None])[rows], (excess / unit)[rows])
            if k >= QUICK_STEPS:
                beyond = self.project(x + OVERSHOOT * d)
                if not limits.excess(self.constraints(beyond)).any():
                    return beyond
            error = norm(excess / unit)
            for t in 0.25 ** np.arange(6):
                trial = self.project(x + t * d)
                if norm(limits.excess(self.constraints(trial)) / unit) < (1 - t / 100) * error:
                    x = trial
                    break
            else:  # plus rien à gagner : c’est le bruit des contraintes, ou une impasse
                return x if error <= 1e3 * EPS else None
        return None

    def fit_multipliers(self, x: Array, g: Array, J: Array, signs: Box, size: Array) -> Array:
        """Les λ des signes permis qui, aidés des bornes atteintes, annulent au mieux ∇f + Jᵀλ."""
        rows, lam = signs.lower < signs.upper, np.zeros(self.m)
        if not rows.any():
            return lam
        A, b = J[rows] * size, finite(g) * size
        unit = np.linalg.norm(A, axis=1)
        unit[unit == 0] = 1
        A, low, high = A / unit[:, None], x <= self.box.lower, x >= self.box.upper
        inside = ~(low | high)
        lam[rows] = np.linalg.lstsq(A[:, inside].T, -b[inside], rcond=DEPENDENT)[0] / unit
        leaving = ~inside & ~self.box.blocks(x, -g - lam @ J)
        if (signs.excess(lam).any() or leaving.any()) and x.size <= DENSE:
            # Projeter −∇f sur le cône des directions permises donne les mêmes multiplicateurs.
            cone = (np.where(signs.lower < 0, 0, -np.inf), np.where(signs.upper > 0, 0, np.inf))
            walls = np.where(low, 0, -np.inf), np.where(high, 0, np.inf)
            projection = solve_qp(np.eye(x.size), b, A, cone[0][rows], cone[1][rows], *walls)
            lam[rows] = projection.multipliers / unit
        return signs.project(lam) + 0.0

    def allowed_signs(self, c: Array, margin: Array) -> Box:
        """Les signes permis aux multiplicateurs : aucun à plus de ``margin`` d’une limite."""
        equal = self.limits.lower == self.limits.upper
        return Box(
            np.where(equal | (c <= self.limits.lower + margin), -np.inf, 0),
            np.where(equal | (c >= self.limits.upper - margin), np.inf, 0),
        )

    def observe(self, x: Array, companion: Any = None) -> State:
        state = super().observe(x)
        if not math.isfinite(state.fun) or state.grad is None:
            return state
        c, J = self.constraints(x), self.jacobian(x)
        if not (np.isfinite(c).all() and np.isfinite(J).all()):
            return State(x, math.nan, math.nan, state.grad)
        lam = self._fitted(x, state.grad, c, J) if companion is None else companion
        if companion is not None:
            self.multiplier_trace.append(lam)
        excess = np.abs(self.limits.excess(c))
        terms = np.abs(J) @ np.abs(x) + excess
        self.tolerate_noise(x, c, J)
        violated = excess > FEASIBLE * terms + self._tolerated
        violation = float(np.max(excess / terms, where=violated, initial=0))
        measure = self._kkt_residual(x, state.grad, c, J, lam)
        extras = {"c": c, "J": J, "lam": lam}
        return State(x, state.fun, measure, state.grad, False, violation, extras)

    def report(self, state: State) -> dict[str, Any]:
        x, g = state.x, state.grad
        lam, nu = np.full(self.m, np.nan), np.full(x.size, np.nan)
        residual = maxcv = math.nan
        if g is not None and state.extras:
            c, J = state.extras["c"], state.extras["J"]
            candidates = [state.extras["lam"], self._fitted(x, g, c, J)]
            lam = min(candidates, key=lambda lam: self._kkt_residual(x, g, c, J, lam))
            residual = self._kkt_residual(x, g, c, J, lam)
            maxcv = float(np.abs(self.limits.excess(c)).max(initial=0))
            nu = np.where(self.box.blocks(x, -g - lam @ J), -g - lam @ J, 0.0)
            if not (self.has_jac and all(block.jac for block in self.blocks)):
                nu[self.box.lower == self.box.upper] = np.nan
        return {
            "multipliers": lam + 0.0,
            "slsqp_multipliers": as_slsqp(lam, self.blocks),
            "bound_multipliers": nu,
            "kkt_residual": residual,
            "maxcv": maxcv,
            "constr_violation": maxcv,
        }

    def supplied(self) -> list[Supplied]:
        return super().supplied() + [
            (f"Le jac de {block.name}", part.fun, part.jac)
            for block, part in zip(self.blocks, self._parts, strict=True)
            if part.jac and not block.linear
        ]

    def save_calls(self, thrifty: bool) -> None:
        super().save_calls(thrifty)
        for part in self._parts:
            part.save_calls(thrifty)

    def _guarded(self, block: Block) -> VectorFunction:
        def through(name: str, function: Any, read: Any, shape: Any) -> Any:
            def call(x: Array) -> Array:
                answer = self.call(name, function, x, read, block.args)
                return np.full(shape, np.nan) if answer is None else answer

            return call

        m, n = block.low.size, self.box.lower.size
        fun = through(block.name, block.fun, block.read, m)
        jac = block.jac and through(f"jac de {block.name}", block.jac, block.read_jacobian, (m, n))
        return VectorFunction(fun, jac, self.box, block.eps)

    def _correction(self, x: Array, A: Array, excess: Array) -> Array:
        """Le plus petit d tel que Ad ≈ −excess, sans les variables qu’une borne arrêterait."""
        free: Mask = np.full(x.size, True)
        while True:
            d = np.linalg.lstsq(A * free, -excess, rcond=1e-12)[0] * free
            if not (blocked := self.box.blocks(x, d)).any():
                return np.asarray(d)
            free &= ~blocked

    def _fitted(self, x: Array, g: Array, c: Array, J: Array) -> Array:
        margin = math.sqrt(EPS) * (np.abs(J) @ np.abs(x)) + self.constraint_noise(x, c, J)
        size = np.maximum(sizes(x), math.sqrt(EPS) * np.abs(x).max())
        return self.fit_multipliers(x, g, J, self.allowed_signs(c, margin), size)

    def _kkt_residual(self, x: Array, g: Array, c: Array, J: Array, lam: Array) -> float:
        """Le plus grand des défauts de stationnarité, d’admissibilité et de complémentarité."""
        gap = np.where(lam > 0, self.limits.upper - c, c - self.limits.lower)
        slack = np.abs(lam) * np.where(lam == 0, 0, np.maximum(gap, 0))
        stationarity = norm(self._unblocked(x, g + lam @ J))
        return float(np.max([stationarity, *np.abs(self.limits.excess(c)), *slack]))


def has_constraints(problem: Objective) -> TypeGuard[Program]:
    """Vrai si le problème a d’autres limites que des bornes."""
    return isinstance(problem, Program) and problem.m > 0
