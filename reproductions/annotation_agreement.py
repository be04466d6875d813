"""Krippendorff's α for the annotators' own votes in the KOLOS list."""

from pathlib import Path

from comparison import data_file, print_table, run

from colloc_duck.annotation.agreement import Vote, agreement

_FIRST_VOTE = 12


def votes(data: Path) -> dict[tuple[str, str], tuple[str, str]]:
    """The reason and answer of each candidate and annotator. `2:Struktura:NE` is annotator 2's no, for Struktura."""
    lines = data_file(data, "gold/slovene/kolos.csv").read_text("utf-8").strip().split("\n")
    cast: dict[tuple[str, str], tuple[str, str]] = {}
    for number, line in enumerate(lines):
        for vote in filter(None, line.strip().split("|")[_FIRST_VOTE:]):
            annotator, reason, answer = vote.split(":")
            # In four rows one annotator has voted twice. The first vote counts.
            cast.setdefault((str(number), annotator), (reason, answer))
    return cast


def readings(cast: dict[tuple[str, str], tuple[str, str]]) -> dict[str, list[Vote]]:
    """The votes under each way of reading them as labels."""
    answers = [Vote("sl", "all", *who, answer) for who, (_, answer) in cast.items()]
    return {
        "yes, no, don't know": answers,
        "yes, no; don't know is no vote": [vote for vote in answers if vote.label != "NEVEM"],
        "every reason a label": [Vote("sl", "all", *who, reason) for who, (reason, _) in cast.items()],
    }


def reproduce(data: Path, db: Path, report: Path | None) -> None:
    rows = []
    for name, labelled in readings(votes(data)).items():
        (row,) = agreement(labelled)
        counts = len({vote.label for vote in labelled}), row["annotators"], row["candidates"], len(labelled)
        rows.append([name, *(f"{count:,}" for count in counts), f"{row['alpha']:.3f}"])
    print_table("Agreement in KOLOS", ["reading", "labels", "annotators", "candidates", "votes", "alpha"], rows)


if __name__ == "__main__":
    run(reproduce, __doc__)
