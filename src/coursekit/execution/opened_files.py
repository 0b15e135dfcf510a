"""Notices the files of the repository that some code reads, so that nobody has to declare them."""

import functools
import json
import os
import sys
from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from coursekit.paths import THALWEG

_KERNEL_STARTUP = Path(__file__).with_name("kernel_startup.py")
_KERNEL_LOG_VARIABLE = "COURSEKIT_OPENED_FILES"
# Their changes are tracked as a whole: see freshness.py.
_CODE = (Path(sys.prefix), THALWEG, Path(__file__).parents[1])
_NOT_SOURCES = (".", "__pycache__", "node_modules")


class Recording:
    """What this process opens or lists until `stop`. A new recording ends the one under way."""

    current: "Recording | None" = None

    def __init__(self) -> None:
        self._is_read: dict[str, bool] = {}
        _listen()
        Recording.current = self

    def note(self, path: str, flags: int) -> None:
        # A file that the code has itself written is not one of its sources.
        self._is_read.setdefault(path, not flags & (os.O_WRONLY | os.O_TRUNC | os.O_EXCL))

    def stop(self, repository: Path, *generated: Path) -> list[Path]:
        Recording.current = None
        ignored = [folder.resolve() for folder in (*_CODE, *generated)]
        return [
            path
            for path in sorted(Path(name) for name, is_read in self._is_read.items() if is_read)
            if path.is_relative_to(repository)
            and not any(p.startswith(_NOT_SOURCES) for p in path.relative_to(repository).parts)
            and not any(map(path.resolve().is_relative_to, ignored))
        ]


def _audit(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in ("open", "os.listdir", "os.scandir") or Recording.current is None:
        return
    # Python lists each folder in which it looks for a module.
    caller = sys._getframe().f_back
    if event != "open" and caller and caller.f_globals.get("__name__", "").startswith("importlib"):
        return
    if not isinstance(arguments[0], int):
        path = os.path.abspath(os.fsdecode(arguments[0] or "."))
        Recording.current.note(path, arguments[2] if event == "open" else os.O_RDONLY)


@functools.cache
def _listen() -> None:
    sys.addaudithook(_audit)  # It can never be removed.


def _kernel_log(app: Sphinx) -> Path:
    return app.doctreedir / "opened-by-kernel.jsonl"


def _start_page(app: Sphinx, docname: str, source: list[str]) -> None:
    # A MyST-NB page runs in another process, which inherits these.
    os.environ["PYTHONSTARTUP"] = str(_KERNEL_STARTUP)
    os.environ[_KERNEL_LOG_VARIABLE] = str(_kernel_log(app))
    app.doctreedir.mkdir(parents=True, exist_ok=True)
    _kernel_log(app).write_text("")
    Recording()


def _depend_on_opened_files(app: Sphinx, document: nodes.document) -> None:
    """Among them are the results of the scripts that the page uses, which each run rewrites."""
    recording = Recording.current
    assert recording
    for line in _kernel_log(app).read_text().splitlines():
        recording.note(*json.loads(line))
    for path in recording.stop(Path(app.srcdir).parent, app.doctreedir, app.outdir):
        if path.is_file():
            app.env.note_dependency(path)


def setup(app: Sphinx) -> None:
    app.connect("source-read", _start_page)
    app.connect("doctree-read", _depend_on_opened_files, priority=999)
