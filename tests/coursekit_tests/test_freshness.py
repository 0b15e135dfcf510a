"""An incremental build shows what a clean one would."""

import base64
import shutil
import zipfile

LESSON = "docs/cours/04-pas.md"


def values(site):
    return [span.text for span in site.page("cours/04-pas").select(".value")]


def published_wheel(site):
    """The one on the site, which must be the one in the notebooks."""
    [wheel] = site.folder.glob("html/paquet/*")
    for notebook in ("cours/04-pas", "galerie/1-part/04_walk"):
        text = (site.folder / f"html/notebooks/{notebook}.ipynb").read_bytes()
        assert base64.b64encode(wheel.read_bytes()) in text
    return wheel


def test_a_change_in_the_package_reaches_numbers_and_figures_and_fails_doctest(fixture_site):
    site = fixture_site
    site.succeed()
    site.succeed("doctest")
    figure = site.folder / "html" / "_images" / "04_walk--erreur.png"
    drawn = figure.read_bytes()
    assert values(site) == ["76", "59"]
    packed = published_wheel(site).read_bytes()

    with site.edited("src/thalweg/methods/gradient.py", "d = -f.grad(x)", "d = -f.grad(x) / 2"):
        # doctest comes first, so that html finds the shared doctrees already up to date.
        for _ in range(2):
            run = site.build("doctest")
            assert run.returncode != 0
            assert 'File "cours/04-pas.md", line 17' in run.stdout
        site.succeed()
        # 20 * 0.9**k and 20 * 0.875**k fall under 1e-6 at these k.
        assert values(site) == ["160", "126"]
        assert "itérations : 126" in site.page("galerie/1-part/04_walk").text
        assert figure.read_bytes() != drawn
        source = zipfile.Path(published_wheel(site), "thalweg/methods/gradient.py").read_bytes()
        assert b"d = -f.grad(x) / 2" in source
    site.succeed()
    assert published_wheel(site).read_bytes() == packed


def test_a_change_in_a_script_reaches_the_lesson(fixture_site):
    step = "step=0.125, tol=1e-6"
    with fixture_site.edited("gallery/1-part/04_walk.py", step, "step=0.125, tol=1e-3"):
        fixture_site.succeed()
        assert values(fixture_site) == ["76", "35"]


def test_renumbering_and_gathered_passages_reach_other_pages(fixture_site):
    fixture_site.succeed()
    lemma = ":::{prf:lemma}\nUn lemme.\n:::\n\n:::{prf:definition}"
    with fixture_site.edited(LESSON, ":::{prf:definition}", lemma):
        fixture_site.succeed()
        assert "théorème\u00a04.3" in fixture_site.page("annexes").text
        with fixture_site.edited(LESSON, "La seconde.", "Bien sûr la seconde."):
            fixture_site.succeed()
            assert "Bien sûr la seconde." in fixture_site.page("annexes").text


def test_a_deleted_script_leaves_no_page(fixture_site):
    part = fixture_site.folder / "gallery" / "1-part"
    page = fixture_site.folder / "html" / "galerie" / "1-part" / "04_other.html"
    shutil.copy(part / "04_walk.py", part / "04_other.py")
    fixture_site.succeed()
    assert page.exists()
    downloads = [
        fixture_site.folder / f"html/{folder}/galerie/1-part/04_other.{suffix}"
        for folder, suffix in (("notebooks", "ipynb"), ("scripts", "py"))
    ]
    assert all(file.exists() for file in downloads)
    (part / "04_other.py").unlink()
    fixture_site.succeed()
    assert not page.exists()
    assert not any(file.exists() for file in downloads)
