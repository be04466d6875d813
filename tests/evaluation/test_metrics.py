import itertools
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as sklearn

from colloc_duck.evaluation.bootstrap import interval, p_value, resample_metrics
from colloc_duck.evaluation.metrics import RankedList, roc_auc_by_group


def lists(size, levels):
    rows = st.lists(st.tuples(st.integers(0, levels), st.booleans()), min_size=2, max_size=size)
    return rows.filter(lambda rows: len({label for _, label in rows}) == 2).map(
        lambda rows: (np.array([score for score, _ in rows], float), np.array([label for _, label in rows]))
    )


def tie_orders(scores, labels):
    """Every sequence of labels that breaking the ties can give. All are equally likely."""
    blocks = [labels[scores == level] for level in sorted(set(scores), reverse=True)]
    options = [
        [[i in chosen for i in range(len(block))] for chosen in itertools.combinations(range(len(block)), block.sum())]
        for block in blocks
    ]
    return [sum(parts, []) for parts in itertools.product(*options)]


def plain_map(order):
    hits = [(found, depth) for found, depth in zip(np.cumsum(order), itertools.count(1)) if order[depth - 1]]
    inside = [f / d for f, d in hits if Fraction(1, 10) <= Fraction(int(f), len(hits)) <= Fraction(9, 10)]
    return np.mean(inside or [found / depth for found, depth in hits])


@given(lists(60, 8))
def test_roc_auc_equals_scikit_learn(case):
    assert RankedList.of(*case).roc_auc() == pytest.approx(sklearn.roc_auc_score(case[1], case[0]))


@given(lists(60, 1))
def test_without_ties_the_curve_and_its_area_equal_scikit_learn(case):
    scores, labels = -np.arange(len(case[1]), dtype=float), case[1]
    precision, recall, _ = sklearn.precision_recall_curve(labels, scores)
    ranking = RankedList.of(scores, labels)
    assert ranking.pr_auc() == pytest.approx(sklearn.auc(recall, precision))
    for r, p in zip(*ranking.curve(), strict=True):
        assert p == pytest.approx(precision[np.isclose(recall, r)].max())


@settings(max_examples=150)
@given(lists(13, 2))
def test_map_and_n_best_are_means_over_tie_orders(case):
    orders, ranking = tie_orders(*case), RankedList.of(*case)
    depths = np.arange(1, len(case[1]) + 1)
    assert ranking.mean_average_precision() == pytest.approx(np.mean([plain_map(order) for order in orders]))
    assert ranking.precision_at(depths) == pytest.approx(np.cumsum(orders, axis=1).mean(axis=0) / depths)


def test_n_best_precision_is_zero_in_a_list_without_positives():
    ranking = RankedList.of(np.array([3.0, 2.0, 2.0]), np.zeros(3, bool))
    assert ranking.precision_at(np.array([1, 2, 3])).tolist() == [0, 0, 0]


@pytest.mark.parametrize("blocks", [[(12, 3)], [(3, 2), (14, 1), (6, 3)], [(1, 1), (22, 2)]])
def test_map_when_both_ends_of_the_recall_range_cut_a_tie(blocks):
    scores = np.concatenate([np.full(true + false, -float(i)) for i, (true, false) in enumerate(blocks)])
    labels = np.concatenate([np.arange(true + false) < true for true, false in blocks])
    expected = np.mean([plain_map(order) for order in tie_orders(scores, labels)])
    assert RankedList.of(scores, labels).mean_average_precision() == pytest.approx(expected)


@given(lists(40, 4))
def test_pr_auc_follows_davis_and_goadrich_through_ties(case):
    scores, labels = case
    points, true, false = [], 0, 0
    for level in sorted(set(scores), reverse=True):
        more_true, more_false = labels[scores == level].sum(), (~labels[scores == level]).sum()
        points += [(true + x, false + x * more_false / more_true) for x in range(1, more_true + 1)]
        true, false = true + more_true, false + more_false
        points.append((true, false))
    precision = [t / (t + f) for t, f in points]
    area = np.trapezoid([precision[0], *precision], [0, *(t / true for t, _ in points)])
    assert RankedList.of(scores, labels).pr_auc() == pytest.approx(area)


def test_the_interpolation_example_of_davis_and_goadrich():
    # Their Table 1: 20 positives, 2,000 negatives, and points at (5 true, 5 false) and (10, 30).
    scores = np.repeat([2.0, 2, 1, 1, 0, 0], [5, 5, 5, 25, 10, 1970])
    labels = np.repeat([True, False] * 3, [5, 5, 5, 25, 10, 1970])
    assert RankedList.of(scores, labels).curve()[1][4:10] == pytest.approx(
        [0.5, 0.375, 0.318, 0.286, 0.265, 0.25], abs=1e-3
    )


def test_missing_scores_tie_below_every_number():
    labels = np.array([True, False, True, False])
    found = RankedList.of(np.array([np.nan, np.nan, -5, -9]), labels).metrics()
    assert found["roc_auc"] == sklearn.roc_auc_score(labels, [-99, -99, -5, -9])


def test_one_huge_tie_scores_chance():
    found = RankedList.of(np.zeros(200_000), np.arange(200_000) % 10 == 0).metrics()
    assert found == pytest.approx({"pr_auc": 0.1, "map": 0.1, "roc_auc": 0.5}, abs=1e-4)


@given(st.lists(lists(12, 3), min_size=1, max_size=5))
def test_roc_auc_by_group_equals_scikit_learn(cases):
    scores, labels = (np.concatenate(part) for part in zip(*cases, strict=True))
    groups = np.repeat(np.arange(len(cases)), [len(case[0]) for case in cases])
    expected = [sklearn.roc_auc_score(case[1], case[0]) for case in cases]
    assert roc_auc_by_group(scores[::-1], labels[::-1], groups[::-1]) == pytest.approx(expected)


def test_intervals_agree_with_plain_resampling():
    random = np.random.default_rng(1)
    labels = np.arange(600) < 90
    scores = np.round(random.normal(labels, 1.0))
    plain = []
    for _ in range(1000):
        rows = np.concatenate([random.integers(0, 90, 90), random.integers(90, 600, 510)])
        plain.append(list(RankedList.of(scores[rows], labels[rows]).metrics().values()))
    quick = resample_metrics({"a": scores}, labels, 1000, random)["a"]
    for ours, theirs in zip(quick, np.transpose(plain), strict=True):
        assert interval(ours) == pytest.approx(interval(theirs), abs=0.015)


def test_the_paired_test_finds_a_real_gap_and_keeps_its_level():
    random = np.random.default_rng(2)
    labels = np.arange(300) < 60

    def test(gap):
        scores = {"a": random.normal(labels * (1 + gap)), "b": random.normal(labels * 1.0)}
        samples = resample_metrics(scores, labels, 200, random)
        return p_value(samples["a"][1] - samples["b"][1])

    assert test(1.5) < 0.02
    assert sum(test(0) < 0.05 for _ in range(100)) <= 10
    assert p_value(np.zeros(200)) == 1
