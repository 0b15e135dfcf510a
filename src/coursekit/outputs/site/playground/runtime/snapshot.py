"""Notes all that a function reads, so that it can be called later as it was."""

import contextlib
import gc
import types
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

import numpy as np

# A cell may run a thousand minimisations, and keeps a dozen. What lies beyond these limits is not
# noted; if it then changes, the run's recorded values show it.
MOST_OBJECTS = 5000
MOST_BYTES = 16 * 2**20

_OPAQUE = (types.ModuleType, types.CodeType, types.FrameType, types.GeneratorType, str, int, float)


def _names(code: types.CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, types.CodeType):
            yield from _names(constant)


def _refill(container: Any, content: Any) -> None:
    container.clear()
    (container.extend if isinstance(container, list | deque) else container.update)(content)


class Snapshot:
    """`restore` writes into the cell's own objects, which nothing uses once the cell has ended."""

    def __init__(self, *roots: object) -> None:
        self._undo: list[Callable[[], object]] = []
        self._bytes = 0
        seen: dict[int, object] = {}
        pending = deque(roots)
        while pending and len(seen) < MOST_OBJECTS:
            item = pending.popleft()
            if id(item) not in seen and not isinstance(item, _OPAQUE):
                seen[id(item)] = item
                pending.extend(self._note(item))

    def restore(self) -> None:
        for undo in self._undo:
            # An array may have been resized or locked since, and an Enum refuses its own members.
            with contextlib.suppress(ValueError, AttributeError):
                undo()

    def _note(self, item: Any) -> Iterable[object]:
        """Notes the state of `item`, and returns what it refers to."""
        if isinstance(item, types.FunctionType):
            return self._note_function(item)
        if isinstance(item, type):
            return self._note_class(item) if item.__module__ == "__main__" else ()
        if isinstance(item, np.ndarray):
            if self._bytes + item.nbytes <= MOST_BYTES:
                self._bytes += item.nbytes
                self._undo.append(partial(np.copyto, item, item.copy()))
            return ()
        referents = gc.get_referents(item)
        if isinstance(item, types.CellType) and referents:
            self._undo.append(partial(setattr, item, "cell_contents", item.cell_contents))
        elif isinstance(item, list | deque | dict | set):
            self._undo.append(partial(_refill, item, item.copy()))
        elif type(item).__dictoffset__:
            referents.append(vars(item))
        return referents

    def _note_function(self, function: types.FunctionType) -> Iterable[object]:
        held = [function.__closure__, function.__defaults__, function.__kwdefaults__]
        namespace = function.__globals__
        if namespace.get("__name__") == "__main__":
            self._undo.append(partial(namespace.update, namespace.copy()))
            held += [namespace.get(name) for name in _names(function.__code__)]
        return [*held, vars(function)]

    def _note_class(self, kind: type) -> Iterable[object]:
        for name, value in vars(kind).items():
            if not name.startswith("__"):
                self._undo.append(partial(setattr, kind, name, value))
        return [*vars(kind).values(), *kind.__bases__]
