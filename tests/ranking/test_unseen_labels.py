"""A model is never judged on labels that it was trained on. These are coin flips, so honest figures are at chance."""

import hashlib
import lzma
from pathlib import Path
from unittest import mock

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import pytest
import ranking_world as world
from sklearn.metrics import roc_auc_score

from colloc_duck import Warehouse
from colloc_duck.errors import CollocError

_pick = np.random.default_rng(0)
# Each pair has a word of its own, by which a model can remember its label.
FLIPS = pa.table(
    {
        "relation": ["obj"] * 600,
        "base": world.NOUNS[:30] * 20,
        "collocate": ["".join(_pick.choice(list("bdgklmprsv"), 7)) for _ in range(600)],
        "label": _pick.random(600) < 0.5,
        "noise": _pick.random(600),
    }
).take(_pick.permutation(600))
FRESH = world.changed(FLIPS, base=[base + "s" for base in FLIPS["base"].to_pylist()])
CHANCE = pytest.approx(0.5, abs=0.1)  # The standard error of ROC AUC is 0.024 for 600 candidates.


@pytest.fixture(scope="module", autouse=True)
def uncalibrated():
    """Choosing a setting and a calibration takes nine more fits. test_validation.py checks that they leak nothing."""
    with mock.patch("colloc_duck.ranking.learned.MIN_TO_CALIBRATE", 10**9):
        yield


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    warehouse = Warehouse(tmp_path_factory.mktemp("flips") / "w.duckdb", threads=1)
    warehouse.add_gold("flips", FLIPS, lang="xx")
    warehouse.train("m")
    return warehouse


def judged(warehouse, gold, ranker="m", **options):
    """The ranker's row of results, and the notes."""
    evaluation = warehouse.evaluate(gold, ranker=ranker, bootstrap=0, store=False, **options)
    row = next(row for row in evaluation if row["ranking"] == ranker)
    return row, " ".join(row["note"] for row in evaluation.table("notes"))


def own_auc(warehouse, rows, model="m"):
    ranked = warehouse.rank(
        model, candidates=world.changed(rows, truth=rows["label"].cast("int8")).drop_columns("label")
    ).rows()
    return roc_auc_score([row["truth"] for row in ranked], [row["score"] for row in ranked])


def old_file(warehouse):
    warehouse.save_model("m", "old.parquet")
    table = pq.read_table("old.parquet")
    pq.write_table(table.filter(table["pair"].is_null()).drop_columns(["pair", "label"]), "old.parquet")
    return "old.parquet"


def test_a_model_that_knows_its_gold_by_heart_gets_its_kinds_cross_validated_figure(built):
    assert own_auc(built, FLIPS) > 0.7
    row, notes = judged(built, "flips")
    assert row["roc_auc"] == CHANCE
    assert row["roc_auc"] == pytest.approx(judged(built, "flips", "learned")[0]["roc_auc"])
    assert "m was trained on 600 of the 600 candidates in obj, so its figures there are cross-validated" in notes
    assert judged(built, "flips", per_headword=True)[0]["roc_auc"] == CHANCE


@pytest.mark.parametrize(
    "change",
    [
        {},
        {"language": "yy"},
        {"base_pos": "NOUN"},
        {"collocate": pc.utf8_upper(FLIPS["collocate"])},
    ],
)
def test_the_same_pairs_in_another_gold_are_known(copy, change):
    copy.drop_gold("flips")
    copy.add_gold("other", world.changed(FLIPS, **change))
    row, notes = judged(copy, "other")
    assert row["roc_auc"] == CHANCE and "m was trained on 600 of the 600" in notes


@pytest.mark.parametrize("way", ["file", "merge"])
def test_the_record_travels_with_the_model(copy, way):
    copy.drop_gold("flips")
    other = Warehouse("other.duckdb")
    other.add_gold("theirs", FLIPS)
    if way == "file":
        copy.save_model("m", "m.parquet")
        other.add_model("m.parquet")
    else:
        other.merge(copy.path)
    row, notes = judged(other, "theirs")
    assert row["roc_auc"] == CHANCE and "m was trained on 600 of the 600" in notes


def test_a_few_known_candidates_are_left_out_for_every_ranking(warehouse):
    warehouse.add_gold("g", FLIPS[:200])
    warehouse.train("m")
    warehouse.add_gold("g", FLIPS)
    evaluation = warehouse.evaluate(ranker=["m", "svm_freq"], learning_curve=True, bootstrap=0)
    rows = {row["ranking"]: row for row in evaluation}
    assert {row["candidates"] for row in rows.values()} == {400}
    assert rows["noise"]["roc_auc"] == pytest.approx(roc_auc_score(FLIPS["label"][200:], FLIPS["noise"][200:]))
    assert rows["m"]["roc_auc"] == CHANCE
    assert evaluation.table("learning_curve").rows()[-1]["roc_auc"] == pytest.approx(rows["svm_freq"]["roc_auc"])
    assert "g: m was trained on 200 of the 600 candidates in obj, which every" in " ".join(evaluation.notices)


def test_new_candidates_get_the_models_own_scores_whatever_the_gold_is_called(copy):
    copy.add_gold("flips", FRESH)
    row, notes = judged(copy, "flips")
    assert row["roc_auc"] == pytest.approx(own_auc(copy, FRESH)) and "m was trained on" not in notes


def test_each_relation_is_judged_in_its_own_way(copy):
    copy.add_gold("two", pa.concat_tables([FLIPS, world.changed(FLIPS, relation="amod")]))
    evaluation = copy.evaluate("two", ranker="m", bootstrap=0)
    rows = {row["relation"]: row for row in evaluation if row["ranking"] == "m"}
    assert (rows["obj"]["candidates"], rows["amod"]["candidates"], rows["obj"]["roc_auc"]) == (600, 600, CHANCE)


def test_a_model_of_wrong_labels_gets_no_credit_for_the_right_ones(warehouse):
    warehouse.add_gold("right", world.gold())
    warehouse.add_gold("wrong", world.changed(world.gold(), label=pc.invert(world.gold()["label"])))
    warehouse.train("m", "wrong")
    assert judged(warehouse, "right")[0]["roc_auc"] < 0.3


def test_labels_too_few_for_folds_are_left_out_or_refused(warehouse):
    one = FLIPS.filter(pc.field("base") == world.NOUNS[0])
    warehouse.add_gold("one", one)
    warehouse.train("m")
    with pytest.raises(CollocError, match="Every candidate of one was used in training m"):
        judged(warehouse, "one")
    warehouse.add_gold("more", pa.concat_tables([one, FLIPS.filter(pc.field("base") == world.NOUNS[1])]))
    assert judged(warehouse, "more")[0]["candidates"] == 20


def test_a_training_gold_that_tags_the_test_pairs_differently_teaches_nothing_about_them(warehouse):
    warehouse.add_gold("test", world.changed(FLIPS, base_pos="NOUN"))
    warehouse.add_gold("train", world.changed(FLIPS, base_pos="N"))
    evaluation = warehouse.evaluate(train_gold="train", learning_curve=True, bootstrap=0)
    assert [point["roc_auc"] for point in evaluation.table("learning_curve")] == [CHANCE] * 4


def test_an_old_model_file_gets_its_record_from_an_unchanged_gold(copy):
    copy.add_model(old_file(copy))
    assert "m was trained on 600 of the 600" in judged(copy, "flips")[1]


def test_an_old_model_file_without_its_gold_counts_as_trained_on_what_it_can_have_met(built, warehouse):
    # This namesake has as many candidates and collocations as the model's own gold.
    warehouse.add_gold("flips", FRESH)
    warehouse.add_gold("renamed", FLIPS)
    warehouse.add_model(old_file(built))
    row, notes = judged(warehouse, "renamed")
    assert row["roc_auc"] == CHANCE and "may have been trained on 600 of the 600" in notes
    assert judged(warehouse, "flips")[0]["roc_auc"] == pytest.approx(own_auc(warehouse, FRESH))


@pytest.mark.parametrize("written", [False, True])
def test_a_model_of_format_1_gets_its_record(written):
    packed = Path(__file__).parents[1] / "warehouses" / "format-1.duckdb.xz"
    Path("old.duckdb").write_bytes(lzma.decompress(packed.read_bytes()))
    warehouse = Warehouse("old.duckdb")
    if written:
        warehouse.count(corpus="demo")
    assert "mine was trained on 379 of the 379" in judged(warehouse, "demo", "mine")[1]


def test_the_record_is_the_hash_that_stored_models_have(built):
    row = FLIPS.to_pylist()[0]
    digest = hashlib.md5("\t".join(["obj", *sorted([row["base"], row["collocate"]])]).encode()).hexdigest()
    with duckdb.connect(built.path, read_only=True) as connection:
        assert ("m", int(digest[:16], 16), row["label"]) in connection.sql("from coded.model_labels").fetchall()


def test_lists_that_go_out_to_be_judged_have_no_pair_that_their_model_was_trained_on():
    warehouse = world.build(Warehouse(Path("w.duckdb").resolve()))
    warehouse.train("whole", "g", vectors="none")
    warehouse.add_gold("g", world.gold()[::2], lang="xx")
    warehouse.train("m", "g", vectors="none")
    options = {"relation": "obj", "measure": ["m", "log_dice"], "sheets": "csv"}
    sent = warehouse.annotate_export("pool", "ana", "pool", pool=50, examples=0, **options)
    warehouse.annotate_compare("duel", "ana", "duel", word=world.NOUNS[0], **options)
    assert "m was trained on 540 pairs" in sent.notices[0]
    pooled = warehouse.sql("select base, collocate from coded_rounds.pools").rows()
    (duel,) = warehouse.sql("select list_a || list_b as words from coded_rounds.candidates where round = 'duel'")
    listed = {(row["base"], row["collocate"]) for row in pooled} | {(world.NOUNS[0], verb) for verb in duel["words"]}
    assert len(pooled) == 100 and listed <= set(world.PAIRS[1::2])
    with pytest.raises(CollocError, match="whole was trained on 1,080 pairs, and no other is left"):
        warehouse.annotate_export("none", "ana", "none", pool=50, relation="obj", measure="whole")
