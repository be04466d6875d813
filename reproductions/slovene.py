"""Ljubešić, Logar and Kosem (2021), Tables 1 and 2: per-headword ROC AUC of frequency and logDice."""

import re
from operator import itemgetter
from pathlib import Path
from typing import Any

from comparison import beside, data_file, print_table, run

from colloc_duck import Warehouse

PATTERNS = ("pbz0 sbz0", "sbz0 sbz2", "gbz sbz4", "rbz pbz0")
# Where each file has its frequency, logDice, headword, pattern, collocate and label.
FIELDS = {"kolos": (0, 1, 3, 5, 8, 11), "kas": (0, 1, 2, 3, 4, 5)}
DUPLICATES = {"kolos": "keep", "kas": "first"}
# Headwords, candidates, frequency and logDice. Capitals mark the headword.
PUBLISHED = {
    "kolos": {
        # Table 1 prints these two under each other's names: it is the adjectives that number 38.
        "pbz0 SBZ0": (54, 983, 0.503, 0.463),
        "PBZ0 sbz0": (38, 576, 0.526, 0.405),
        "SBZ0 sbz2": (22, 481, 0.698, 0.353),
        "sbz0 SBZ2": (47, 967, 0.517, 0.501),
        "GBZ sbz4": (13, 231, 0.468, 0.443),
        "gbz SBZ4": (13, 242, 0.444, 0.405),
        "RBZ pbz0": (12, 261, 0.368, 0.677),
        "rbz PBZ0": (13, 221, 0.584, 0.620),
        "total": (212, 3962, 0.523, 0.469),
    },
    "kas": {
        "pbz0 SBZ0": (118, 3045, 0.580, 0.689),
        "PBZ0 sbz0": (53, 1737, 0.537, 0.563),
        "SBZ0 sbz2": (46, 1677, 0.559, 0.534),
        "sbz0 SBZ2": (72, 1999, 0.565, 0.556),
        "GBZ sbz4": (18, 828, 0.619, 0.651),
        "gbz SBZ4": (77, 1947, 0.632, 0.597),
        "RBZ pbz0": (52, 1468, 0.745, 0.709),
        "rbz PBZ0": (89, 2021, 0.431, 0.706),
        "total": (525, 14722, 0.576, 0.628),
    },
}
PUBLISHED_R = {"frequency": (-0.722, 0.043), "log_dice": (0.758, 0.029)}


def labelled_list(path: Path, fields: tuple[int, ...], all_patterns: bool) -> list[dict[str, Any]]:
    """A file as a labelled list. The base is the pattern's first word, and the collocate its last.

    There is no headword column: the paper lists every pair under both of its words.
    """
    rows = []
    for line in path.read_text("utf-8").splitlines():
        frequency, log_dice, head, pattern, partner, label = itemgetter(*fields)(line.split("|"))
        words = [word.partition("_")[0] for word in (head, partner)]
        base, collocate = words[::-1] if re.search(" .*[A-Z]{3}", pattern) else words
        pair = {"relation": pattern.lower(), "base": base, "collocate": collocate}
        rows.append({"frequency": frequency, "log_dice": log_dice, **pair, "label": label == "DA"})
    return [row for row in rows if all_patterns or row["relation"] in PATTERNS]


def build(data: Path, db: Path, all_patterns: bool = False) -> Warehouse:
    """A warehouse with the golds `kolos` and `kas`."""
    warehouse = Warehouse(db)
    for gold, fields in FIELDS.items():
        rows = labelled_list(data_file(data, f"gold/slovene/{gold}.csv"), fields, all_patterns)
        warehouse.add_gold(gold, rows, lang="sl", selection="headwords", duplicates=DUPLICATES[gold])
    return warehouse


def pattern(relation: str | None, headword: str | None) -> str:
    if relation is None:
        return "total"
    first, second = relation.split()
    return f"{first.upper()} {second}" if headword == "base" else f"{first} {second.upper()}"


def reproduce(data: Path, db: Path, report: Path | None) -> None:
    evaluation = build(data, db).evaluate(list(FIELDS), per_headword=True, report=report)
    ours = {
        (row["gold"], pattern(row["relation"], row["headword"]), row["ranking"]): row
        for row in evaluation.table("headwords")
    }
    for gold, table in PUBLISHED.items():
        rows = []
        for name, published in table.items():
            frequency, log_dice = ours[gold, name, "frequency"], ours[gold, name, "log_dice"]
            figures = frequency["headwords"], frequency["candidates"], frequency["roc_auc"], log_dice["roc_auc"]
            rows.append([name, *map(beside, figures, published)])
        header = ["pattern", "headwords", "candidates", "frequency", "logDice"]
        print_table(f"{gold.upper()}: ROC AUC per headword, ours (published)", header, rows)
    correlations = [(row["ranking"], row["r"], row["p_value"]) for row in evaluation.table("correlations")]
    rows = [[ranking, *map(beside, figures, PUBLISHED_R[ranking])] for ranking, *figures in sorted(correlations)]
    print_table("Correlation between the two, over the eight patterns", ["ranking", "r", "p"], rows)


if __name__ == "__main__":
    run(reproduce, __doc__)
