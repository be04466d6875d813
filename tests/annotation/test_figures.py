"""Agreement, n-best precision and blind comparisons, against other toolkits and plain counting."""

import math
import subprocess
import sys
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from annotators import fill, key, read_sheet, sheets_in
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

from colloc_duck.annotation.agreement import Vote, agreement, alpha
from colloc_duck.errors import CollocError


def votes(least):
    return arrays(
        int, st.tuples(st.integers(2, 30), st.integers(2, 5)), elements=st.integers(least, 3), fill=st.nothing()
    )


def triples(table):
    return [(f"p{person}", f"c{item}", f"l{vote}") for (item, person), vote in np.ndenumerate(table) if vote >= 0]


def labelled(table):
    return [Vote("en", "obj", candidate, annotator, label) for annotator, candidate, label in triples(table)]


@given(votes(0))
def test_kappas_equal_nltks(table):
    task = pytest.importorskip("nltk.metrics.agreement").AnnotationTask(triples(table))
    assume(all(len(set(column)) > 1 for column in table.T))
    (row,) = agreement(labelled(table))
    assert (row["multi_kappa"], row["observed"]) == pytest.approx((task.multi_kappa(), task.avg_Ao()))
    pairs = agreement(labelled(table), pairwise=True)
    assert len(pairs) == math.comb(table.shape[1], 2)
    for pair in pairs:
        assert pair["cohen_kappa"] == pytest.approx(task.kappa_pairwise(pair["first"], pair["second"]))


@given(votes(-1))
def test_alpha_equals_the_krippendorff_packages(table):
    krippendorff = pytest.importorskip("krippendorff")
    paired = table[(table >= 0).sum(1) > 1]
    assume(len(set(paired[paired >= 0])) > 1)
    expected = krippendorff.alpha(np.where(table < 0, np.nan, table).T, level_of_measurement="nominal")
    assert agreement(labelled(table))[0]["alpha"] == pytest.approx(expected)


def test_alpha_of_the_kolos_votes(data):
    krippendorff = pytest.importorskip("krippendorff")
    lines = (data / "gold/slovene/kolos.csv").read_text("utf-8").strip().split("\n")
    table = np.full((9, len(lines)), np.nan)
    for item, line in enumerate(lines):
        for vote in filter(None, reversed(line.split("|")[12:])):
            table[int(vote[0]), item] = ["DA", "NE", "NEVEM"].index(vote.split(":")[2])
    script = Path(__file__).parents[2] / "reproductions/annotation_agreement.py"
    printed = subprocess.run([sys.executable, script, data], capture_output=True, text=True, check=True).stdout
    (line,) = (line for line in printed.splitlines() if line.startswith("yes, no, don't know"))
    assert line.endswith(f"{krippendorff.alpha(table, level_of_measurement='nominal'):.3f}")


def test_undefined_coefficients_are_empty():
    (row,) = agreement(labelled(np.zeros((5, 3), int)))
    assert (row["observed"], row["multi_kappa"], row["alpha"]) == (1, None, None)
    assert alpha(np.array([[0, -1], [-1, 1]])) is None


def test_agreement_of_a_partly_filled_round(demo):
    demo.annotate_export("r", ["ana", "ben"], "out", relation="obj", sample=6, labels="arabic", examples=0)
    order = sorted(map(key, read_sheet(sheets_in("out/ana")[0])))
    fill("out/ana", lambda row: ["T", "T", "N", "N", "T", "T"][order.index(key(row))])
    demo.annotate_import("r", "out")
    with pytest.raises(CollocError, match="two annotators"):
        demo.annotate_agreement("r")
    fill("out/ben", lambda row: ["T", "T", "N", "Err", None, None][order.index(key(row))])
    demo.annotate_import("r", "out")
    (row,) = demo.annotate_agreement("r")
    assert (row["candidates"], row["judged_by_all"]) == (6, 4)
    assert row["multi_kappa"] == pytest.approx((3 / 4 - 6 / 16) / (1 - 6 / 16))
    assert demo.annotate_agreement("r", by_meaning=True).rows()[0]["multi_kappa"] == 1


@pytest.mark.parametrize("across", [False, True])
def test_n_best_precision(demo, across):
    def label(row):
        return ["T", "N", "T", "NT", "Err", None][(len(row["base"]) + len(row["collocate"])) % 6]

    relations, measures = ["obj", "amod"][: 1 + across], ["log_likelihood", "mi"]
    options = {"relation": relations, "marginals": "corpus", "min_freq": 1}
    demo.annotate_export(
        "r", "ana", "out", pool=120, measure=measures, across_relations=across, labels="arabic", examples=0, **options
    )
    fill("out/ana", label)
    demo.annotate_import("r", "out")
    table = demo.annotate_precision("r", plot="plot.svg" if across else None)
    assert [row["ranking"] for row in table] == measures and "Still unjudged" in table.notices[0]
    for row in table:
        labels = [label(pair) for pair in demo.export(measure=row["ranking"], **options)]
        for column, n in (("precision_100", 100), ("precision", 120)):
            assert row[column] == pytest.approx(labels[:n].count("T") / (n - labels[:n].count(None)))
        assert (row["candidates"], row["unjudged"]) == (120, labels[:120].count(None))
    last = demo.annotate_precision("r", [10], details=True).rows()[-2]
    assert (last["n"], last["at_most"]) == (10, (labels[:10].count("T") + labels[:10].count(None)) / 10)
    assert not across or "<svg" in Path("plot.svg").read_text("utf-8")
    with pytest.raises(CollocError, match="only the best 120"):
        demo.annotate_precision("r", [200])


def test_blind_comparison(demo, cli):
    measures, relations = ["--measure", "t_score", "--measure", "mi"], ["--relation", "obj", "--relation", "amod"]
    cli(
        "annotate",
        "compare",
        "c",
        "--annotator",
        "ana",
        "--annotator",
        "ben",
        *measures,
        *relations,
        "--top",
        3,
        "-o",
        "out",
    )
    ranked = {name: demo.export(measure=name, min_freq=1).rows() for name in ("t_score", "mi")}
    expected, sides = Counter(), Counter()

    def best(row, name):
        head, other = ("base", "collocate") if row["collocate"] == "…" else ("collocate", "base")
        partners = [p[other] for p in ranked[name] if (p["relation"], p[head]) == (row["relation"], row[head])]
        return "\n".join(list(dict.fromkeys(partners))[:3])

    def answer(row):
        assert {row["A"], row["B"]} == {best(row, "t_score"), best(row, "mi")} and row["A"] != row["B"]
        first, second = "ab" if row["A"] == best(row, "t_score") else "ba"
        sides[first] += 1
        choice = [0, 0, 1, 2][len(row["A"]) % 4]
        expected.update([(row["relation"], choice), ("all", choice)])
        return [first, second, "Similar"][choice]

    for folder in ("out/ana", "out/ben"):
        fill(folder, answer)
    assert abs(sides["a"] - sides["b"]) <= 2
    assert not any("t_score" in path.read_text("utf-8") for path in Path("out").rglob("*.html"))
    cli("annotate", "import", "c", "out")
    rows = demo.annotate_tally("c", plot="chart.png").rows()
    assert [row["relation"] for row in rows] == ["amod", "obj", "all"] and Path("chart.png").stat().st_size

    def sign_test(wins, losses):
        return min(1, 2 * sum(math.comb(wins + losses, k) for k in range(min(wins, losses) + 1)) / 2 ** (wins + losses))

    for row in rows:
        wins, losses, ties = (expected[row["relation"], choice] for choice in range(3))
        assert (row["first"], row["first_better"], row["second_better"], row["similar"]) == (
            "t_score",
            wins,
            losses,
            ties,
        )
        assert (row["p_value"], row["p_headwords"]) == pytest.approx(
            (sign_test(wins, losses), sign_test(wins // 2, losses // 2))
        )
    assert not demo.sql("from verdicts")
    with pytest.raises(CollocError, match="annotate_tally"):
        demo.annotate_gold("c")
