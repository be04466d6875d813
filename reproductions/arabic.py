"""The method of Saif and Aziz (2011) on raw Arabic news: the analyser's accuracy, and n-best precision."""

import csv
import hashlib
import re
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
from arabic_accuracy import normalised, print_accuracy, read
from comparison import beside, data_file, print_table, run

from colloc_duck import Warehouse
from colloc_duck.errors import CollocError
from colloc_duck.evaluation.metrics import RankedList

LABELS = Path(__file__).with_name("arabic_labels.tsv")
MEASURES = ["log_likelihood", "chi_squared", "mi", "emi"]
KEY = ["relation", "base", "collocate"]
DEPTHS = [100, 200, 300, 400, 500]
MIN_FREQ = 3
# The paper's Tables 2 and 3. Our copy of Table 3 is damaged: only these figures can be read.
PUBLISHED_CANDIDATES = {
    "noun_noun": (1284, 53726),
    "noun_adj": (1651, 31888),
    "noun_verb": (286, 8521),
    "verb_adv": (521, 6523),
    "adj_adv": (365, 7852),
    "adj_noun": (985, 9564),
}
PUBLISHED_PRECISION = {
    "log_likelihood": {400: 0.855, 500: 0.838},
    "chi_squared": {100: 0.89, 200: 0.855, 300: 0.856, 400: 0.815, 500: 0.8},
}


def build(data: Path, db: Path) -> Warehouse:
    """A warehouse with the Wikinews articles and the treebanks' text as the corpus `arabic`."""
    warehouse = Warehouse(db)
    with tempfile.TemporaryDirectory() as folder:
        paths = [data_file(data, "formats/ar_wikinews.txt")]
        for name in ("PUD", "PADT"):
            paths.append(Path(folder, f"{name}.txt"))
            paths[-1].write_text("\n\n".join(each.text for each in read(data, name)), "utf-8")
        warehouse.load(paths, "arabic", lang="ar")
    return warehouse


def pair_key(relation: str, base: str, collocate: str) -> str:
    """The labels name a pair by a hash, so that they copy no text from the corpora."""
    return hashlib.sha256(f"{relation} {base} {collocate}".encode()).hexdigest()[:10]


def candidates(warehouse: Warehouse, marginals: str) -> list[dict]:
    ranked = warehouse.export("arabic", measure=MEASURES, min_freq=MIN_FREQ, marginals=marginals)
    return [row | {"pair": pair_key(*(row[name] for name in KEY))} for row in ranked]


def _tsv(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def _without_articles(phrase: str) -> str:
    return re.sub(r"\bال", "", normalised(phrase))


def in_maskouk(data: Path, warehouse: Warehouse) -> set[str]:
    """The pairs with a variant that the list has, articles aside."""
    path = data_file(data, "gold/arabic/maskouk_collocations.tsv")
    listed = {_without_articles(row["unvocalized"]) for row in _tsv(path) if row["unvocalized"]}
    variants = warehouse.sql("select relation, base, collocate, wording from variants where corpus = 'arabic'")
    return {pair_key(*(row[name] for name in KEY)) for row in variants if _without_articles(row["wording"]) in listed}


def precision(ranked: list[dict], measure: str, true: set[str]) -> np.ndarray:
    labels = np.array([row["pair"] in true for row in ranked])
    return RankedList.of(np.array([row[measure] for row in ranked]), labels).precision_at(np.array(DEPTHS))


def print_candidates(warehouse: Warehouse) -> None:
    rows = []
    for row in warehouse.sql("candidates_by_frequency", {"corpus": "arabic"}):
        published = PUBLISHED_CANDIDATES.get(row["relation"], (None, None))
        rows.append([row["relation"] or "all", *map(beside, (row["above"], row["up_to"]), published)])
    print_table("Candidates (the paper's in brackets)", ["pattern", "above 10", "up to 10"], rows)


def print_precision(title: str, ranked: dict[str, list[dict]], true: set[str], published: dict) -> None:
    rows = []
    for marginals, table in ranked.items():
        for measure in MEASURES:
            theirs = map(published.get(measure, {}).get, DEPTHS)
            rows.append([marginals, measure, *map(beside, precision(table, measure, true), theirs)])
    pairs = ranked["relation"]
    found = sum(row["pair"] in true for row in pairs)
    title = f"{title}: {found:,} of {len(pairs):,} candidates, so chance is {found / len(pairs):.3f}"
    print_table(title, ["marginals", "measure", *(f"{depth}-best" for depth in DEPTHS)], rows)


def reproduce(data: Path, db: Path, report: Path | None) -> None:
    if report:
        raise CollocError("This reproduction prints its tables, and has no report. Leave out --report.")
    warehouse = build(data, db)
    print_accuracy(data)
    print_candidates(warehouse)
    ranked = {marginals: candidates(warehouse, marginals) for marginals in ("corpus", "relation")}
    labels = {row["pair"]: row["label"] for row in _tsv(LABELS)}
    true = {pair for pair, label in labels.items() if label == "T"}
    print_precision("Model-labelled collocations (the paper's in brackets)", ranked, true, PUBLISHED_PRECISION)
    tally = Counter(labels.get(row["pair"], "no label") for row in ranked["corpus"]).most_common()
    print("\nLabels, of which only T is true: " + ", ".join(f"{label} {count}" for label, count in tally))
    print_precision("In the Maskouk list", ranked, in_maskouk(data, warehouse), {})


if __name__ == "__main__":
    run(reproduce, __doc__)
