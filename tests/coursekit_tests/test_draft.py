"""A draft builds the pages that were asked for, whatever they refer to."""

import json
import subprocess
import sys

import pytest

from coursekit.paths import ROOT, is_in_draft


@pytest.mark.parametrize(
    "prefix", ["10", "10-quasi", "cours", "cours/10", "docs/cours/10", "docs/cours/10-quasi.md"]
)
def test_a_page_is_named_by_the_start_of_its_name_or_path(prefix):
    assert is_in_draft("cours/10-quasi", [prefix])
    assert not is_in_draft("tp/tp10", [prefix])


def test_a_script_is_named_by_its_own_path_too():
    assert is_in_draft("galerie/3-courbure/10_course", ["gallery/3-courbure/10_course.py"])


def notebook(text):
    cell = {"cell_type": "markdown", "id": "a", "metadata": {}, "source": text}
    return json.dumps({"cells": [cell], "metadata": {}, "nbformat": 4, "nbformat_minor": 5})


def draft(folder, prefix):
    command = [sys.executable, "-m", "sphinx", "-c", ROOT, "docs", "draft", "-W", "-n", "-q"]
    command += ["-D", f"draft_only={prefix}"]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")


def test_a_draft_holds_its_pages_and_the_scripts_of_what_they_include(tmp_path):
    files = {
        "docs/index.md": "# Cours\n",
        "docs/10-page.md": "# Page\n\n{py:func}`thalweg.minimize`\n\n```{include} part.md\n```\n",
        "docs/part.md": "Il vaut {val}`script('03_used').x -> 1`.\n",
        "docs/10-carnet.ipynb": notebook("# Carnet"),
        "docs/11-autre.ipynb": notebook("# Autre"),
        "gallery/GALLERY_HEADER.rst": "Galerie\n=======\n",
        "gallery/part/GALLERY_HEADER.rst": "Partie\n------\n",
        "gallery/part/03_used.py": '"""\nUn\n====\n\nUn.\n"""\n\nx = 1\n',
        "gallery/part/03_unused.py": '"""\nDeux\n====\n\nDeux.\n"""\n\n1 / 0\n',
    }
    for name, text in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    run = draft(tmp_path, "10")
    assert run.returncode == 0, run.stderr
    built = {page.stem for page in (tmp_path / "draft").rglob("[0-9][0-9][-_]*.html")}
    assert built == {"10-page", "10-carnet", "03_used"}

    assert "no page or gallery script starts with '12'" in draft(tmp_path, "10 12").stderr
