"""What a typed word or expression stands for, and names."""

import pytest
from corpus_text import sentence

from colloc_duck import Warehouse
from colloc_duck.dashboard.app import create_app
from colloc_duck.errors import CollocError


def governed(noun):
    """Clauses about a noun, with and without a preposition."""
    return (
        sentence(f"{noun}/2/nsubj raises/raise/VERB/0/root") * 3
        + sentence(f"rely/VERB/0/root on/ADP/3/case {noun}/1/obl") * 2
        + sentence(f"{noun}/0/root and/CCONJ/3/cc people/NOUN/1/conj") * 2
    )


REST = (
    sentence("took/take/VERB/0/root a/DET/3/det risk/NOUN/1/obj") * 4
    + sentence("took/VERB/0/root risk/NOUN/1/obj")
    + sentence("took/take/VERB/0/root off/ADP/1/compound:prt") * 3
    + sentence("heavy/ADJ/2/amod rain/NOUN/0/root")
    + sentence("light/ADJ/2/amod rain/NOUN/0/root") * 2
    + sentence("America/PROPN/2/nsubj takes/take/VERB/0/root") * 2
    + sentence("government/NOUN/2/nsubj falls/fall/VERB/0/root") * 2
    + sentence("vote/VERB/0/root for/ADP/3/case government/NOUN/1/obl") * 3
    + sentence("count/VERB/0/root on/ADP/3/case government/NOUN/1/obl") * 2
    + governed("government/NOUN")
)


@pytest.fixture(scope="module")
def both(tmp_path_factory):
    """The same text twice. In `mixed`, part of a noun is tagged as a name."""
    folder = tmp_path_factory.mktemp("both")
    warehouse = Warehouse(folder / "w.duckdb")
    for name, noun in ("mixed", "Government/PROPN"), ("plain", "government/NOUN"):
        (folder / f"{name}.conllu").write_text(REST + governed(noun), "utf-8")
        warehouse.load(folder / f"{name}.conllu", lang="en")
    return warehouse


def column(result, name):
    return [row[name] for row in result]


def test_every_look_up_takes_the_commonest_reading(both, tmp_path):
    for result in both.sketch("Took", "plain"), both.similar("took", "plain"), both.diff("took", "raises", "plain"):
        assert "See also 'took'." in result.notices
    assert set(column(both.sketch("took", "plain", pos="VERB"), "word")) == {"take"}
    assert set(column(both.export("plain", word="took", min_freq=1), "headword")) == {"take"}
    assert "Showing 'take' for 'took'" in both.pages("took", tmp_path / "p.html", "plain")[0]
    assert column(both.examples("took", "risk", "plain", top=1), "frequency") == [4]
    assert column(both.examples("took", "risk", "plain", relation="obj"), "frequency") == [1]


def test_the_dashboard_links_to_the_rare_reading(both):
    client = create_app(both).test_client()
    for view in "sketch", "graph", "similar", "diff":
        page = client.get(f"/{view}?corpus=plain&word=took&other=raise").text
        assert "<h1><bdi>take</bdi></h1>" in page
        assert f"/{view}?corpus=plain&amp;word=took&amp;lemma=1" in page
    assert "<h1><bdi>took</bdi></h1>" in client.get("/sketch?corpus=plain&word=took&lemma=1").text
    assert "heavy rain" in client.get("/sketch?corpus=plain&word=heavy+rain").text
    assert "Left out 1 pair with a name" in client.get("/list?corpus=plain&min_freq=1").text


@pytest.mark.parametrize(("phrase", "pair"), [("heavy rain", "heavy + rain"), ("took a risk", "take + risk")])
def test_the_sketch_of_a_phrase_is_that_of_its_pair(both, phrase, pair):
    assert both.sketch(phrase, "plain").notices[0].startswith(f"Showing what goes with {pair} (")
    with pytest.raises(CollocError, match="neither a word nor a lemma"):
        both.sketch("heavy risk", "plain")


@pytest.mark.parametrize("words", [["take", "off"], ["off", "took"], ["took off"], ["off take"]])
def test_examples_of_a_phrasal_verb(both, words):
    (row,) = both.examples(*words, corpus="plain")
    assert (row["base"], row["collocate"], row["frequency"], row["example"]) == ("take", "off", 3, "**took** **off**")


def test_names_are_left_out_unless_asked_for(both, tmp_path):
    for ask, name in [
        (lambda **options: both.export("plain", min_freq=1, **options), "base"),
        (lambda **options: both.export("plain", min_freq=1, word="take", **options), "base"),
        (lambda **options: both.sketch("take", "plain", **options), "collocate"),
        (lambda **options: both.diff("take", "raise", "plain", **options), "collocate"),
    ]:
        assert "America" not in column(ask(), name)
        assert "Left out 1 pair with a name; see `names=True`." in ask().notices
        assert "America" in column(ask(names=True), name)
    assert column(both.sketch("America", "plain"), "collocate") == ["take"]
    assert column(both.export("plain", word="America", min_freq=1), "collocate") == ["take"]


def test_sheets_leave_names_out(load, warehouse, tmp_path):
    load(REST)
    sheets = warehouse.annotate_export("r", "ann", tmp_path / "out", relation="nsubj", examples=0, sheets="csv")
    assert column(sheets, "candidates") == [2]
    assert "Left out 1 pair with a name; see `names=True`." in sheets.notices


def test_how_a_noun_is_tagged_does_not_bias_a_comparison(both):
    assert set(column(both.sketch("government", "mixed"), "pos")) == {"NOUN", "PROPN"}
    assert "'Government' is also tagged PROPN" in both.sketch("government", "mixed", pos="NOUN").notices[0]
    rows = both.diff("government", corpus="mixed", against="plain", measure="mi").rows()
    assert {row["collocate"] for row in rows} == {"raise", "fall", "rely", "vote", "count", "people"}
    for row in rows:
        assert row["first_frequency"] == row["second_frequency"]
        assert row["first_score"] == pytest.approx(row["second_score"])
    assert "Government" in column(both.diff("raise", corpus="mixed", against="plain"), "collocate")
    for negative in False, True:
        assert len(both.keywords("plain", "mixed", by="collocation", min_freq=1, negative=negative)) == 0
