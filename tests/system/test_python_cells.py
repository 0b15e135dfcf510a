"""Python in the page, in Chromium. Pyodide is slow to start, so each test does a lot with it."""

import contextlib
import io
import json
import re
import shutil
import tomllib
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from system import inspection, sample
from system.hosting import Host

FIXTURES = Path(__file__).with_name("fixtures")
LESSON = "cours/03-cellules.html"
PREFIX = "optimisation-iterative:"
SLOW = 180_000
SNIPPETS = tomllib.loads((FIXTURES / "cells-snippets.toml").read_text(encoding="utf-8"))


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cells") / "course"
    shutil.copytree(Path(__file__).with_name("sample_site"), folder)
    shutil.copy(FIXTURES / "cells-lesson.md", folder / "docs/cours/03-cellules.md")
    with Host(sample.build(folder)) as host:
        yield host


@pytest.fixture
def lesson(new_context, course):
    page, errors = new_context(**inspection.PHONE).new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.goto(course.url + LESSON)
    yield page
    assert errors == []


@pytest.fixture(params=[320, 360])
def phone(request, new_context, course):
    screen = {"width": request.param, "height": 640}
    page, errors = new_context(viewport=screen, has_touch=True, is_mobile=True).new_page(), []
    page.on("pageerror", lambda error: errors.append(str(error)))
    page.goto(course.url + LESSON)
    page.evaluate("document.fonts.ready")
    yield page
    assert errors == []


def cell(page, number):
    return page.locator(".cell").nth(number - 1)


def press(cell, name):
    cell.get_by_role("button", name=name).click()


def write(cell, code):
    if not cell.locator("textarea").count():
        press(cell, "Modifier")
    cell.locator("textarea").fill(code)


def run(cell):
    press(cell, "Exécuter")
    expect(cell.get_by_role("status")).to_contain_text(re.compile("terminée|erreur"), timeout=SLOW)
    return cell.locator(".cell-result pre").text_content()


def places(scope):
    """Where each visible button is on screen, once the page has been painted."""
    return scope.evaluate("""async scope => {
      for (const _ of "12") await new Promise(requestAnimationFrame);
      const shown = [...scope.querySelectorAll(".cell-bar button")]
        .filter(node => node.checkVisibility({ visibilityProperty: true }));
      const place = ({ x, y, width, height }) => [x, y, width, height];
      return shown.map(node => [node.textContent, place(node.getBoundingClientRect())]);
    }""")


def assert_unmoved(scope, before):
    """Returns the places of all the buttons, new ones included."""
    now = places(scope)
    for name, place in before:
        assert (name, pytest.approx(place, abs=1)) in [tuple(pair) for pair in now]
    return now


def bring_into_view(scope, name):
    button = scope.get_by_role("button", name=name).first
    button.evaluate("node => node.scrollIntoView({ block: 'center' })")
    return places(scope)


def tap(scope, name, times=2):
    """At one point of the screen, whatever comes to lie there."""
    box = scope.get_by_role("button", name=name).first.bounding_box()
    for _ in range(times):
        scope.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def stored_code(page):
    entries = page.evaluate("Object.entries(localStorage)")
    return {key.removeprefix(PREFIX): code for key, code in entries if ":code:" in key}


def test_little_loads_before_the_first_click(lesson, course):
    loaded = lesson.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    names = [url.removeprefix(course.url).partition("?")[0] for url in loaded if "/python/" in url]
    assert 0 < sum(inspection.gzipped_size(course.folder / name) for name in names) <= 5000


def test_a_cell_that_cannot_run_offers_the_notebook(lesson):
    for number in (1, 2):
        expect(cell(lesson, number)).to_contain_text("a besoin de SciPy")
        expect(cell(lesson, number).get_by_role("button", name="Exécuter")).to_have_count(0)
    with lesson.expect_download() as download:
        cell(lesson, 2).get_by_role("link").click()
    assert "special.cbrt" in download.value.path().read_text(encoding="utf-8")


def test_editing_running_drawing_and_stopping(lesson, course):
    requests = []
    lesson.context.on("request", lambda request: requests.append(request.url))
    definition, checker, solver = (cell(lesson, number) for number in (3, 4, 5))
    press(checker, "Exécuter")
    expect(checker.get_by_role("progressbar")).to_be_visible()
    expect(checker.locator(".cell-result pre")).to_have_text("3.0", timeout=SLOW)

    write(definition, "def halve(x):\n    return '<b>texte</b>'")
    assert run(checker) == "<b>texte</b>\n"
    write(definition, "def halve(x):\n    return y")
    assert run(checker).startswith("Erreur à la ligne 2 de la cellule 3 :\n    return y\n")

    assert run(solver) == "[1. 1.]\n"
    solver.get_by_text("Tracer le chemin").click()
    expect(solver.get_by_role("img", name="Le chemin des itérés")).to_be_visible(timeout=SLOW)
    expect(solver.get_by_text("lignes de niveau de f")).to_be_visible(timeout=SLOW)
    assert solver.locator("path[style*=contour]").first.get_attribute("d")
    solver.get_by_label("Minimisation").select_option(index=0)
    expect(solver.get_by_role("img", name="graphe de f")).to_be_visible(timeout=SLOW)
    expect(solver.get_by_role("img", name="La convergence")).to_be_visible()
    inspection.install(lesson)
    assert lesson.evaluate("inspection.overflow()") == []
    assert inspection.accessibility_faults(lesson) == []

    write(solver, SNIPPETS["drawings"])
    run(solver)
    solver.get_by_text("Tracer le chemin").click()
    for index, words in enumerate(
        [
            ["graphe de f + h"],
            ["zone interdite", "bord des contraintes", "contrainte d’égalité"],
            ["zone interdite", "bord des contraintes"],
            ["zone interdite", "graphe de f"],
            ["ne redonne pas les valeurs"],
        ]
    ):
        solver.get_by_label("Minimisation").select_option(index=index)
        for text in words:
            expect(solver.locator(".lab-panel").first).to_contain_text(text, timeout=SLOW)
    expect(solver.locator("path[style*=contour]")).to_have_count(0)

    write(checker, "while True:\n    print('encore')")
    lesson.keyboard.press("Control+Enter")
    expect(checker).to_contain_text("Sortie trop longue", timeout=SLOW)
    press(checker, "Arrêter")
    expect(checker.get_by_role("status")).to_have_text("Exécution arrêtée.")
    expect(checker.get_by_role("button", name="Exécuter")).to_be_focused()
    write(checker, "1 + 1")
    assert run(checker) == "2\n"
    assert [url for url in requests if not url.startswith(course.url)] == []


def test_a_failed_download_is_reported(lesson):
    lesson.context.route("**/*.wasm", lambda route: route.fulfill(status=404))
    press(cell(lesson, 4), "Exécuter")
    expect(cell(lesson, 4)).to_contain_text("n’a pas pu être chargé", timeout=SLOW)
    expect(cell(lesson, 4).get_by_role("button", name="Exécuter")).to_be_enabled()


def test_the_keyboard_indents_and_is_never_trapped(lesson):
    field, keys = cell(lesson, 3).locator("textarea"), lesson.keyboard
    write(cell(lesson, 3), "")
    keys.type("if a:\nb\n")
    keys.press("Backspace")
    keys.type("c")
    expect(field).to_have_value("if a:\n    b\nc")
    keys.press("Tab")
    expect(field).to_have_value("if a:\n    b\n    c")
    keys.press("Shift+Tab")
    expect(field).to_have_value("if a:\n    b\nc")
    keys.press("Escape")
    keys.press("Tab")
    expect(field).not_to_be_focused()
    keys.press("Shift+Tab")
    expect(field).to_be_focused()
    keys.press("Tab")
    expect(field).not_to_be_focused()


def test_edits_survive_a_reload_reach_other_tabs_and_can_be_reset(lesson):
    other = lesson.context.new_page()
    other.goto(lesson.url)
    write(cell(lesson, 4), "print('moi')")
    expect(cell(other, 4).locator("textarea")).to_have_value("print('moi')")
    lesson.reload()
    field = cell(lesson, 4).locator("textarea")
    expect(field).to_have_value("print('moi')")
    expect(cell(lesson, 4).locator(".cell-output")).to_be_hidden()
    press(cell(lesson, 4), "Réinitialiser")
    expect(field).to_have_value("print(halve(np.float64(6)))")
    assert not any(key.startswith("code:v1:") for key in stored_code(lesson))
    lesson.reload()
    write(cell(lesson, 4), "print('autre')")
    for code in ("print('moi')", "print('autre')", "print('moi')"):
        press(cell(lesson, 4), "Reprendre mon code")
        expect(field).to_have_value(code)
    lesson.reload()
    expect(field).to_have_value("print('moi')")
    assert sorted(stored_code(lesson).values()) == ["print('autre')", "print('moi')"]


def test_no_control_moves_and_no_double_tap_loses_code(phone):
    checker, loop = cell(phone, 4), "while True:\n    print('encore ' * 30)"
    field, status = checker.locator("textarea"), checker.get_by_role("status")
    before = bring_into_view(checker, "Modifier")
    tap(checker, "Modifier")
    expect(field).to_be_focused()
    assert_unmoved(checker, before)

    field.fill(loop)
    before = bring_into_view(checker, "Exécuter")
    tap(checker, "Exécuter")
    before = assert_unmoved(checker, before)
    expect(checker.get_by_text("Sortie trop longue")).to_be_in_viewport(timeout=SLOW)
    assert checker.locator(".cell-result pre").evaluate("n => n.scrollWidth <= n.clientWidth")
    assert_unmoved(checker, before)
    tap(checker, "Arrêter")
    expect(status).to_have_text("Exécution arrêtée.")
    assert_unmoved(checker, before)
    assert list(stored_code(phone).values()) == [loop]

    tools = [pair for pair in before if pair[0] == "Réinitialiser"]
    tap(checker, "Réinitialiser")
    expect(field).to_have_value("print(halve(np.float64(6)))")
    assert_unmoved(checker, tools)
    phone.reload()
    before = bring_into_view(checker, "Reprendre mon code")
    tap(checker, "Reprendre mon code")
    expect(field).to_have_value(loop)
    assert_unmoved(checker, before)


def test_a_button_stays_under_the_finger_while_saved_code_loads(phone):
    write(cell(phone, 3), "def halve(x):\n" + "    x = x\n" * 8)
    waiting = []
    # A reload would restore the scroll position, which only a real swipe prevents.
    address, phone = phone.url, phone.context.new_page()
    phone.route("**/workshop.js*", lambda route: waiting.append(route))
    phone.goto(address, wait_until="domcontentloaded")
    phone.evaluate("Promise.all([...document.fonts].map(font => font.load()))")
    before = bring_into_view(cell(phone, 3), "Modifier")
    tap(cell(phone, 3), "Modifier")
    waiting[0].continue_()
    expect(cell(phone, 3).locator("textarea")).to_be_focused()
    assert_unmoved(cell(phone, 3), before)


@pytest.mark.parametrize("path", [LESSON, sample.READINGS])
def test_deleted_code_can_be_restored_until_it_is_knowingly_erased(phone, course, path):
    saved = {"code:v1:cours/3:a": "un", "code:v1:cours/3:b": "deux"}
    stored = {PREFIX + key: code for key, code in saved.items()}
    phone.evaluate("stored => Object.assign(localStorage, stored)", stored)
    box, dialog = phone.locator(".cell-orphans"), phone.locator(".cell-confirm")

    def open_box():
        phone.goto("about:blank")  # A reload would bring the box back open.
        phone.goto(course.url + path)
        box.locator("summary").click()
        return bring_into_view(box, "Supprimer")

    before = open_box()
    tap(box, "Supprimer")
    expect(box.get_by_text("Supprimé")).to_have_count(1)
    assert_unmoved(box, before)
    before = open_box()
    tap(box, "Rétablir")
    assert_unmoved(box, before)
    assert stored_code(phone) == saved

    tap(box, "Supprimer")
    tap(box, "Effacer pour de bon", times=3)
    expect(dialog).to_be_visible()
    assert sorted(stored_code(phone).values()) == ["deux", "un"]
    tap(dialog, "Effacer")
    expect(box.locator("textarea")).to_have_count(1)
    assert stored_code(phone) == {"code:v1:cours/3:b": "deux"}


def test_built_output_wraps_but_its_tables_stay_aligned(phone):
    lines = """pre => {
      const walker = document.createTreeWalker(pre, NodeFilter.SHOW_TEXT), tops = new Set();
      while (walker.nextNode()) {
        const range = document.createRange();
        range.selectNode(walker.currentNode);
        for (const { top, width } of range.getClientRects()) if (width) tops.add(Math.round(top));
      }
      return tops.size;
    }"""
    prose, table = (cell(phone, number).locator(".cell-output pre") for number in (6, 7))
    assert prose.evaluate("pre => pre.scrollWidth <= pre.clientWidth")
    assert table.evaluate("pre => pre.scrollWidth > pre.clientWidth")
    assert table.evaluate(lines) == len(table.text_content().splitlines())


def test_code_saved_in_version_1_is_all_shown(lesson, course):
    entries = json.loads((FIXTURES / "code-v1.json").read_text(encoding="utf-8"))["entries"]
    stored = {PREFIX + key: code for key, code in (entries | {"code:": "\0abîmé"}).items()}
    lesson.evaluate("stored => Object.assign(localStorage, stored)", stored)
    lesson.reload()
    edited, cell_gone, _ = entries.values()
    expect(cell(lesson, 3).locator("textarea")).to_have_value(edited)
    expect(lesson.locator(".cell textarea")).to_have_count(1)
    lesson.get_by_text("version précédente de cette page").click()
    expect(lesson.locator(".cell-orphans textarea")).to_have_value(cell_gone)
    inspection.install(lesson)
    assert inspection.accessibility_faults(lesson) == []

    lesson.goto(course.url + sample.READINGS)
    fields = lesson.locator(".cell-orphans textarea")
    expect(fields).to_have_count(len(stored))
    assert {field.input_value() for field in fields.all()} == set(stored.values())


@pytest.mark.parametrize(
    "fault",
    [
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('blocked') } })",
        "Storage.prototype.setItem = () => { throw new Error('full') }",
    ],
)
def test_without_storage_the_editor_works_and_says_so(lesson, fault):
    lesson.add_init_script(fault)
    lesson.reload()
    write(cell(lesson, 4), "print('moi')")
    expect(cell(lesson, 4)).to_contain_text("n’a pas pu enregistrer")
    lesson.evaluate("dispatchEvent(new Event('storage'))")
    press(cell(lesson, 4), "Réinitialiser")
    press(lesson.locator(".cell-confirm"), "Annuler")
    expect(cell(lesson, 4).locator("textarea")).to_have_value("print('moi')")


RUN_IN_WORKER = """request => new Promise((resolve, reject) => {
  const script = document.querySelector("script[src*='python/buttons.js']");
  window.worker ??= new Worker(new URL("worker.js", script.src), { type: "module" });
  let printed = "";
  worker.onerror = reject;
  worker.onmessage = ({ data: [kind, content] }) => {
    if (kind === "printed" || kind === "note") printed += content;
    if (kind === "answer") resolve(printed + (JSON.parse(content).error ?? ""));
    if (kind === "unavailable" || kind === "crashed") reject(new Error(kind));
  };
  worker.postMessage(JSON.stringify(request));
})"""


def test_the_browsers_python_has_a_desktops_integers_and_explains_mistakes(lesson):
    def in_browser(source):
        cells = [{"source": source, "original": source}]
        return lesson.evaluate(RUN_IN_WORKER, {"cells": cells, "index": 0})

    def on_desktop(source):
        with contextlib.redirect_stdout(io.StringIO()) as printed:
            exec(source, {})
        return printed.getvalue()

    programs = {}
    for line in SNIPPETS["integers"].splitlines():
        *steps, last = line.split("; ")
        programs[line] = "\n".join(["import numpy as np", *steps, f"print(repr(({last})))"])
    assert {line: in_browser(program) for line, program in programs.items()} == {
        line: on_desktop(program) for line, program in programs.items()
    }
    mistakes = SNIPPETS["mistakes"] | SNIPPETS["browser-only"]
    said = {code: in_browser(code).splitlines()[-1] for code in mistakes}
    assert {code: text for code, text in said.items() if mistakes[code] not in text} == {}


def test_every_runnable_cell_prints_what_its_page_shows(page, site_dir, site_url):
    """Through the site's own worker, started once for all the pages."""
    differences, count = [], 0
    for file in sorted(site_dir.rglob("*.html")):
        html, path = file.read_text(encoding="utf-8"), file.relative_to(site_dir).as_posix()
        if "data-cell=" not in html:
            continue
        if page.url == "about:blank":
            page.goto(site_url + path)
        found = BeautifulSoup(html, "html.parser").select(".cell[data-cell]")
        cells = [
            dict.fromkeys(("source", "original"), node.pre.text.rstrip())
            | {"in_solution": bool(node.find_parent(class_="solution"))}
            for node in found
        ]
        for index, node in enumerate(found):
            if node.has_attr("data-missing"):
                continue
            count += 1
            shown = "".join(output.text for output in node.select(".cell-output pre")).strip()
            printed = page.evaluate(RUN_IN_WORKER, {"cells": cells, "index": index}).strip()
            if printed != shown:
                differences.append(f"{path}, cell {index + 1}:\n{shown}\n-- but here --\n{printed}")
    print(f"{count} cells")
    assert count > 0
    assert not differences, "\n\n".join(differences)
