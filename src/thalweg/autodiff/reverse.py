"""Le mode inverse, ou rétropropagation : noter le calcul, puis le remonter."""

from collections.abc import Callable, Sequence
from functools import partial
from graphlib import TopologicalSorter
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from thalweg.autodiff.rules import PARTIALS
from thalweg.autodiff.tracked import Tracked, evaluate, real, value_of


class Node(Tracked):
    """Un nœud du graphe de calcul : une valeur, et les nœuds dont elle provient.

    ``parents`` associe à chacun la fonction qui lui transmet l’adjoint de ce nœud, c’est-à-dire
    la dérivée du résultat final par rapport à ``value``. :func:`backward` remplit ``adjoint``.
    """

    def __init__(self, value: ArrayLike, parents: Sequence[tuple[Any, Any]] = ()) -> None:
        self.value = real(value)
        self.parents = [(u, pull) for u, pull in parents if isinstance(u, Node)]
        self.adjoint: Any = 0.0

    def __repr__(self) -> str:
        return f"Node({self.value})"

    @classmethod
    def apply(cls, operation: np.ufunc, *operands: Any) -> "Node":
        """Calcule la valeur et note, pour chaque argument, comment lui rendre l’adjoint."""
        # Une constante est copiée : elle pourrait changer avant la remontée.
        values = [u.value if isinstance(u, Node) else u.copy() for u in operands]

        def pull(i: int, adjoint: Any) -> Any:
            if operation is np.matmul:
                return _pull_product(i, adjoint, *values)
            return _sum_to(values[i].shape, adjoint * PARTIALS[operation][i](*values))

        return Node(operation(*values), [(u, partial(pull, i)) for i, u in enumerate(operands)])

    def __getitem__(self, index: Any) -> "Node":
        positions = np.arange(self.size).reshape(self.shape)[index].flatten()

        def pull(adjoint: Any) -> Any:  # un coefficient lu deux fois reçoit deux contributions
            return np.bincount(positions, np.ravel(adjoint), self.size).reshape(self.shape)

        return Node(self.value[index], [(self, pull)])

    def sum(self, axis: Any = None, keepdims: bool = False) -> "Node":
        def pull(adjoint: Any) -> Any:
            kept = adjoint if keepdims or axis is None else np.expand_dims(adjoint, axis)
            return np.broadcast_to(kept, self.shape)

        return Node(self.value.sum(axis, keepdims=keepdims), [(self, pull)])

    @classmethod
    def join(cls, parts: list[Any], axis: int) -> "Node":
        ends = np.cumsum([u.shape[axis] for u in parts])
        spans = [np.arange(end - u.shape[axis], end) for u, end in zip(parts, ends, strict=True)]
        pulls = [partial(np.take, indices=span, axis=axis) for span in spans]
        value = np.concatenate([value_of(u) for u in parts], axis)
        return Node(value, list(zip(parts, pulls, strict=True)))


def _pull_product(i: int, adjoint: Any, a: Any, b: Any) -> Any:
    """Pour C = AB, l’adjoint de A est C̄Bᵀ et celui de B est AᵀC̄."""
    A, B = a.reshape(-1, a.shape[-1]), b.reshape(len(b), -1)
    C = np.reshape(adjoint, (len(A), B.shape[1]))
    return (C @ B.T).reshape(a.shape) if i == 0 else (A.T @ C).reshape(b.shape)


def _sum_to(shape: tuple[int, ...], adjoint: Any) -> Any:
    """Là où NumPy a répété un argument pour l’accorder à l’autre, les adjoints s’ajoutent."""
    adjoint = np.sum(adjoint, tuple(range(np.ndim(adjoint) - len(shape))))
    return adjoint.sum(tuple(i for i, n in enumerate(shape) if n == 1), keepdims=True)


def _history(output: Node) -> list[Node]:
    """Les nœuds dont dépend ``output``, chacun placé après ses parents."""
    nodes, pending = {}, [output]
    while pending:
        node = pending.pop()
        if id(node) not in nodes:
            nodes[id(node)] = node
            pending += [parent for parent, _ in node.parents]
    graph = {key: [id(parent) for parent, _ in node.parents] for key, node in nodes.items()}
    return [nodes[key] for key in TopologicalSorter(graph).static_order()]


def backward(output: Node) -> None:
    """Remonte le calcul de ``output``, un nombre, et remplit l’adjoint de chaque nœud."""
    if output.size != 1:
        raise ValueError(f"La fonction doit rendre un nombre, pas un tableau {output.shape}.")
    history = _history(output)
    for node in history:
        node.adjoint = 0.0
    output.adjoint = np.ones(output.shape)[()]
    for node in reversed(history):
        for parent, pull in node.parents:
            parent.adjoint = parent.adjoint + pull(node.adjoint)


def value_and_grad(fun: Callable[..., Any]) -> Callable[..., tuple[float, Any]]:
    """La fonction ``(x, *args) -> (valeur, gradient)`` : un aller, un retour, quel que soit n."""

    def both(x: ArrayLike, *args: Any, **kwargs: Any) -> tuple[float, Any]:
        leaf = Node(x)
        y = evaluate(fun, leaf, *args, **kwargs)
        output = y if isinstance(y, Node) else Node(y)
        backward(output)
        return output.value.item(), leaf.adjoint + np.zeros(leaf.shape)

    return both


def grad(fun: Callable[..., Any]) -> Callable[..., Any]:
    """La fonction ``(x, *args) -> gradient``, à passer comme ``jac``."""
    both = value_and_grad(fun)
    return lambda x, *args, **kwargs: both(x, *args, **kwargs)[1]
