"""Keeps an incremental build as right as a clean one.

Left alone, Sphinx and sphinx-gallery ignore the package that the pages run, report a warning only
once, and do not rewrite a page when something that it links to has changed.
"""

import functools
import json
import logging
from pathlib import Path

from sphinx.application import Sphinx
from sphinx.builders import Builder
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util.logging import NAMESPACE, WarningSuppressor

from coursekit.digests import files_digest, text_digest
from coursekit.execution.stages import CodeDigests, code_digests, source_files
from coursekit.markup.figures import descriptions
from coursekit.paths import ROOT, THALWEG, lessons, page_script
from coursekit.sphinx_internals import PageStore

_EXTENSION = Path(__file__).parents[1]
_gathering_pages = PageStore[bool]("gathering_pages")


def gathers_from_lessons(env: BuildEnvironment) -> None:
    """Declare that the page being read copies passages from the lessons when it is written."""
    _gathering_pages(env)[env.docname] = True


@functools.cache
def _own_code() -> CodeDigests:
    return code_digests(_EXTENSION)


def _track_sources(app: Sphinx, config: Config) -> None:
    """Sphinx reads every page again when this setting changes."""
    pins = (ROOT / "requirements.txt", ROOT / "package-lock.json")
    config.sources_digest = files_digest(*source_files(THALWEG), *pins) + _own_code().reading


class _WarningLog(logging.Handler):
    """Saves each warning as it comes, so that even an interrupted build leaves it to the next."""

    def __init__(self, app: Sphinx) -> None:
        super().__init__(logging.WARNING)
        self.addFilter(WarningSuppressor(app))
        self.file = app.doctreedir / "unsettled-warnings.jsonl"
        self.previous = self.file.read_text().splitlines() if self.file.exists() else []
        self.current: list[str] = []

    def emit(self, record: logging.LogRecord) -> None:
        self.current.append(json.dumps(f"{getattr(record, 'location', '')} {record.getMessage()}"))
        self._save(self.previous + self.current)

    def _save(self, warnings: list[str]) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True)
        self.file.write_text("\n".join(warnings))

    def pages_to_read_again(self, app: Sphinx, env: BuildEnvironment, *_: object) -> set[str]:
        files = {
            docname: (str(app.srcdir / docname), str(page_script(app.srcdir, docname) or "\0"))
            for docname in env.found_docs
        }
        pages: set[str] = set()
        for warning in map(json.loads, self.previous):
            named = {name for name, paths in files.items() if any(p in warning for p in paths)}
            pages |= named or env.found_docs
        return pages

    def leave_checks_out(self, app: Sphinx, builder: Builder) -> None:
        """The doctest builder checks every page each time, so its own warnings always come back."""
        if builder.name == "doctest":
            logging.getLogger(NAMESPACE).removeHandler(self)

    def settle(self, app: Sphinx, exception: Exception | None) -> None:
        if exception is None:
            self._save(self.current)


def _log_warnings(app: Sphinx, config: Config) -> None:
    log = _WarningLog(app)
    logging.getLogger(NAMESPACE).addHandler(log)
    app.connect("env-get-outdated", log.pages_to_read_again)
    app.connect("write-started", log.leave_checks_out, priority=0)
    app.connect("build-finished", log.settle, priority=999)


def page_stamps(env: BuildEnvironment) -> dict[str, str]:
    """For each page, a digest of all that its output depends on."""
    labels = env.domains.standard_domain
    cited = {t.key for use in env.domains["cite"].data["citation_refs"] for t in use.targets}
    shared = [
        _own_code().writing,
        sorted(labels.labels.items(), key=str),
        sorted(labels.anonlabels.items()),
        sorted(labels.objects.items()),
        sorted(env.domains.math_domain.equations.items()),
        sorted(env.domains.python_domain.objects),
        sorted((name, title.astext()) for name, title in env.titles.items()),
        sorted(env.toc_fignumbers.items()),
        sorted(env.toctree_includes.items()),
        sorted(descriptions(env).items()),
        sorted(cited),
    ]
    links = text_digest(repr(shared))
    lessons_read = [env.all_docs[docname] for docname in lessons(env).values()]
    gathering = _gathering_pages(env)
    return {
        docname: text_digest(repr((links, read, docname in gathering and lessons_read)))
        for docname, read in env.all_docs.items()
    }


def _written_stamps(env: BuildEnvironment) -> dict[str, str]:
    """The site's own writers stay out of `page_stamps`, which also dates the PDFs."""
    return {page: text_digest(stamp + _own_code().site) for page, stamp in page_stamps(env).items()}


def _stamps_file(app: Sphinx) -> Path:
    # One per output folder: the builders share their doctrees, so one may read for another.
    return app.doctreedir / f"written-{app.outdir.name}.json"


def _pages_to_write_again(app: Sphinx, env: BuildEnvironment) -> list[str]:
    file = _stamps_file(app)
    written = json.loads(file.read_text()) if file.exists() else {}
    for docname in written.keys() - env.all_docs.keys():
        (app.outdir / f"{docname}.html").unlink(missing_ok=True)
    return [page for page, stamp in _written_stamps(env).items() if written.get(page) != stamp]


def _record_written(app: Sphinx, exception: Exception | None) -> None:
    if exception is None:
        _stamps_file(app).write_text(json.dumps(_written_stamps(app.env)))


def setup(app: Sphinx) -> None:
    app.add_config_value("sources_digest", "", "env")
    app.connect("config-inited", _track_sources)
    app.connect("config-inited", _log_warnings)
    app.connect("env-get-updated", _pages_to_write_again, priority=900)
    app.connect("build-finished", _record_written)
