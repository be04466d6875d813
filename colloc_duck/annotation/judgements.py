"""Stores what annotators have returned, without losing what they returned before."""

from colloc_duck.annotation.returns import SheetReader, refusal
from colloc_duck.annotation.rounds import enrol
from colloc_duck.errors import counted
from colloc_duck.evaluation.rows import Row
from colloc_duck.output.result import Result
from colloc_duck.paths import as_typed
from colloc_duck.voice import command, option
from colloc_duck.warehouse.places import located
from colloc_duck.warehouse.session import Session

_DOUBTS = {
    "undoes": "this answer was replaced before, so this may be an older copy",
    "lacks": "the sheet lacks labels that were imported before, so this may be an older copy",
    "unknown": "what stands came from another file, {earlier}, and this may be an older copy",
}


def store_judgements(session: Session, reader: SheetReader, overwrite: bool) -> Result:
    """Add and update judgements, and adjudicate the round again. One row an annotator says what changed."""
    round, returned, notices = reader.round, reader.returns.table(), list(reader.returns.notices)
    annotators = returned["annotator"].unique().to_pylist()
    notices += [f"{name} is new to round {round.name}." for name in annotators if not round.known_annotator(name)]
    enrol(session, round, annotators)
    session.run("annotation/changes.sql", round=round.name, returned=returned, overwrite=overwrite)
    query = "from changes where doubt is not null or is_replacing or is_emptied order by number"
    changes = session.table(query).to_pylist()
    if not overwrite and (files := dict.fromkeys(row["file"] for row in changes if row["doubt"])):
        raise refusal([_question(reader, [row for row in changes if row["file"] == file]) for file in files])
    if replaced := [row for row in changes if row["is_replacing"]]:
        notices.append(
            f"Replaced {counted(len(replaced), 'judgement')}, such as {_described(replaced[0])}. "
            "The view replaced_judgements keeps the earlier ones."
        )
    if not overwrite and (emptied := [row for row in changes if row["is_emptied"]]):
        notices.append(
            f"Kept {counted(len(emptied), 'judgement')} whose label is now empty, such as {emptied[0]['place']}. "
            f"{option('overwrite', True)} withdraws them."
        )
    counts = session.table("annotation/apply_changes.sql", round=round.name)
    if not round.is_comparison:
        session.run("annotation/adjudicate.sql", round=round.name)
        query = "select count(*) from coded_rounds.outcomes where round = $round and verdict = 'doubt'"
        if doubts := session.value(query, round=round.name):
            notices.append(
                f"In doubt so far: {counted(doubts, 'candidate')}. {command('annotate_review')} sends them out."
            )
    return Result(counts, notices)


def _question(reader: SheetReader, rows: list[Row]) -> str:
    """Ask whether a file is the later version."""
    doubted = [row for row in rows if row["doubt"]]
    first = doubted[0]
    earlier = first["old_path"] and as_typed(located(first["old_path"], reader.session.path))
    owner = {"annotator": reader.owners.given} if reader.owners.given else {}
    lines = [
        f"{_described(first)}, but {_DOUBTS[first['doubt']].format(earlier=earlier)}. "
        f"It would change {counted(len(doubted), 'later judgement')} of {first['annotator']}'s.",
        "If it is older, leave it out, or move it out of the folder.",
        f"If it is the latest, run: {reader.command(first['file'], **owner, overwrite=True)}",
    ]
    if emptied := sum(row["is_emptied"] for row in rows):
        lines.append(
            f"That also withdraws {counted(emptied, 'judgement')} whose label is empty here. "
            "To keep them, delete those rows first."
        )
    return "\n  ".join(lines)


def _described(change: Row) -> str:
    old, new = (", ".join(filter(None, change[answers])) or "nothing" for answers in ("old_answers", "new_answers"))
    return f"{change['place']}: {new} takes the place of {old}"
