"""Publishes thalweg's wheel with the site: readers have no repository, and no registry has it.

`{install-thalweg}` tells them how to download and install it.
"""

import ast
import functools
import hashlib
import shutil
import sys
import tempfile
import tomllib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from docutils import nodes
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.errors import ExtensionError
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from coursekit.markup.code_blocks import listing
from coursekit.paths import ROOT, THALWEG

FOLDER = "paquet"
PYPROJECT = ROOT / "pyproject.toml"

# What readers' code may import, and its name in the registry: a name is never guessed.
DISTRIBUTIONS = {
    "autograd": "autograd",
    "matplotlib": "matplotlib",
    "numpy": "numpy",
    "scipy": "scipy",
    "sklearn": "scikit-learn",
}


@dataclass(frozen=True)
class Wheel:
    name: str
    content: bytes
    python: str  # The versions that it runs on, as ">=3.11".
    dependencies: dict[str, str]  # Optional ones too, as {"numpy": "numpy>=2.0"}.

    @property
    def path(self) -> str:
        """From the site's root."""
        return f"{FOLDER}/{self.name}"

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.content).hexdigest()[:12]


@functools.cache
def wheel() -> Wheel:
    """Of the very package that the pages run. The same sources give the same bytes."""
    project = tomllib.loads(PYPROJECT.read_text(encoding="utf-8"))["project"]
    declared = [*project["dependencies"], *project["optional-dependencies"]["plot"]]
    dependencies = {Requirement(text).name: text for text in declared}
    with tempfile.TemporaryDirectory() as folder:
        for file in (PYPROJECT, *ROOT.glob("LICEN*")):
            shutil.copy(file, folder)
        # The README is about the repository, and each edit of it would change every notebook.
        Path(folder, project["readme"]).write_text(project["description"], encoding="utf-8")
        package = THALWEG
        litter = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(package, Path(folder, "src/thalweg"), ignore=litter)
        [file] = map(Path, WheelBuilder(folder).build(versions=["standard"]))
        return Wheel(file.name, file.read_bytes(), project["requires-python"], dependencies)


def _imported(source: str) -> Iterator[str]:
    try:
        tree = ast.parse(source)
    except SyntaxError:
        return  # Reported when the code ran.
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def imported_packages(sources: Iterable[str]) -> set[str]:
    """The third-party packages that some code loads, itself or through thalweg."""
    packages = {
        "matplotlib" if f"{name}.".startswith("thalweg.plot.") else name.partition(".")[0]
        for source in sources
        for name in _imported(source)
    }
    return (packages | {"numpy"}) - {"thalweg", *sys.stdlib_module_names}


def requirements(docname: str, sources: Iterable[str]) -> list[str]:
    """What pip must install, besides the wheel, for the code of the page `docname` to run."""
    packages = imported_packages(sources)
    if unknown := sorted(packages - DISTRIBUTIONS.keys()):
        raise ExtensionError(
            f"{docname}: readers could not install {', '.join(unknown)}; "
            "add it to coursekit.outputs.wheel.DISTRIBUTIONS"
        )
    names = sorted(DISTRIBUTIONS[package] for package in packages)
    return [wheel().dependencies.get(name, name) for name in names]


def install_command(others: Iterable[str]) -> str:
    """To type in the folder of the downloaded wheel. Every shell understands double quotes."""
    quoted = (f'"{text}"' if Requirement(text).specifier else text for text in others)
    return " ".join(["python -m pip install", wheel().name, *quoted])


class InstallThalweg(SphinxDirective):
    """A link to the wheel, and the command that installs it with the packages given."""

    optional_arguments = len(DISTRIBUTIONS)

    def run(self) -> list[nodes.Node]:
        self.env.note_dependency(PYPROJECT)
        address = relative_uri(self.env.docname, wheel().path)
        name = nodes.inline("", wheel().name, classes=["value"])
        link = nodes.reference("", "", name, refuri=address, internal=True)
        then = nodes.Text(", sans le renommer. Dans un terminal ouvert sur son dossier, tapez :")
        step = nodes.paragraph("", "", nodes.Text("Téléchargez le fichier "), link, then)
        self.set_source_info(step)
        return [step, listing(install_command(self.arguments), "sh")]


def _track(app: Sphinx, config: Config) -> None:
    config.wheel_digest = wheel().digest


def _publish(app: Sphinx) -> None:
    if app.builder.format == "html":
        shutil.rmtree(app.outdir / FOLDER, ignore_errors=True)
        (app.outdir / FOLDER).mkdir(parents=True)
        (app.outdir / wheel().path).write_bytes(wheel().content)


def setup(app: Sphinx) -> None:
    # Notebooks hold the wheel, and are written with their pages.
    app.add_config_value("wheel_digest", "", "html")
    app.add_directive("install-thalweg", InstallThalweg)
    app.connect("config-inited", _track)
    app.connect("builder-inited", _publish)
