"""Writes each annotator's folder: a page to judge on, a sheet, and the pages of examples that the sheet links to."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import pyarrow as pa

from colloc_duck.annotation.choice import Choice, open_round
from colloc_duck.annotation.labels import parse_labels
from colloc_duck.annotation.pages import criteria, examples_page, judging_page
from colloc_duck.annotation.rounds import REVIEW, Round, enrol, page_name, set_guidelines, sheet_rows, sheet_stem
from colloc_duck.annotation.sheets import write_sheet
from colloc_duck.errors import CollocError, counted
from colloc_duck.evaluation.rows import Row
from colloc_duck.lookup.examples import best_examples
from colloc_duck.lookup.wordings import wordings
from colloc_duck.output.guard import check_output
from colloc_duck.output.progress import progress
from colloc_duck.output.replacing import replacing
from colloc_duck.output.result import Result
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus, named_corpus
from colloc_duck.warehouse.session import Session


@dataclass(frozen=True)
class Folders:
    """Where a round's sheets go, in which format, and with how many examples on a page."""

    root: Path
    format: str
    examples: int

    def __post_init__(self) -> None:
        if self.root.exists() and not self.root.is_dir():
            raise CollocError(
                f"{self.root} is a file. Give {option('folder')} a folder, to hold one for each annotator."
            )

    def sheet(self, round: Round, annotator: str) -> Path:
        return self.root / annotator / f"{sheet_stem(round, annotator)}.{self.format}"

    def prepare(
        self,
        session: Session,
        name: str,
        choice: Choice,
        labels: str | None,
        guidelines: str | None,
        annotators: Sequence[str],
    ) -> tuple[Round, list[str], list[str]]:
        """Store a round and its annotators, and return them with notices."""
        if not annotators:
            raise CollocError(f"Name at least one annotator, with {option('annotator')}.")
        round, notices = open_round(session, name, choice, None if labels is None else parse_labels(labels))
        if guidelines is not None:
            set_guidelines(session, round, guidelines)
        if not criteria(round):
            notices.append(f"The annotators get no criteria for your labels. Give some with {option('guidelines')}.")
        earlier = set(round.annotators)
        if REVIEW in (names := enrol(session, round, annotators)):
            raise CollocError(f"The name {REVIEW} is kept for final decisions. Give the annotator another.")
        # A file in the place of a newcomer's sheet is someone else's, or a dropped round's.
        for newcomer in sorted(set(names) - earlier):
            if (path := self.sheet(round, newcomer)).exists():
                raise CollocError(
                    f"{path} exists, and someone may have filled it in. Name another folder with {option('folder')}."
                )
        return round, names, notices

    def write(self, session: Session, round: Round, annotators: Sequence[str], notices: list[str]) -> Result:
        """Write the pages and the missing sheets, and list those. A sheet that exists is never touched."""
        rows = {name: sheet_rows(session, round, name) for name in annotators}
        shown = _evidence(session, round, rows[annotators[0]], self.examples, notices)
        pages = {row["examples"]: examples_page(row) for row in shown.values() if row["pairs"]}
        written, kept = [], []
        for name, table in rows.items():
            if not (own := [shown[row["id"]] | row for row in table.to_pylist()]):
                continue
            sheet = self.sheet(round, name)
            _write_examples(sheet.parent, pages)
            with replacing(sheet.with_name(page_name(round))) as draft:
                draft.write_text(judging_page(round, name, own, sheet), "utf-8")
            if sheet.exists():
                kept.append(sheet)
            else:
                write_sheet(sheet, own, round.labels)
                written.append({"annotator": name, "candidates": len(own), "sheet": str(sheet)})
        if kept:
            notices.append(
                f"Left {counted(len(kept), 'existing sheet')} untouched, such as {kept[0]}. "
                "For fresh ones, name another folder."
            )
        if written:
            notices.append(
                f"Send each folder whole, or only its {page_name(round)}, which explains the task "
                "and lets the annotator judge in a browser."
            )
        return Result.of(written, ["annotator", "candidates", "sheet"], notices)


def _write_examples(folder: Path, pages: dict[str, bytes]) -> None:
    if pages:
        (folder / "examples").mkdir(parents=True, exist_ok=True)
    with progress(folder.name, len(pages), "page") as bar:
        for link, page in pages.items():
            check_output(folder / link)
            (folder / link).write_bytes(page)
            bar.update()


def _evidence(session: Session, round: Round, rows: pa.Table, top: int, notices: list[str]) -> dict[str, Row]:
    """Each candidate by its id, with what shows it in use: its `pairs`, and the cells that a sheet makes of them."""
    shown = {row["id"]: row | {"pairs": []} for row in rows.to_pylist()}
    descriptions = session.rows("select corpus, relation, description from relations")
    described = {(corpus, relation): description for corpus, relation, description in descriptions}
    for row in shown.values():
        row["description"] = described.get((row["corpus"], row["relation"]))
    for name in sorted({row["corpus"] for row in shown.values()}) if top else ():
        corpus = named_corpus(session, name)
        if corpus is None or not corpus.has_tokens:
            notices.append(f"There are no examples: corpus {name} {'has only counts' if corpus else 'is gone'}.")
            continue
        for id, pairs in _pairs_in_use(session, round, corpus, rows, top).items():
            shown[id] |= {"pairs": pairs, "examples": f"examples/{id}.html"}
            if not round.is_comparison:
                best = "".join(pairs[0]["examples"][0]["segments"]) if pairs[0]["examples"] else None
                shown[id] |= {"wording": pairs[0]["wording"], "sentence": best}
    return shown


def _pairs_in_use(session: Session, round: Round, corpus: Corpus, rows: pa.Table, top: int) -> dict[str, list[Row]]:
    """The pairs on each candidate's page, with their `examples` and, outside a comparison, their `wording`."""
    values = {"sheet_rows": rows, "corpus": corpus.name, "is_comparison": round.is_comparison}
    table = session.table("annotation/shown_pairs.sql", **values)
    if not round.is_comparison:
        table = table.append_column("wording", wordings(session, corpus, table))
    pairs = [pair | {"examples": []} for pair in table.to_pylist()]
    for example in best_examples(session, corpus, table, 1 if round.is_comparison else top).to_pylist():
        pairs[example["pair"]]["examples"].append(example)
    return {id: list(own) for id, own in groupby(pairs, lambda pair: pair["id"])}
