"""A wrong formula, key or output fails the doctest build, at its line and with its evidence."""

import re
import subprocess
import sys

import pytest

from coursekit.paths import CHECKS, ROOT, SOLVED

LESSON, SCRIPT = "docs/cours/04-pas.md", "gallery/1-part/04_walk.py"
BOUND = r"(1 - \alpha L/2)"

# The fault is reported this many lines above the edit: at the start of its display or its box.
FAULTS = {
    "false bound": (BOUND, r"(1 - 2\alpha L)", 1, r"false on 24 of 24.*Counterexample.*\n.*: "),
    "weakened bound": (BOUND, r"(1 - \alpha L/3)", 1, "slack has changed"),
    "unknown symbol": (BOUND, r"(1 - \alpha \mu/2)", 1, "not tested: mu is not bound"),
    "unmarked display": ("% unchecked: a sample of the mark\n", "", 1, "is not tested"),
    "wrong value": (r"est $1 - \alpha L$", r"est $1 + \alpha L$", 0, "the page should say"),
    "wrong key": ("- [ ] La première", "- [x] La première", 2, "choice 1 is ticked"),
    "changed output": ('print(f"{2 / 50:.2f}")', 'print(f"{3 / 50:.2f}")', 1, r"(?s)-0.04.\+0.06"),
}


@pytest.mark.parametrize(("old", "new", "above", "message"), FAULTS.values(), ids=FAULTS)
def test_a_fault_fails_at_its_line(fixture_site, old, new, above, message):
    with fixture_site.edited(LESSON, old, new) as line:
        run = fixture_site.build("doctest")
    assert run.returncode != 0
    assert re.search(message, run.stdout), run.stdout
    assert f"{LESSON}:{line - above}:" in run.stdout, run.stdout


def command(site, name, *options):
    site.succeed("dummy")
    arguments = [name, site.folder / "doctrees", "--docs", site.folder / "docs", *options]
    module = [sys.executable, "-m", "coursekit.checks"]
    return subprocess.run([*module, *arguments], cwd=ROOT / "src", capture_output=True, text=True)


def test_pinning_accepts_a_weaker_bound_and_never_a_false_one(fixture_site):
    pins = fixture_site.folder / "docs/checks/cours/04-pas.slack"
    before = pins.read_text()
    with fixture_site.edited(LESSON, BOUND, r"(1 - 2\alpha L)"):
        assert command(fixture_site, "pin").returncode != 0
        assert pins.read_text() == before
    with fixture_site.edited(LESSON, BOUND, r"(1 - \alpha L/3)"):
        assert command(fixture_site, "pin").returncode == 0
        fixture_site.succeed("doctest")
    pins.write_text(before)


def test_mutants_are_counted_whether_or_not_a_check_covers_them(fixture_site):
    report = command(fixture_site, "mutate").stdout
    assert re.search(r"proofs: (\d+) of \1 caught", report), report
    assert re.search(r"outputs: (\d+) of \1 caught", report), report
    assert re.search(r"04-pas.md:\d+: survives: \\norm\{x\}", report), report


def test_only_a_tested_statement_says_so(fixture_site):
    fixture_site.succeed()
    [note] = fixture_site.page("cours/04-pas").select("p.tested")
    assert note.parent["id"] == "thm-seuil"
    assert "ne remplace pas une démonstration" in note.text


def test_each_check_and_pin_of_the_course_has_its_page():
    """Renaming a page would otherwise leave its inline formulas untested, and nothing would say."""
    folder = ROOT / "docs" / CHECKS
    files = [file for file in folder.glob("*/**/*.*") if "__pycache__" not in file.parts]
    pages = {file.relative_to(folder).with_suffix("").as_posix() for file in files}
    assert any(page.endswith(SOLVED) for page in pages)
    for page in pages:
        source = page.replace("galerie/", "gallery/") if "galerie/" in page else f"docs/{page}"
        assert list(ROOT.glob(f"{source}.*")), page
