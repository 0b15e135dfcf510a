"""Runs one cell after those it needs, in a fresh namespace: the page alone decides the output."""

import ast
import contextlib
import io
import json
import linecache
import sys
import traceback
import types
import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from .dependencies import Cell, Page, Step
from .errors import explain, file_name, place
from .integers import with_desktop_integers
from .mistakes import suspicions
from .results import Run, recording

MOST_CHARACTERS = 20_000
MOST_LINES = 500

FORGOTTEN = (
    "Seuls les itérés sont tracés\u00a0: Python a été arrêté. Exécutez de nouveau la cellule."
)

Emit = Callable[[str, str], object]

_runs: dict[int, list[Run]] = {}


class _Output(io.TextIOBase):
    """Sends text as it comes, so that an endless loop shows what it printed, up to a limit."""

    def __init__(self, emit: Emit) -> None:
        self.emit = emit
        self.characters, self.lines, self.full = MOST_CHARACTERS, MOST_LINES, False
        self.warned: set[str] = set()

    def send(self, kind: str, text: str) -> None:
        if self.full or not text:
            return
        kept = "".join(text[: self.characters].splitlines(keepends=True)[: self.lines])
        self.characters -= len(kept)
        self.lines -= kept.count("\n")
        self.emit(kind, kept)
        if kept != text:
            self.full = True
            self.emit("truncated", "")

    def warn(self, where: str | None, message: object) -> None:
        text = f"Avertissement{f', {where}' if where else ''} : {message}\n"
        if not self.full and text not in self.warned:
            self.warned.add(text)
            self.send("note", text)

    def write(self, text: str) -> int:
        self.send("printed", text)
        return len(text)


@contextlib.contextmanager
def _writing_to(output: _Output, current: int) -> Iterator[None]:
    def warn(message: object, category: object, file: str, line: int, *_: object) -> None:
        stack = [
            (frame.f_code.co_filename, n) for frame, n in traceback.walk_stack(sys._getframe())
        ]
        places = (place(*at, current) for at in [(file, line), *stack])
        output.warn(next(filter(None, places), None), message)

    stream: Any = output
    with (
        contextlib.redirect_stdout(stream),
        contextlib.redirect_stderr(stream),
        warnings.catch_warnings(),
    ):
        # Python would tell repeats by NumPy's caller, which is always integers.py.
        warnings.simplefilter("always")
        vars(warnings)["showwarning"] = warn
        yield


@contextlib.contextmanager
def _fresh_namespace() -> Iterator[dict[str, Any]]:
    main = types.ModuleType("__main__")
    previous = sys.modules["__main__"], sys.stdin
    sys.modules["__main__"], sys.stdin = main, io.StringIO()
    try:
        with np.printoptions(), np.errstate():
            yield vars(main)
    finally:
        sys.modules["__main__"], sys.stdin = previous


def _execute(step: Step, namespace: dict[str, Any]) -> object:
    """The value of the last line if it is an expression, as in a notebook."""
    file = file_name(step.cell)
    linecache.cache[file] = len(step.source), None, step.source.splitlines(keepends=True), file
    tree = with_desktop_integers(ast.parse(step.source, file))
    last = tree.body.pop() if tree.body and isinstance(tree.body[-1], ast.Expr) else None
    exec(compile(tree, file, "exec"), namespace)
    if isinstance(last, ast.Expr):
        return eval(compile(ast.Expression(last.value), file, "eval"), namespace)
    return None


def _replay(steps: list[Step], namespace: dict[str, Any], emit: Emit) -> None:
    for step in steps:
        emit("replaying", str(step.cell + 1))
        tolerated = (Exception,) if step.optional else ()
        with _writing_to(_Output(lambda *_: None), step.cell), contextlib.suppress(*tolerated):
            _execute(step, namespace)
    emit("replaying", "")


def run(cells: list[Cell], index: int, emit: Emit) -> dict[str, Any]:
    output, error = _Output(emit), None
    _runs[index] = []
    with _fresh_namespace() as namespace:
        try:
            with _writing_to(_Output(lambda *_: None), index):
                prelude = Page(cells[: index + 1]).prelude(index)
            for step in [*prelude, Step(index, cells[index].source)]:
                for line, doubt in suspicions(step.source):
                    output.warn(place(file_name(step.cell), line, index), doubt)
            _replay(prelude, namespace, emit)
            with _writing_to(output, index), recording() as runs:
                value = _execute(Step(index, cells[index].source), namespace)
                if value is not None:
                    output.send("value", f"{value!r}\n")
            _runs[index] = list(runs)
        except BaseException as caught:  # sys.exit() must not end the interpreter.
            error = explain(caught, index)
    return {"error": error, "runs": [each.summary() for each in _runs[index]]}


def answer(request: str, emit: Emit) -> str:
    """The worker's one entry point, from JSON to JSON."""
    asked = json.loads(request)
    if "axes" in asked:
        runs = _runs.get(asked["index"])
        backdrop = runs[asked["run"]].backdrop if runs else None
        return json.dumps(backdrop.on_grid(asked["axes"]) if backdrop else {"refusal": FORGOTTEN})
    return json.dumps(run([Cell(**cell) for cell in asked["cells"]], asked["index"], emit))
