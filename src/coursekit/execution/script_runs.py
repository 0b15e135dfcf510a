"""Has sphinx-gallery run the scripts whose results are out of date, and keeps those results."""

import ast
import gc
import re
from concurrent.futures import ProcessPoolExecutor
from itertools import repeat
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx_gallery import gen_rst, py_source_parser

from coursekit.digests import files_digest
from coursekit.execution.opened_files import Recording
from coursekit.execution.script_results import Results
from coursekit.execution.stages import source_files
from coursekit.paths import GALLERY_PAGES, ROOT, THALWEG, gallery_scripts

logger = logging.getLogger(__name__)

WORKERS = 2
# A worker takes about as long to start as two scripts take to run.
SCRIPTS_WORTH_WORKERS = 5
_RUNNER = ("gallery.py", "opened_files.py", "script_results.py", "script_runs.py")

# sphinx-gallery's hooks have no way to hand something to each other.
_under_way: list[tuple[dict[str, Any], Recording]] = []


def _parse_script(file: str | Path) -> tuple[ast.Module | None, str]:
    """sphinx-gallery's own takes a byte order mark for a syntax error, and has no setting."""
    source = Path(file).read_text(encoding="utf-8-sig")
    try:
        return ast.parse(source), source
    except SyntaxError:
        return None, source


py_source_parser.parse_source_file = _parse_script


def _code_digest() -> str:
    runner = map(Path(__file__).with_name, _RUNNER)
    return files_digest(*source_files(THALWEG), ROOT / "requirements.txt", *runner)


def before_script(conf: dict[str, Any], run: dict[str, Any]) -> list[str]:
    """sphinx-gallery's `reset_argv`, its only hook that sees a script's namespace beforehand."""
    run["example_globals"]["__file__"] = run["src_file"]
    _under_way[:] = [(run, Recording())]
    return []


def after_script(conf: dict[str, Any], name: str, when: str) -> None:
    """One of sphinx-gallery's `reset_modules`."""
    if when != "after":
        return
    run, recording = _under_way.pop()
    srcdir = Path(conf["src_dir"])
    read = recording.stop(srcdir.parent, srcdir / GALLERY_PAGES)
    if run.get("passing"):
        namespace = run["example_globals"]
        Results(srcdir, Path(run["src_file"])).save(namespace, read, _code_digest())


def _start_worker() -> None:
    import matplotlib.pyplot  # noqa: F401

    gc.freeze()  # sphinx-gallery collects before each script: spare it the imported modules.


def _run_in_worker(script: Path, conf: dict[str, Any]) -> None:
    """A script that fails is left out of date: the build itself then runs it, and reports it."""
    target = Path(conf["src_dir"], GALLERY_PAGES, script.parent.name)
    target.mkdir(parents=True, exist_ok=True)
    with logging.suppress_logging():
        gen_rst.generate_file_rst(script.name, target, script.parent, conf)


def _refresh(app: Sphinx) -> None:
    conf, digest = app.config.sphinx_gallery_conf, _code_digest()
    outdated = []
    for script in gallery_scripts(app.srcdir):
        results = Results(app.srcdir, script)
        if not results.are_current(digest):
            results.discard()
            if not re.search(conf["ignore_pattern"], script.name):  # As a draft does.
                outdated.append(script)
    # sphinx-gallery's own workers wait for each other after each part, and lack _parse_script.
    if len(outdated) >= SCRIPTS_WORTH_WORKERS:
        logger.info("generating gallery: %d scripts in %d processes...", len(outdated), WORKERS)
        with ProcessPoolExecutor(WORKERS, initializer=_start_worker) as workers:
            list(workers.map(_run_in_worker, outdated, repeat(conf)))


def setup(app: Sphinx) -> None:
    # Once sphinx-gallery has completed its settings, and before it writes the gallery.
    app.connect("builder-inited", _refresh, priority=100)
