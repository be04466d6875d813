"""Collocability and meanings, against a slow reading of the lexicon's files."""

import csv
import json
import math
import subprocess
from pathlib import Path

import pytest

from colloc_duck import Warehouse, lexicon
from colloc_duck.errors import CollocError
from colloc_duck.lexicon.entries import read_entries
from colloc_duck.lexicon.shipped import shipped_entries, shipped_names
from colloc_duck.lexicon.vocabulary import CLASSES, PATTERNS, RELATIONS

FOLDER = Path(lexicon.__file__).parent
KEY = ("relation", "base", "base_pos", "collocate", "collocate_pos")
HEADER = "pattern\tcollocate\tpreposition\tbases\trating\tfunction\n"


def oracle(language):
    """What gives a row of `pairs` its score and function, as docs/collocability.md describes them."""
    collocates, nouns = (
        list(csv.DictReader((FOLDER / language / name).read_text("utf-8").splitlines(), delimiter="\t"))
        for name in ("collocates.tsv", "nouns.tsv")
    )
    nouns, entries = {row["noun"]: row for row in nouns}, {}
    for row in collocates:
        for name in row["bases"].split(","):
            entries.setdefault((row["pattern"], row["collocate"], row["preposition"]), {})[name] = row

    def rated(pair):
        family, _, marker = pair["relation"].partition(":")
        pattern, base, ratings, function = RELATIONS.get(family), pair["base"].lower(), (0, 0, 0), None
        if pattern and PATTERNS[pattern][:2] == (pair["base_pos"], pair["collocate_pos"]):
            spellings = [base, *("*" + base[start:] for start in range(len(base)))]
            noun = next((nouns[each] for each in spellings if each in nouns), {"classes": "", "rating": 2})
            name = noun["classes"].split(",")[0]
            preposition = marker.replace("_", " ") * (pattern == "verb_prep_noun")
            own = entries.get((pattern, pair["collocate"].lower(), preposition), {})
            row = own.get(name) or own.get(CLASSES.get(name)) or own.get("") or {"rating": 1, "function": ""}
            best = max((int(each["rating"]) for each in own.values()), default=1)
            ratings = int(row["rating"]), best, 5 if "adv" in pattern else int(noun["rating"])
            function = row["function"] or None
        else:
            pattern = None
        dice = 14 + math.log2(2 * pair["frequency"] / (pair["base_frequency"] + pair["collocate_frequency"]))
        odds = {"adj_noun": -6.44, "noun_noun": -8.8}.get(pattern, -8.36) + 0.12 * max(dice, 0)
        odds += 0.28 * ratings[0] + 0.25 * ratings[1] + 0.25 * ratings[2] + 0.45 * (function not in (None, "other"))
        odds += 0.29 * math.log(1 + 10_000 * pair["collocate_frequency"] / pair["sample_size"])
        return pytest.approx(1 / (1 + math.exp(-odds))), function

    return rated


def by_key(rows, score="score"):
    return {tuple(row[name] for name in KEY): (row[score], row["function"]) for row in rows}


def sentence(verb, noun):
    return f"1\t{verb}\t{verb}\tVERB\t_\t_\t0\troot\t_\t_\n2\t{noun}\t{noun}\tNOUN\t_\t_\t1\tobj\t_\t_\n\n"


@pytest.fixture(scope="module")
def shared(demo_file):
    return Warehouse(demo_file)


@pytest.fixture(scope="module")
def expected(shared):
    rated = oracle("en")
    return {tuple(row[name] for name in KEY): rated(row) for row in shared.sql("from pairs")}


def test_the_view_and_every_list_give_the_documented_score(shared, expected):
    assert by_key(shared.sql("from collocability")) == expected
    assert by_key(shared.rank("collocability", names=True)) == expected
    for measures in (["collocability"], ["mi", "Collocability"]):
        assert by_key(shared.export(measure=measures, min_freq=1, names=True), "collocability") == expected
    listed = shared.sql("select relation, base, base_pos, collocate, collocate_pos from pairs where frequency > 2")
    assert all(
        expected[key] == own for key, own in by_key(shared.rank("collocability", candidates=listed.rows())).items()
    )


def test_an_old_client_reads_the_view(shared, expected, old_python):
    script = "import duckdb, json, sys; c = duckdb.connect(sys.argv[1], read_only=True); "
    script += f"print(json.dumps(c.sql('select {', '.join(KEY)}, score, function from collocability').fetchall()))"
    rows = json.loads(subprocess.run([old_python, "-c", script, shared.path], capture_output=True, check=True).stdout)
    assert {tuple(row[:5]): tuple(row[5:]) for row in rows} == expected


def test_the_explanation_adds_up(shared, expected):
    odds = sum(row["log_odds"] for row in shared.explain("decision", "make", "collocability", relation="obj"))
    assert (1 / (1 + math.exp(-odds)), "do") == expected["obj", "decision", "NOUN", "make", "VERB"]


def test_a_sketch_by_meaning_has_the_pairs_with_a_function(shared, expected):
    rows = shared.sketch("decision", pos="NOUN", meanings=True, min_freq=1, top=100).rows()
    found = {(row["relation"], row["collocate"], row["function"]) for row in rows if row["role"] == "base"}
    wanted = {(key[0], key[3], own) for key, (_, own) in expected.items() if key[1] == "decision"}
    assert {each for each in wanted if each[2] not in (None, "other")} <= found <= wanted
    first = shared.sketch("rain", meanings=True).rows()[0]
    assert (first["collocate"], first["heading"]) == ("heavy", "much, very or great: adjectives that modify rain")
    assert shared.sketch("heavy", meanings=True).rows()[0]["heading"].startswith("heavy means much, very or great: ")


def test_it_is_evaluated_without_training(shared):
    results = shared.evaluate(measure="log_dice", ranker="collocability", bootstrap=0, store=False)
    figures = {row["ranking"]: row["map"] for row in results if row["relation"] == "obj"}
    assert figures["collocability"] > 2 * figures["log_dice"]


def test_german_compounds_and_reflexive_verbs_are_found(shared):
    pairs = [("Entscheidung", "treffen"), ("Xyzentscheidung", "treffen"), ("Entscheidung", "sich treffen")]
    rows = [{"language": "de-AT", "relation": "obj", "base": b, "collocate": c} for b, c in pairs]
    assert [row["function"] for row in shared.rank("collocability", candidates=rows)] == ["do"] * 3


def test_a_language_gets_a_lexicon_and_loses_it(load, warehouse):
    load(sentence("nemen", "besluit") + sentence("nemen", "fiets"), lang="nl")
    with pytest.raises(CollocError, match="is in nl, which has no lexicon"):
        warehouse.export(measure="collocability")
    Path("nl").mkdir()
    Path("nl/verbs.tsv").write_text(HEADER + "verb_noun\tNemen\t\tabstract\t9\tdo\nverb_noun\tnemen\t\t\t1\t\n")
    Path("nl/nouns.csv").write_text('Noun,Classes,Rating\n*sluit,"act, thought",8\n')
    assert warehouse.add_lexicon("nl", "NL").rows() == [{"language": "nl", "collocates": 1, "nouns": 1, "own_rows": 3}]
    ranked = warehouse.rank("collocability")
    assert [(row["base"], row["function"]) for row in ranked] == [("besluit", "do"), ("fiets", None)]
    warehouse.drop_lexicon("nl")
    assert warehouse.sql("from collocability").rows() == []


def test_a_corpus_without_a_language_is_told_so(load, warehouse):
    load(sentence("make", "decision"))
    with pytest.raises(CollocError, match="has no language.*Load or add it again with"):
        warehouse.sketch("decision", meanings=True)


def test_a_correction_replaces_one_word_and_reaches_a_trained_model(demo):
    demo.train("m")
    assert {"lexicon", "meaning"} <= {row["evidence"] for row in demo.explain("decision", "make", "m")}
    query = "select score from model_scores where relation = 'obj' and base = 'decision' and collocate = 'make'"
    before = demo.sql(query).rows()[0]["score"]
    Path("mine.tsv").write_text(HEADER + "verb_noun\tmake\t\t\t0\t\n")
    demo.add_lexicon("mine.tsv", "en")
    functions = {(row["base"], row["collocate"]): row["function"] for row in demo.rank("collocability", relation="obj")}
    assert (functions["decision", "make"], functions["attention", "pay"]) == (None, "do")
    assert demo.sql(query).rows()[0]["score"] < before - 0.05


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ("verb_nuon\tmake\t\t\t9\tdo\n", "mine.tsv:2: there is no pattern 'verb_nuon'. Did you mean 'verb_noun'"),
        ("verb_noun\tmake\t\tacts\t9\tdo\n", "mine.tsv:2: there is no class 'acts'"),
        ("verb_noun\tmake\t\t\t10\tdo\n", "mine.tsv:2: the rating is '10'"),
        ("verb_noun\tmake\t\t\t9\tOper1\n", "mine.tsv:2: there is no function"),
        ("verb_prep_noun\tcome\t\t\t9\tdo\n", "mine.tsv:2: .* needs a preposition"),
        ("adv_adj\tvery\t\tact\t9\t\n", "mine.tsv:2: only nouns have classes"),
        ("verb_noun\t\t\t\t9\tdo\n", "mine.tsv:2: collocate is empty"),
        ("verb_noun\tdo\t\tact\t9\tdo\nverb_noun\tdo\t\tact,text\t1\t\n", "mine.tsv:3: do with act .* at mine.tsv:2"),
        ("", "has no entries"),
    ],
)
def test_a_bad_row_is_refused_with_its_place(warehouse, rows, message):
    Path("mine.tsv").write_text(HEADER + rows)
    with pytest.raises(CollocError, match=message):
        warehouse.add_lexicon("mine.tsv", "en")


@pytest.mark.parametrize("name", shipped_names())
def test_the_shipped_files_pass_the_checks_and_need_no_cleaning(name):
    shipped = [{column: cell or "" for column, cell in row.items()} for row in shipped_entries(name).to_pylist()]
    assert read_entries(FOLDER / name).to_pylist() == shipped
