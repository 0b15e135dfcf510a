"""Puts the service worker at the site's root, from where it may serve every page."""

from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from coursekit.outputs.site import theme
from coursekit.outputs.site.browser import esbuild
from coursekit.outputs.site.theme.assets import THEME
from coursekit.outputs.site.theme.navigation import READINGS


def _write_worker(app: Sphinx) -> None:
    if theme.is_used(app):
        esbuild(THEME / "scripts/service-worker.js", f"--outdir={app.outdir}")


def _name_workshop_files(
    app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any
) -> None:
    """« Mes lectures » lists the reader's code with scripts that load only if there is any."""
    if theme.is_used(app) and page == READINGS:
        folder = Path(app.outdir, "_static/python")
        context["workshop_files"] = [
            f"_static/python/{file.name}?v={app.config.playground_digest}"
            for file in sorted(folder.iterdir())
            if file.suffix in (".js", ".css")
        ]


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _name_workshop_files)
    app.connect("builder-inited", _write_worker)
