"""Krenn's (2000) German PP-verb list, ranked by its own score columns."""

import csv
from pathlib import Path

from comparison import beside, data_file, print_table, run

from colloc_duck import Warehouse
from colloc_duck.evaluation.rows import rows_where

LABELS = {"krenn": "is.colloc", "krenn_svc": "is.SVC", "krenn_figurative": "is.figur"}


def build(data: Path, db: Path) -> Warehouse:
    """A warehouse with three golds: all collocations, support-verb constructions and figurative expressions."""
    with data_file(data, "gold/krenn/krenn_ppv.tsv").open(encoding="utf-8") as file:
        raw = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    warehouse = Warehouse(db)
    for gold, label in LABELS.items():
        rows = [
            {"relation": "pp_verb", "base": row["PP"], "collocate": row["verb"], "label": row[label]}
            | {column: score for column, score in row.items() if column not in ("PP", "verb", *LABELS.values())}
            for row in raw
        ]
        warehouse.add_gold(gold, rows, lang="de", selection="threshold")
    return warehouse


def reproduce(data: Path, db: Path, report: Path | None) -> None:
    bootstrap = None if report else 0  # Only a report has intervals.
    tables = build(data, db).evaluate(list(LABELS), n_best=[100, 500], bootstrap=bootstrap, report=report).tables
    for gold, label in LABELS.items():
        results, rows = rows_where(tables["results"], gold=gold), []
        for row in results:
            n_best = [each["precision"] for each in rows_where(tables["n_best"], gold=gold, ranking=row["ranking"])]
            figures = row["pr_auc"], row["map"], row["roc_auc"], *n_best
            rows.append([row["ranking"], *(beside(figure, None) for figure in figures)])
        candidates, positives, chance = (results[0][fact] for fact in ("candidates", "positives", "chance"))
        title = f"{label}: {positives:,} of {candidates:,} candidates, so chance is {chance:.3f}"
        print_table(title, ["ranking", "PR-AUC", "MAP", "ROC AUC", "100-best", "500-best"], rows)


if __name__ == "__main__":
    run(reproduce, __doc__)
