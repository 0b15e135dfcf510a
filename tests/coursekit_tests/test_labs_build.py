"""How the build checks labs and ships them."""

import gzip
import re

from coursekit.outputs.site.labs.bundle import bundle, lab_names
from thalweg import plot

LESSON = "docs/cours/04-pas.md"
LAB = """::::{{lab}} {name}
:::{{gallery-figure}} 04_walk/erreur
:alt: La norme du gradient décroît.
Une légende.
:::
::::

"""


def test_each_lab_is_one_small_script_in_thalwegs_colours(tmp_path):
    bundle(tmp_path)
    weight = lambda file: len(gzip.compress((tmp_path / file).read_bytes()))
    assert len(lab_names()) >= 12
    for name in lab_names():
        assert weight(f"{name}.js") + weight("labs.css") < 15_000, name
    css = (tmp_path / "labs.css").read_text(encoding="utf-8")
    assert plot.color("newton").lower() in re.search(r"--lab-newton:[^;]*", css)[0].lower()


def test_an_unknown_or_repeated_lab_fails_the_build_at_its_line(fixture_site):
    labs = "".join(LAB.format(name=name) for name in ("pass", "kkt", "kkt"))
    with fixture_site.edited(LESSON, "\n## ", f"\n{labs}## ") as line:
        run = fixture_site.build()
    assert run.returncode != 0
    assert f"{LESSON}:{line + 1}: WARNING: unknown lab 'pass'" in run.stdout
    assert f"{LESSON}:{line + 15}: WARNING: the lab 'kkt' is already" in run.stdout
