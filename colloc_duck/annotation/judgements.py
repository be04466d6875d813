"""Stores what annotators have returned, without losing what they returned before."""

import polars as pl

from colloc_duck.annotation.returns import Reader, refusal
from colloc_duck.annotation.rounds import enrol
from colloc_duck.errors import counted
from colloc_duck.output.result import Result
from colloc_duck.paths import as_typed
from colloc_duck.warehouse.places import located
from colloc_duck.warehouse.session import Session

_DOUBTS = {
    "undoes": "this answer was replaced before, so this may be an older copy",
    "lacks": "the sheet lacks labels that were imported before, so this may be an older copy",
    "unknown": "what stands came from another file, {earlier}, and this may be an older copy",
}


def store_judgements(session: Session, reader: Reader, overwrite: bool) -> Result:
    """Add and update judgements, and adjudicate the round again. One row an annotator says what changed."""
    round, returned, notices = reader.round, reader.returns.frame(), list(reader.returns.notices)
    annotators = returned["annotator"].unique(maintain_order=True).to_list()
    notices += [f"{name} is new to round {round.name}." for name in annotators if not round.known_annotator(name)]
    enrol(session, round, annotators)
    session.run("annotation/changes.sql", round=round.name, returned=returned, overwrite=overwrite)
    changes = pl.DataFrame(session.table("from changes order by number"))
    if not overwrite and changes["doubt"].count():
        files = changes.partition_by("file")
        raise refusal([_question(reader, rows) for rows in files if rows["doubt"].count()])
    if len(replaced := changes.filter("is_replacing")):
        notices.append(
            f"Replaced {counted(len(replaced), 'judgement')}, such as {_change(replaced)}. "
            "The view replaced_judgements keeps the earlier ones."
        )
    if not overwrite and len(emptied := changes.filter("is_emptied")):
        notices.append(
            f"Kept {counted(len(emptied), 'judgement')} whose label is now empty, such as {emptied['place'][0]}. "
            "--overwrite withdraws them."
        )
    counts = session.table("annotation/apply_changes.sql", round=round.name)
    if not round.is_comparison:
        session.run("annotation/adjudicate.sql", round=round.name)
        query = "select count(*) from coded_rounds.outcomes where round = $round and verdict = 'doubt' and not is_final"
        if doubts := session.value(query, round=round.name):
            notices.append(f"In doubt so far: {counted(doubts, 'candidate')}. annotate review writes their sheets.")
    return Result(counts, notices)


def _question(reader: Reader, rows: pl.DataFrame) -> str:
    """Ask whether a file is the later version."""
    doubted = rows.filter(pl.col("doubt").is_not_null())
    first = doubted.row(0, named=True)
    earlier = first["old_path"] and as_typed(located(first["old_path"], reader.session.path))
    owner = ["--annotator", reader.owners.given] if reader.owners.given else []
    lines = [
        f"{_change(doubted)}, but {_DOUBTS[first['doubt']].format(earlier=earlier)}. "
        f"It would change {counted(len(doubted), 'later judgement')} of {first['annotator']}'s.",
        "If it is older, leave it out, or move it out of the folder.",
        f"If it is the latest, run: {reader.command(first['file'], *owner, '--overwrite')}",
    ]
    if emptied := rows["is_emptied"].sum():
        lines.append(
            f"That also withdraws {counted(int(emptied), 'judgement')} whose label is empty here. "
            "To keep them, delete those rows first."
        )
    return "\n  ".join(lines)


def _change(rows: pl.DataFrame) -> str:
    """The first of these changes."""
    place, *answers = rows.select("place", "old_answers", "new_answers").row(0)
    old, new = (", ".join(filter(None, each)) or "nothing" for each in answers)
    return f"{place}: {new} takes the place of {old}"
