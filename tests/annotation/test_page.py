"""Judging in headless Chromium, on the page in an annotator's folder."""

import os
import shutil
from pathlib import Path

import pytest
from annotators import key, read_sheet, verdicts
from corpus_text import sentence

from colloc_duck import Warehouse
from colloc_duck.annotation.pages import judging_page
from colloc_duck.annotation.rounds import find_round
from colloc_duck.errors import CollocError

playwright = pytest.importorskip("playwright.sync_api")
CHROMIUM = os.environ.get("COLLOC_DUCK_CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
expect = playwright.expect
expect.set_options(timeout=30_000)
OPTIONS = {"executable_path": CHROMIUM, "args": ["--disable-background-networking", "--disable-component-update"]}
YES, NO, DOUBT = "collocation", "non-collocation", "doubt"
WORDS = ["</script><!--", "=1+1", 'a,"b', "قرار"]


@pytest.fixture(scope="module")
def sent(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    text = "".join(sentence(f"make/VERB/0/root W{n}/NOUN/1/obj").replace(f"W{n}", w) for n, w in enumerate(WORDS))
    (folder / "c.conllu").write_text(text, "utf-8")
    warehouse = Warehouse(folder / "warehouse/collocations.duckdb")
    warehouse.load(folder / "c.conllu")
    warehouse.annotate_export("r", ["ana", "ben"], folder / "out")
    return folder


@pytest.fixture
def order(sent, tmp_path):
    """ana's candidates, as her sheet and her page have them."""
    shutil.copytree(sent, tmp_path, dirs_exist_ok=True)
    return [key(row) for row in read_sheet(Path("out/ana/r-ana.xlsx"))]


@pytest.fixture(scope="module")
def chromium():
    with playwright.sync_playwright() as driver:
        yield driver.chromium


@pytest.fixture(scope="module")
def browser(chromium):
    return chromium.launch(**OPTIONS)


@pytest.fixture
def tab(browser):
    """Opens a page, and fails the test on a script error or a request for anything else."""
    usual, faults = browser.new_context(), []

    def tab(path="out/ana/r.html", context=usual, script=""):
        page, address = context.new_page(), Path(path).absolute().as_uri()
        page.on("pageerror", faults.append)
        page.on("request", lambda request: request.url == address or faults.append(request.url))
        page.add_init_script(script)
        page.goto(address)
        return page

    yield tab
    usual.close()
    assert faults == []


def press(page, *keys):
    for each in keys:
        page.keyboard.press(each)


def save(page, name=None):
    with page.expect_download() as download:
        press(page, "Control+s")
    download.value.save_as(path := Path("back", name or download.value.suggested_filename))
    return path


def labels_in(path):
    return [row["label"] for row in read_sheet(path)]


def test_keys_judge_and_undo_and_the_saved_file_is_imported(warehouse, order, tab):
    page = tab(shutil.copy("out/ana/r.html", "alone.html"))
    expect(page.locator("#help")).to_contain_text("heavy rain")
    press(page, "1", "Enter", "2", "u")
    expect(page.locator("#count")).to_have_text("0 of 4 judged")
    comment = '=1 "u", 2; تعليق'
    for (_, base, _), keys in zip(order, ["1", "2", "3", "f"], strict=True):
        expect(page.locator("#pair")).to_have_text(f"{base} + make")
        expect(page.locator("#examples mark").last).to_contain_text(base)
        press(page, keys)
    page.keyboard.type("Oper1")
    press(page, "Enter", "c")
    page.keyboard.type(comment)
    press(page, "Escape", "1")
    expect(page.locator("#state")).to_contain_text("All are judged")
    expect(page.locator("#saved")).to_have_text("4 changes are not in a saved file yet.")
    path = save(page)
    expect(page.locator("#saved")).to_contain_text(f"Saved. Send back the latest {path.name}")
    assert not any(cell.startswith("=") for row in read_sheet(path) for cell in row.values())
    assert [row["annotator"] for row in warehouse.annotate_import("r", [path, "out/ana"])] == ["ana"]
    assert verdicts(warehouse) == dict(zip(order, ["accepted", "rejected", "doubt", "accepted"], strict=True))
    (noted,) = warehouse.sql("from judgements where comment is not null")
    assert (key(noted), noted["lexical_function"], noted["comment"]) == (order[3], "Oper1", comment)
    page.select_option("#filter", label="doubt (1)")
    page.click("#found button")
    expect(page.locator("#labels [aria-pressed=true]")).to_contain_text(DOUBT)


def test_a_later_download_corrects_an_earlier_one_but_not_the_other_way(warehouse, order, tab):
    page = tab()
    press(page, "Enter", "3")
    first = save(page)
    warehouse.annotate_import("r", first)
    press(page, "ArrowLeft", "1")
    expect(page.locator("#saved")).to_have_text("1 change is not in a saved file yet.")
    second = save(page, "r-ana-answers (1).csv")
    for paths in (second, "back"):
        warehouse.annotate_import("r", paths)
        assert verdicts(warehouse) == {order[0]: "accepted"}
    with pytest.raises(CollocError, match="older copy"):
        warehouse.annotate_import("r", first)


def test_work_survives_closing_the_browser(order, chromium, tab):
    with chromium.launch_persistent_context("profile", **OPTIONS) as context:
        press(tab(context=context), "Enter", "1", "2", "c", "x")
    with chromium.launch_persistent_context("profile", **OPTIONS) as context:
        page = tab(context=context)
        expect(page.locator("#pair")).to_have_text(f"{order[2][1]} + make")
        expect(page.locator("#comment")).to_have_value("x")
        expect(page.locator("#saved")).to_contain_text("3 changes are not")
        assert labels_in(save(page)) == [YES, NO, ""]


def test_tabs_share_their_work_and_other_annotators_and_studies_do_not(order, tab):
    one, two = tab(), tab()
    press(one, "Enter", "1", "1")
    expect(two.locator("#count")).to_have_text("2 of 4 judged")
    press(two, "Enter", "2", "ArrowLeft", "ArrowLeft", "3")
    expect(one.locator("#count")).to_have_text("3 of 4 judged")
    one.wait_for_function("() => Object.values(localStorage).join().includes('doubt')")
    press(one, "u")
    assert labels_in(save(one)) == [YES, DOUBT, NO]
    expect(two.locator("#saved")).to_contain_text("Saved")
    other = Warehouse("other.duckdb")
    other.load("c.conllu")
    other.annotate_export("r", "ana", "other", examples=0)
    for path in ("out/ben/r.html", "other/ana/r.html"):
        expect(tab(path).locator("#count")).to_have_text("0 of 4 judged")


def test_without_a_store_the_page_warns_and_goes_on_from_a_saved_file(order, tab):
    refusing = "Storage.prototype.setItem = () => { throw new Error('full') }"
    page = tab(script=refusing)
    press(page, "Enter", "c", "=", '"', "Enter", "2")
    expect(page.locator("#fault")).to_contain_text("not keeping your work")
    path = save(page)
    ben, ana = tab("out/ben/r.html"), tab()
    for each in (ben, ana):
        each.set_input_files("#open", path)
    expect(ben.locator("#fault")).to_contain_text("Nothing was taken")
    expect(ana.locator("#count")).to_have_text("1 of 4 judged")
    assert read_sheet(save(ana, "again.csv")) == read_sheet(path)


def test_keys_work_in_an_arabic_layout_and_not_when_held_down(order, tab):
    page = tab()
    press(page, "Enter")
    for typed, code, repeat in [("١", "Digit1", False), ("١", "Digit1", True), ("٢", "Digit2", False)]:
        page.dispatch_event("main", "keydown", {"key": typed, "code": code, "repeat": repeat})
    assert labels_in(save(page)) == [YES, NO]
    for typed, code in [("ع", "KeyU"), ("ؤ", "KeyC")]:
        page.dispatch_event("main", "keydown", {"key": typed, "code": code})
    expect(page.locator("#count")).to_have_text("1 of 4 judged")
    expect(page.locator("#comment")).to_be_focused()


def test_a_long_round_on_a_phone(warehouse, order, browser, tab):
    with warehouse.reading() as session:
        round = find_round(session, "r")
    pairs = [{"examples": [{"sent_id": "s", "doc_id": None, "segments": ["", "اتخذ", " الوزير " * 20]}] * 10}]
    rows = [
        {"id": f"k{n:014}", "relation": "obj", "base": f"قَرار{n}", "collocate": "اتخذ", "pairs": pairs[: n > 14_990]}
        | dict.fromkeys(["label", "lexical_function", "comment"])
        for n in range(15_000)
    ]
    Path("long.html").write_text(judging_page(round, "ana", rows, Path("r-ana.xlsx")), "utf-8")
    with browser.new_context(viewport={"width": 390, "height": 700}, is_mobile=True, has_touch=True) as phone:
        page = tab("long.html", phone)
        page.tap("#show-list")
        page.fill("#find", "قرار14999")
        page.tap("#found button")
        assert page.locator("#examples p").first.evaluate("p => getComputedStyle(p).direction") == "rtl"
        for button in page.locator("#labels button, #undo, #save").all():
            expect(button).to_be_in_viewport(ratio=1)
        page.locator("#labels button").first.tap()
        expect(page.locator("#count")).to_have_text("1 of 15,000 judged")


def test_a_comparison_is_blind_on_the_page_too(demo, tab):
    demo.annotate_compare("c", "ana", "out", measure=["t_score", "log_dice"], relation="obj", sample=2)
    assert "t_score" not in (text := Path("out/ana/c.html").read_text("utf-8")) and "log_dice" not in text
    page = tab("out/ana/c.html")
    press(page, "Enter")
    row = read_sheet(Path("out/ana/c-ana.xlsx"))[0]
    expect(page.locator("#lists li")).to_have_text([*row["A"].split("\n"), *row["B"].split("\n")])
    press(page, "2")
    demo.annotate_import("c", save(page))
    assert [(key(each), each["label"]) for each in demo.sql("from judgements")] == [(key(row), "B")]
