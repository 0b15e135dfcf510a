"""A misused statement, exercise or solution fails the build at its line."""

import re

LESSON = "docs/cours/04-pas.md"
MISUSES = {
    ":::{prf:lemma}\n:label: thm-seuil": "duplicate label thm-seuil",
    ":::{exercise} Sans niveau\n:label: ex-sans": "an exercise needs :class:",
    ":::{solution} ex-seuil": "no exercise labelled ex-seuil comes before",
    ":::{solution} thm-seuil": "no exercise labelled thm-seuil comes before",
}


def test_each_misuse_is_reported_at_its_line(fixture_site):
    blocks = [f"{opening}\nTexte.\n:::\n\n" for opening in MISUSES]
    with fixture_site.edited(LESSON, ":::{exercise}", "".join(blocks) + ":::{exercise}") as line:
        run = fixture_site.build()
    assert run.returncode != 0
    for block, message in zip(blocks, MISUSES.values(), strict=True):
        assert re.search(rf"{LESSON}:{line}: .*{message}", run.stdout), run.stdout
        line += block.count("\n")


def test_changing_a_kind_renames_the_links_of_an_untouched_page(fixture_site):
    fixture_site.succeed()
    with fixture_site.edited(LESSON, "{prf:theorem}", "{prf:lemma}"):
        fixture_site.succeed()
    assert "Voir le lemme\u00a04.2," in fixture_site.page("annexes").text
