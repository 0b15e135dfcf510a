"""The host drops its connections here: Playwright's offline switch would spare the worker."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from system.hosting import Host
from system.sample import LESSON, NEXT_LESSON

ANY_HOST = pytest.mark.parametrize("drops_html", [False, True], ids=["plain", "redirecting"])


@pytest.fixture
def drops_html():
    return False


@pytest.fixture
def host(sample_dir, tmp_path, drops_html):
    with Host(shutil.copytree(sample_dir, tmp_path / "site"), drops_html=drops_html) as host:
        yield host


@pytest.fixture
def reader(new_context):
    return new_context(service_workers="allow", viewport={"width": 360, "height": 500}).new_page()


def visit(page, url):
    page.goto(url)
    page.wait_for_selector("html[data-kept]", state="attached")


def wait_for_fonts(page):
    """Leaving a page cancels the fonts that are on their way, which counts as a failed request."""
    page.evaluate("document.body.offsetHeight, document.fonts.ready.then(() => null)")


def disconnect(page, host):
    host.reachable = False
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")


@ANY_HOST
def test_a_lesson_opened_once_opens_offline_with_its_figure_and_fonts(reader, host):
    visit(reader, host.url + LESSON)
    disconnect(reader, host)
    failures = []
    reader.on("requestfailed", lambda request: failures.append(request.url))
    reader.goto(f"{host.url}{LESSON}?pas.alpha=0.1")
    reader.get_by_text("Démonstration").click()
    reader.locator("figure img").scroll_into_view_if_needed()
    reader.wait_for_function("document.querySelector('figure img').naturalWidth > 0")
    wait_for_fonts(reader)
    expect(reader.get_by_role("button", name="Vérifier").first).to_be_visible()
    assert failures == []


@ANY_HOST
def test_an_unvisited_page_lists_those_that_are_kept(reader, host):
    visit(reader, host.url + NEXT_LESSON)
    disconnect(reader, host)
    reader.goto(host.url + LESSON)
    expect(reader.get_by_role("heading")).to_have_text("Vous êtes hors connexion")
    reader.get_by_role("link", name="La suite").click()
    expect(reader.get_by_text("première édition")).to_be_visible()


@ANY_HOST
def test_an_updated_site_replaces_the_copy(reader, host):
    visit(reader, host.url + NEXT_LESSON)
    file = host.folder / NEXT_LESSON
    old = re.search(r"site\.\w+\.css", file.read_text("utf-8"))[0]
    styles = host.folder / "_static/cours"
    (styles / old).rename(styles / "site.NEWSTYLE.css")
    for page in host.folder.rglob("*.html"):
        html = page.read_text("utf-8").replace("première", "seconde")
        page.write_text(html.replace(old, "site.NEWSTYLE.css"), "utf-8")
    host.deploy()

    visit(reader, host.url + NEXT_LESSON)
    expect(reader.get_by_text("seconde édition")).to_be_visible()
    disconnect(reader, host)
    reader.reload()
    expect(reader.get_by_text("seconde édition")).to_be_visible()
    expect(reader.locator(".masthead")).to_have_css("position", "sticky")
    assert not reader.evaluate(
        "url => caches.match(url).then(Boolean)", f"{host.url}_static/cours/{old}"
    )


def test_a_page_that_was_removed_is_not_served_from_the_copy(reader, host):
    visit(reader, host.url + NEXT_LESSON)
    (host.folder / NEXT_LESSON).unlink()
    assert reader.reload().status == 404


@ANY_HOST
def test_one_lesson_brings_search_the_glossary_and_the_readings(reader, host):
    visit(reader, host.url + NEXT_LESSON)
    reader.evaluate("localStorage['optimisation-iterative:code:v1:cours/1:0'] = 'mon_code'")
    disconnect(reader, host)
    failures = []
    reader.on("requestfailed", lambda request: failures.append(request.url))
    reader.get_by_role("link", name="Rechercher").click()
    reader.get_by_role("searchbox").fill("learning rate")
    hit = reader.locator("#search-results a").first
    hit.wait_for()
    wait_for_fonts(reader)
    hit.click()
    expect(reader.get_by_text("qui multiplie la direction")).to_be_in_viewport()
    wait_for_fonts(reader)
    reader.locator(".readings-link").click()
    expect(reader.locator(".readings-total")).to_contain_text("sur 2")
    expect(reader.locator("textarea")).to_have_value("mon_code")
    expect(reader.locator("textarea")).to_have_css("font-family", re.compile("Source Code Pro"))
    wait_for_fonts(reader)
    reader.locator(".brand").click()
    resume = reader.get_by_role("link", name="Reprendre la lecture")
    resume.wait_for()
    wait_for_fonts(reader)
    resume.click()
    expect(reader.get_by_text("première édition")).to_be_visible()
    assert failures == []


@ANY_HOST
def test_a_stalled_network_is_reported_and_a_late_page_still_comes(reader, host):
    visit(reader, host.url + NEXT_LESSON)
    host.flowing.clear()
    reader.goto(host.url + LESSON + "#exercices")
    expect(reader.get_by_role("heading")).to_have_text("Le réseau ne répond pas")
    expect(reader.get_by_role("link", name="La suite")).to_be_visible()
    host.flowing.set()
    expect(reader.get_by_role("heading", name="Exercices")).to_be_in_viewport(timeout=30_000)


def test_a_stalled_network_gives_way_to_the_copy(reader, host):
    visit(reader, host.url + NEXT_LESSON)
    host.flowing.clear()
    reader.reload()
    expect(reader.get_by_text("première édition")).to_be_visible()


def run_python(page, url):
    visit(page, url)
    page.locator(".solution > summary").first.click()
    page.get_by_role("button", name="Exécuter").click()
    expect(page.locator(".cell-result pre")).to_have_text("4", timeout=180_000)


def kept_files(page, part):
    script = """async () => {
        const name = (await caches.keys()).find((name) => name.includes(":files:"));
        return (await (await caches.open(name)).keys()).map((request) => request.url);
    }"""
    return [url for url in page.evaluate(script) if part in url]


def test_python_is_downloaded_once_per_version(reader, host):
    run_python(reader, host.url + LESSON)
    python = host.folder / "_static/python"
    heavy = [file for file in python.rglob("*") if file.stat().st_size > 1e6]
    addresses = {file.relative_to(host.folder).as_posix() for file in heavy}
    assert addresses
    assert addresses <= set(host.sent)

    def fetch(address):
        reader.evaluate(
            "url => fetch(url).then(r => r.blob()).then(() => null)", host.url + address
        )

    host.deploy()
    host.sent.clear()
    visit(reader, host.url + LESSON)
    for address in addresses:
        fetch(address)
    assert not addresses & set(host.sent)

    next(python.glob("pyodide-*")).rename(python / "pyodide-999.0.0")
    upgraded = "_static/python/pyodide-999.0.0/pyodide.mjs"
    fetch(upgraded)
    reader.wait_for_function(
        "url => (caches.match(url).then(copy => (self.copy = copy)), self.copy)",
        arg=host.url + upgraded,
    )
    assert kept_files(reader, "/pyodide-") == [host.url + upgraded]
    assert len(kept_files(reader, "/numpy-")) == 1


@pytest.mark.parametrize("drops_html", [True])
def test_the_copies_of_release_0_2_still_open(reader, host):
    """It kept a redirected page under the short address, or else as a redirected response."""
    reader.goto(host.url + "_static/favicon.svg")
    reader.evaluate(
        """async ([scope, short, long]) => {
            const files = await caches.open(`optimisation-iterative:files:${scope}`);
            for (const page of [short, long]) await files.put(page, await fetch(page));
        }""",
        [host.url, host.url + LESSON.removesuffix(".html"), host.url + NEXT_LESSON],
    )
    visit(reader, host.url + "galerie/index.html")
    disconnect(reader, host)
    for path, text in [(LESSON, "Un randonneur"), (NEXT_LESSON, "première édition")]:
        reader.goto(host.url + path)
        expect(reader.get_by_text(text)).to_be_visible()
