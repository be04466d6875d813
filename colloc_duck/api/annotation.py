"""Annotation rounds: sheets out, judgements back, and what follows from them."""

import tempfile
import unicodedata
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Argument, Option, operation
from colloc_duck.api.options import (
    Encoding,
    FileName,
    HeadwordFile,
    Headwords,
    Language,
    Marginals,
    MinFreq,
    Names,
    Relations,
    Seed,
    listed,
)
from colloc_duck.errors import CollocError, counted
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.result import Result
from colloc_duck.voice import option

with lazy_imports():
    import polars as pl

    from colloc_duck.annotation import agreement as agreements
    from colloc_duck.annotation import choice as choices
    from colloc_duck.annotation import labels as label_sets
    from colloc_duck.annotation import rounds as stored_rounds
    from colloc_duck.annotation.agreement import agreement
    from colloc_duck.annotation.choice import open_round
    from colloc_duck.annotation.comparison import tally
    from colloc_duck.annotation.folders import Folders
    from colloc_duck.annotation.gold import round_gold
    from colloc_duck.annotation.judgements import store_judgements
    from colloc_duck.annotation.labels import parse_labels
    from colloc_duck.annotation.marking import write_marks
    from colloc_duck.annotation.precision import as_table, precision_at
    from colloc_duck.annotation.returns import Reader
    from colloc_duck.annotation.review import write_review
    from colloc_duck.annotation.rounds import drop_round, enrol, find_round
    from colloc_duck.evaluation.gold import store_gold
    from colloc_duck.ingest.inputs import find_inputs
    from colloc_duck.lookup.words import read_headwords
    from colloc_duck.report.annotation_figures import save_precision, save_tally
    from colloc_duck.warehouse import session as sessions

EXAMPLES, _OUTPUT = 10, ["--output", "-o"]
RoundName = Annotated[str, Argument("The round's name.")]
RoundNames = Annotated[Names, Argument("One round, or several to combine.", "ROUND")]
Annotators = Annotated[Names, Option("Who judges.")]
Folder = Annotated[FileName, Option("Where each annotator gets a folder.", "DIR", flags=_OUTPUT)]
CorpusNames = Annotated[Names, Option("The corpus; at most one for each language.")]
SheetFormat = Annotated[str, Option("The sheets' format.", choices=("xlsx", "csv"))]
Examples = Annotated[int, Option("The sentences on each candidate's page; 0 for no pages.", most=100)]
MinVotes = Annotated[int, Option("Leave out candidates that fewer annotators judged.")]
Plot = Annotated[FileName | None, Option("Also draw it, as .svg, .pdf or .png.", "FILE", is_output=True)]


class Rounds(Base):
    heading = "Annotate"

    @operation("annotate export")
    def annotate_export(
        self,
        round: RoundName,
        annotator: Annotators,
        folder: Folder,
        *,
        corpus: CorpusNames = None,
        relation: Relations = None,
        min_freq: MinFreq = 1,
        word: Headwords = None,
        words: HeadwordFile = None,
        sample: Annotated[int | None, Option("N candidates: at random, or chosen by the model.", least=1)] = None,
        pool: Annotated[int | None, Option("The best N of each measure, in each relation.", least=1)] = None,
        measure: Annotated[Names, Option("A measure or model to pool, or all; log_dice by default.")] = None,
        across_relations: Annotated[bool, Option("Pool one list over all relations.")] = False,
        marginals: Marginals = "relation",
        model: Annotated[str | None, Option("Take what this ranker would learn most from.")] = None,
        skip_judged: Annotated[bool, Option("Leave out what other rounds have judged.")] = False,
        labels: Annotated[
            str | None, Option("garcia (default), arabic, or as in 'yes=accepted,no=rejected,?=doubt'.", "SET")
        ] = None,
        sheets: SheetFormat = "xlsx",
        examples: Examples = EXAMPLES,
        seed: Seed = 0,
        encoding: Encoding = None,
    ) -> Result:
        """Begin a round: write sheets of candidates, and pages of their examples.

        For a round that exists, write the sheets that are missing, with the labels imported so far.
        """

        choice = choices.Choice(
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

    @operation("annotate compare")
    def annotate_compare(
        self,
        round: RoundName,
        annotator: Annotators,
        folder: Folder,
        *,
        measure: Annotated[Names, Option("A measure or a model. Give two.")] = None,
        corpus: CorpusNames = None,
        relation: Relations = None,
        min_freq: MinFreq = 1,
        word: Headwords = None,
        words: HeadwordFile = None,
        sample: Annotated[int | None, Option("N rows, at random.", least=1)] = None,
        top: Annotated[int, Option("The length of each list, which must fit a sheet's row.", least=1, most=25)] = 10,
        min_collocates: Annotated[int, Option("Leave out headwords that have fewer.")] = 2,
        sheets: SheetFormat = "xlsx",
        seed: Seed = 0,
        encoding: Encoding = None,
    ) -> Result:
        """Begin a blind comparison of two rankings, headword by headword."""

        choice = choices.Choice(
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
        choice: "choices.Choice",
        labels: "label_sets.Labels | None",
        annotator: Names,
        folder: FileName,
        sheets: str,
        examples: int,
    ) -> Result:

        folders = Folders(Path(folder).expanduser(), sheets, examples)
        if not (names := listed(annotator)):
            raise CollocError(f"Name at least one annotator, with {option('annotator')}.")
        # The round is stored before any sheet exists, so that every sheet can be imported.
        with self.writing() as session:
            round, is_new, notices = open_round(session, name, choice, labels)
            if stored_rounds.REVIEW in (names := enrol(session, round, names)):
                raise CollocError(
                    f"The name {stored_rounds.REVIEW} is kept for final decisions. Give the annotator another."
                )
            if is_new:
                folders.refuse_taken(session, round, names)
        with self.reading() as session:
            result = folders.write(session, round, names)
        result.notices[:0] = notices
        return result

    @operation("annotate import")
    def annotate_import(
        self,
        round: RoundName,
        paths: Annotated[Names, Argument("Sheets, or folders of them.", "PATH", is_searched=True)],
        *,
        annotator: Annotated[str | None, Option("Whose they are, if that is not clear.")] = None,
        overwrite: Annotated[
            bool, Option("Take them as the latest versions. Empty labels withdraw judgements.")
        ] = False,
        encoding: Encoding = None,
    ) -> Result:
        """Store the judgements in returned sheets: all of them, or on any error none."""

        with self.writing() as session:
            reader = Reader(session, find_round(session, round), annotator, encoding)
            reader.read(listed(paths))
            return store_judgements(session, reader, overwrite)

    @operation("annotate status")
    def annotate_status(self, round: Annotated[str | None, Argument("All by default.")] = None) -> Result:
        """Show how far each annotator has come."""

        with self.reading() as session:
            return session.result(
                "annotation/status.sql", round=None if round is None else find_round(session, round).name
            )

    @operation("annotate agreement")
    def annotate_agreement(
        self,
        round: RoundName,
        *,
        pairwise: Annotated[bool, Option("Cohen's kappa for each two annotators.")] = False,
        by_meaning: Annotated[bool, Option("Count labels that mean the same, such as N and Err, as one.")] = False,
    ) -> Result:
        """Measure the annotators' agreement: multi-kappa and Krippendorff's alpha."""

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
        return Result.of(rows, agreements.PAIR_COLUMNS if pairwise else agreements.GROUP_COLUMNS, notices)

    @operation("annotate review")
    def annotate_review(
        self, round: RoundName, folder: Folder, *, sheets: SheetFormat = "xlsx", examples: Examples = EXAMPLES
    ) -> Result:
        """Write sheets of the candidates in doubt, for a final decision."""

        folders = Folders(Path(folder).expanduser(), sheets, examples)
        with self.reading() as session:
            return write_review(session, find_round(session, round).require_labels(), folders)

    @operation("annotate gold")
    def annotate_gold(
        self,
        rounds: RoundNames,
        name: Annotated[str | None, Option("The gold's name; by default the last round's.")] = None,
        *,
        min_votes: MinVotes = 1,
        store: Annotated[bool, Option("Store the gold, besides giving its list.")] = True,
    ) -> Result:
        """Store the settled candidates as a gold standard, and give its labelled list."""

        with self.writing() if store else self.reading() as session:
            found = _rounds(session, rounds)
            name, gold = found[-1].name if name is None else name, round_gold(session, found, min_votes)
            notices = store_gold(session, name, gold) if store else gold.notices
        if store:
            positives = counted(int(pl.DataFrame(gold.rows)["label"].sum()), "collocation")
            notices.append(f"Stored the gold {name}: {counted(len(gold.rows), 'candidate')}, with {positives}.")
        rows = pl.DataFrame(gold.rows).with_columns(pl.col("label").cast(pl.Int32))
        return Result(rows.to_arrow(compat_level=pl.CompatLevel.oldest()), notices)

    @operation("annotate mark")
    def annotate_mark(
        self,
        rounds: RoundNames,
        source: Annotated[FileName, Argument("A CoNLL-U file.")],
        output: Annotated[FileName, Option("The marked copy.", "FILE", flags=_OUTPUT, is_output=True)],
        *,
        lang: Language = None,
        min_votes: MinVotes = 1,
        encoding: Encoding = None,
    ) -> list[str]:
        """Mark the accepted pairs in a copy of a CoNLL-U file, in Garcia et al.'s format.

        In Python, this returns the notices.
        """

        source = Path(source).expanduser()
        if not source.is_file():
            raise CollocError(f"{source}: no such file. Name one CoNLL-U file.")
        (file,), _ = find_inputs([str(source)], (), encoding)
        with self.reading() as session, tempfile.TemporaryDirectory() as scratch:
            session.scratch = Path(scratch)
            found = _rounds(session, rounds)
            return write_marks(session, found, file, Path(output), lang and lang.strip().lower(), min_votes)

    @operation("annotate precision")
    def annotate_precision(
        self,
        round: RoundName,
        at: Annotated[Sequence[int], Option("The length of a list; 100 to 500 by default.", least=1)] = (),
        *,
        details: Annotated[bool, Option("One row for each length, with its counts.")] = False,
        plot: Plot = None,
    ) -> Result:
        """Show each measure's n-best precision in a pooled round."""

        with self.reading() as session:
            rows, notices = precision_at(session, find_round(session, round), at)
        if plot is not None:
            notices += save_precision(rows, Path(plot))
        return Result((rows if details else as_table(rows, at)).to_arrow(compat_level=pl.CompatLevel.oldest()), notices)

    @operation("annotate tally")
    def annotate_tally(self, round: RoundName, *, plot: Plot = None) -> Result:
        """Count the answers of a blind comparison, with sign tests."""

        with self.reading() as session:
            rows = tally(session, find_round(session, round))
        if plot is not None:
            save_tally(rows, Path(plot))
        return Result.of(rows)

    @operation("annotate drop")
    def annotate_drop(
        self, round: RoundName, *, force: Annotated[bool, Option("Delete its judgements too.")] = False
    ) -> None:
        """Remove a round. A gold made from it stays."""

        with self.writing() as session:
            drop_round(session, find_round(session, round), force)


def _rounds(session: "sessions.Session", names: Names) -> "list[stored_rounds.Round]":

    if not (rounds := [find_round(session, name) for name in listed(names)]):
        raise CollocError("Name at least one round.")
    return rounds


def _words(word: Names, words: FileName | None, encoding: str | None) -> list[str]:

    return sorted(unicodedata.normalize("NFC", each) for each in read_headwords(listed(word), words, encoding))
