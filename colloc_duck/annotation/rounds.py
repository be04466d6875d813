"""The annotation rounds of a warehouse, their annotators and the names of their sheets."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

import pyarrow as pa

from colloc_duck.annotation.labels import Labels
from colloc_duck.errors import CollocError, counted, unknown
from colloc_duck.voice import command, option
from colloc_duck.warehouse.corpora import clean_name
from colloc_duck.warehouse.session import Session

REVIEW = "review"
"""The annotator whose decisions are final."""
Sheet = tuple[str | None, str]
"""A language and a relation."""


@dataclass(frozen=True)
class Round:
    """Candidates that went out together. `choice` has the options that chose them, and any `guidelines`."""

    name: str
    selection: str
    choice: dict[str, Any]
    labels: Labels
    annotators: list[str]
    created_at: datetime

    @property
    def is_comparison(self) -> bool:
        return self.selection == "comparison"

    def require_labels(self) -> "Round":
        if self.is_comparison:
            cure = command("annotate_tally", self.name)
            raise CollocError(f"Round {self.name!r} compares two rankings, and judges no pairs. Run: {cure}")
        return self

    def known_annotator(self, name: str) -> str | None:
        """The annotator of this name in any letter case, which some file systems do not keep."""
        return {each.casefold(): each for each in [*self.annotators, REVIEW]}.get(name.casefold())


def rounds(session: Session) -> dict[str, Round]:
    """Every round, oldest first."""
    columns = "round, selection, choice, labels, meanings, annotators, created_at"
    rows = session.rows("select {{ columns }} from coded_rounds.rounds order by number", columns=columns)
    return {
        name: Round(name, selection, json.loads(choice), dict(zip(labels, meanings, strict=True)), *rest)
        for name, selection, choice, labels, meanings, *rest in rows
    }


def find_round(session: Session, name: str) -> Round:
    """The round that a user names."""
    known = rounds(session)
    if (name := clean_name(name, "round")) not in known:
        raise unknown("round", name, known)
    return known[name]


def find_rounds(session: Session, names: Sequence[str]) -> list[Round]:
    """The rounds that a user names to make a gold of."""
    if not names:
        raise CollocError("Name at least one round.")
    return [find_round(session, name).require_labels() for name in names]


def sheet_rows(session: Session, round: Round, annotator: str) -> pa.Table:
    """What an annotator is to judge, with their answers so far."""
    values = {"round": round.name, "seed": round.choice["seed"], "is_comparison": round.is_comparison}
    return session.table("annotation/sheet_rows.sql", annotator=annotator, **values)


def drop_round(session: Session, round: Round, force: bool) -> None:
    """Remove a round. One that has judgements must be forced."""
    judged = session.value("select count(*) from judgements where round = $round", round=round.name)
    if judged and not force:
        raise CollocError(
            f"Round {round.name!r} has {counted(judged, 'judgement')}. To delete them, pass {option('force', True)}."
        )
    session.run("annotation/drop_round.sql", round=round.name)


def annotator_name(name: str) -> str:
    """A name that can also be a folder's, on any system."""
    name = clean_name(name, "person")
    if re.search(r'[/\\:*?"<>|,]|^\.|\.$', name) or len(name.encode()) > 80:
        raise CollocError(
            f"{name!r} cannot name an annotator's folder. Use a short name of letters, digits and spaces, "
            f"and name each person separately, as in {option('annotator', ['ana', 'ben'])}."
        )
    return name


def enrol(session: Session, round: Round, names: Iterable[str]) -> list[str]:
    """Add annotators to a round, and return their names as it spells them."""
    spelled = []
    for name in map(annotator_name, names):
        if not round.known_annotator(name):
            round.annotators.append(name)
        spelled.append(round.known_annotator(name) or name)
    query = "update coded_rounds.rounds set annotators = $names::varchar[] where round = $round"
    session.run(query, names=round.annotators, round=round.name)
    return list(dict.fromkeys(spelled))


def set_guidelines(session: Session, round: Round, text: str) -> None:
    """Keep the organiser's guidelines, for later annotators and the review."""
    round.choice["guidelines"] = text
    query = "update coded_rounds.rounds set choice = $choice where round = $round"
    session.run(query, choice=json.dumps(round.choice), round=round.name)


def slug(name: str) -> str:
    """Part of a file name."""
    return re.sub(r"[^\w-]+", "_", name).encode()[:60].decode(errors="ignore")


def page_name(round: Round) -> str:
    """The page in each annotator's folder that explains the task, and on which they can judge."""
    return f"{slug(round.name)}.html"


def sheet_stem(round: Round, annotator: str) -> str:
    return f"{slug(round.name)}-{annotator}"


def sheet_stems(session: Session, round: Round) -> dict[Sheet, str]:
    """How the name of a sheet begins that has only one of a round's relations."""
    query = "select distinct language, relation from coded_rounds.candidates where round = $round order by all"
    stems: dict[Sheet, str] = {}
    taken = set()
    for language, relation in session.rows(query, round=round.name):
        stem = "-".join(slug(part) for part in (round.name, language, relation) if part)
        while stem.casefold() in taken:
            stem += "_"
        taken.add(stem.casefold())
        stems[language, relation] = stem
    return stems
