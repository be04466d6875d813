"""Trends, and the test in `diff`, against brute force."""

import random
from collections import Counter
from math import log2
from pathlib import Path

import numpy as np
import pytest
from corpus_text import random_corpus, sentence
from scipy import stats

from colloc_duck import CollocError, Warehouse

NOUNS = ["care", "world", "tax"]
YEARS = range(1960, 2000)


def phrase(adjective, noun, *comments):
    return sentence(f"{adjective}/ADJ/2/amod {noun}/NOUN/0/root", *comments)


@pytest.fixture(scope="module")
def speeches(tmp_path_factory):
    """Forty documents of one size. "new" rises, "free" falls, and only the last one has "loud"."""
    pick, said, text = random.Random(1), {}, ""
    shuffled = pick.sample(YEARS, len(YEARS))
    for step, year in enumerate(YEARS):
        adjectives = pick.choices(["new", "free", "good", "big"], [step, 40 - step, 20, 20], k=60)
        said[year] = [(each, pick.choice(NOUNS)) for each in adjectives]
        said[year][:30] = [("loud", "care")] * 30 if year == YEARS[-1] else said[year][:30]
        fields = {
            "year": year,
            "date": f"{year}-0{1 + year % 2}-15T10:00",
            "mixed": shuffled[step],
            "side": "ab"[step % 2],
        }
        opening = ["newdoc", *(f"meta::{name} = {value}" for name, value in fields.items())]
        text += "".join(phrase(*pair, *opening * (not place)) for place, pair in enumerate(said[year]))
    folder = tmp_path_factory.mktemp("trends")
    (folder / "c.conllu").write_text(text, "utf-8")
    warehouse = Warehouse(folder / "w.duckdb")
    warehouse.load(folder / "c.conllu")
    return warehouse, said


@pytest.mark.parametrize(
    ("by", "bin", "part_of"),
    [
        ("year", 10, lambda year: str(year // 10 * 10)),
        ("date", None, str),
        ("date", "month", lambda year: f"{year}-0{1 + year % 2}"),
        ("side", None, lambda year: "ab"[year % 2]),
    ],
)
def test_collocates_have_each_part_s_own_marginals(speeches, by, bin, part_of):
    warehouse, said = speeches
    expected = {}
    for part in set(map(part_of, YEARS)):
        pairs = [pair for year in YEARS if part_of(year) == part for pair in said[year]]
        words = Counter(word for pair in pairs for word in pair)
        for (adjective, noun), count in Counter(pairs).items():
            if noun == "care" and count >= 2:
                expected[part, adjective] = 14 + log2(2 * count / (words[adjective] + words[noun]))
    found = warehouse.trends("care", by=by, bin=bin)
    assert {(row["value"], row["collocate"]): row["log_dice"] for row in found} == pytest.approx(expected)


@pytest.mark.parametrize("grammar", ["ud", "window"])
def test_a_part_equals_its_sketch(load, warehouse, grammar):
    load(random_corpus(5, 150), grammar=grammar)
    options = {"min_freq": 1, "top": 10_000, "measure": "mi"}
    found = [row for row in warehouse.trends("lemma:a", by="speaker", **options) if row["value"] == "B"]
    warehouse.subcorpus("b", "speaker=B")
    sketched = [row for row in warehouse.sketch("lemma:a", "b", **options) if row["relation"] != "phrasal_verbs"]
    columns = ["pos", "relation", "role", "collocate", "collocate_pos", "frequency", "documents", "mi"]
    ours, theirs = (sorted([row[name] for name in columns] for row in rows) for rows in (found, sketched))
    assert ours == theirs and ours


def test_slopes_and_p_equal_brute_force(speeches):
    warehouse, said = speeches
    counts = [Counter([*pairs, *((None, word) for pair in pairs for word in pair)]) for pairs in said.values()]
    items = [item for item, count in sum(counts, Counter()).items() if count >= 10]
    slopes, p = {}, []
    for item in items:
        rates = np.array([count[item] / 120 * 1e6 for count in counts])
        slopes[item] = np.polyfit(YEARS, np.minimum(rates, np.sort(rates)[-3]), 1)[0]
        a, x = (stats.rankdata(each) - 20.5 for each in (rates, YEARS))
        z = a @ x / np.sqrt(max(a @ a * (x @ x) / 39, (a * x) @ (a * x)))
        p.append(2 * stats.norm.sf(abs(z)) if z * slopes[item] > 0 else 1)
    corrected = dict(zip(items, stats.false_discovery_control(p), strict=True))
    found = {(row["collocate"], row["base"]): row for row in warehouse.trends(by="year", top=100, plot="all.svg")}
    assert {item: row["slope"] for item, row in found.items()} == pytest.approx({k: v for k, v in slopes.items() if v})
    assert {item: row["p"] for item, row in found.items()} == pytest.approx({k: corrected[k] for k in found}, rel=1e-5)
    assert found["new", "care"]["slope"] > 0 > found["free", "world"]["slope"] and found["new", "care"]["p"] < 0.05
    assert ("loud", "care") not in found
    assert Path("all.svg").stat().st_size


def test_shuffled_years_show_nothing(speeches):
    assert min(row["p"] for row in speeches[0].trends(by="mixed")) > 0.05


def test_a_filter_and_a_plot(speeches):
    found = speeches[0].trends("care", by="date", pattern="^[0-9]+", bin="decade", where="year>=1980", plot="care.svg")
    assert {row["value"] for row in found} == {"1980", "1990"}
    assert "<svg" in Path("care.svg").read_text("utf-8")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"by": "side"}, "two periods"),
        ({"by": "year", "bin": 0}, "above 0"),
        ({"word": "tax", "by": "year", "bin": "day"}, "date"),
    ],
)
def test_what_cannot_be_divided_is_refused(speeches, options, message):
    with pytest.raises(CollocError, match=message):
        speeches[0].trends(**options)


def test_diff_is_not_fooled_by_one_document(load, warehouse):
    spread = [("good", "tea"), ("good", "coffee"), ("green", "tea")]
    load(
        "".join(phrase(*pair, "newdoc") for pair in spread * 20)
        + phrase("loud", "tea", "newdoc")
        + phrase("loud", "tea") * 50
    )
    p = {row["collocate"]: row["p"] for row in warehouse.diff("tea", "coffee")}
    # The weaker evidence for "green" is that of tokens, and for "good" that of documents, with one set aside.
    green, good = (
        stats.chi2_contingency(table, False, "log-likelihood").pvalue
        for table in ([[20, 71], [0, 20]], [[20, 21], [19, 0]])
    )
    assert [p["green"], p["good"], p["loud"]] == pytest.approx(
        stats.false_discovery_control([green, good, 1]), rel=1e-5
    )


def test_a_second_against_is_refused(cli):
    assert "only once" in cli("diff", "tea", "--against", "a", "--against=b", status=2).stderr


def test_a_lost_hyphen_is_no_trend(load, warehouse):
    text = ""
    for step, year in enumerate(YEARS):
        text += phrase("new", "tax", "newdoc", f"meta::year = {year}")
        text += sentence("fellow/NOUN/2/compound citizen/NOUN/0/root") if step < 15 else phrase("fellow", "citizen")
        text += phrase("new" if step > 20 else "old", "world")
    load(text)
    found = {row["wording"] for row in warehouse.trends(by="year") if row["kind"] == "collocation"}
    assert found == {"new world", "old world"}
