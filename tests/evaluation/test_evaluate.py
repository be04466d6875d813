import csv
import io
import random
import re
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from corpus_text import random_corpus, sentence
from evaluation.test_gold import marked
from scipy.stats import pearsonr
from sklearn.metrics import roc_auc_score

from colloc_duck import CollocError, Warehouse
from colloc_duck.evaluation.reference import gold_candidates
from colloc_duck.evaluation.stored import TABLES

KEY = ["relation", "base", "base_pos", "collocate", "collocate_pos"]
COUNTS = ["frequency", "base_frequency", "collocate_frequency", "sample_size"]


def scored_list(seed, relations=("amod", "nmod", "obj", "obl"), size=120):
    """Candidates with a telling score, a useless one and a frequency, all full of ties."""
    pick = random.Random(seed)
    rows = [
        {"relation": relation, "base": f"b{i % 8}", "collocate": f"c{i // 8}", "label": pick.random() < 0.3}
        for relation in relations
        for i in range(size)
    ]
    return pd.DataFrame(
        row | {"good": pick.randint(0, 4) + 3 * row["label"], "MI": pick.randint(0, 3), "freq": pick.randint(1, 12)}
        for row in rows
    )


def where(evaluation, table, **key):
    return [row for row in evaluation.table(table) if key.items() <= row.items()]


def scored(warehouse, *names):
    with warehouse.reading() as session:
        return gold_candidates(session, *names)


def verb_object(verb, noun, marks="_ _"):
    return marked(f"{verb}/VERB/0/root {noun}/NOUN/1/obj", marks)


GOLD = verb_object("take", "walk", "1 1:obj__Oper1") + verb_object("eat", "cake") + verb_object("see", "moon")
REFERENCE = "".join(
    sentence(f"we/PRON/2/nsubj {verb}/VERB/0/root {noun}/NOUN/2/obj")
    for verb, noun in [("take", "walk"), ("take", "walk"), ("eat", "cake"), ("see", "cake")]
)


@pytest.fixture
def text_gold(warehouse):
    Path("gold.conllu").write_text(GOLD)
    warehouse.add_gold("g", "gold.conllu", lang="en")


@pytest.fixture(scope="module")
def lists(tmp_path_factory):
    """Two golds in one language and their evaluation. Only read it."""
    warehouse = Warehouse(tmp_path_factory.mktemp("lists") / "lists.duckdb")
    for seed, name in enumerate("ab"):
        warehouse.add_gold(name, scored_list(seed), lang="xx", selection="random")
    return warehouse, warehouse.evaluate(band=[5], n_best=[30, 999])


def test_results_and_averages_equal_scikit_learn(lists):
    evaluation = lists[1]
    rows = pd.concat(scored_list(seed).assign(gold=name) for seed, name in enumerate("ab"))
    parts = dict(list(rows.groupby(["gold", "relation"])))
    expected = {key: roc_auc_score(part["label"], part["good"]) for key, part in parts.items()}
    results = where(evaluation, "results", ranking="good")
    assert {(row["gold"], row["relation"]): row["roc_auc"] for row in results} == pytest.approx(expected)
    assert [row["chance"] for row in results] == pytest.approx([part["label"].mean() for part in parts.values()])

    def average(**key):
        (row,) = where(evaluation, "averages", ranking="good", **key)
        return row["roc_auc"]

    assert average(level="overall") == pytest.approx(np.mean(list(expected.values())))
    assert average(relation="obj") == pytest.approx((expected["a", "obj"] + expected["b", "obj"]) / 2)
    assert average(language="xx") == pytest.approx(roc_auc_score(rows["label"], rows["good"]))

    frequent = parts["a", "obj"].query("freq >= 5")
    (band,) = where(evaluation, "bands", gold="a", relation="obj", ranking="good", band="5+")
    assert (band["candidates"], band["roc_auc"]) == pytest.approx(
        (len(frequent), roc_auc_score(frequent["label"], frequent["good"]))
    )
    assert {row["n"] for row in evaluation.table("n_best")} == {30}

    (found,) = where(evaluation, "correlations", ranking="good", metric="roc_auc")
    assert (found["r"], found["p_value"]) == pytest.approx(
        tuple(pearsonr(*np.reshape(list(expected.values()), (2, 4))))
    )

    for error, label in (("false positive", False), ("miss", True)):
        errors = where(evaluation, "errors", gold="a", relation="obj", ranking="good", error=error)
        worst = sorted(parts["a", "obj"].query("label == @label")["good"], reverse=not label)[:10]
        assert [row["score"] for row in errors] == worst


def test_the_verdict_follows_the_paired_test(lists):
    evaluation = lists[1]
    best, second, _ = where(evaluation, "tests", level="overall", metric="map")
    assert (best["ranking"], best["against"], second["against"]) == ("good", second["ranking"], "good")
    assert second["high"] < best["low"] < best["value"] < best["high"]
    assert "by good" in evaluation.notices[-1] and "beats the rest" in evaluation.notices[-1]
    assert any("random sample" in notice for notice in evaluation.notices)


def test_equal_rankings_are_not_told_apart(warehouse):
    rows = (
        scored_list(0).assign(twin=lambda rows: rows["MI"] * 2).drop(columns="good").rename(columns={"freq": "noise"})
    )
    warehouse.add_gold("g", rows.drop(columns="noise"))
    assert "The same ranking is given by" in warehouse.evaluate(store=False).notices[-1]
    warehouse.add_gold("g", rows)
    assert "cannot tell it from" in warehouse.evaluate(store=False).notices[-1]


def test_stored_tables_are_the_returned_ones(lists):
    warehouse, evaluation = lists
    stored = warehouse.evaluation()
    assert stored.name == "a, b"
    for table in TABLES:
        assert stored.tables[table].equals(evaluation.tables[table])
        assert len(warehouse.sql(f"from evaluation_{table}")) == len(evaluation.tables[table])


def test_a_second_evaluation_replaces_other_results_only_by_name_and_says_so(warehouse):
    warehouse.add_gold("a", scored_list(0, ["obj"]))
    runs = [{}, {}, {"n_best": [7]}, {"n_best": [8]}, {"n_best": [7]}, {}]
    assert [warehouse.evaluate(bootstrap=100, **run).name for run in runs] == ["a", "a", "a (2)", "a (3)", "a (2)", "a"]
    assert [row["evaluation"] for row in warehouse.evaluations()] == ["a (3)", "a (2)", "a"]
    assert set(warehouse.evaluation("a (2)").tables["n_best"]["n"].to_pylist()) == {7}
    assert "Stored as 'a (4)'" in warehouse.evaluate(bootstrap=0).notices[-1]
    assert warehouse.evaluate(bootstrap=0, n_best=[9], name="a").notices[-1] == "Replaced the evaluation a."
    assert set(warehouse.evaluation("a").tables["n_best"]["n"].to_pylist()) == {9}
    warehouse.drop_evaluation("a (3)")
    kept = {row["evaluation"] for row in warehouse.sql("from evaluation_results")}
    assert kept == {"a", "a (2)", "a (4)"}
    with pytest.raises(CollocError, match="no evaluation 'b'"):
        warehouse.drop_evaluation("b")


def test_the_shell_and_python_store_one_evaluation(warehouse, cli):
    warehouse.add_gold("a", scored_list(0, ["obj"]))
    assert "not recorded (`selection`)" in warehouse.evaluate(bootstrap=0).notices[0]
    assert "not recorded (--selection)" in cli("evaluate", "--bootstrap", 0).stderr
    assert len(warehouse.evaluations()) == 1


def test_the_order_of_rows_changes_nothing(warehouse, lists):
    for seed, name in enumerate("ab"):
        warehouse.add_gold(name, scored_list(seed).sample(frac=1, random_state=1), lang="xx", selection="random")
    for name, table in warehouse.evaluate(band=[5], n_best=[30, 999], store=False).tables.items():
        assert table.equals(lists[1].tables[name]), name


@pytest.mark.parametrize("headword", [None, "base"])
def test_per_headword_equals_a_plain_loop(warehouse, headword):
    rows = pd.concat([scored_list(3, ["obj"], 8 * 12), scored_list(4, ["amod"], 8 * 9 + 3)])
    swapped = rows.assign(relation="swapped", base=rows["collocate"], collocate=rows["base"])
    rows = pd.concat([rows, swapped.drop_duplicates(["base", "collocate"])])
    warehouse.add_gold("g", rows.assign(headword=headword))
    sides = [headword] if headword else ["base", "collocate"]
    parts = [part for side in sides for _, part in rows.groupby(["relation", side])]
    parts = [part for part in parts if len(part) >= 10 and part["label"].nunique() == 2]
    expected = np.average(
        [roc_auc_score(part["label"], part["good"]) for part in parts], weights=[len(part) for part in parts]
    )
    (total,) = (
        row
        for row in warehouse.evaluate(per_headword=True, store=False)
        if row["relation"] is None and row["ranking"] == "good"
    )
    assert (total["headwords"], total["candidates"]) == (len(parts), sum(map(len, parts)))
    assert total["roc_auc"] == pytest.approx(expected)


@pytest.mark.parametrize("grammar", ["garcia2019", "ud"])
def test_shared_sentences_are_left_out_under_either_grammar(warehouse, load, text_gold, grammar):
    # The same words under another tokenisation and annotation are still the gold's sentence.
    retokenised = sentence("se/see/VERB/0/root e/X/1/dep moon/NOUN/1/obj", "sent_id = other")
    anagram = sentence("cake/NOUN/2/obj eat/VERB/0/root")
    load(GOLD + REFERENCE + retokenised + anagram, lang="en", grammar=grammar)
    before = warehouse.sql("from scores order by all").rows()
    (gold,) = scored(warehouse)
    assert [tuple(row.values()) for row in gold.rows.select(["base", *COUNTS]).to_pylist()] == [
        ("cake", 2, 3, 2, 5),
        ("moon", 0, 0, 1, 5),
        ("walk", 2, 2, 2, 5),
    ]
    assert gold.measures["mi"] == pytest.approx([np.log2(2 * 5 / 6), np.nan, np.log2(2 * 5 / 4)], nan_ok=True)
    evaluation = warehouse.evaluate(measure=["mi", "logDice"])
    assert [(row["ranking"], row["roc_auc"], row["unseen"]) for row in evaluation] == [
        ("mi", 1, 1 / 3),
        ("log_dice", 1, 1 / 3),
    ]
    notices = "\n".join(evaluation.notices)
    assert "Left out 4 sentences" in notices and "Under 10 collocations" in notices
    assert ("counted under garcia2019" in notices) == (grammar == "ud")
    assert warehouse.sql("from scores order by all").rows() == before


@pytest.mark.parametrize("grammar", ["ud", "window:2"])
def test_a_list_s_measures_are_those_of_the_scores_view(warehouse, load, grammar):
    load(random_corpus(5, 400), grammar=grammar)
    scores = warehouse.sql(f"select *, frequency > 1 as label from scores order by {', '.join(KEY)}").arrow()
    warehouse.add_gold("g", scores.select([*KEY, "label"]))
    (gold,) = scored(warehouse)
    assert gold.rows.select(KEY + COUNTS).to_pylist() == scores.select(KEY + COUNTS).to_pylist()
    assert len(gold.measures) == len(warehouse.measures())
    for name, values in gold.measures.items():
        assert values == pytest.approx(scores[name].to_numpy()), name


def test_lists_match_either_order_of_an_unordered_pair_and_unseen_prepositions(warehouse, load):
    load(sentence("bread/NOUN/0/root butter/NOUN/1/conj") + sentence("sit/VERB/0/root on/ADP/3/case chair/NOUN/1/obl"))
    (seen,) = warehouse.sql("from pairs where relation = 'obl:on'")
    pairs = [
        ("conj", "butter", "bread"),
        ("obl:on", seen["base"], seen["collocate"]),
        ("obl:under", seen["base"], seen["collocate"]),
    ]
    warehouse.add_gold("g", pd.DataFrame(pairs, columns=["relation", "base", "collocate"]).assign(label=True))
    assert scored(warehouse)[0].rows["frequency"].to_pylist() == [1, 1, 0]


def test_a_gold_is_paired_with_the_corpus_of_its_language(warehouse, load, text_gold):
    with pytest.raises(CollocError, match="needs a reference corpus"):
        warehouse.evaluate()
    load(REFERENCE, corpus="portuguese", lang="pt")
    with pytest.raises(CollocError, match=r"is in en, which matches none of portuguese \(pt\)"):
        warehouse.evaluate()
    load(REFERENCE, corpus="one", lang="en")
    assert list(scored(warehouse)[0].references) == ["one"]
    load(GOLD, corpus="two", lang="en")
    with pytest.raises(CollocError, match="Name one with `corpus`"):
        warehouse.evaluate()
    with pytest.raises(CollocError, match="No candidate .* outside the 3 sentences that they share"):
        warehouse.evaluate(corpus="two")


def test_a_list_from_another_grammar_is_an_error_unless_it_has_its_own_scores(warehouse, load):
    load(REFERENCE)
    rows = pd.DataFrame({"relation": "VO", "base": ["walk", "cake"], "collocate": ["take", "eat"], "label": [1, 0]})
    warehouse.add_gold("g", rows)
    with pytest.raises(CollocError, match="has the relation 'VO', but corpus 'c' has obj"):
        warehouse.evaluate()
    warehouse.add_gold("g", rows.assign(frequency=[1, 2]))
    assert [(row["ranking"], row["roc_auc"]) for row in warehouse.evaluate(store=False)] == [("frequency", 0)]
    with pytest.raises(CollocError, match="has the relation 'VO'"):
        warehouse.evaluate(corpus="c")
    warehouse.add_gold("g", rows.assign(frequency=[1, 2], relation="OBJ"))
    found = {row["ranking"]: row["roc_auc"] for row in warehouse.evaluate(measure="frequency", store=False)}
    assert found == {"frequency": 0, "corpus_frequency": 1}


def test_unsigned_statistics_promote_repelled_pairs(warehouse, load):
    pairs = [("take", "walk")] * 30 + [("eat", "cake")] * 30 + [("take", "cake"), ("see", "moon")]
    load("".join(verb_object(*pair) for pair in pairs))
    warehouse.add_gold(
        "g", pd.DataFrame({"relation": "obj", "base": ["cake", "moon"], "collocate": ["take", "see"], "label": [0, 1]})
    )
    found = {
        row["ranking"]: row["roc_auc"]
        for row in warehouse.evaluate(measure="log_likelihood", unsigned=True, store=False)
    }
    assert found == {"log_likelihood": 1, "log_likelihood_unsigned": 0}


def test_one_class_has_no_metrics(warehouse):
    rows = scored_list(0, ["amod", "obj"])
    rows["label"] &= rows["relation"] == "obj"
    warehouse.add_gold("g", rows)
    evaluation = warehouse.evaluate(store=False)
    assert {row["map"] for row in evaluation if row["relation"] == "amod"} == {None}
    assert where(evaluation, "averages", level="overall")[0]["candidates"] == 120
    warehouse.add_gold("g", rows[rows["relation"] == "amod"])
    with pytest.raises(CollocError, match="no relation has both"):
        warehouse.evaluate()


def test_results_are_printed_when_they_cannot_be_stored(warehouse, monkeypatch):
    warehouse.add_gold("g", scored_list(0, ["obj"]))
    monkeypatch.setattr("os.access", lambda *_: False)
    evaluation = warehouse.evaluate()
    assert len(evaluation) == 3 and "were not stored" in evaluation.notices[-1]
    with duckdb.connect(warehouse.path, read_only=True) as connection:
        assert not connection.table("evaluations").fetchall()


def test_the_command_s_tables(lists, cli):
    arguments = ["evaluate", "--db", lists[0].path, "--no-store", "--gold", "a", "--bootstrap", 0]
    rows = list(csv.DictReader(io.StringIO(cli(*arguments).stdout)))
    assert list(rows[0])[:8] == ["gold", "relation", "ranking", "candidates", "positives", "pr_auc", "map", "roc_auc"]
    assert len({(row["gold"], row["relation"], row["ranking"]) for row in rows}) == len(rows) == 12
    assert cli(*arguments, "--table", "n-best").stdout.startswith("gold,language,relation,ranking,n,precision\n")
    assert "Did you mean 'bands'" in cli(*arguments, "--table", "band", status=1).stderr
    assert "End its name in .html" in cli(*arguments, "--report", "r.csv", status=1).stderr
    assert "--train-gold" in cli(*arguments, "--train-gold", "a", status=1).stderr


def test_the_report_is_self_contained_and_text_stays_text(warehouse):
    hostile = "<script>$x^$</script>"
    rows = scored_list(0, ["obj", hostile]).rename(columns={"good": f"^{hostile}.*$", "freq": "_freq"})
    warehouse.add_gold(hostile, rows.assign(base=rows["base"] + hostile, frequency=rows["_freq"]))
    evaluation = warehouse.evaluate(per_headword=True, report="out/report.html")
    page = Path("out/report.html").read_text("utf-8")
    assert "<script" not in page and "b0&lt;script&gt;" in page
    assert set(re.findall(r'(?:src|href)="(.{18})', page)) == {"data:image/svg+xml"}
    assert page.count("<img") == 7
    for row in [*evaluation, *evaluation.table("results")]:
        assert f">{row['roc_auc']:.3f}<" in page


def test_figures_save_in_three_formats(warehouse):
    warehouse.add_gold("g", scored_list(0, ["obj"]))
    warehouse.evaluate(figures="figures", store=False)
    for name in ("curves_by_language", "auc_by_language", "frequency_against_mi"):
        for extension, opening in {"svg": b"<?xml", "pdf": b"%PDF", "png": b"\x89PNG"}.items():
            assert Path(f"figures/{name}.{extension}").read_bytes().startswith(opening)


def test_a_ranker_joins_the_tables_and_the_report(warehouse):
    warehouse.add_gold("g", scored_list(0, ["obj"], 160).drop(columns=["MI", "freq"]))
    evaluation = warehouse.evaluate(ranker="svm_freq", learning_curve=True, bootstrap=100, report="r.html")
    assert {row["ranking"] for row in warehouse.sql("from evaluation_results")} == {"good", "svm_freq"}
    sizes = [row["labels"] for row in evaluation.table("learning_curve")]
    assert sizes == sorted(sizes) and len(sizes) > 1
    page = Path("r.html").read_text("utf-8")
    assert "<h2>Learning curve</h2>" in page and ">svm_freq (cross-validated)<" in page and ">svm_freq<" not in page
