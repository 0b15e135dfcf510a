"""The Python namespaces of one page. The build and its doctests both go through them."""

import ast
import contextlib
import io
import warnings
from pathlib import Path
from typing import Any

import numpy as np

from coursekit.execution.pins import Pin
from coursekit.execution.script_results import Results, Variables
from coursekit.paths import find_script


class Session:
    """Shown code sees shown code only, so that a reader can redo it; hidden code sees both."""

    def __init__(self, srcdir: str | Path) -> None:
        self.srcdir = Path(srcdir)
        self.scripts: dict[Path, Variables] = {}
        self._shown: dict[str, Any] = {"__name__": "__main__"}
        self._hidden: dict[str, Any] = {"__name__": "__main__", "np": np, "script": self._script}

    def _script(self, name: str) -> Variables:
        """What the gallery's run of a script left."""
        script = find_script(self.srcdir, name)
        if script not in self.scripts:
            self.scripts[script] = Results(self.srcdir, script).variables()
        return self.scripts[script]

    def run(self, code: str, shown: bool, path: str = "<page>", line: int = 1) -> str:
        """Run a block and return what it prints."""
        tree = ast.parse("\n" * (line - 1) + code, path)
        before = dict(self._shown)
        with contextlib.redirect_stdout(io.StringIO()) as printed, warnings.catch_warnings():
            # A reader who runs shown code must not meet a warning that the page does not show.
            warnings.simplefilter("error" if shown else "ignore", RuntimeWarning)
            exec(compile(tree, path, "exec"), self._shown if shown else self._hidden)
        if shown:
            assigned = {
                node.id
                for node in ast.walk(tree)
                if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)
            }
            for name, value in self._shown.items():
                if name in assigned or name not in before or before[name] is not value:
                    self._hidden[name] = value
        return printed.getvalue()

    def evaluate(self, expression: str) -> Any:
        with contextlib.redirect_stdout(io.StringIO()), np.errstate(all="ignore"):
            return eval(expression, self._hidden)

    def check(self, expression: str, literal: str) -> None:
        """Print the literal if the expression still gives it, and otherwise what it gives."""
        value = self.evaluate(expression)
        print(literal if Pin(expression, literal).show(value).as_expected else repr(value))
