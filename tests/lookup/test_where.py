"""`where` gives what a stored subcorpus gives."""

from pathlib import Path

import pytest
from corpus_text import random_corpus, sentence

from colloc_duck import CollocError, Warehouse

PARTS = {"news": ["genre=news"], "spoken": ["speaker=A"], "both": ["genre=news", "speaker=A"]}
EVERY = {"min_freq": 1, "top": 1000}
OF_PAIRS = [
    ("export", [], {"min_freq": 1}),
    ("export", [], {"min_freq": 1, "word": ["a", "çé"], "marginals": "corpus"}),
    ("sketch", ["a"], EVERY | {"measure": "mi"}),
    ("diff", ["lemma:a", "lemma:çé"], EVERY),
]
OTHERS = [
    ("export", [], {"min_freq": 1, "word": "a", "marginals": "all-relations"}),
    ("examples", ["a", "b"], {}),
    ("similar", ["a"], {}),
    ("concordance", ["a"], {}),
    ("window", ["a"], EVERY),
    ("breakdown", ["a", "b"], {"by": "doc_id"}),
    ("breakdown", ["a"], {"by": "doc_id"}),
    ("frequencies", ["[upos='ADJ'] []"], {}),
    ("wordlist", [], {}),
    ("keywords", [], EVERY),
    ("keywords", [], EVERY | {"by": "collocation"}),
    ("ngrams", [], {"n": 2, "min_freq": 2}),
    ("terms", [], {}),
]


@pytest.fixture(scope="module")
def parted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("where")
    (folder / "c.conllu").write_text(random_corpus(3, 600), "utf-8")
    warehouse = Warehouse(folder / "w.duckdb")
    warehouse.load(folder / "c.conllu")
    for name, where in PARTS.items():
        warehouse.subcorpus(name, where)
    return warehouse


def rows(result):
    assert len(result)
    return [row | {"corpus": None} for row in result]


@pytest.mark.parametrize(
    ("part", "method", "words", "options"),
    [("news", *each) for each in OF_PAIRS] + [("spoken", *each) for each in OF_PAIRS + OTHERS],
)
def test_a_look_up_equals_that_of_the_subcorpus(parted, part, method, words, options):
    look_up, before = getattr(parted, method), parted.path.read_bytes()
    expected = [pytest.approx(row, nan_ok=True) for row in rows(look_up(*words, corpus=part, **options))]
    assert rows(look_up(*words, where=PARTS[part], **options)) == expected
    assert parted.path.read_bytes() == before


def test_a_subcorpus_can_be_narrowed(parted):
    assert rows(parted.sketch("a", "spoken", where="genre=news", **EVERY)) == rows(parted.sketch("a", "both", **EVERY))


def test_windows_and_a_sentence_that_differs_from_its_document(load, warehouse):
    words = "strong/ADJ/2/amod tea/NOUN/0/root"
    text = sentence(words, "newdoc", "meta::genre = a") + sentence(words, "genre = b") + sentence(words)
    load(text, grammar="window")
    assert {row["frequency"] for row in warehouse.sketch("tea", where="genre=a", **EVERY)} == {2}


def test_trained_models_and_pages(demo):
    demo.train("mine", "demo")
    demo.subcorpus("press", "genre=news")
    for look_up in (
        lambda **part: demo.rank("mine", **part),
        lambda **part: demo.export(measure="mine", min_freq=1, **part),
    ):
        assert rows(look_up(where="genre=news")) == [pytest.approx(row) for row in rows(look_up(corpus="press"))]
    demo.pages("decision", "page.html", where="genre=news", min_freq=1)
    assert "demo (genre=news)" in Path("page.html").read_text("utf-8")


def test_a_slip_is_refused(parted):
    with pytest.raises(CollocError, match="news"):
        parted.wordlist(where="genre=new")
    with pytest.raises(CollocError, match="No sentence"):
        parted.wordlist(where="genre~x.*")


def test_joined_conditions_all_hold_and_a_slip_is_refused(load, warehouse):
    texts = {1960: "War and Peace", 1980: "War and Peace", 1985: "Emma", 2000: "Emma"}
    about = (["newdoc", f"meta::year = {year}", f"meta::title = {title}"] for year, title in texts.items())
    load("".join(sentence("tea/NOUN/0/root", *each) for each in about))
    hits = {"year>1970 and year<1990": 2, "title=War and Peace AND year >= 1970": 1, "title>=F": 2}
    assert {where: warehouse.concordance("tea", where=where).total for where in hits} == hits
    for slip, cause in {"year>1970, year<1990": "two", "year>=1980 title=Emma": "two", "year>198O": "number"}.items():
        with pytest.raises(CollocError, match=cause):
            warehouse.concordance("tea", where=slip)
