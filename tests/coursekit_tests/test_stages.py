"""An edit to coursekit reads the pages again only if it can change what is read."""

import dataclasses
import shutil

import pytest

from coursekit.execution.stages import code_digests
from coursekit.paths import ROOT

READING, WRITING, SITE = "reading", "writing", "site"

OUTPUT = """
from kit.outputs import helpers
from .shared import exported as renamed

def act(app):
    return helpers.used() + renamed

def setup(app):
    {hook}
"""
HELPERS = "LIMIT = 1\ndef used():\n    return LIMIT\ndef unused():\n    return 2\n"


def stages_reached(package, name, old, new):
    file = package / name
    before, text = code_digests(package), file.read_text(encoding="utf-8")
    assert old in text
    file.write_text(text.replace(old, new, 1), encoding="utf-8")
    after = dataclasses.asdict(code_digests(package))
    return {stage for stage, digest in after.items() if digest != getattr(before, stage)}


def small_package(folder, hook):
    files = {
        "outputs/thing.py": OUTPUT.format(hook=hook),
        "outputs/helpers.py": HELPERS,
        "outputs/shared.py": "from kit.outputs.deep import exported\n",
        "outputs/deep.py": "exported = [3]\nexported.append(4)\n",
    }
    (folder / "kit/outputs").mkdir(parents=True)
    for name, text in files.items():
        (folder / "kit" / name).write_text(text)
    return folder / "kit"


@pytest.mark.parametrize(
    ("hook", "stages"),
    [
        ("app.add_directive('x', act)", {READING, SITE}),
        ("app.add_transform(act)", {READING, SITE}),
        ("app.connect('doctree-read', lambda app, tree: act(app))", {READING, SITE}),
        ("app.connect('an-event-of-next-year', act)", {READING, SITE}),
        ("app.add_post_transform(act)", {WRITING, SITE}),
        ("app.connect('html-page-context', act)", {SITE}),
    ],
)
def test_code_acts_at_the_stage_of_the_hook_that_leads_to_it(tmp_path, hook, stages):
    package = small_package(tmp_path, hook)
    assert stages_reached(package, "outputs/helpers.py", "LIMIT = 1", "LIMIT = 5") == stages
    assert stages_reached(package, "outputs/deep.py", "append(4)", "append(5)") == stages
    assert stages_reached(package, "outputs/helpers.py", "return 2", "return 5") == {SITE}


@pytest.fixture
def coursekit(tmp_path):
    return shutil.copytree(ROOT / "src/coursekit", tmp_path / "coursekit")


def change_all_code(folder):
    for file in folder.rglob("*.py") if folder.is_dir() else [folder]:
        with file.open("a", encoding="utf-8") as source:
            source.write("\nprint()\n")


def test_the_writers_and_the_formula_checks_do_not_act_on_reading(coursekit):
    before = code_digests(coursekit)
    for name in ("checks/formulas", "outputs/site/theme", "outputs/site/search.py"):
        change_all_code(coursekit / name)
    assert code_digests(coursekit).reading == before.reading
    before = code_digests(coursekit)
    change_all_code(coursekit / "outputs/pdf/builder.py")
    after = code_digests(coursekit)
    assert after.reading == before.reading
    assert after.writing != before.writing


@pytest.mark.parametrize(
    "name", ["markup/katex.mjs", "checks/typed_numbers.py", "outputs/wheel.py"]
)
def test_what_acts_on_reading_is_found_in_any_folder(coursekit, name):
    before = code_digests(coursekit)
    change_all_code(coursekit / name)
    assert code_digests(coursekit).reading != before.reading
