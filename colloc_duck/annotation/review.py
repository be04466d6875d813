"""Brings the review's sheet up to date with the votes, without destroying a sheet."""

from itertools import count
from pathlib import Path

from colloc_duck.annotation.folders import Folders
from colloc_duck.annotation.labels import ANSWERS
from colloc_duck.annotation.returns import SheetReader
from colloc_duck.annotation.rounds import REVIEW, Round, page_name, sheet_rows, sheet_stem, sheet_stems
from colloc_duck.annotation.sheets import SHEET_FORMATS
from colloc_duck.errors import CollocError, counted
from colloc_duck.output.result import Result
from colloc_duck.warehouse.session import Session

_EARLIER = ".earlier"  # Hidden, so that an import of the folder passes it over.
_OR_MOVE = "Or move the sheet away. Then write the review again. Nothing was written."


def write_review(session: Session, round: Round, folders: Folders) -> Result:
    """Write the candidates in doubt. A sheet with other candidates or votes is set aside, once it is imported."""
    doubts = {row["id"]: row["votes"] for row in sheet_rows(session, round, REVIEW).to_pylist()}
    # A sheet of a single relation is always out of date.
    wanted: dict[str, dict[str, str]] = {f"{stem}-{REVIEW}": {} for stem in sheet_stems(session, round).values()}
    wanted[sheet_stem(round, REVIEW)] = doubts
    paths = {folders.root / REVIEW / f"{stem}.{kind}": wanted[stem] for stem in wanted for kind in SHEET_FORMATS}
    stale = [path for path, votes in paths.items() if path.exists() and _can_go(session, round, path, votes)]
    moved = [_set_aside(path) for path in stale]
    result = folders.write(session, round, [REVIEW], [])
    if moved:
        result.notices.append(f"Moved {counted(len(moved), 'outdated sheet')} to {moved[0].parent}.")
    if not doubts:
        (folders.root / REVIEW / page_name(round)).unlink(missing_ok=True)
        result.notices.append("No judged candidate is in doubt, so there is nothing to review.")
    return result


def _can_go(session: Session, round: Round, path: Path, votes: dict[str, str]) -> bool:
    """Whether a sheet is out of date. It is an error if it then has answers that the warehouse lacks."""
    reader = SheetReader(session, round, REVIEW, None)
    reader.add(path)
    if reader.returns.problems:
        raise CollocError(f"{reader.returns.problems[0]}\n{_OR_MOVE}")
    rows = reader.returns.rows.values()
    # Spreadsheets change line ends.
    if votes and {row["id"]: row["votes"].split() for row in rows} == {id: text.split() for id, text in votes.items()}:
        return False
    stored = {id: answers for id, *answers in session.rows("annotation/decisions.sql", round=round.name)}
    for row in rows:
        known = stored.get(row["id"], [None] * len(ANSWERS))
        if any(row[column] and row[column] != answer for column, answer in zip(ANSWERS, known, strict=True)):
            raise CollocError(
                f"{row['place']}: the sheet is out of date, but this row's answer has not been imported. "
                f"Run: {reader.command(path)}\n{_OR_MOVE}"
            )
    return True


def _set_aside(path: Path) -> Path:
    """The reviewer may have notes in it that no import reads."""
    names = (path.parent / _EARLIER / f"{path.stem} ({number}){path.suffix}" for number in count(1))
    free = next(name for name in names if not name.exists())
    try:
        free.parent.mkdir(exist_ok=True)
        return path.rename(free)
    except OSError as error:
        raise CollocError(f"{path} is out of date, and cannot be moved: {error.strerror}. Close it first.") from None
