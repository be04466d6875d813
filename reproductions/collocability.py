"""Collocability, which uses no labels, on the golds of Garcia et al. and Krenn. Its weights are fitted to English."""

import csv
import re
from pathlib import Path

import garcia
import numpy as np
from comparison import data_file, print_table, run

from colloc_duck import Warehouse
from colloc_duck.evaluation.metrics import RankedList
from colloc_duck.evaluation.reference import gold_candidates
from colloc_duck.evaluation.rows import rows_where
from colloc_duck.ranking.collocability import rate_candidates

GOLDS = [f"garcia_{language}" for language in garcia.FILES]
RANKINGS = ("collocability", "frequency", "log_dice")
# The first pattern that a lexical function's name has gives its group.
GROUPS = {
    "NonStandard": None,
    "Liqu|Fin": "end",
    "Caus": "cause",
    "Incep": "begin",
    "Real|Fact": "fulfil",
    "Oper|Func|Labor": "do",
    "^AntiMagn": "weaken",
    "^Magn": "intensify",
    "^Anti": "criticise",
    "Bon|Ver|Pos": "praise",
    "Sing": "unit",
    "Mult": "group",
}


def group_of(lexical_function: str | None) -> str | None:
    return next((group for pattern, group in GROUPS.items() if re.search(pattern, lexical_function or "")), None)


def mean_average_precisions(warehouse: Warehouse, report: Path | None) -> dict[str, list[float]]:
    """Each ranking's MAP in the nine lists."""
    options = {"bootstrap": None if report else 0, "report": report, "store": False}
    results = warehouse.evaluate(GOLDS, measure=RANKINGS, **options).tables["results"]
    return {
        name: [rows_where(results, ranking=name, language=code, relation=each)[0]["map"] for code, each in garcia.CELLS]
        for name in RANKINGS
    }


def right_functions(warehouse: Warehouse) -> dict[str, list[bool]]:
    """For each collocation whose lexical function is in a group, whether the lexicon gives that group."""
    right = {}
    with warehouse.reading() as session:
        for gold in gold_candidates(session, GOLDS, measures=[]):
            ours = rate_candidates(session, gold)[0]["function"].to_pylist()
            theirs = map(group_of, gold.rows["lexical_function"].to_pylist())
            right[gold.gold] = [own == group for own, group in zip(ours, theirs, strict=True) if group]
    return right | {"all": sum(right.values(), [])}


def support_verbs(warehouse: Warehouse, data: Path) -> dict[str, RankedList]:
    """Krenn's list by each of its columns and by collocability. `zu+:Verfügung` is a noun in the relation obl:zu."""
    with data_file(data, "gold/krenn/krenn_ppv.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    columns = list(rows[0])[5:]
    for row in rows:
        preposition, _, noun = row["PP"].partition(":")
        row.update(language="de", relation=f"obl:{preposition.rstrip('+')}", base=noun, collocate=row["verb"])
    ranked = warehouse.rank("collocability", candidates=rows).df().rename(columns={"score": "collocability"})
    labels = ranked["is.SVC"].to_numpy() == 1
    return {name: RankedList.of(ranked[name].to_numpy(), labels) for name in ["collocability", *columns]}


def reproduce(data: Path, db: Path, report: Path | None) -> None:
    warehouse = garcia.build(data, db)
    rows = [
        [name, *(f"{figure:.3f}" for figure in (*cells, np.mean(cells[3:]), np.mean(cells)))]
        for name, cells in mean_average_precisions(warehouse, report).items()
    ]
    print_table("MAP", ["", *map(" ".join, garcia.CELLS), "pt and es", "macro"], rows)
    rows = [[gold, str(len(right)), f"{np.mean(right):.1%}"] for gold, right in right_functions(warehouse).items()]
    print_table("Functions", ["gold", "collocations", "right"], rows)
    rows = [
        [name, *(f"{figure:.3f}" for figure in (each.pr_auc(), each.mean_average_precision(), each.roc_auc()))]
        for name, each in support_verbs(warehouse, data).items()
    ]
    print_table("Krenn's support-verb constructions", ["ranking", "PR-AUC", "MAP", "ROC AUC"], rows)


if __name__ == "__main__":
    run(reproduce, __doc__)
