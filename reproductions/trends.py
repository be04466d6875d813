"""Trends in the State of the Union addresses, 1945 to 2006, with their true years and with the years shuffled."""

import random
from pathlib import Path

from comparison import data_file, print_table, run

from colloc_duck import Warehouse

SHUFFLES = 20


def reproduce(data: Path, db: Path, report: Path | None) -> None:
    warehouse, texts = Warehouse(db), data_file(data, "texts/state_union")
    options = {"lang": "en", "name_pattern": "(?P<year>[0-9]{4})", "encoding": "utf-8,cp1252"}
    warehouse.load(texts, "addresses", save_parse=db.with_suffix(".parse"), **options)
    found = warehouse.trends(corpus="addresses", by="year", plot=report)
    rows = [[row["direction"], row["wording"], f"{row['slope']:+.1f}", f"{row['p']:.2g}"] for row in found]
    print_table("What rises and falls", ["direction", "item", "slope", "p"], rows)
    print(f"\n{found.notices[0]}")
    compare_shuffled(warehouse, sorted(db.with_suffix(".parse").rglob("*.conllu")), db.with_suffix(".csv"))


def compare_shuffled(warehouse: Warehouse, parses: list[Path], table: Path) -> None:
    """Load the parses with a field for each shuffle of their years, in which nothing should change significantly."""
    years, fields = [path.name[:4] for path in parses], [f"shuffle{seed}" for seed in range(SHUFFLES)]
    shuffled = [random.Random(seed).sample(years, len(years)) for seed in range(SHUFFLES)]
    lines = [["file", *fields], *zip((path.name for path in parses), *shuffled, strict=True)]
    table.write_text("".join(",".join(line) + "\n" for line in lines), "utf-8")
    warehouse.load(parses, "shuffled", lang="en", table=table)
    counts = [sum(row["p"] < 0.05 for row in warehouse.trends(corpus="shuffled", by=field)) for field in fields]
    print(f"\nSignificant rows in each of {SHUFFLES} shuffles of the years: {counts}")


if __name__ == "__main__":
    run(reproduce, __doc__)
