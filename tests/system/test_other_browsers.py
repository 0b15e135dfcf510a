"""One reader's visit, in WebKit (the engine of every iPhone) and in Firefox, in a narrow window."""

import json
import re

import pytest
from selenium.webdriver.common.by import By
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

from system import engines

LESSON, READINGS = "cours/04-pas-fixe.html", "annexes/lectures.html"
CODE = "import numpy, thalweg; print(numpy.arange(10).sum() * 1001)"


class Reader:
    def __init__(self, driver, home, site_url):
        self.driver, self.home, self.site_url = driver, home, site_url

    def open(self, page):
        self.driver.get(self.site_url + page)
        self.run("window.errors = []")
        for event in ("error", "unhandledrejection"):
            self.run(
                f"addEventListener('{event}', (e) => errors.push(`${{e.message ?? e.reason}}`))"
            )

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, what):
        wait = WebDriverWait(self.driver, engines.PATIENCE)
        return wait.until(lambda _: condition(), f"still waiting for {what}")

    def find(self, selector, inside=None, by=By.CSS_SELECTOR):
        """The first match, once there is one, brought clear of the sticky header."""
        found = self.until(lambda: (inside or self.driver).find_elements(by, selector), selector)[0]
        self.run("arguments[0].scrollIntoView({block: 'center', behavior: 'instant'})", found)
        return found

    def named(self, name, inside=None):
        """A button, or the label of a box to tick."""
        path = f".//*[self::button or self::label][contains(., '{name}')][not(@hidden)]"
        return self.find(path, inside, By.XPATH)

    def reads(self, element, pattern):
        self.until(lambda: re.search(pattern, element.get_property("innerText")), f"« {pattern} »")


@pytest.fixture(scope="module", params=[engines.webkit, engines.firefox])
def visitor(request, tmp_path_factory, site_url):
    home = tmp_path_factory.mktemp("home")
    with request.param(home) as driver:
        driver.set_window_size(360, 800)  # Each browser stops at its own minimum, under 520 px.
        yield Reader(driver, home, site_url)


@pytest.fixture
def reader(visitor):
    visitor.open(LESSON)
    yield visitor
    assert visitor.run("return errors") == []


def test_a_lesson_fits_the_window_with_its_formulas_and_figures(reader):
    assert reader.run("return innerWidth") < 520
    reader.find("div.math .katex")
    loaded = "return [...document.fonts].filter(f => f.status == 'loaded').map(f => f.family)"
    reader.until(lambda: "KaTeX_Math" in "".join(reader.run(loaded)), "the formulas' font")
    figure = reader.find("section > figure img")
    reader.until(lambda: figure.get_property("naturalWidth"), "a figure")
    assert (
        reader.run(
            "const root = document.documentElement; return root.scrollWidth - root.clientWidth"
        )
        == 0
    )
    proof = reader.find("details.proof")
    folded = proof.get_property("offsetHeight")
    reader.find("summary", proof).click()
    assert proof.get_property("offsetHeight") > folded


def test_a_self_test_tells_right_from_wrong(reader):
    question = reader.find(".question[data-answer='0.1']")
    reader.find("input", question).send_keys("1/1")
    reader.named("Vérifier", question).click()
    reader.reads(question, "Erreur classique")
    reader.find("input", question).send_keys("0")
    reader.named("Vérifier", question).click()
    reader.reads(question, "Bonne réponse")


def test_a_lab_draws_and_follows_its_controls(reader):
    lab = reader.find("[data-lab=pas]")
    reader.reads(lab, "convergent sans osciller")
    picture = reader.find("svg[role=img]", lab)
    assert reader.run("return arguments[0].getBBox().width", picture) > 200
    before = picture.get_property("innerHTML")
    reader.find("input[type=range]", lab).send_keys(Keys.END)
    reader.reads(lab, "divergent")
    assert picture.get_property("innerHTML") != before


def test_a_cell_runs_as_written_then_as_edited_and_keeps_its_code(reader):
    cell = reader.find(".cell[data-cell]:not([data-missing])")
    published = reader.find(".cell-output", cell).text
    reader.named("Exécuter", cell).click()
    reader.reads(cell, "terminée|erreur|impossible")
    assert reader.find(".cell-result pre", cell).text.split() == published.split()

    reader.named("Modifier", cell).click()
    editor = reader.find("textarea", cell)
    reader.run("arguments[0].select()", editor)
    editor.send_keys(CODE)
    reader.named("Exécuter", cell).click()
    reader.reads(cell, "45045|erreur")
    assert reader.find(".cell-result pre", cell).text.strip() == "45045"

    assert reader.run("return errors") == []
    reader.open(LESSON)
    assert CODE in reader.find(".cell textarea").get_property("value")


def test_progress_is_stored_and_exported(reader):
    exercise = reader.find("#ex-04-seuil")
    reader.named("Fait", exercise).click()
    reader.named("terminé ce chapitre").click()
    reader.open(READINGS)
    reader.reads(reader.find("main"), r"1\schapitre terminé.*1\sexercice fait")
    reader.named("Exporter mes lectures").click()

    def downloaded():
        return "".join(file.read_text("utf-8") for file in reader.home.rglob("mes-lectures.json"))

    export = json.loads(reader.until(downloaded, "the export"))
    assert export["format"] == "optimisation-iterative"
    assert {"finished:4", "exercise:ex-04-seuil"} <= export["entries"].keys()
