"""« Reprendre » returns to the passage that was being read."""

import re

import pytest
from playwright.sync_api import expect

from system.places import (
    DESKTOP,
    LESSON,
    OTHER_LESSON,
    PHONE,
    height_of,
    open_solution_citing,
    scroll_to,
    settle,
)

QUICK_LOOK_S, READING_S = 25, 70
SET_HIDDEN = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
TURN_THE_WHEEL = """step => {
    dispatchEvent(new Event("wheel"));
    scrollBy(0, step);
    dispatchEvent(new Event("scroll"));
}"""


def spend(page, seconds, step=40):
    """Scrolls a little every five seconds."""
    for _ in range(seconds // 5):
        page.evaluate(TURN_THE_WHEEL, step)
        # A jump fires each timer once: the page needs a second look to see that it is at rest.
        page.clock.fast_forward(2500)
        page.clock.fast_forward(2500)


def resume(page, site_url):
    page.goto(site_url + "annexes/lectures.html")
    page.get_by_role("link", name="Reprendre la lecture").click()
    page.wait_for_url("**/cours/*")
    settle(page)


def assert_reading(passage):
    expect(passage).to_be_visible()
    assert height_of(passage) == pytest.approx(passage.page.viewport_size["height"] / 4, abs=20)


@pytest.fixture
def reader(new_context, site_url):
    page = new_context(viewport=PHONE).new_page()
    page.clock.install()
    page.goto(site_url + LESSON)
    return page


@pytest.fixture
def passage(reader):
    """A paragraph of a solution, far from its section's heading, which has just been read."""
    solution, _ = open_solution_citing(reader, "*='#thm-04'")
    paragraph = solution.locator("p:has(a[href*='#thm-04'])").first
    scroll_to(paragraph)
    spend(reader, 5, step=0)
    return paragraph


def test_the_passage_comes_back_unfolded_at_any_width(reader, passage, site_url):
    for screen in (DESKTOP, PHONE):
        reader.goto("about:blank")
        reader.set_viewport_size(screen)
        resume(reader, site_url)
        assert_reading(passage)
        expect(reader).to_have_url(f"{site_url}{LESSON}#exercices")


def test_quick_looks_elsewhere_leave_it(reader, passage, site_url):
    passage.locator("a[href*='#thm-04']").first.click()
    spend(reader, QUICK_LOOK_S)
    reader.goto(site_url + OTHER_LESSON)
    spend(reader, QUICK_LOOK_S, step=300)
    reader.clock.fast_forward("01:00:00")
    reader.evaluate(SET_HIDDEN, True)
    spend(reader, READING_S)
    reader.evaluate(SET_HIDDEN, False)
    spend(reader, 5)
    reader.goto(site_url + LESSON)
    spend(reader, 10)
    resume(reader, site_url)
    assert_reading(passage)


def test_time_spent_on_it_does_not_count_for_a_look_further_up(reader, passage, site_url):
    reader.clock.fast_forward("02:00")
    reader.evaluate("scrollBy(0, -5 * innerHeight)")
    spend(reader, QUICK_LOOK_S)
    resume(reader, site_url)
    assert_reading(passage)


def test_reading_on_moves_it_at_once(reader, passage, site_url):
    resume(reader, site_url)
    spend(reader, 5, step=0)
    spend(reader, 15, step=200)
    height = height_of(passage)
    resume(reader, site_url)
    assert height_of(passage) == pytest.approx(height, abs=3)


@pytest.mark.parametrize("path", [OTHER_LESSON, LESSON])
def test_really_reading_elsewhere_moves_it(reader, passage, site_url, path):
    reader.goto("about:blank")
    reader.goto(site_url + path)
    settle(reader)
    spend(reader, READING_S, step=150)
    position = reader.evaluate("scrollY")
    resume(reader, site_url)
    assert path in reader.url
    assert reader.evaluate("scrollY") == pytest.approx(position, abs=3)


@pytest.mark.parametrize("edit", ["insertion", "rewording", "rewriting"])
def test_a_later_edition_gives_the_nearest_place(reader, passage, site_url, site_dir, edit):
    html = (site_dir / LESSON).read_text("utf-8")
    html = html.replace("</h2>", "</h2>" + "<p>Un ajout.</p>" * 20)
    if edit == "rewording":
        opening = passage.evaluate("node => node.firstChild.data")
        html = html.replace(f"<p>{opening}", f"<p>Autrement dit. {opening}")
    elif edit == "rewriting":
        html = re.sub(r"<(p|pre|tr|summary|div class=.math)\b[^>]*>", r"\g<0>Revu. ", html)
        html = html.replace('data-cell="', 'data-cell="0')
    reader.goto("about:blank")
    reader.route(f"**/{LESSON}*", lambda route: route.fulfill(body=html, content_type="text/html"))
    resume(reader, site_url)
    if edit == "rewriting":
        expect(reader.locator("#exercices > h2")).to_be_in_viewport()
    else:
        expect(passage).to_be_in_viewport()
