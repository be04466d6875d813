"""Writes each annotator's folder: sheets, a page of examples for each candidate, and a page of instructions."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from colloc_duck.annotation.labels import glosses
from colloc_duck.annotation.pages import examples_page, instructions_page
from colloc_duck.annotation.rounds import REVIEW, Round, Sheet, instructions_name, sheet_stems
from colloc_duck.annotation.sheets import SHEET_FORMATS, write_sheet
from colloc_duck.errors import CollocError, counted, unknown
from colloc_duck.lookup.examples import best_examples, wordings
from colloc_duck.output.guard import check_output
from colloc_duck.output.progress import progress
from colloc_duck.output.result import Result
from colloc_duck.output.writers import replacing
from colloc_duck.warehouse.corpora import named_corpus
from colloc_duck.warehouse.session import Session

_PAIR = ("relation", "base", "collocate")
_ANY_WORD = "…"


@dataclass(frozen=True)
class Folders:
    """Where a round's sheets go, in which format, and with how many examples on a page."""

    root: Path
    format: str
    examples: int

    def __post_init__(self) -> None:
        if self.format not in SHEET_FORMATS:
            raise unknown("kind of sheet", self.format, SHEET_FORMATS)
        if self.root.exists() and not self.root.is_dir():
            raise CollocError(
                f"{self.root} is a file. Give -o a folder, in which each annotator gets one of their own."
            )

    def sheet(self, stem: str, annotator: str) -> Path:
        return self.root / annotator / f"{stem}-{annotator}.{self.format}"

    def refuse_taken(self, session: Session, round: Round, annotators: Sequence[str]) -> None:
        """A file in the place of a new round's sheet is someone else's."""
        for path in (self.sheet(stem, name) for stem in sheet_stems(session, round).values() for name in annotators):
            if path.exists():
                raise CollocError(f"{path} exists, and someone may have filled it in. Name another folder with -o.")

    def write(self, session: Session, round: Round, annotators: Sequence[str]) -> Result:
        """Write what is missing, and list it. A sheet that exists is never touched."""
        values = {"round": round.name, "seed": round.choice["seed"]}
        rows = {
            name: pl.DataFrame(session.table("annotation/sheet_rows.sql", annotator=name, **values))
            for name in annotators
        }
        stems, candidates = sheet_stems(session, round), rows[annotators[0]]
        notices: list[str] = []
        shown, pages = _evidence(session, round, candidates, self.examples, notices)
        written, kept = [], []
        for name, own in rows.items():
            parts = _sheet_rows(round, own, shown)
            sheets = {self.sheet(stem, name): parts[sheet] for sheet, stem in stems.items() if sheet in parts}
            if not sheets:
                continue
            self._write_pages(round, name, sheets, pages)
            for path, part in sheets.items():
                if path.exists():
                    kept.append(path)
                    continue
                write_sheet(path, part, round.labels)
                about = {key: part.row(0, named=True).get(key) for key in ("annotator", "language", "relation")}
                written.append(about | {"candidates": len(part), "sheet": str(path)})
        if kept:
            notices.append(
                f"Left {counted(len(kept), 'existing sheet')} untouched, such as {kept[0]}. "
                "For fresh ones, name another folder."
            )
        if written:
            notices.append(f"Send each folder whole. {instructions_name(round)} in it explains the task.")
        return Result.of(written, ["annotator", "language", "relation", "candidates", "sheet"], notices)

    def _write_pages(self, round: Round, name: str, sheets: dict[Path, pl.DataFrame], pages: dict[str, bytes]) -> None:
        folder = self.root / name
        if pages:
            (folder / "examples").mkdir(parents=True, exist_ok=True)
        with progress(name, len(pages), "page") as bar:
            for link, page in pages.items():
                check_output(folder / link)
                (folder / link).write_bytes(page)
                bar.update()
        instructions = instructions_page(
            round=round.name,
            annotator=name,
            is_review=name == REVIEW,
            is_comparison=round.is_comparison,
            labels=glosses(round.labels),
            sheets={path.name: part.to_dicts() for path, part in sheets.items()},
            has_examples=bool(pages),
            has_links=self.format == "xlsx",
        )
        with replacing(folder / instructions_name(round)) as draft:
            draft.write_text(instructions, "utf-8")


def _sheet_rows(round: Round, rows: pl.DataFrame, shown: pl.DataFrame) -> dict[Sheet, pl.DataFrame]:
    """The columns that an annotator sees, for each language and relation."""
    rows = rows.join(shown, "id", how="left", maintain_order="left")
    if round.is_comparison:
        rows = rows.with_columns(A=pl.col("list_a").list.join("\n"), B=pl.col("list_b").list.join("\n"))
    unused = ["ranking_a", "list_a", "list_b", *["lexical_function"] * round.is_comparison]
    parts = rows.drop(unused).partition_by("language", "relation", as_dict=True)
    return {
        (language, relation): part if language else part.drop("language")
        for (language, relation), part in parts.items()
    }


def _evidence(
    session: Session, round: Round, candidates: pl.DataFrame, examples: int, notices: list[str]
) -> tuple[pl.DataFrame, dict[str, bytes]]:
    """The columns that show each candidate in use, by id, and each page under its link."""
    shown, pages = [pl.DataFrame(schema={"id": pl.String})], {}
    for (name,), part in candidates.partition_by("corpus", as_dict=True).items() if examples else ():
        corpus = named_corpus(session, name)
        if corpus is None or not corpus.has_tokens:
            notices.append(f"There are no examples: corpus {name} {'has only counts' if corpus else 'is gone'}.")
            continue
        pairs = _listed_pairs(part) if round.is_comparison else part.select("id", *_PAIR)
        found = defaultdict(list)
        for example in best_examples(session, corpus, pairs, 1 if round.is_comparison else examples).to_pylist():
            found[example["pair"]].append(example)
        sections: dict[str, list[dict[str, Any]]] = defaultdict(list)
        for number, pair in enumerate(pairs.iter_rows(named=True)):
            sections[pair["id"]].append(pair | {"examples": found[number]})
        query = "select relation, description from relations where corpus = $name"
        descriptions = dict(session.rows(query, name=name))
        columns = part.select("id", examples=pl.format("examples/{}.html", "id"))
        for row, link in zip(part.iter_rows(named=True), columns["examples"], strict=True):
            pages[link] = examples_page(row, descriptions.get(row["relation"]), sections[row["id"]]).encode()
        if not round.is_comparison:
            best = ["".join(found[number][0]["segments"]) if found[number] else None for number in range(len(part))]
            columns = columns.with_columns(
                wording=pl.Series(wordings(session, corpus, pairs)), sentence=pl.Series(best, dtype=pl.String)
            )
        shown.append(columns)
    return pl.concat(shown, how="diagonal"), pages


def _listed_pairs(items: pl.DataFrame) -> pl.DataFrame:
    """The pairs in either list of each headword, in alphabetical order so as to give neither ranking away."""
    partner = pl.concat_list("list_a", "list_b").list.unique().list.sort()
    is_base = pl.col("collocate") == _ANY_WORD
    return (
        items.with_columns(partner=partner)
        .explode("partner")
        .select(
            "id",
            "relation",
            base=pl.when(is_base).then("base").otherwise("partner"),
            collocate=pl.when(is_base).then("partner").otherwise("collocate"),
        )
    )
