"""Annotation rounds: sheets out, judgements back, and what follows from them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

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
    WithNames,
    listed,
)
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.result import Result

with lazy_imports():
    from colloc_duck.annotation.agreement import round_agreement
    from colloc_duck.annotation.choice import Choice
    from colloc_duck.annotation.comparison import tally
    from colloc_duck.annotation.folders import Folders
    from colloc_duck.annotation.gold import settled, store_rounds
    from colloc_duck.annotation.judgements import store_judgements
    from colloc_duck.annotation.marking import write_marks
    from colloc_duck.annotation.pages import read_guidelines
    from colloc_duck.annotation.precision import by_list, precision_at
    from colloc_duck.annotation.returns import SheetReader
    from colloc_duck.annotation.review import write_review
    from colloc_duck.annotation.rounds import drop_round, find_round, find_rounds
    from colloc_duck.lookup.words import read_headwords
    from colloc_duck.report.annotation_figures import save_precision, save_tally

EXAMPLES, _OUTPUT = 10, ["--output", "-o"]
RoundName = Annotated[str, Argument("The round's name.")]
RoundNames = Annotated[Names, Argument("One round, or several to combine.", "ROUND")]
Annotators = Annotated[Names, Option("Who judges.")]
Folder = Annotated[FileName, Option("Where each annotator gets a folder.", "DIR", flags=_OUTPUT)]
CorpusNames = Annotated[Names, Option("The corpus; at most one for each language.")]
SheetFormat = Annotated[Literal["xlsx", "csv"], Option("The sheets' format.")]
Examples = Annotated[int, Option("The sentences shown for each candidate.", most=100)]
Guidelines = Annotated[FileName | None, Option("Your own criteria for the annotators, as text or Markdown.", "FILE")]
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
        names: WithNames = False,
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
        guidelines: Guidelines = None,
        sheets: SheetFormat = "xlsx",
        examples: Examples = EXAMPLES,
        seed: Seed = 0,
        encoding: Encoding = None,
    ) -> Result:
        """Begin a round: write each annotator a page to judge on in a browser, and a sheet of the same candidates.

        For a round that exists, write the sheets that are missing, with the labels imported so far.
        """
        choice = Choice(
            corpus=listed(corpus),
            relation=listed(relation),
            min_freq=min_freq,
            headwords=read_headwords(listed(word), words, encoding),
            names=names,
            sample=sample,
            pool=pool,
            measure=listed(measure),
            across_relations=across_relations,
            marginals=marginals,
            model=model,
            skip_judged=skip_judged or model is not None,
            seed=seed,
        )
        folders = Folders(Path(folder).expanduser(), sheets, examples)
        return self._send(round, choice, labels, read_guidelines(guidelines, encoding), annotator, folders)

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
        names: WithNames = False,
        sample: Annotated[int | None, Option("N rows, at random.", least=1)] = None,
        top: Annotated[int, Option("The length of each list, which must fit a sheet's row.", least=1, most=25)] = 10,
        min_collocates: Annotated[int, Option("Leave out headwords that have fewer.")] = 2,
        guidelines: Guidelines = None,
        sheets: SheetFormat = "xlsx",
        seed: Seed = 0,
        encoding: Encoding = None,
    ) -> Result:
        """Begin a blind comparison of two rankings, headword by headword."""
        choice = Choice(
            corpus=listed(corpus),
            relation=listed(relation),
            min_freq=min_freq,
            headwords=read_headwords(listed(word), words, encoding),
            names=names,
            sample=sample,
            measure=listed(measure),
            top=top,
            min_collocates=min_collocates,
            seed=seed,
        )
        folders = Folders(Path(folder).expanduser(), sheets, 1)
        return self._send(round, choice, None, read_guidelines(guidelines, encoding), annotator, folders)

    def _send(
        self,
        name: str,
        choice: "Choice",
        labels: str | None,
        guidelines: str | None,
        annotator: Names,
        folders: "Folders",
    ) -> Result:
        # The round is stored before any sheet exists, so that every sheet can be imported.
        with self.writing() as session:
            round, names, notices = folders.prepare(session, name, choice, labels, guidelines, listed(annotator))
        with self.reading() as session:
            return folders.write(session, round, names, notices)

    @operation("annotate import")
    def annotate_import(
        self,
        round: RoundName,
        paths: Annotated[Names, Argument("Sheets or saved answers, or folders of them.", "PATH", is_searched=True)],
        *,
        annotator: Annotated[str | None, Option("Whose they are, if that is not clear.")] = None,
        overwrite: Annotated[
            bool, Option("Take them as the latest versions. Empty labels withdraw judgements.")
        ] = False,
        encoding: Encoding = None,
    ) -> Result:
        """Store the judgements in returned sheets: all of them, or on any error none."""
        with self.writing() as session:
            reader = SheetReader(session, find_round(session, round), annotator, encoding)
            reader.read(listed(paths))
            return store_judgements(session, reader, overwrite)

    @operation("annotate status")
    def annotate_status(self, round: Annotated[str | None, Argument("All by default.")] = None) -> Result:
        """Show how far each annotator has come."""
        with self.reading() as session:
            name = None if round is None else find_round(session, round).name
            notice = "accepted, rejected and to_review count the round's verdicts, not one annotator's labels."
            return Result(session.table("annotation/status.sql", round=name), [notice])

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
            return round_agreement(session, find_round(session, round), pairwise, by_meaning)

    @operation("annotate review")
    def annotate_review(
        self, round: RoundName, folder: Folder, *, sheets: SheetFormat = "xlsx", examples: Examples = EXAMPLES
    ) -> Result:
        """Write a page and a sheet of the candidates in doubt, for a final decision."""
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
            found = find_rounds(session, listed(rounds))
            return (
                store_rounds(session, found, name, min_votes) if store else Result(*settled(session, found, min_votes))
            )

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
        with self.reading() as session:
            found = find_rounds(session, listed(rounds))
            return write_marks(session, found, Path(source).expanduser(), Path(output), lang, min_votes, encoding)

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
            found = find_round(session, round)
            result = precision_at(session, found, at)
            if plot is not None:
                result.notices += save_precision(result.rows(), Path(plot))
            return result if details else Result(by_list(session, found, result.arrow(), at), result.notices)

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
