"""The page, in Chromium."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.web import sample

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if not program:
        pytest.skip("needs Chromium on PATH")
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser):
    """Fails its test on a script error, a breach of the content policy, or a request to another host."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith("http://127.0.0.1:") or faults.append(sent.url))
        yield page
    assert not faults


def matches(page):
    return page.locator("#matches").get_by_role("option")


def title(page):
    return page.locator("#concept h1")


def test_typing_shows_the_mappers_matches_by_hierarchy(page, demo_http, demo):
    urls = []
    page.on("request", lambda sent: urls.append(sent.url))
    page.goto(str(demo_http.base_url))
    page.locator("#phrase").press_sequentially("no pneumonia")
    best = demo.map("no pneumonia", k=8)[0]
    first = page.get_by_role("group", name=best.hierarchy).get_by_role("option").first
    confidence = f"{int(best.confidence * 100) or '<1'}%"
    for shown in (best.concept_name, best.concept_code, best.matched_term, confidence, "review", "negation"):
        expect(first).to_contain_text(shown)
    assert not [url for url in urls if "pneumonia" in url]

    page.get_by_label("Model").select_option("snomed2vec")
    expect(matches(page).first).to_contain_text("score")


def test_the_keyboard_is_enough(page, http):
    page.goto(str(http.base_url))
    expect(page.get_by_label("Terminology")).to_have_value("snomed")
    page.keyboard.type("lung dis")
    for key in ("ArrowDown", "ArrowDown", "ArrowUp", "Enter"):
        page.keyboard.press(key)
    expect(title(page)).to_have_text("Lung disease")
    for key in ("Tab", "Tab", "Tab", "Enter"):  # Past the two buttons, to the first parent.
        page.keyboard.press(key)
    expect(title(page)).to_have_text("Disease")
    page.keyboard.press("/")
    expect(page.locator("#phrase")).to_be_focused()
    expect(page.locator("#phrase")).to_have_value("lung dis")


def test_the_picture_is_clickable_and_links_can_be_shared(page, http):
    page.goto(f"{http.base_url}/#q=lung&scope=lungs&concept={sample.LUNG_DISEASE}")
    expect(matches(page)).to_have_count(3)
    page.get_by_role("group", name="Children").get_by_role("link", name="Asthma").click()
    expect(title(page)).to_have_text("Asthma")
    for shown in ("Bronchial asthma", "Finding site", "Lung structure", "J45.9"):
        expect(page.locator("#concept")).to_contain_text(shown)

    other = page.context.new_page()
    other.goto(page.url)
    expect(title(other)).to_have_text("Asthma")
    expect(other.get_by_label("Scope")).to_have_value("lungs")
    page.go_back()
    expect(title(page)).to_have_text("Lung disease")


def test_choosing_a_terminology_and_limits(page, http):
    page.goto(f"{http.base_url}/#q=lung&concept={sample.LUNG_DISEASE}")
    expect(matches(page)).to_have_count(4)
    page.get_by_role("button", name="Match within").click()
    expect(matches(page)).to_have_count(3)
    page.get_by_label("Leaves only").check()
    expect(matches(page)).to_have_count(2)
    page.get_by_label("ECL expression").fill("<< <<")
    expect(page.locator("#status.problem")).to_contain_text("^")
    expect(matches(page)).to_have_count(0)
    page.get_by_label("Terminology").select_option("wards")
    page.locator("#phrase").fill("chest")
    expect(matches(page)).to_contain_text(["Chest ward"])


def test_a_scope_that_a_release_cannot_evaluate_leaves_the_page_working(page, serving, ts, tmp_path):
    for day in (sample.OLD_DAY, sample.DAY):
        ts.load("rf2", sample.package(day).write(tmp_path / f"{day}.zip"), train=False)
    ts.create_scope("new", ecl=sample.NEWCOMER)
    with serving(ts) as http:
        page.goto(f"{http.base_url}/#terminology=snomed@{sample.OLD_DAY}&q=asthma")
        expect(matches(page).first).to_contain_text("Asthma")
        expect(page.get_by_label("Scope")).to_contain_text("new (unusable)")


def test_a_retired_code_leads_to_its_replacement(page, http):
    page.goto(f"{http.base_url}/#q={sample.RETIRED}")
    expect(matches(page).first).to_contain_text("retired")
    matches(page).first.click()
    page.get_by_role("link", name="Asthma").click()
    expect(title(page)).to_have_text("Asthma")


def test_markup_stays_text(page, http):
    page.goto(f"{http.base_url}/#q=markup")
    expect(matches(page).first).to_contain_text("<script>")
    matches(page).first.click()
    expect(title(page)).to_have_text(sample.MARKUP_NAME)
    injected = page.locator("main img, main b, main script")
    assert injected.count() == 0
    # In the picture, in an attribute, and in an error.
    for concept in (sample.DISEASE, sample.LUNG, sample.MARKUP_NAME):
        page.goto("about:blank")
        page.goto(f"{http.base_url}/#concept={concept.replace('&', '%26')}")
        expect(page.locator("#concept")).to_contain_text(sample.MARKUP_NAME)
        assert injected.count() == 0
        assert page.evaluate("window.hacked") is None


def test_a_narrow_window_needs_no_sideways_scrolling(page, http):
    page.set_viewport_size({"width": 340, "height": 700})
    page.goto(f"{http.base_url}/#q=dis")
    matches(page).first.click()
    expect(title(page)).to_be_in_viewport()
    assert page.evaluate("document.documentElement.scrollWidth") <= 340
