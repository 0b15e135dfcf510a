"""Getting thalweg from the site alone: by the guide, by a script's header, by a notebook."""

import functools
import re
import shutil

import pytest
from nbclient.exceptions import CellExecutionError

from system.computers import new_computer, notebook_of
from system.hosting import SITE_DIR
from system.test_notebooks import EXAMPLES, download, notebook_at, soup

GUIDE = "thalweg/guide.html"
# Stands for a screen. The notebooks' tests draw the same figures.
WINDOWS = """
from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

class Window(FigureManagerBase):
    def show(self):
        print("<window>")

class FigureCanvas(FigureCanvasAgg):
    manager_class = Window
"""


def installation_of(path):
    return next(cell.source for cell in notebook_at(path).cells if cell.cell_type == "code")


def printed(outputs):
    return "".join(output.text for output in outputs)


@pytest.fixture(scope="module")
def installed_by(tmp_path_factory):
    """A computer on which a wheel was downloaded and a command typed, and nothing else."""

    @functools.cache
    def install(wheel, command):
        computer = new_computer(tmp_path_factory)
        shutil.copy(wheel, computer.home)
        computer.type(command)
        (computer.home / "windows.py").write_text(WINDOWS)
        return computer

    return install


def follow_header(installed_by, path):
    """The computer that is ready for an example's script, and the line that runs it."""
    page = soup(path)
    script = download(path, page, ".py")
    header = script.read_text(encoding="utf-8").partition('"""')[0]
    install, launch = re.findall(r"^# +(python .+)$", header, re.M)
    computer = installed_by(download(path, page, ".whl").resolve(), install)
    shutil.copy(script, computer.home)
    return computer, launch


@pytest.mark.parametrize("path", EXAMPLES)
def test_a_gallery_script_installs_as_it_says_and_shows_its_figures(installed_by, path):
    computer, launch = follow_header(installed_by, path)
    shown = computer.type(launch, MPLBACKEND="module://windows").count("<window>")
    assert shown == len(soup(path).select("figure img"))


def test_without_a_screen_a_script_saves_its_figures(installed_by):
    computer, launch = follow_header(installed_by, EXAMPLES[0])
    said = computer.type(launch, DISPLAY="", WAYLAND_DISPLAY="", MPLBACKEND="agg")
    pictures = list(computer.home.glob("*.png"))
    assert len(pictures) == len(soup(EXAMPLES[0]).select("figure img")) > 0
    assert all(picture.name in said for picture in pictures)


def test_the_guide_installs_thalweg(installed_by):
    page = soup(GUIDE)
    step = page.select_one("#installer")
    wheel = (SITE_DIR / GUIDE).parent / step.select_one("a[href$='.whl']")["href"]
    computer = installed_by(wheel.resolve(), step.pre.text.strip())
    first = page.select_one("div.cell")
    program = f"from thalweg import plot\n{first.pre.text}"
    (computer.home / "essai.py").write_text(program, encoding="utf-8")
    assert computer.type("python essai.py") == first.select_one(".cell-output pre").text


def test_nothing_asks_a_registry_or_a_repository_for_thalweg(site_dir):
    wrong = re.compile(r"""pip3? install +(-\S+ +)*(["']|&quot;)?(thalweg(?!-)|\.|git\+)""")
    files = [file for kind in ("html", "ipynb", "py") for file in site_dir.rglob(f"*.{kind}")]
    texts = ((file, re.sub("<[^<>]*>", "", file.read_text(encoding="utf-8"))) for file in files)
    assert [file for file, text in texts if wrong.search(text)] == []


def test_a_notebook_supplants_another_thalweg_and_leaves_numpy_alone(tmp_path_factory):
    """As in Colab, NumPy is the oldest that thalweg accepts, and is already loaded."""
    computer = new_computer(tmp_path_factory)
    computer.type("python -m pip install numpy==2.0.2")
    (computer.home / "thalweg.py").write_text("foreign = True")
    installation = installation_of(GUIDE)
    assert "'scipy'" in installation
    notebook = notebook_of(
        "import numpy, thalweg\nassert thalweg.foreign",
        installation,
        "import scipy.optimize, thalweg\nresult = thalweg.minimize(lambda x: x @ x, [1])",
        installation,
        "from thalweg import Status\nassert result.success and isinstance(result.status, Status)",
    )
    with computer.jupyter() as run:
        _, first, _, second, _ = map(printed, run(notebook))
    assert first == f"Installation de scipy…\n{second}"
    assert "numpy==2.0.2" in computer.type("python -m pip freeze").split()


def test_a_notebook_that_cannot_install_says_why(tmp_path_factory):
    computer = new_computer(tmp_path_factory)
    no_packages = {"PIP_NO_INDEX": "1", "PIP_FIND_LINKS": str(computer.home)}
    with computer.jupyter(**no_packages) as run:
        notebook = notebook_of(installation_of("tp/tp1-pas.html"))
        with pytest.raises(CellExecutionError):
            run(notebook)
    error = notebook.cells[0].outputs[-1]
    assert error.evalue.startswith("pip n’a pas pu installer numpy. Vérifiez votre connexion.")
    wheel_line = max(notebook.cells[0].source.splitlines(), key=len)
    assert len("".join(error.traceback)) < len(wheel_line)
