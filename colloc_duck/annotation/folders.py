"""Writes each annotator's folder: sheets, a page of examples for each candidate, and a page of instructions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, product
from pathlib import Path

import jinja2
import pyarrow as pa

from colloc_duck.annotation.choice import Choice, open_round
from colloc_duck.annotation.labels import glosses, parse_labels
from colloc_duck.annotation.rounds import REVIEW, Round, enrol, instructions_name, sheet_rows, sheet_stems
from colloc_duck.annotation.sheets import write_sheet
from colloc_duck.errors import CollocError, counted
from colloc_duck.evaluation.rows import Row, partition
from colloc_duck.lookup.examples import best_examples
from colloc_duck.lookup.wordings import wordings
from colloc_duck.output.guard import check_output
from colloc_duck.output.progress import progress
from colloc_duck.output.replacing import replacing
from colloc_duck.output.result import Result
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus, named_corpus
from colloc_duck.warehouse.session import Session

_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
)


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

    def sheet(self, stem: str, annotator: str) -> Path:
        return self.root / annotator / f"{stem}-{annotator}.{self.format}"

    def prepare(
        self, session: Session, name: str, choice: Choice, labels: str | None, annotators: Sequence[str]
    ) -> tuple[Round, list[str], list[str]]:
        """Store a round and its annotators, and return them with notices."""
        if not annotators:
            raise CollocError(f"Name at least one annotator, with {option('annotator')}.")
        round, notices = open_round(session, name, choice, None if labels is None else parse_labels(labels))
        earlier = set(round.annotators)
        if REVIEW in (names := enrol(session, round, annotators)):
            raise CollocError(f"The name {REVIEW} is kept for final decisions. Give the annotator another.")
        # A file in the place of a newcomer's sheet is someone else's, or a dropped round's.
        for stem, newcomer in product(sheet_stems(session, round).values(), sorted(set(names) - earlier)):
            if (path := self.sheet(stem, newcomer)).exists():
                raise CollocError(
                    f"{path} exists, and someone may have filled it in. Name another folder with {option('folder')}."
                )
        return round, names, notices

    def write(self, session: Session, round: Round, annotators: Sequence[str], notices: list[str]) -> Result:
        """Write what is missing, and list it. A sheet that exists is never touched."""
        rows = {name: sheet_rows(session, round, name) for name in annotators}
        shown, pages = _evidence(session, round, rows[annotators[0]], self.examples, notices)
        stems, written, kept = sheet_stems(session, round), [], []
        for name, own in rows.items():
            parts = partition((row | shown[row["id"]] for row in own.to_pylist()), "language", "relation")
            sheets = {self.sheet(stem, name): parts[sheet] for sheet, stem in stems.items() if sheet in parts}
            if not sheets:
                continue
            self._write_pages(round, name, sheets, pages)
            for path, part in sheets.items():
                if path.exists():
                    kept.append(path)
                    continue
                write_sheet(path, part, round.labels)
                written.append({**part[0], "candidates": len(part), "sheet": str(path)})
        if kept:
            notices.append(
                f"Left {counted(len(kept), 'existing sheet')} untouched, such as {kept[0]}. "
                "For fresh ones, name another folder."
            )
        if written:
            notices.append(f"Send each folder whole. {instructions_name(round)} in it explains the task.")
        return Result.of(written, ["annotator", "language", "relation", "candidates", "sheet"], notices)

    def _write_pages(self, round: Round, name: str, sheets: dict[Path, list[Row]], pages: dict[str, bytes]) -> None:
        folder = self.root / name
        if pages:
            (folder / "examples").mkdir(parents=True, exist_ok=True)
        with progress(name, len(pages), "page") as bar:
            for link, page in pages.items():
                check_output(folder / link)
                (folder / link).write_bytes(page)
                bar.update()
        instructions = _PAGES.get_template("annotation_instructions.html").render(
            round=round.name,
            annotator=name,
            is_review=name == REVIEW,
            is_comparison=round.is_comparison,
            labels=glosses(round.labels),
            sheets={path.name: part for path, part in sheets.items()},
            has_examples=bool(pages),
            has_links=self.format == "xlsx",
        )
        with replacing(folder / instructions_name(round)) as draft:
            draft.write_text(instructions, "utf-8")


def _evidence(
    session: Session, round: Round, rows: pa.Table, top: int, notices: list[str]
) -> tuple[dict[str, Row], dict[str, bytes]]:
    """The cells that show each candidate in use, by id, and each page under its link."""
    shown: dict[str, Row] = defaultdict(dict)
    page = _PAGES.get_template("annotation_examples.html")
    pages, candidates = {}, {row["id"]: row for row in rows.to_pylist()}
    for name in sorted({row["corpus"] for row in candidates.values()}) if top else ():
        corpus = named_corpus(session, name)
        if corpus is None or not corpus.has_tokens:
            notices.append(f"There are no examples: corpus {name} {'has only counts' if corpus else 'is gone'}.")
            continue
        descriptions = dict(session.rows("select relation, description from relations where corpus = $name", name=name))
        for id, pairs in _pairs_in_use(session, round, corpus, rows, top).items():
            link, first = f"examples/{id}.html", pairs[0]
            description = descriptions.get(first["relation"])
            pages[link] = page.render(candidates[id], description=description, pairs=pairs).encode()
            shown[id]["examples"] = link
            if not round.is_comparison:
                best = "".join(first["examples"][0]["segments"]) if first["examples"] else None
                shown[id] |= {"wording": first["wording"], "sentence": best}
    return shown, pages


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
