"""Offers each gallery script for download: it says how to install, and shows its figures."""

import textwrap
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from coursekit.outputs.page_files import remove_with_their_pages
from coursekit.outputs.wheel import imported_packages, install_command, requirements, wheel
from coursekit.paths import page_script

FOLDER = "scripts"


def standalone(script: Path, page: str, site_url: str) -> str:
    source = script.read_text(encoding="utf-8")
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
    file.write_text(standalone(script, page, app.config.site_url), encoding="utf-8")
    context["downloads"] = [
        *context.get("downloads", []),
        {"label": "Script Python", "url": path},
        {"label": "Paquet thalweg", "url": wheel().path},
    ]


def setup(app: Sphinx) -> None:
    app.connect("html-page-context", _offer)
    remove_with_their_pages(app, FOLDER)
