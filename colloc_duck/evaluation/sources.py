"""Make a gold standard from annotated text, a labelled list, or a list of collocations and a corpus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl
import pyarrow as pa

from colloc_duck.corpus.counting import recount
from colloc_duck.errors import CollocError, counted, unknown
from colloc_duck.evaluation.gold import Gold
from colloc_duck.evaluation.lists import LABELLED, PLACE, ListSource, read_list, without_duplicates
from colloc_duck.evaluation.marks import Mark, MarkedText
from colloc_duck.evaluation.scratch import scratch_database
from colloc_duck.grammars.loader import load_grammar
from colloc_duck.grammars.model import Grammar
from colloc_duck.ingest.inputs import STDIN, Input, extension, find_inputs, named_language
from colloc_duck.ingest.tables import TABLE_SUFFIXES
from colloc_duck.paths import as_typed
from colloc_duck.warehouse.corpora import corpora, find_corpus
from colloc_duck.warehouse.families import find_relations, stored_grammars
from colloc_duck.warehouse.places import place_of
from colloc_duck.warehouse.session import Session

ANNOTATED_EXTENSIONS = (".conllu", ".conllup", ".conll", ".cupt")
_PAIR = ("relation", "base", "base_pos", "collocate", "collocate_pos")
_NOT_AN_EXPRESSION = "NotMWE"


@dataclass(frozen=True)
class GoldOptions:
    """The options of `gold add`."""

    language: str | None = None
    selection: str | None = None
    grammars: Sequence[Grammar] = ()
    relations: Sequence[str] = ()
    categories: Sequence[str] = ()
    positives_only: bool = False
    corpus: str | None = None
    min_frequency: int = 1
    duplicates: str = "merge"
    encoding: str | None = None


def read_gold(session: Session, paths: Sequence[str], options: GoldOptions, rows: ListSource = None) -> Gold:
    """The gold in these files and folders, whose extensions tell their kind, or in rows in memory."""
    files, _ = find_inputs(paths, {*ANNOTATED_EXTENSIONS, *TABLE_SUFFIXES} - {".txt"}, options.encoding)
    files = [file for file in files if not Path(file.name).name.startswith("~$")]  # Excel's lock files.
    texts = [file for file in files if extension(file.name) in ANNOTATED_EXTENSIONS]
    lists = [file.name for file in files if file not in texts] if rows is None else [rows]
    if not (texts or lists) or (texts and lists) or STDIN in paths:
        raise CollocError(
            "A gold is read from files: either annotated text (.conllu, .cupt) or lists (.csv, .tsv, .xlsx)."
        )
    if texts:
        _refuse(options, "annotated text", "positives_only", "min_frequency", "duplicates")
        gold = _annotated(session, texts, options)
    elif options.positives_only:
        _refuse(options, "--positives-only", "categories", "grammars", "duplicates", "selection")
        gold = _positives(session, lists, options)
    else:
        _refuse(options, "a labelled list", "categories", "min_frequency")
        gold = _labelled(session, lists, options)
    if options.corpus is not None:
        corpus = find_corpus(session, options.corpus)
        gold.corpus, gold.language = corpus.name, corpus.language
    gold.language = options.language or gold.language or (named_language(texts) if texts else None)
    gold.selection = options.selection or gold.selection
    gold.sources = [place_of(file.content, session.path) for file in files if file.path]
    return gold


def _refuse(options: GoldOptions, kind: str, *fields: str) -> None:
    flags = {
        "categories": "category",
        "grammars": "grammar",
        "min_frequency": "min-freq",
        "positives_only": "positives-only",
    }
    for name in fields:
        if getattr(options, name) and getattr(options, name) != getattr(GoldOptions, name):
            raise CollocError(f"--{flags.get(name, name)} does not go with {kind}. Leave it out.")


def _labelled(session: Session, sources: Sequence[ListSource], options: GoldOptions) -> Gold:
    """A gold from tables with a label for every candidate."""
    rows = _usual_relations(session, read_list(sources, LABELLED, encoding=options.encoding))
    for relation in options.relations:
        if relation not in rows["relation"]:
            raise unknown("relation", relation, rows["relation"].unique(maintain_order=True))
    rows = rows.filter(pl.col("relation").is_in(options.relations)) if options.relations else rows
    gold = Gold(pa.table(without_duplicates(rows, options.duplicates)), grammars=options.grammars)
    if repeats := len(rows) - len(gold.rows):
        gold.notices.append(f"Left out {counted(repeats, 'repeated row')}. --duplicates keep keeps them.")
    return gold


def _positives(session: Session, sources: Sequence[ListSource], options: GoldOptions) -> Gold:
    """A gold of a corpus's candidates, of which the listed ones are collocations."""
    in_language = [each for each in corpora(session) if each.language == options.language and not each.parent_id]
    only_one = options.corpus is None and options.language and len(in_language) == 1
    corpus = in_language[0] if only_one else find_corpus(session, options.corpus)
    listed = _usual_relations(
        session,
        read_list(sources, ["base", "collocate"], numbers=False, positives_only=True, encoding=options.encoding),
    )
    codes = find_relations(session, corpus, options.relations)
    if not codes and not listed["relation"].has_nulls():
        query = "select relation from {{ corpus }}.relations where list_contains($names, name)"
        names = listed["relation"].unique(maintain_order=True).to_list()
        codes = [code for (code,) in session.rows(query, corpus=corpus, names=names)]
        codes = codes or find_relations(session, corpus, names)
    entries = listed.with_row_index("mark")
    values = {"corpus": corpus, "listed": entries, "relations": codes, "min_frequency": options.min_frequency}
    found = pl.DataFrame(session.table("evaluation/listed_pairs.sql", **values))
    entries = entries.select(
        "mark", "lexical_function", place=PLACE, words=pl.format("{} {}", "base", "collocate"), annotation="relation"
    )
    gold = _labelled_by_marks(found, entries, f"a candidate in corpus {corpus.name!r}")
    gold.kind, gold.selection, gold.language, gold.corpus = "positives", "positives", corpus.language, corpus.name
    gold.grammars = stored_grammars(session, corpus)
    return gold


def _annotated(session: Session, files: Sequence[Input], options: GoldOptions) -> Gold:
    """A gold of all the candidates in annotated text, of which those marked at least once are collocations."""
    grammars = list(options.grammars) or [load_grammar("garcia2019")]
    found, sentences = [], []
    with scratch_database(session) as scratch:
        texts = (MarkedText(scratch, str(number), file, grammars) for number, file in enumerate(files))
        marks = [(number, mark) for number, text in enumerate(texts) for mark in text.marks()]
        marks = _chosen_marks(files, marks, options.categories)
        entries = _entries(files, marks)
        # Garcia et al.'s grammar is for marks of their three relations. Any others get the default grammar.
        marked = {mark.relation.lower() for _, mark in marks if mark.relation}
        regrammared = not options.grammars and not (marked and marked <= {each.name for each in grammars[0].relations})
        grammars = [load_grammar("ud")] if regrammared else grammars
        for number in range(len(files)):
            corpus = find_corpus(scratch, str(number))
            if regrammared:
                recount(scratch, corpus, grammars)
            values = {
                "marks": entries.filter(file=number),
                "relations": find_relations(scratch, corpus, options.relations),
            }
            found.append(pl.DataFrame(scratch.table("evaluation/marked_pairs.sql", corpus=corpus, **values)))
            sentences.append(pl.DataFrame(scratch.table("evaluation/wordings.sql", corpus=corpus)))
    gold = _labelled_by_marks(pl.concat(found), entries, f"a candidate of {', '.join(g.name for g in grammars)}")
    is_parseme = any(mark.category for _, mark in marks)
    if is_parseme and not options.relations:
        gold.rows = pa.table(pl.DataFrame(gold.rows).filter(pl.col("label").any().over("relation")))
        gold.notices.append("Took the relations in which a marked expression occurs. --relation chooses others.")
    gold.kind, gold.selection = "parseme" if is_parseme else "annotated", "all"
    gold.grammars, gold.sentences = grammars, pl.concat(sentences)
    return gold


def _usual_relations(session: Session, table: pa.Table) -> pl.DataFrame:
    """Read `OBJ` and `Obj` as `obj`, if the list or a corpus has that. Mixed case, as in `pbz0 SBZ0`, is kept."""
    query = "select name from {{ corpus }}.relations"
    in_corpora = {name for corpus in corpora(session) for (name,) in session.rows(query, corpus=corpus)}
    rows = pl.DataFrame(table)
    listed = set(rows["relation"].drop_nulls().unique())
    usual = {form: name for name in in_corpora | listed if name.islower() for form in (name.upper(), name.capitalize())}
    return rows.with_columns(
        pl.col("relation").replace({form: usual[form] for form in listed - in_corpora if form in usual})
    )


def _chosen_marks(
    files: Sequence[Input], marks: Sequence[tuple[int, Mark]], categories: Sequence[str]
) -> list[tuple[int, Mark]]:
    if not marks:
        raise CollocError(
            f"{files[0].name}: no collocation is marked. The last column needs marks such as 1:obj__Oper1 on the base "
            "and 1 on the collocate, or PARSEME's 1:LVC.full."
        )
    for category in categories:
        if not any(mark.has_category(category) for _, mark in marks):
            raise unknown(
                "category", category, sorted({mark.category for _, mark in marks if mark.category}), files[0].name
            )
    if categories:
        return [(number, mark) for number, mark in marks if any(map(mark.has_category, categories))]
    return [(number, mark) for number, mark in marks if not mark.has_category(_NOT_AN_EXPRESSION)]


def _entries(files: Sequence[Input], marks: Sequence[tuple[int, Mark]]) -> pl.DataFrame:
    rows = [
        {
            "file": number,
            "sentence": mark.sentence,
            "ids": list(mark.words),
            "base_ids": mark.base_ids,
            "lexical_function": mark.lexical_function or mark.category,
            "place": f"{files[number].name}:{mark.line}",
            "words": " ".join(mark.words.values()),
            "annotation": mark.category or " ".join(filter(None, [mark.relation, mark.lexical_function])),
        }
        for number, mark in marks
    ]
    numbers: dict[str, Any] = {
        "file": pl.Int32,
        "sentence": pl.Int32,
        "ids": pl.List(pl.Int32),
        "base_ids": pl.List(pl.Int32),
    }
    texts = dict.fromkeys(("lexical_function", "place", "words", "annotation"), pl.String)
    return pl.DataFrame(rows, {**numbers, **texts}).with_row_index("mark")


def _labelled_by_marks(found: pl.DataFrame, entries: pl.DataFrame, candidate: str) -> Gold:
    """Label the pairs in `found` by whether any has a `mark`, which is a row of `entries`."""
    covered = entries["mark"].is_in(found["mark"].drop_nulls().implode())
    if not covered.any():
        example = f", such as {entries['words'][0]!r} at {entries['place'][0]}" if len(entries) else ""
        raise CollocError(
            f"None of the {len(entries):,} collocations{example} is {candidate}. "
            "Check the lemmas, relations and grammar."
        )
    marked = found.join(entries.select("mark", "lexical_function"), "mark")
    positives = marked.group_by(_PAIR).agg(pl.col("lexical_function").drop_nulls().mode().min(), label=True)
    rows = (
        found.select(_PAIR).unique().join(positives, _PAIR, how="left").with_columns(pl.col("label").fill_null(False))
    )
    uncovered = entries.filter(~covered).select("place", "words", "annotation")
    places = pl.Series("place", map(as_typed, uncovered["place"]), pl.String)
    gold = Gold(pa.table(rows), uncovered=uncovered.with_columns(places))
    if len(gold.uncovered):
        place, words, _ = gold.uncovered.row(0)
        gold.notices.append(
            f"No candidate covers {len(gold.uncovered):,} of the {len(entries):,} annotations, such as {words!r} at "
            f"{place}. The view gold_uncovered lists them."
        )
    return gold
