import pytest
from playwright.sync_api import expect

from system import inspection
from system.sample import LESSON


@pytest.fixture
def phone(new_context, sample_url):
    permissions = ["clipboard-read", "clipboard-write"]
    page = new_context(permissions=permissions, **inspection.PHONE).new_page()
    page.goto(sample_url + LESSON)
    return page


def test_the_sample_s_awkward_content_passes_the_reading_checks(
    new_context, sample_dir, sample_url
):
    page = new_context(**inspection.PHONE).new_page()
    faults = inspection.inspect(page, sample_dir, sample_url, LESSON)
    assert {kind: found for kind, found in faults.items() if found} == {}


def test_a_phone_without_javascript_can_read_and_navigate(new_context, sample_url):
    page = new_context(java_script_enabled=False, **inspection.PHONE).new_page()
    page.goto(sample_url + LESSON)
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.locator(".solution > summary").first.click()
    expect(page.locator(".tab:visible")).to_have_count(2)
    page.get_by_role("button", name="Sommaire du cours").click()
    page.locator(".menu").get_by_role("link", name="La suite").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("La suite")


def test_the_drawer_closes_on_a_section_s_link(phone):
    phone.get_by_role("button", name="Sommaire du cours").click()
    phone.locator(".menu").get_by_role("link", name="Exercices").click()
    expect(phone.locator(".menu")).to_be_hidden()
    expect(phone.get_by_role("heading", name="Exercices")).to_be_in_viewport()


def test_the_first_stop_skips_to_the_text(phone):
    phone.keyboard.press("Tab")
    expect(phone.get_by_role("link", name="Aller au contenu")).to_be_in_viewport()
    phone.keyboard.press("Enter")
    expect(phone.locator("main")).to_be_focused()


def test_only_what_overflows_is_a_stop_for_the_keyboard(phone):
    regions = phone.locator(".prose [role=group][tabindex='0']")
    expect(regions).to_have_count(3)
    regions.first.press("ArrowRight")
    phone.wait_for_function("document.querySelector('.table-scroll').scrollLeft > 0")
    phone.set_viewport_size({"width": 1000, "height": 700})
    expect(phone.locator("span.math[tabindex]")).to_have_count(0)


def test_a_formula_keeps_its_punctuation_at_any_width(page, sample_url):
    page.goto(sample_url + LESSON)
    inspection.install(page)
    counts = page.locator("p", has_text="Il suit").evaluate("""paragraph => {
        const [before, formula, after] = paragraph.querySelector(".unbroken").childNodes;
        const box = (node) => {
            const range = new Range();
            range.selectNode(node);
            return range.getBoundingClientRect();
        };
        const counts = { stranded: 0, split: 0 };
        for (let width = 200; width < 500; width++) {
            paragraph.style.width = `${width}px`;
            const pieces = [...formula.querySelectorAll(".katex-base")].map(box);
            counts.stranded += box(before).right > pieces[0].left + 1;
            counts.stranded += box(after).left < pieces.at(-1).right - 1;
            counts.split += pieces.at(-1).top > pieces[0].top + 10;
        }
        return counts;
    }""")
    assert counts["stranded"] == 0
    assert counts["split"] > 0


def test_tabs_follow_the_arrow_keys_and_code_is_copied(phone):
    phone.locator(".solution > summary").first.click()
    phone.get_by_role("tab", name="Python").press("ArrowRight")
    expect(phone.get_by_role("tab", name="R", exact=True)).to_be_focused()
    phone.get_by_role("tabpanel").get_by_role("button", name="Copier").click()
    expect(phone.get_by_role("button", name="Copié")).to_be_visible()
    assert phone.evaluate("navigator.clipboard.readText()") == "cat(2 + 2)"


def test_a_link_into_a_fold_opens_it(page, sample_url):
    page.goto(f"{sample_url}{LESSON}#equation-eq-pliee")
    expect(page.locator("#equation-eq-pliee")).to_be_in_viewport()


def test_the_theme_follows_the_system_until_the_reader_chooses(phone):
    root = phone.locator("html")
    phone.emulate_media(color_scheme="dark")
    expect(root).to_have_attribute("data-theme", "dark")
    phone.get_by_label("Thème sombre").click()
    phone.reload()
    expect(root).to_have_attribute("data-theme", "light")
