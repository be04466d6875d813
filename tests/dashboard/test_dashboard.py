"""The dashboard's answers, and static pages. test_browser.py uses them in a browser."""

import csv
import io
import re
import socket
from concurrent.futures import ThreadPoolExecutor
from html import unescape

import pytest
from corpus_text import sentence
from lookup_corpora import FORMULA, HOSTILE, HOSTILE_WORDS, HTML, judge

from colloc_duck import Warehouse
from colloc_duck.dashboard.app import create_app
from colloc_duck.errors import CollocError


def client_of(warehouse):
    app = create_app(warehouse)
    app.testing = True
    return app.test_client()


@pytest.fixture(scope="module")
def client(demo_file):
    return client_of(Warehouse(demo_file))


def table(response):
    assert response.data.startswith(b"\xef\xbb\xbf")
    return list(csv.DictReader(io.StringIO(response.data.decode("utf-8-sig"))))


def test_a_download_is_the_whole_list_in_the_order_shown(client, demo_file):
    rows = table(client.get("/list?sort=mi&min_freq=1&format=csv"))
    expected = Warehouse(demo_file).export(measure="mi", min_freq=1)
    assert [(row["base"], row["collocate"]) for row in rows] == [(row["base"], row["collocate"]) for row in expected]
    second_page = re.findall(r'class="word"[^>]*><bdi>(.*?)<', client.get("/list?sort=mi&min_freq=1&page=2").text)
    assert second_page[::2] == [row["base"] for row in rows[50:100]]
    bases = [row["base"] for row in table(client.get("/list?sort=base&format=csv"))]
    assert bases == sorted(bases, key=str.lower)


def test_links_keep_a_condition_unless_it_has_failed(load, warehouse):
    load("".join(sentence("brew/VERB/0/root tea/NOUN/1/obj", "newdoc", f"meta::genre = {genre}") for genre in "aab"))
    client = client_of(warehouse)
    sketch = client.get("/sketch?word=tea&where=&where=genre%3Da").text
    assert "2 occurrences" in client.get(unescape(re.search('data-examples href="(.*?)"', sketch)[1])).text
    assert 'href="/ngrams?corpus=c&amp;where=genre%3Da"' in sketch
    assert "against the rest of c" in client.get("/keywords?where=genre%3Da").text
    assert 'href="/ngrams?corpus=c"' in client.get("/sketch?word=tea&where=colour%3Da").text


def test_a_table_has_its_commands_notices_and_keeps_its_form_after_a_fault(client):
    assert "named with “Against”, gives a better list" in client.get("/terms").text
    refused = client.get("/ngrams?n=9")
    assert refused.status_code == 400
    assert "“Length” is" in refused.text and 'name="n"' in refused.text


@pytest.mark.parametrize(
    ("url", "status", "message"),
    [
        ("/sketch?word=decison", 404, "word=decision"),
        ("/diff?word=strong&other=heavvy", 404, "word=strong&amp;other=heavy"),
        ("/sketch?word=decision&top=1e9", 400, "whole number"),
        ("/sketch?word=decision&measure=x", 400, "no measure"),
        ("/sketch?word=%00", 404, "does not occur"),
        ("/list?sort=1;drop", 400, "no measure"),
        ("/list?page=0&path=x", 400, "“Page” is 0, but must be at least 1"),
        ("/?corpus=x", 400, "no corpus"),
        ("/examples?base=decision", 400, "A word is missing"),
        ("/concordance?query=[lemma=", 400, "^"),
        ("/evaluation", 400, "evaluat"),
        ("/static/../app.py", 404, "Not Found"),
    ],
)
def test_faults_are_explained(client, url, status, message):
    response = client.get(url)
    assert response.status_code == status
    assert message in response.text


@pytest.mark.parametrize(
    ("url", "field"),
    [
        ("/diff?word=strong&other=heavvy", "other"),
        ("/sketch?word=decison", "word"),
        ("/sketch?word=decision&relation=nonesuch", "relation"),
        ("/sketch?word=decision&where=colour%3Dred", "where"),
        ("/list?sort=nonesuch", "sort"),
        ("/wordlist?pattern=(", "pattern"),
        ("/breakdown?query=[lemma=", "query"),
        ("/ngrams?n=9&format=csv", "n"),
    ],
)
def test_a_message_stands_beside_its_field(client, url, field):
    form = client.get(url).text.partition('<form class="controls"')[2].partition("</form>")[0]
    before, message = form.split('id="fault"')
    assert re.findall(r'name="(\w+)"', before)[-1] == field
    assert "--" not in message.partition("</div>")[0]


@pytest.mark.parametrize(
    ("url", "notice"),
    [
        ("/concordance?query=decison", "Did you mean 'decision'"),
        ("/concordance?query=[upos='adj']", "upos values include"),
        ("/concordance?query=the&sample=5", "A sample of 5"),
        ("/breakdown?query=decison", "Did you mean 'decision'"),
        ("/graph?word=make", "seen only once; see “Min. frequency”"),
        ("/sketch?word=the&lemma=1", "has no sketch here"),
    ],
)
def test_a_page_gives_its_commands_notices(client, url, notice):
    assert notice in unescape(client.get(url, follow_redirects=True).text)


def test_language_decides_the_usual_corpus_the_reference_and_the_alphabet(load, warehouse):
    words = ["cesta", "čas", "dan", "Sava", "šola", "zid", "žaba"]
    text = "".join(sentence(f"imeti/VERB/0/root {word}/NOUN/1/obj") for word in sorted(words))
    for name, language, copies in [("a", "en", 3), ("b", "sl", 1), ("c", "sl-SI", 2)]:
        load(text * copies, f"{name}.conllu", name, lang=language)
    client = client_of(warehouse)
    assert "<h1><bdi>a<" in client.get("/").text
    assert "<h1><bdi>c<" in client.get("/", headers={"Accept-Language": "sl,en;q=0.5"}).text
    assert "against c (" in client.get("/keywords?corpus=b").text
    assert warehouse.keywords("b").notices[0].endswith("against c (28).")
    assert "No other corpus is known" in client.get("/keywords?corpus=a").text
    listed = table(client.get("/list?corpus=c&min_freq=1&sort=base&format=csv"))
    assert [row["base"].lower() for row in listed] == [word.lower() for word in words]
    assert [row["right"].strip() for row in warehouse.concordance("imeti", "b", sort="right")] == words


def test_a_list_has_each_pair_of_a_words_tags_once(load, warehouse):
    texts = [f"fast/{tag}/0/root and/CCONJ/3/cc hard/{tag}/1/conj" for tag in ("ADJ", "ADV")]
    load("".join(map(sentence, [*texts, "fast/ADV/2/advmod fast/ADJ/0/root"])))
    shown = re.findall('class="tag">(.*?)<', client_of(warehouse).get("/list?word=fast&min_freq=1").text)
    assert sorted(zip(shown[::2], shown[1::2], strict=True)) == [("ADJ", "ADJ"), ("ADJ", "ADV"), ("ADV", "ADV")]


def test_a_word_without_pairs_or_text_is_no_error(load, warehouse):
    load(sentence("the/DET/2/det tea/NOUN/0/root"), counts_only=True)
    response = client_of(warehouse).get("/sketch?word=the&lemma=1")
    assert response.status_code == 200 and "in none of its relations" in response.text


def test_parts_come_commonest_first_in_pages(client):
    first, second = (client.get(f"/breakdown?query=the&by=sentence&page={page}").text for page in (1, 2))
    counts = [int(count) for count in re.findall(r'"number"><a [^>]*>(\d+)<', first + second)]
    assert len(counts) == 100 and counts == sorted(counts, reverse=True) and counts[0] > counts[-1]
    assert "occurrences in all" in first and "Page 2 of" in second


def test_conditions_at_the_same_time_do_not_mix(load, warehouse):
    load("".join(sentence(f"{genre}/VERB/0/root", "newdoc", f"meta::genre = {genre}") for genre in "ab"))
    app = client_of(warehouse).application

    def words(genre):
        return [row["lemma"] for row in table(app.test_client().get(f"/wordlist?format=csv&where=genre%3D{genre}"))]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(words, "abab")) == [["a"], ["b"]] * 2


def test_other_host_names_and_writes_are_refused(client):
    assert client.get("/", headers={"Host": "127.0.0.1:8765"}).status_code == 200
    for path in ("/", "/static/style.css", "/complete?word=d"):
        refused = client.get(path, headers={"Host": "rebound.example:8765"})
        assert (refused.status_code, refused.mimetype) == (400, "text/plain")
    assert client.post("/").status_code == 405


def test_a_reload_is_picked_up(load, warehouse):
    load(sentence("make/VERB/0/root tea/NOUN/1/obj") * 2)
    client = client_of(warehouse)
    assert ">brew<" not in client.get("/sketch?word=tea").text
    with client.application.config["WAREHOUSE"].reading() as under_way:
        load(sentence("brew/VERB/0/root tea/NOUN/1/obj") * 2, "more.conllu")
        assert ">brew<" in client.get("/sketch?word=tea").text
        assert under_way.value("select count(*) from pairs") == 1
    judge(warehouse, "c", {("tea", "brew"): "rejected"})
    assert 'class="verdict rejected"' in client.get("/sketch?word=tea").text
    assert ">brew<" not in client.get("/list?hide_rejected=1").text
    warehouse.path.unlink()
    assert "There is no warehouse" in client.get("/").text


def test_requests_at_the_same_time_do_not_mix(client):
    def sketch(word):
        return client.application.test_client().get(f"/sketch?word={word}").text

    words = ["decision", "make", "strong", "role"]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(sketch, words * 2)) == [sketch(word) for word in words] * 2


def test_stored_evaluations_are_shown(demo):
    name = demo.evaluate().name
    client = client_of(demo)
    (best,) = demo.sql("select max(map) as value from evaluation_averages where level = 'overall'")
    assert f">{best['value']:.3f}<" in client.get("/evaluations").text
    assert {"pr_auc", "ranking"} <= set(
        table(client.get("/evaluations", query_string={"name": name, "format": "csv"}))[0]
    )
    assert "<table" in client.get("/evaluation", query_string={"name": name}).text


def test_downloads_hold_no_formula(load, warehouse):
    load(HOSTILE)
    client = client_of(warehouse)
    for word in HOSTILE_WORDS:
        for path in ("/sketch", "/examples", "/similar", "/list", "/wordlist"):
            response = client.get(
                path, query_string={"word": word, "base": word, "collocate": FORMULA, "min_freq": 1, "format": "csv"}
            )
            cells = [cell for row in table(response) for cell in row.values()]
            assert any(FORMULA in cell for cell in cells)
            assert not any(cell.startswith("=") for cell in cells)
            assert re.fullmatch(r"attachment; filename=[\w.-]+", response.headers["Content-Disposition"])


def test_a_busy_port_and_a_missing_file_are_explained(demo, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy, pytest.raises(CollocError, match="is in use"):
        demo.dashboard(busy.getsockname()[1])
    with pytest.raises(CollocError, match="There is no warehouse"):
        Warehouse(tmp_path / "none.duckdb").dashboard(0)


def test_a_static_page_needs_nothing_else(demo, cli, tmp_path):
    result = cli("pages", "decisions", "strong", "nonesuch", "-o", "out.html")
    assert "'nonesuch' does not occur" in result.stderr
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "<mark>decision</mark>" in page
    assert re.findall(r'(?:href|src)="([^"]*)"', page) == ["#word-1", "#word-2", "#index", "#index"]
    assert "1 headword left out" in page and "nonesuch" in page
    assert "<script" not in page
    assert "end the name in .html" in cli("pages", "strong", "-o", "out.csv", status=1).stderr


def test_a_static_page_escapes_its_words(load, warehouse, tmp_path):
    load(HOSTILE)
    warehouse.pages(HOSTILE_WORDS, tmp_path / "out.html")
    page = (tmp_path / "out.html").read_text("utf-8")
    assert "<img" not in page
    assert HTML in unescape(page)


def test_links_from_a_word_keep_its_part_of_speech(load, warehouse):
    load(
        sentence("rise/NOUN/0/root in/ADP/3/case price/NOUN/1/nmod") * 3
        + sentence("rise/VERB/0/root in/ADP/3/case price/NOUN/1/obl") * 2,
        lang="en",
    )
    client = client_of(warehouse)
    for pos, count in {"NOUN": 3, "VERB": 2}.items():
        text = client.get(f"/sketch?word=rise&pos={pos}").text
        wordings = re.findall(r'href="([^"]*)"><bdi>rise in[^<]*</bdi>', text)
        assert len(wordings) >= 2
        assert all(f"; {count} occurrences)" in client.get(unescape(url)).text for url in wordings)
        [in_context] = re.findall(r'href="([^"]*)">In context', text)
        assert f"{count} hits" in client.get(unescape(in_context)).text


def test_a_phrase_or_a_wildcard_leads_to_a_page_that_takes_it(client):
    text = client.get("/similar?word=heavy+rain").text
    assert "does not occur" not in text and "word=heavy+rain" in text
    assert client.get("/sketch?word=decis*").location.endswith("query=decis%2A")


def test_a_corpus_of_unknown_language_is_no_default_reference(load, warehouse):
    load(sentence("tea/NOUN/0/root") * 9, corpus="english", lang="en")
    load(sentence("tee/NOUN/0/root"), "other.conllu", corpus="unknown")
    assert "No other corpus is known" in client_of(warehouse).get("/keywords?corpus=english").text
