"""Rankers learn what there is to learn, and nothing from the labels that they are tested on."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pytest
import ranking_world as world
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVR

from colloc_duck import Warehouse
from colloc_duck.errors import CollocError
from colloc_duck.evaluation.reference import gold_candidates
from colloc_duck.ranking.folds import headword_folds
from colloc_duck.ranking.kinds import find_kind
from colloc_duck.ranking.regression import Bilinear, Linear, solve
from colloc_duck.ranking.validation import trial_of

KINDS = ["learned", "learned:none", "svm_freq", "svm_emb"]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return world.build(Warehouse(tmp_path_factory.mktemp("world") / "w.duckdb", threads=1))


@pytest.fixture
def session(built):
    with built.reading() as session:
        yield session


@pytest.fixture
def gold(session):
    return gold_candidates(session, ["g"], measures=[])[0]


def relabelled(gold, labels, /, **changes):
    return replace(gold, rows=world.changed(gold.rows, label=labels), notes=[], **changes)


def scores(session, gold, kind, per_headword=False, **options):
    return trial_of(session, [gold], kind, per_headword, seed=0, **options).scores()[0]


def test_the_solver_equals_scikit_learn_on_the_written_out_matrix():
    pick = np.random.default_rng(0)
    table, lines = (pick.random((20, 6)) < 0.4).astype(np.float32), pick.integers(20, size=300)
    left, right = pick.normal(size=(2, 300, 2)).astype(np.float32)
    labels, train, rows = (
        pick.random(300) < 0.5 + 0.2 * np.sign(left[:, 0] * right[:, 1]),
        pick.random(300) < 0.8,
        np.arange(300),
    )
    terms = [Linear(rows, csr_array(table), lines), Bilinear(rows, left, right)]
    matrix = np.hstack([table[lines], np.einsum("ij,ik->ijk", left, right).reshape(300, 4)])
    expected = LogisticRegression(C=0.5, fit_intercept=False, tol=1e-8).fit(matrix[train], labels[train]).coef_[0]
    assert np.concatenate(solve(terms, [0.5, 0.5], labels, train, 0)) == pytest.approx(expected, abs=0.01)


word = st.sampled_from("abcdefghAB")


@given(st.lists(st.tuples(word, word, st.booleans(), st.booleans()), min_size=1), st.integers(0, 99))
def test_each_headword_is_tested_once_and_never_trained_on_in_either_direction(pairs, seed):
    rows = pa.Table.from_pylist(
        [{"base": pair[0], "base_pos": None, "collocate": pair[1], "collocate_pos": "NOUN"} for pair in pairs]
    )
    heads, words = np.array([pair[2:] for pair in pairs]), np.char.lower([pair[:2] for pair in pairs])
    folds = list(headword_folds(rows, heads, seed))
    assert (sum((fold.tested for fold in folds), np.zeros_like(heads, int)) == heads).all()
    for fold in folds:
        assert fold.apart.tolist() == [not set(pair) & set(words[fold.tested]) for pair in words]


def test_a_verb_is_not_the_noun_that_is_spelled_like_it():
    rows = pa.table({"base": ["walk", "dog", "park"], "collocate": ["take", "walk", "walk"]})
    rows = world.changed(rows, base_pos="NOUN", collocate_pos=["VERB", "VERB", "NOUN"])
    (fold,) = headword_folds(rows, np.array([[True, False], [False, False], [False, False]]), 0)
    assert fold.apart.tolist() == [False, True, False]


@pytest.mark.parametrize("kind", KINDS)
def test_a_ranker_finds_the_rule_and_falls_to_chance_with_shuffled_labels(session, gold, kind):
    assert roc_auc_score(gold.labels, scores(session, gold, kind)) > (0.75 if kind == "svm_freq" else 0.85)
    shuffled = np.random.default_rng(0).permutation(gold.labels)
    # The standard error of the AUC is 0.022 for these 1,080 candidates.
    assert roc_auc_score(shuffled, scores(session, relabelled(gold, shuffled), kind)) == pytest.approx(0.5, abs=0.07)


@pytest.mark.parametrize("kind", ["learned", "svm_emb"])
def test_a_headwords_own_labels_do_not_move_its_scores(session, gold, kind):
    own = gold.rows["base"].to_numpy() == world.NOUNS[1]
    before, after = scores(session, gold, kind), scores(session, relabelled(gold, gold.labels ^ own), kind)
    assert after[own] == pytest.approx(before[own], abs=1e-9)
    assert np.abs(after - before)[~own].max() > 0.01


def test_per_headword_a_collocates_labels_do_not_move_its_own_list(session, gold):
    own = gold.rows["collocate"].to_numpy() == world.LIGHT[0]
    labels = gold.labels.copy()
    # Its pairs trade labels only where no base's list would gain or lose a class, which would change the folds.
    _, base = np.unique(gold.rows["base"].to_numpy(), return_inverse=True)
    mixed = np.isin(np.bincount(base, labels)[base], range(2, 11))
    labels[own & mixed] ^= True
    before, after = (scores(session, each, "svm_emb", True) for each in (gold, relabelled(gold, labels)))
    assert after[own, 1] == pytest.approx(before[own, 1], abs=1e-9)
    assert np.abs(after - before)[own, 0].max() > 0.01
    assert not np.isnan(before[:, 0]).any()


def test_another_golds_labels_of_the_test_headwords_are_left_out_too(session, gold):
    noise = np.random.default_rng(0).random(len(world.NOUNS)) < 0.5
    by_base = noise[[world.NOUNS.index(base) for base in gold.rows["base"].to_pylist()]]
    tested, twin = relabelled(gold, by_base), relabelled(gold, by_base, gold="twin")
    assert roc_auc_score(by_base, scores(session, tested, "learned:none", train=[twin])) < 0.7


def test_scores_are_the_probabilities_that_made_the_labels(session, gold):
    truth = np.array([world.chance(row["base"], row["collocate"]) for row in gold.rows.to_pylist()])
    predicted = scores(session, gold, "learned")
    assert predicted.mean() == pytest.approx(gold.labels.mean(), abs=0.02)
    assert np.abs(predicted - truth).mean() < 0.08


@pytest.mark.parametrize("kind", ["svm_freq", "svm_emb"])
def test_the_papers_rankers_equal_scikit_learns_svr(session, gold, kind):
    if kind == "svm_freq":
        counts = np.column_stack([gold.rows[name] for name in ("frequency", "base_frequency", "collocate_frequency")])
        inputs = np.c_[np.log1p(counts), 14 + np.log2(2 * counts[:, 0] / counts[:, 1:].sum(1))]
    else:
        vectors = world.vectors()
        words = (gold.rows[side].to_pylist() for side in ("base", "collocate"))
        base, collocate = (np.array([vectors.get(word, np.zeros(8)) for word in each]) for each in words)
        inputs = np.c_[base, collocate, base + collocate]
    train = np.arange(len(inputs)) % 3 > 0
    expected = make_pipeline(StandardScaler(), SVR()).fit(inputs[train], gold.labels[train]).predict(inputs[~train])
    _, learner = find_kind(session, kind).prepare(session, [gold], ["obj"])
    assert learner.fit(train, 0).scores(~train) == pytest.approx(expected, abs=0.01)


def test_the_learning_curve_rises_to_the_cross_validated_result(built):
    evaluation = built.evaluate(
        "g", measure="log_dice", ranker="svm_emb", learning_curve=True, bootstrap=0, store=False
    )
    curve = evaluation.table("learning_curve").rows()
    assert [point["labels"] for point in curve] == [50, 100, 200, 500, 864]
    assert curve[0]["map"] < curve[-1]["map"]
    assert curve[-1]["map"] == pytest.approx(next(row["map"] for row in evaluation if row["ranking"] == "svm_emb"))


def test_lists_without_a_corpus_are_ranked_from_their_own_columns(warehouse):
    pick = np.random.default_rng(0)
    labels = pick.random(len(world.PAIRS)) < 0.3
    rows = world.changed(world.gold(), label=labels, **{"My score": labels * 3 + pick.normal(size=len(labels))})
    warehouse.add_gold("list", rows)
    assert not warehouse.train("m").rows()[0]["calibrated"]
    ranked = warehouse.rank(candidates=world.changed(rows, truth=labels.astype(int)).drop_columns("label"))
    assert roc_auc_score(*zip(*((row["truth"], row["score"]) for row in ranked), strict=True)) > 0.95
    assert "my_score" in " ".join(warehouse.rank(candidates=rows.drop_columns("My score")).notices)
    with warehouse.reading() as session:
        (gold,) = gold_candidates(session)
        _, learner = find_kind(session, "learned").prepare(session, [gold], ["obj"])
        every = np.ones(len(rows), bool)
        assert sorted(row["score"] for row in ranked) == pytest.approx(
            sorted(learner.fit(every, 0).scores(every)), abs=1e-4
        )


@pytest.mark.parametrize(
    ("change", "kind", "message"),
    [
        ({"label": True}, "learned", "Every candidate of g is a collocation"),
        ({"base": "one"}, "learned", "Label candidates of more headwords"),
        ({}, "lerned", "Did you mean 'learned'"),
        ({}, "learned:w", "no set of vectors 'w'"),
    ],
)
def test_what_cannot_be_cross_validated_is_refused(session, gold, change, kind, message):
    with pytest.raises(CollocError, match=message):
        scores(session, replace(gold, rows=world.changed(gold.rows, **change)), kind)


def test_on_kolos_the_script_and_evaluate_agree_and_learning_beats_the_published_svm_freq(data, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "reproductions")
    import rankers

    warehouse = rankers.slovene.build(data, tmp_path / "slovene.duckdb")
    evaluation = warehouse.evaluate("kolos", ranker="learned:none", per_headword=True, bootstrap=0, store=False)
    (total,) = (
        row for row in evaluation.table("headwords") if not row["relation"] and row["ranking"] == "learned:none"
    )
    assert (total["headwords"], total["candidates"]) == (212, 3962)
    assert total["roc_auc"] > 0.577 + 0.1
    assert rankers.figures(warehouse, "kolos", "learned:none", [0])["overall"] == f"{total['roc_auc']:.3f}"
