"""Offers each gallery script for download: it says how to install, and shows its figures."""

import ast
import textwrap
from typing import Any

from sphinx.application import Sphinx

from coursekit.execution.carried_files import unpacking_code
from coursekit.execution.script_results import Results
from coursekit.outputs.page_files import remove_with_their_pages
from coursekit.outputs.wheel import imported_packages, install_command, requirements, wheel
from coursekit.paths import page_script

FOLDER = "scripts"


def _with_data(source: str, unpacking: str) -> str:
    """After the docstring and the imports from __future__, which must come first."""
    if not unpacking:
        return source
    docstring, *rest = ast.parse(source).body
    futures = [n for n in rest if isinstance(n, ast.ImportFrom) and n.module == "__future__"]
    end, lines = [docstring, *futures][-1].end_lineno, source.split("\n")
    return "\n".join([*lines[:end], "", "# %%", unpacking, *lines[end:]])


def standalone(results: Results, page: str, site_url: str) -> str:
    script = results.script
    source = _with_data(script.read_text(encoding="utf-8-sig"), unpacking_code(results))
    where = f"{site_url}/{page}.html" if site_url else "du cours d’où vient ce script."
    header = (
        f"Ce script demande Python {wheel().python} et thalweg, le paquet du cours.\n"
        f"1. Téléchargez {wheel().name} (lien « Paquet thalweg »), sur la page\n"
        f"   {where}\n"
        "2. Mettez-le dans le dossier de ce script, ouvrez-y un terminal, et tapez :\n"
        f"       {install_command(requirements(page, [source]))}\n"
        f"       python {script.name}\n"
        "En cas de difficulté, voyez « Installer » dans le guide de thalweg, sur le même site.\n"
    )
    if "matplotlib" in imported_packages([source]):
        source += (
            "\n# %%\n# Affichons les figures.\n\n"
            f'import thalweg.plot\n\nthalweg.plot.show("{script.stem}")\n'
        )
    return f"{textwrap.indent(header, '# ')}\n{source}"


def _offer(app: Sphinx, page: str, template: str, context: dict[str, Any], _: Any) -> None:
    script = page_script(app.srcdir, page)
    if script is None:
        return
    path = f"{FOLDER}/{page}.py"
    file = app.outdir / path
    file.parent.mkdir(parents=True, exist_ok=True)
    text = standalone(Results(app.srcdir, script), page, app.config.site_url)
    file.write_text(text, encoding="utf-8")
    context["downloads"] = [
        *context.get("downloads", []),
        {"label": "Script Python", "url": path},
        {"label": "Paquet thalweg", "url": wheel().path},
    ]


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _offer)
    remove_with_their_pages(app, FOLDER)
