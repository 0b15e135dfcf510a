import pytest
from playwright.sync_api import expect

from system import inspection
from system.sample import LESSON

# What readers type, under the title that must come first.
QUERIES = {
    "pas": ["learning rate"],
    "inertie": ["momentum"],
    "point selle": ["col", "point-selle", "pointselle", "c'est quoi un point selle"],
    "L-BFGS": ["lbfgs", "l bfgs", "L-BFGS", "lbfsg"],
    "BFGS": ["bfgs", "bgfs"],
    "condition d’Armijo": ["armjio", "amrijo", "larmijo"],
    "Gauss-Newton": ["gaussnewton", "gauss newton", "gauss netwon"],
    "RMSProp": ["rms prop"],
    "recherche linéaire": ["line-search", "linesearch"],
    "région de confiance": ["regiondeconfiance"],
    "hessienne": ["hesienne", "Qu’est-ce que la hessienne ?"],
    "conditionnement": ["cest quoi le conditionement"],
    "préconditionnement": ["pré-conditionnement", "à quoi sert le préconditionnement"],
    "conditions KKT": ["ktk", "que veut dire KKT"],
    "gradient conjugué": ["gradeint conjugé", "comment ça marche le gradient conjugué"],
    "différences finies": ["différences finies"],
    "lagrangien": ["je ne comprends pas le lagrangien"],
}


def search(page, site, query):
    if "search.html" not in page.url:
        page.goto(site + "search.html")
    page.get_by_role("searchbox").fill(query)
    expect(page.locator("#search-status")).to_contain_text(f"« {query.strip()} »", timeout=30_000)
    return page.locator("#search-results a").all_inner_texts()


def test_the_course_answers_to_synonyms_spellings_and_questions(page, site_url):
    expected = {query: [title] for title, queries in QUERIES.items() for query in queries}
    assert {query: search(page, site_url, query)[:1] for query in expected} == expected


def test_a_whole_word_comes_before_the_words_that_it_starts(page, sample_url):
    assert search(page, sample_url, "col") == [
        "point selle",
        "1.2. Reconnaître un point selle",
        "1.1. Colonnes et vecteurs colonnes",
    ]


@pytest.mark.parametrize(
    "query",
    ["derivee", "DÉRIVÉE", "de\u0301rive\u0301e", "  la dérivée seconde ", "dérivées", "derivvee"],
)
def test_accents_case_plurals_and_slips_are_ignored(page, sample_url, query):
    assert search(page, sample_url, query) == ["1.2. Reconnaître un point selle"]
    expect(page.locator("#search-results p mark").first).to_have_text("dérivée")


def test_a_result_opens_its_passage_and_back_returns_to_the_results(page, sample_url):
    assert search(page, sample_url, "converge")[0].split() == [
        "Théorème",
        "1.1",
        "Le",
        "seuil",
        "2/L",
    ]
    page.locator("#search-results a").first.click()
    expect(page).to_have_url(f"{sample_url}{LESSON}#thm-01-seuil")
    page.go_back()
    expect(page.locator("#search-results a").first).to_contain_text("Théorème")


def test_a_negation_is_not_a_step(page, sample_url):
    titles = search(page, sample_url, "pas")
    assert titles[0] == "pas"
    assert "1. Le début" in titles
    assert "1.2. Reconnaître un point selle" not in titles


def test_queries_and_excerpts_stay_text(page, sample_url):
    markup = "<img src=x onerror=alert(1)>"
    assert len(search(page, sample_url, markup)) == 1
    expect(page.locator("#search-results")).to_contain_text(markup)
    expect(page.locator("main img")).to_have_count(0)
    assert search(page, sample_url, "(*[\\") == []
    assert search(page, sample_url, "constructor __proto__") == []


def test_the_index_loads_with_the_first_query(page, sample_url):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.goto(sample_url + LESSON)
    assert not any("search" in url for url in requests)
    page.keyboard.press("Control+k")
    expect(page.get_by_role("searchbox")).to_be_focused()
    page.wait_for_load_state()
    assert page.evaluate("self.searchPassages") is None
    assert search(page, sample_url, "momentum") == ["inertie"]


def test_a_missing_index_is_reported(page, sample_url):
    page.route("**/_static/search.*.js", lambda route: route.abort())
    page.goto(sample_url + "search.html?q=pas")
    expect(page.locator("#search-status")).to_contain_text("n’a pas pu être chargé")


def test_search_works_from_a_folder_on_disk(page, sample_dir):
    assert search(page, sample_dir.as_uri() + "/", "momentum") == ["inertie"]


def test_a_hit_in_a_fold_or_a_tab_is_opened_and_shown(new_context, sample_url):
    page = new_context(**inspection.PHONE).new_page()
    for query, text in [
        ("diagonalise", "On diagonalise"),
        ("patience", "Patience."),
        ("cat", "cat(2 + 2)"),
        ("bas", "Un demi, vers le bas."),
    ]:
        search(page, sample_url, query)
        page.locator("#search-results a[href*='01-debut']").first.click()
        expect(page.get_by_text(text)).to_be_in_viewport(ratio=1)
        expect(page.locator("details[open]")).to_have_count(1)
        assert "?" not in page.url
        page.reload()
        expect(page.get_by_text(text)).to_be_in_viewport(ratio=1)


def test_back_returns_to_a_result_far_down_the_list(page, site_url):
    search(page, site_url, "gradient")
    page.get_by_role("button", name="Afficher d’autres résultats").click()
    link = page.locator("#search-results a").nth(33)
    link.click()
    expect(page.locator("#search-results")).to_have_count(0)
    page.go_back()
    expect(link).to_be_focused(timeout=30_000)
    expect(link).to_be_in_viewport()


def test_a_query_that_no_passage_holds_whole_says_so(page, sample_url):
    assert search(page, sample_url, "randonneur unijambiste") == ["1. Le début"]
    expect(page.locator("#search-status")).to_contain_text("Aucun passage ne contient tous")
