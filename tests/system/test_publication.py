import json
import re
import shutil
from html import unescape
from urllib.parse import parse_qs, urlsplit
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from system import inspection, sample
from system.sample import LESSON, NEXT_LESSON

SITE = "https://cours.example/optimisation"
REPOSITORY = "https://forge.example/equipe/cours"


def find(site, path, pattern):
    return [unescape(value) for value in re.findall(pattern, (site / path).read_text("utf-8"))]


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    folder = tmp_path_factory.mktemp("published") / "course"
    return sample.build(folder, SITE_URL=f"{SITE}/", REPOSITORY_URL=f"{REPOSITORY}.git")


def test_no_address_is_invented(sample_dir):
    assert not (sample_dir / "sitemap.xml").exists()
    assert find(sample_dir, LESSON, r'canonical|Signaler|href="http') == []


def test_addresses_give_canonical_links_a_sitemap_and_a_way_to_report(published):
    canonical = r'<link rel="canonical" href="(.*?)"'
    assert find(published, LESSON, canonical) == [f"{SITE}/{LESSON}"]
    assert find(published, "index.html", canonical) == [f"{SITE}/"]
    assert find(published, "404.html", canonical) == []
    assert f"{SITE}/index.html" in find(published, "404.html", 'href="(.*?)"')
    listed = {node.text for node in ElementTree.parse(published / "sitemap.xml").findall("*/*")}
    assert {f"{SITE}/", f"{SITE}/{LESSON}", f"{SITE}/galerie/index.html"} <= listed
    (report,) = find(published, LESSON, r'href="([^"]*)">Signaler une erreur')
    assert report.startswith(f"{REPOSITORY}/issues/new?")
    assert f"{SITE}/{LESSON}" in parse_qs(urlsplit(report).query)["body"][0]


def test_downloads_install_the_same_way_with_and_without_an_address(published, sample_dir):
    def installation(site):
        notebook = json.loads((site / "notebooks/cours/01-debut.ipynb").read_bytes())
        return next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")

    assert installation(published) == installation(sample_dir)
    example = "galerie/1-part/01_courbe"
    script = f"scripts/{example}.py"
    assert find(published, script, r"http\S+") == [f"{SITE}/{example}.html"]
    assert find(sample_dir, script, "http") == []
    assert find(published, script, "pip install.*") == find(sample_dir, script, "pip install.*")


def test_a_description_is_the_front_matter_s_or_the_first_paragraph(sample_dir):
    pattern = r'<meta name="description" content="(.*?)">'
    assert find(sample_dir, "index.html", pattern) == ['Un cours "d’essai" <court>.']
    assert find(sample_dir, LESSON, pattern) == [
        "Un randonneur descend dans le brouillard, de xₖ à xₖ₊₁."
    ]


@pytest.mark.parametrize("path", ["absente.html", "cours/un/deux/trois/"])
def test_the_404_page_leads_home_from_any_depth(new_context, sample_url, path):
    page = new_context(**inspection.PHONE).new_page()
    assert page.goto(sample_url + path).status == 404
    expect(page.get_by_role("link", name="accueil")).to_have_attribute(
        "href", f"{sample_url}index.html"
    )
    inspection.install(page)
    assert page.evaluate("inspection.overflow()") == []
    assert inspection.english(page) == []
    assert inspection.accessibility_faults(page) == []


def test_a_rebuild_leaves_nothing_stale(published, tmp_path):
    folder = shutil.copytree(published.parent, tmp_path / "course")
    site = sample.build(folder)
    assert not (site / "sitemap.xml").exists()
    assert find(site, LESSON, "canonical") == []

    (folder / "docs/cours/02-suite.md").write_text("# Autre titre\n\nUn zigzag.\n", "utf-8")
    sample.build(folder)
    assert find(site, "annexes/glossaire.html", "Autre titre|La suite")[0] == "Autre titre"
    assert find(site, NEXT_LESSON, "<p>Un zigzag")
    (index,) = find(site, "search.html", r'data-index="(.*?)"')
    assert find(site, index, "randonneur|zigzag|première édition") == ["randonneur", "zigzag"]
