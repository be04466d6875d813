"""The published results, on public data."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from colloc_duck import Warehouse

FOLDER = Path(__file__).parents[1] / "reproductions"


def reproduce(paper, data):
    command = [sys.executable, FOLDER / f"{paper}.py", data, "--db", "kept.duckdb"]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout, Warehouse("kept.duckdb")


def test_slovene_tables_to_three_decimals(data):
    tables, _, correlations = reproduce("slovene", data)[0].partition("Correlation")
    figures = re.findall(r"(\S+) \(([\d.,]+)\)", tables)
    assert len(figures) == 2 * 9 * 4
    assert all(ours == published for ours, published in figures)
    assert {"14,722", "0.576", "0.628", "3,962", "0.523", "0.469"} <= {ours for ours, _ in figures}
    ours, published = np.array(re.findall(r"(\S+) \((-?[\d.]+)\)", correlations), float).T
    assert ours == pytest.approx(published, abs=0.002)


def test_garcia_agrees_with_an_independent_script(data):
    output, warehouse = reproduce("garcia", data)
    overall = [row for row in warehouse.evaluation().table("averages") if row["level"] == "overall"]
    assert (overall[0]["candidates"], overall[0]["positives"]) == (15_143, pytest.approx(1400, abs=5))
    found = {row["ranking"]: row["map"] for row in overall}
    assert [found["frequency"], found["t_score"], found["mi"]] == pytest.approx([0.187, 0.184, 0.160], abs=0.004)
    assert len(found) == 12 + 3
    assert len(re.findall(r"0\.\d{3} \(0\.\d{3}\)", output)) == 2 * 12 * 10


def test_krenn_from_its_own_columns(data):
    results = [row for row in reproduce("krenn", data)[1].evaluation() if row["gold"] == "krenn"]
    header, *rows = (line.split("\t") for line in (data / "gold/krenn/krenn_ppv.tsv").read_text("utf-8").splitlines())
    columns = dict(zip(header[2:], np.array([row[2:] for row in rows], float).T, strict=True))
    expected = {name: roc_auc_score(columns["is.colloc"], columns[name]) for name in header[5:]}
    assert {row["ranking"]: row["roc_auc"] for row in results} == pytest.approx(expected)
    assert (results[0]["candidates"], results[0]["positives"]) == (5102, 566)


def test_parseme_sample(data, warehouse):
    warehouse.add_gold("lvc", data / "formats/parseme_pt.cupt", category="LVC")
    assert warehouse.sql("from gold_candidates where base = 'depoimento' and collocate = 'prestar'").rows()[0]["label"]


def test_a_missing_folder_is_explained(tmp_path):
    result = subprocess.run([sys.executable, FOLDER / "krenn.py", tmp_path], capture_output=True, text=True)
    assert result.returncode == 1 and "krenn_ppv.tsv: not found" in result.stderr
