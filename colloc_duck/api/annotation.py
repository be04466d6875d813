"""Annotation rounds: sheets out, judgements back, and what follows from them."""

from __future__ import annotations

import os
import tempfile
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from colloc_duck.api.base import Base, Names, at_least, listed
from colloc_duck.errors import CollocError, counted

if TYPE_CHECKING:
    from colloc_duck.annotation.choice import Choice
    from colloc_duck.annotation.labels import Labels
    from colloc_duck.annotation.rounds import Round
    from colloc_duck.output.result import Result
    from colloc_duck.warehouse.session import Session

File: TypeAlias = str | os.PathLike[str]

DEFAULT_EXAMPLES = 10
MAX_EXAMPLES = 100
MAX_LIST = 25  # The lines that fit in a spreadsheet's tallest row.


class Annotation(Base):
    def annotate_export(
        self,
        round: str,
        annotator: Names,
        folder: File,
        *,
        corpus: Names = None,
        relation: Names = None,
        min_freq: int = 1,
        word: Names = None,
        words: str | os.PathLike[str] | None = None,
        sample: int | None = None,
        pool: int | None = None,
        measure: Names = None,
        across_relations: bool = False,
        marginals: str = "relation",
        model: str | None = None,
        skip_judged: bool = False,
        labels: str | None = None,
        sheets: str = "xlsx",
        examples: int = DEFAULT_EXAMPLES,
        seed: int = 0,
        encoding: str | None = None,
    ) -> Result:
        """Begin a round, and write each annotator's sheets into `folder`/NAME. `words` is a file of headwords.

        For a round that exists, write the sheets that are missing, with the labels imported so far.
        """
        from colloc_duck.annotation.choice import Choice
        from colloc_duck.annotation.labels import parse_labels

        at_least(1, sample=sample, pool=pool)
        choice = Choice(
            corpus=listed(corpus),
            relation=listed(relation),
            min_freq=min_freq,
            headwords=_words(word, words, encoding),
            sample=sample,
            pool=pool,
            measure=listed(measure),
            across_relations=across_relations,
            marginals=marginals,
            model=model,
            skip_judged=skip_judged or model is not None,
            seed=seed,
        )
        return self._send(
            round, choice, None if labels is None else parse_labels(labels), annotator, folder, sheets, examples
        )

    def annotate_compare(
        self,
        round: str,
        annotator: Names,
        folder: File,
        *,
        measure: Names = None,
        corpus: Names = None,
        relation: Names = None,
        min_freq: int = 1,
        word: Names = None,
        words: str | os.PathLike[str] | None = None,
        sample: int | None = None,
        top: int = 10,
        min_collocates: int = 2,
        sheets: str = "xlsx",
        seed: int = 0,
        encoding: str | None = None,
    ) -> Result:
        """Begin a blind comparison of two measures or models: each headword's `top` collocates under both."""
        from colloc_duck.annotation.choice import Choice

        at_least(1, sample=sample, top=top)
        if top > MAX_LIST:
            raise CollocError(f"--top is {top}, but a row of a sheet shows at most {MAX_LIST} lines.")
        choice = Choice(
            corpus=listed(corpus),
            relation=listed(relation),
            min_freq=min_freq,
            headwords=_words(word, words, encoding),
            sample=sample,
            measure=listed(measure),
            top=top,
            min_collocates=min_collocates,
            seed=seed,
        )
        return self._send(round, choice, None, annotator, folder, sheets, 1)

    def _send(
        self,
        name: str,
        choice: Choice,
        labels: Labels | None,
        annotator: Names,
        folder: File,
        sheets: str,
        examples: int,
    ) -> Result:
        from colloc_duck.annotation.choice import open_round
        from colloc_duck.annotation.folders import Folders
        from colloc_duck.annotation.rounds import REVIEW, enrol

        folders = Folders(Path(folder).expanduser(), sheets.lower(), _checked_examples(examples))
        if not (names := listed(annotator)):
            raise CollocError("Name at least one annotator, with --annotator.")
        # The round is stored before any sheet exists, so that every sheet can be imported.
        with self.writing() as session:
            round, is_new, notices = open_round(session, name, choice, labels)
            if REVIEW in (names := enrol(session, round, names)):
                raise CollocError(f"The name {REVIEW} is kept for final decisions. Give the annotator another.")
            if is_new:
                folders.refuse_taken(session, round, names)
        with self.reading() as session:
            result = folders.write(session, round, names)
        result.notices[:0] = notices
        return result

    def annotate_import(
        self,
        round: str,
        paths: Names,
        *,
        annotator: str | None = None,
        overwrite: bool = False,
        encoding: str | None = None,
    ) -> Result:
        """Store the judgements in returned sheets, or folders of them: all of them, or on any error none.

        With `overwrite`, the sheets count as the latest versions, and an empty label withdraws a judgement.
        """
        from colloc_duck.annotation.judgements import store_judgements
        from colloc_duck.annotation.returns import Reader
        from colloc_duck.annotation.rounds import find_round

        with self.writing() as session:
            reader = Reader(session, find_round(session, round), annotator, encoding)
            reader.read(listed(paths))
            return store_judgements(session, reader, overwrite)

    def annotate_status(self, round: str | None = None) -> Result:
        """How far each annotator has come, in one round or in all."""
        from colloc_duck.annotation.rounds import find_round

        with self.reading() as session:
            return session.result(
                "annotation/status.sql", round=None if round is None else find_round(session, round).name
            )

    def annotate_agreement(self, round: str, *, pairwise: bool = False, by_meaning: bool = False) -> Result:
        """Multi-κ and Krippendorff's α for each language and relation, or Cohen's κ for each two annotators.

        With `by_meaning`, labels that mean the same, such as N and Err, count as one.
        """
        import polars as pl

        from colloc_duck.annotation.agreement import GROUP_COLUMNS, PAIR_COLUMNS, agreement
        from colloc_duck.annotation.rounds import find_round
        from colloc_duck.output.result import Result

        with self.reading() as session:
            found = find_round(session, round)
            votes = pl.DataFrame(session.table("annotation/votes.sql", round=found.name))
        if (annotators := votes["annotator"].n_unique()) < 2:
            raise CollocError(
                f"Agreement needs the labels of two annotators, but round {found.name!r} has those of {annotators}. "
                "Import more sheets."
            )
        if by_meaning:
            votes = votes.with_columns(pl.col("label").replace_strict(found.require_labels().labels))
        rows, notices = agreement(votes, pairwise=pairwise), []
        if not pairwise and any(row["judged_by_all"] < row["candidates"] for row in rows):
            notices.append("multi_kappa is over the candidates that all judged, and alpha over all with two votes.")
        if any(None in list(row.values())[2:] for row in rows):
            notices.append(
                "A coefficient is empty where no candidate has the votes for it, or only one label was used."
            )
        return Result.of(rows, PAIR_COLUMNS if pairwise else GROUP_COLUMNS, notices)

    def annotate_review(
        self, round: str, folder: File, *, sheets: str = "xlsx", examples: int = DEFAULT_EXAMPLES
    ) -> Result:
        """Write the candidates in doubt into `folder`/review. Once imported, the labels given there are final."""
        from colloc_duck.annotation.folders import Folders
        from colloc_duck.annotation.review import write_review
        from colloc_duck.annotation.rounds import find_round

        folders = Folders(Path(folder).expanduser(), sheets.lower(), _checked_examples(examples))
        with self.reading() as session:
            return write_review(session, find_round(session, round).require_labels(), folders)

    def annotate_gold(
        self, rounds: Names, name: str | None = None, *, min_votes: int = 1, store: bool = True
    ) -> Result:
        """Store the settled candidates of some rounds as a gold, named as the last, and return its labelled list."""
        import polars as pl

        from colloc_duck.annotation.gold import round_gold
        from colloc_duck.evaluation.gold import store_gold
        from colloc_duck.output.result import Result

        with self.writing() if store else self.reading() as session:
            found = _rounds(session, rounds)
            name, gold = found[-1].name if name is None else name, round_gold(session, found, min_votes)
            notices = store_gold(session, name, gold) if store else gold.notices
        if store:
            positives = counted(int(pl.DataFrame(gold.rows)["label"].sum()), "collocation")
            notices.append(f"Stored the gold {name}: {counted(len(gold.rows), 'candidate')}, with {positives}.")
        rows = pl.DataFrame(gold.rows).with_columns(pl.col("label").cast(pl.Int32))
        return Result(rows.to_arrow(compat_level=pl.CompatLevel.oldest()), notices)

    def annotate_mark(
        self,
        rounds: Names,
        source: File,
        output: File,
        *,
        lang: str | None = None,
        min_votes: int = 1,
        encoding: str | None = None,
    ) -> list[str]:
        """Copy a CoNLL-U file, with the accepted pairs marked in Garcia et al.'s format. Return notices."""
        from colloc_duck.annotation.marking import write_marks
        from colloc_duck.ingest.inputs import find_inputs

        source = Path(source).expanduser()
        if not source.is_file():
            raise CollocError(f"{source}: no such file. Name one CoNLL-U file.")
        (file,), _ = find_inputs([str(source)], (), encoding)
        with self.reading() as session, tempfile.TemporaryDirectory() as scratch:
            session.scratch = Path(scratch)
            found = _rounds(session, rounds)
            return write_marks(session, found, file, Path(output), lang and lang.strip().lower(), min_votes)

    def annotate_precision(
        self, round: str, at: Sequence[int] = (), *, details: bool = False, plot: File | None = None
    ) -> Result:
        """The precision of a pooled round's lists `at` each n, by default 100 to 500. `details` gives a row an n."""
        import polars as pl

        from colloc_duck.annotation.precision import as_table, precision_at
        from colloc_duck.annotation.rounds import find_round
        from colloc_duck.output.result import Result

        at_least(1, at=min(at, default=None))
        with self.reading() as session:
            rows, notices = precision_at(session, find_round(session, round), at)
        if plot is not None:
            from colloc_duck.report.annotation_figures import save_precision

            notices += save_precision(rows, Path(plot))
        return Result((rows if details else as_table(rows, at)).to_arrow(compat_level=pl.CompatLevel.oldest()), notices)

    def annotate_tally(self, round: str, *, plot: File | None = None) -> Result:
        """The answers of a blind comparison by relation and overall, with sign tests."""
        from colloc_duck.annotation.comparison import tally
        from colloc_duck.annotation.rounds import find_round
        from colloc_duck.output.result import Result

        with self.reading() as session:
            rows = tally(session, find_round(session, round))
        if plot is not None:
            from colloc_duck.report.annotation_figures import save_tally

            save_tally(rows, Path(plot))
        return Result.of(rows)

    def annotate_drop(self, round: str, *, force: bool = False) -> None:
        """Remove a round; if it has judgements, only with `force`. A gold made from it stays."""
        from colloc_duck.annotation.rounds import drop_round, find_round

        with self.writing() as session:
            drop_round(session, find_round(session, round), force)


def _rounds(session: Session, names: Names) -> list[Round]:
    from colloc_duck.annotation.rounds import find_round

    if not (rounds := [find_round(session, name) for name in listed(names)]):
        raise CollocError("Name at least one round.")
    return rounds


def _words(word: Names, words: str | os.PathLike[str] | None, encoding: str | None) -> list[str]:
    from colloc_duck.lookup.words import read_headwords

    return sorted(unicodedata.normalize("NFC", each) for each in read_headwords(listed(word), words, encoding))


def _checked_examples(examples: int) -> int:
    if not 0 <= examples <= MAX_EXAMPLES:
        raise CollocError(f"--examples is {examples}, but must be from 0 to {MAX_EXAMPLES}.")
    return examples
