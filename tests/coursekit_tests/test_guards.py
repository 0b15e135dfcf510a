"""Each fault fails the build with its file and line, and again on the next build."""

import re

import pytest

LESSON, SCRIPT = "docs/cours/04-pas.md", "gallery/1-part/04_walk.py"

FAULTS = {
    "failing script": (SCRIPT, 'print("itérations :", run.nit)', "1 / 0", "ZeroDivisionError"),
    "failing cell": (LESSON, 'print(f"{2 / 50:.2f}")', "print(bowl)", "NameError"),
    "failing value": (LESSON, "{val}`run.nit", "{val}`run.nitt", "nitt"),
    "bad LaTeX": (LESSON, "Calculez $2/L$", r"Calculez $\fracc{2}{L}$", "bad LaTeX"),
    "broken reference": (LESSON, "On diagonalise.", "Voir {prf:ref}`thm-absent`.", "thm-absent"),
    "missing figure": (LESSON, "04_walk/erreur", "04_walk/absente", "missing figure"),
    "typed number": (LESSON, "La suite converge.", "Elle tend vers 1,205.", "looks computed"),
    "typed in a script": (SCRIPT, "Le pas vaut 0,125.", "Il faut 59 pas.", "looks computed"),
    "inexact answer": (LESSON, ":answer: 2 / 50", ":answer: 2 / 51", "not exactly 0.04"),
    "code never run": (LESSON, "Divisez.", "```python\nprint(1)\n```", "never run"),
}


@pytest.mark.parametrize(("file", "old", "new", "message"), FAULTS.values(), ids=FAULTS)
def test_fault_fails_twice(fixture_site, file, old, new, message):
    with fixture_site.edited(file, old, new) as line:
        line += new.startswith("```")
        for _ in range(2):
            run = fixture_site.build()
            assert run.returncode != 0
            assert message in run.stdout
            assert re.search(rf'{file}(:|", line ){line}\b', run.stdout), run.stdout


def test_removing_a_label_fails_the_untouched_page_that_links_to_it(fixture_site):
    fixture_site.succeed()
    with fixture_site.edited(LESSON, ":label: thm-seuil", ":label: thm-autre"):
        for _ in range(2):
            run = fixture_site.build()
            assert run.returncode != 0
            assert "annexes.md:3" in run.stdout
    fixture_site.succeed()
