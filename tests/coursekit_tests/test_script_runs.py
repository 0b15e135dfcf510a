"""Gallery scripts run once, run again when what they read changes, and run for readers."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from coursekit.execution.script_results import Results
from coursekit.execution.script_runs import SCRIPTS_WORTH_WORKERS
from coursekit.paths import ROOT

SCRIPT = '''"""
Des mesures
===========

Le facteur vaut 1,25.
"""

# %%
from pathlib import Path

import numpy as np

from thalweg import plot

with open("../../runs.log", "a") as log:
    print("measures", file=log)
values = np.loadtxt(Path(__file__).parent / "data" / "mesures.csv")
total = lambda: int(1.25 * values.sum())
print("total :", total())
fig, ax = plot.figure("mesures")
ax.plot(values)
'''
LESSON = """# Des mesures

```{compute}
with open("runs.log", "a") as log:
    print("lesson", file=log)
drawn = script("05_mesures")
```

Le total vaut {val}`drawn.total() -> 5`.
"""
OWN_DATA = "# Lecture\n\nIl vaut {val}`int(np.loadtxt('docs/own.txt')) -> 7`.\n"
NOTEBOOK = """---
file_format: mystnb
kernelspec:
  name: python3
---
# Carnet

```{code-cell}
print("lu :", open("kernel.txt").read())
```
"""
DATA = "gallery/1-part/data/mesures.csv"
EXAMPLE = "galerie/1-part/05_mesures"


class Course:
    """With its own copy of coursekit, and enough scripts for the workers to run them."""

    def __init__(self, folder):
        self.folder = folder
        shutil.copytree(ROOT / "src", folder / "src")
        pins = ("requirements.txt", "requirements-wasm.txt", "package-lock.json")
        for name in ("conf.py", "pyproject.toml", *pins):
            shutil.copy(ROOT / name, folder)
        for name in (".venv", "node_modules"):
            (folder / name).symlink_to(ROOT / name)
        files = {
            "docs/index.md": "# Cours\n\n```{toctree}\n:glob:\ncours/*\ngalerie/index\n*\n```\n",
            "docs/cours/05-mesures.md": LESSON,
            "docs/own.md": OWN_DATA,
            "docs/own.txt": "7",
            "docs/carnet.md": NOTEBOOK,
            "docs/kernel.txt": "avant",
            "docs/checks/families.py": "",
            "gallery/GALLERY_HEADER.rst": "\ufeffGalerie\r\n=======\r\n",
            "gallery/1-part/GALLERY_HEADER.rst": "\ufeffPartie\r\n------\r\n",
            "gallery/1-part/05_mesures.py": "\ufeff" + SCRIPT.replace("\n", "\r\n"),
            DATA: "1\n3\n",
        }
        for n in range(SCRIPTS_WORTH_WORKERS):
            files[f"gallery/1-part/06_{n}.py"] = '"""\nRien\n====\n\nRien.\n"""\n\nx = 1\n'
        for name, text in files.items():
            self.write(name, text)

    def write(self, name, text):
        (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (self.folder / name).write_bytes(text.encode())

    def read(self, name):
        return (self.folder / name).read_text(encoding="utf-8")

    def build(self, builder="html", *options):
        """Its outcome, and what it ran."""
        self.write("runs.log", "")
        command = [sys.executable, "-m", "sphinx", "-c", ".", "docs", builder, "-b", builder]
        run = subprocess.run(
            [*command, "-d", "doctrees", "-W", "-n", "-q", *options],
            cwd=self.folder,
            env=os.environ | {"PYTHONPATH": str(self.folder / "src")},
            capture_output=True,
            encoding="utf-8",
        )
        return run, self.read("runs.log").split()

    def succeed(self):
        run, ran = self.build()
        assert run.returncode == 0, run.stderr
        return ran


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    course = Course(tmp_path_factory.mktemp("course"))
    course.first_runs = course.succeed()
    return course


def test_a_script_saved_on_windows_runs_once_for_its_page_the_lesson_and_the_doctests(course):
    assert course.first_runs == ["measures", "lesson"]
    assert "total : 5" in course.read(f"html/{EXAMPLE}.html")
    assert "\ufeff" not in course.read("html/galerie/index.html")
    _, ran = course.build("doctest", "-a")
    assert ran == ["lesson"]
    assert "0 failures in tests" in course.read("doctest/output.txt")


def test_the_generated_page_links_to_its_chapter_and_not_to_sphinx_gallerys_downloads(course):
    page = course.read(f"html/{EXAMPLE}.html")
    assert 'accompagne le <a class="reference internal" href="../../cours/05-mesures.html"' in page
    assert "ownload the full" not in page
    assert not (course.folder / "html/_downloads").exists()


def run_as_a_reader(code, folder):
    folder = folder / "home/downloads"  # The script's log goes two folders up.
    folder.mkdir(parents=True)
    command = [sys.executable, *code(folder)]
    env = os.environ | {"MPLBACKEND": "agg"}
    return subprocess.check_output(command, cwd=folder, env=env, encoding="utf-8")


def test_edited_data_reaches_the_pages_the_figure_and_the_downloads(course, tmp_path):
    figure = course.folder / "html/_images/05_mesures--mesures.png"
    drawn = figure.read_bytes()
    course.write(DATA, "30\n2\n")
    course.write("docs/own.txt", "8")
    course.write("docs/kernel.txt", "ensuite")
    assert course.succeed() == ["measures", "lesson"]
    assert "total : 40" in course.read(f"html/{EXAMPLE}.html")
    assert '<span class="value">40<' in course.read("html/cours/05-mesures.html")
    assert '<span class="value">8<' in course.read("html/own.html")
    assert "lu : ensuite" in course.read("html/carnet.html")
    assert figure.read_bytes() != drawn

    script = course.folder / f"html/scripts/{EXAMPLE}.py"
    printed = run_as_a_reader(lambda folder: [shutil.copy(script, folder)], tmp_path / "script")
    assert "total : 40" in printed
    cells = json.loads(course.read(f"html/notebooks/{EXAMPLE}.ipynb"))["cells"]
    code = "\n".join(cell["source"] for cell in cells if cell["cell_type"] == "code")
    (tmp_path / "cells").write_text(code, encoding="utf-8")
    without_file = f"exec(open({str(tmp_path / 'cells')!r}, encoding='utf-8').read())"
    assert "total : 40" in run_as_a_reader(lambda _: ["-c", without_file], tmp_path / "notebook")


def test_undoing_what_broke_a_script_mends_the_build(course):
    name = "gallery/1-part/05_mesures.py"
    good = course.read(name)
    course.write(name, good.replace("ax.plot(values)", "1 / 0"))
    run, _ = course.build()
    assert run.returncode != 0
    assert "05_mesures.py did not run to its end" in run.stderr
    course.write(name, good.replace("\n", "\r\n"))
    course.succeed()
    assert "ZeroDivisionError" not in course.read(f"html/{EXAMPLE}.html")


def test_editing_writers_and_checks_runs_nothing_and_rewrites_the_outputs(course):
    course.write("docs/checks/cours/05-mesures.out", "=== print(1)\n1\n")
    run, _ = course.build("doctest", "-a")
    assert "05-mesures.out:1" in run.stderr  # A failed check is no reason to read pages again.
    for name in ("outputs/pdf/builder.py", "checks/formulas/algebra.py"):
        course.write(f"src/coursekit/{name}", course.read(f"src/coursekit/{name}") + "\nX = 1\n")
    course.write("docs/checks/families.py", "X = 1\n")
    for name, old in (
        ("notebooks/assembly.py", "Ce notebook est"),
        ("site/search.py", "Rechercher"),
    ):
        file = f"src/coursekit/outputs/{name}"
        course.write(file, course.read(file).replace(old, "Autre texte"))
    assert course.succeed() == []
    assert "Autre texte" in course.read("html/notebooks/cours/05-mesures.ipynb")
    assert "Autre texte" in course.read("html/search.html")


def test_a_variable_that_cannot_be_kept_says_so_and_spares_the_others(tmp_path):
    script = tmp_path / "gallery/part/name.py"
    (tmp_path / "docs/galerie/part").mkdir(parents=True)
    results, shared = Results(tmp_path / "docs", script), [1]
    results.save({"steps": (n for n in shared), "a": shared, "b": shared, "Path": Path}, [], "")
    kept = results.variables()
    assert kept.a is kept.b
    kept.a.append(2)
    assert results.variables().a == [1]
    with pytest.raises(AttributeError, match=r"'steps' cannot outlive name\.py"):
        kept.steps  # noqa: B018
