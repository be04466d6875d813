"""The dashboard in headless Chromium, served by the real command."""

import csv
import os
import re
import shutil
import threading
from pathlib import Path
from urllib.parse import urlencode

import pytest
from lookup_corpora import HOSTILE_WORDS, HTML, SQL
from waitress import create_server

from colloc_duck import Warehouse
from colloc_duck.dashboard import word_views
from colloc_duck.dashboard.app import create_app

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = os.environ.get("COLLOC_DUCK_CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
expect = playwright.expect
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic", "--disable-sync"]
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=CHROMIUM, args=quiet)


@pytest.fixture
def page(browser, address):
    """A tab that fails the test on a script error, an alert, or a request that leaves this machine."""
    page, faults = browser.new_page(base_url=address), []
    page.on("pageerror", faults.append)
    page.on("dialog", faults.append)
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or faults.append(request.url))
    yield page
    page.close()
    assert faults == []


@pytest.mark.parametrize(
    ("corpus", "typed", "lemma", "collocate", "direction"),
    [("demo", "decis", "decision", "make", "ltr"), ("ar", "قرا", "قَرَار", "اِتَّخَذ", "rtl")],
)
def test_search_sketch_examples_sort_and_download(page, corpus, typed, lemma, collocate, direction):
    page.goto(f"/wordlist?corpus={corpus}")
    page.keyboard.press("/")
    page.keyboard.type(typed)
    expect(page.locator("[role=option]").first).to_contain_text(lemma)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text(lemma)

    card = page.locator(".card", has_text="as object")
    expect(card.locator("table")).to_have_css("direction", direction)
    link = card.get_by_role("link", name=collocate, exact=True)
    link.press("Enter")
    example = page.locator("dialog .sentence").first
    expect(example.locator("mark")).to_have_count(2)
    expect(example).to_have_css("direction", direction)
    page.keyboard.press("Escape")
    expect(link).to_be_focused()

    page.get_by_role("link", name="Collocations").click()
    page.get_by_label("Min. frequency").fill("2")
    page.get_by_role("button", name="Apply").click()
    for order in ("descending", "ascending"):
        page.get_by_role("link", name="frequency").click()
        expect(page.locator(f"th[aria-sort={order}]")).to_have_text("frequency")
        page.wait_for_load_state()
        shown = [int(cell) for cell in page.locator("td.sorted").all_inner_texts()]
        assert shown == sorted(shown, reverse=order == "descending")
    page.get_by_label("Min. frequency").fill("3")
    shown = [count for count in shown if count >= 3]
    with page.expect_download() as download:
        page.get_by_role("button", name="Download CSV").click()
    rows = list(csv.DictReader(Path(download.value.path()).read_text("utf-8-sig").splitlines()))
    assert [int(row["frequency"]) for row in rows[: len(shown)]] == shown
    assert all(int(row["frequency"]) >= 3 for row in rows)


def views(corpus, word, other, query):
    pages = {
        "/": {},
        "/sketch": {"word": word},
        "/graph": {"word": word},
        "/diff": {"word": word, "other": other},
        "/similar": {"word": word, "pos": "NOUN"},
        "/list": {"min_freq": 1},
        "/wordlist": {},
        "/ngrams": {"n": 2, "min_freq": 1},
        "/frequencies": {"query": query},
        "/keywords": {"against": "ar" if corpus == "demo" else "demo"},
        "/concordance": {"query": query},
        "/breakdown": {"query": query},
    }
    return [f"{path}?{urlencode({'corpus': corpus} | values)}" for path, values in pages.items()]


def test_words_that_are_code_stay_text(page):
    urls = views(HTML, HTML, SQL, '[upos="NOUN"]')
    urls += [f"/examples?{urlencode({'corpus': HTML, 'base': word, 'collocate': HTML})}" for word in HOSTILE_WORDS]
    for url in urls:
        assert page.goto(url).ok, url
        shown = page.locator("main").text_content()
        assert HTML[:20] in shown and "49" not in page.title(), url
        assert page.locator("main img, main script, main i, main bdi b, img[src=x]").count() == 0, url
    page.locator("#search").fill(HTML[:4])
    expect(page.locator("[role=option] bdi").first).to_have_text(HTML)
    page.locator("[role=option]").first.click()
    page.locator("a[data-examples]", has_text=SQL).first.click()
    expect(page.locator("dialog mark", has_text=SQL).first).to_have_text(SQL)


def test_nothing_is_wider_than_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 700})
    for url in views("demo", "decision", "role", "make") + views("ar", "قرار", "وزير", "قرار")[1::3]:
        assert page.goto(url).ok, url
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, url
        for box in (each.bounding_box() for each in page.locator(".controls button, .graph svg:visible").all()):
            assert box["x"] + box["width"] <= 360, url


def test_no_column_is_out_of_view_on_a_laptop(page):
    page.set_viewport_size({"width": 1280, "height": 800})
    for url in ("/concordance?query=the&context=20", "/keywords?against=ar&by=collocation&min_freq=2", "/list"):
        page.goto(url)
        assert page.locator(".sheet").evaluate("sheet => sheet.scrollWidth - sheet.clientWidth") == 0, url


def test_wordings_follow_the_sketch_in_a_large_corpus(page, demo_file, monkeypatch):
    monkeypatch.setattr(word_views, "INLINE_WORDING_TOKENS", 0)
    warehouse = Warehouse(demo_file)
    server = create_server(create_app(warehouse), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    try:
        first = page.goto(f"http://127.0.0.1:{server.effective_port}/sketch?word=decision")
        assert set(re.findall('class="wording">(.*?)<', first.text())) == {""}
        expect(page.locator(".wording")).to_have_text([row["wording"] for row in warehouse.sketch("decision")])
    finally:
        server.task_dispatcher.shutdown()
        server.trigger.pull_trigger(server.close)
