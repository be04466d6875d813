"""What the report and the dashboard say to use."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from colloc_duck.dashboard.app import create_app
from colloc_duck.evaluation.verdict import main_answers
from colloc_duck.report import evaluation as report


def candidates(relation, size, noise):
    """Each ranking is the label with so much noise."""
    random, labels = np.random.default_rng(0), np.arange(size) % 3 == 0
    words = {
        "relation": relation,
        "base": [f"b{n // 20}" for n in range(size)],
        "collocate": list(map(str, range(size))),
    }
    scores = {name: labels + random.normal(0, spread, size) for name, spread in noise.items()}
    return pd.DataFrame(words | {"label": labels.astype(int)} | scores)


@pytest.mark.parametrize("per_headword", [False, True])
def test_only_a_significant_lead_is_bold_and_the_dashboard_says_the_same(warehouse, monkeypatch, per_headword):
    monkeypatch.setattr(report, "inline_svg", lambda figure, caption: f"PLOT {caption}")
    clear, thin = candidates("clear", 300, {"one": 5, "two": 0.2}), candidates("thin", 20, {"one": 0.01, "two": 99})
    tied = candidates("tied", 300, {"one": 1, "two": 1})
    warehouse.add_gold("g", pd.concat([clear, thin, tied]), selection="pooled")
    evaluation = warehouse.evaluate(per_headword=per_headword, bootstrap=200, report="r.html")
    found = {answer.best["relation"]: answer for answer in main_answers(evaluation.tables)}
    assert [found[name].winners for name in ("clear", "thin", "tied")] == [["two"], [], []]
    assert "too few" in found["thin"].lead and "cannot tell" in found["tied"].lead

    page, dashboard = Path("r.html").read_text("utf-8"), create_app(warehouse).test_client().get("/evaluations").text
    assert page.index("significant?") < page.index("PLOT The best rankings") < page.index("<caption>")
    bold = {f"{answer.best['value']:.3f}" for answer in found.values() if answer.winners}
    assert set(re.findall(r'<td class="best">(.*?)<', dashboard)) == bold
    title = "ROC AUC per headword on g" if per_headword else "MAP in each relation"
    for part in ('<p class="answer">.*?</p>', '<table class="answers">.*?</table>', "<ul>.*?</ul>"):
        assert re.search(part, page, re.S)[0] in dashboard
    assert re.search(f"<caption>{title}.*?</table>", page, re.S)[0] in dashboard


def test_without_resamples_nothing_is_bold(warehouse):
    warehouse.add_gold("g", candidates("clear", 300, {"one": 5, "two": 0.2}))
    assert "by two. It was not tested" in warehouse.evaluate(bootstrap=0).notices[-1]
    assert 'class="best"' not in create_app(warehouse).test_client().get("/evaluations").text
