"""Make a gold standard from annotated text, a labelled list, or a list of collocations and a corpus."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from colloc_duck.arrays import array_of, table_of, table_of_rows
from colloc_duck.errors import CollocError, counted, unknown
from colloc_duck.evaluation.candidates import SIDES
from colloc_duck.evaluation.gold import Gold
from colloc_duck.evaluation.lists import LABELLED, PLACE, TEXT_COLUMNS, ListSource, read_list
from colloc_duck.evaluation.rows import among, with_columns, with_numbers
from colloc_duck.evaluation.scratch import scratch_database
from colloc_duck.grammars.loader import in_language, load_grammar
from colloc_duck.grammars.model import Grammar
from colloc_duck.ingest.inputs import STDIN, Input, extension, find_inputs, named_language
from colloc_duck.ingest.tables import TABLE_SUFFIXES
from colloc_duck.lazy import lazy_imports
from colloc_duck.paths import as_typed
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import corpora, find_corpus
from colloc_duck.warehouse.families import find_relations, stored_grammars
from colloc_duck.warehouse.places import place_of
from colloc_duck.warehouse.session import Session

with lazy_imports():  # A list needs no corpus loader.
    from colloc_duck.corpus.counting import recount
    from colloc_duck.evaluation.marks import Mark, MarkedText

ANNOTATED_EXTENSIONS = (".conllu", ".conllup", ".conll", ".cupt")
_ENTRY = {
    **dict.fromkeys(("file", "sentence"), pa.int32()),
    **dict.fromkeys(("ids", "base_ids"), pa.list_(pa.int32())),
    **dict.fromkeys(("lexical_function", "place", "words", "annotation"), pa.string()),
}
_NOT_AN_EXPRESSION = "NotMWE"
_USUAL = {"min_freq": 1, "duplicates": "merge"}  # Options that have a value even when left out.


@dataclass(frozen=True)
class GoldOptions:
    """The options of `gold add`."""

    language: str | None
    selection: str | None
    grammar: Sequence[Grammar]
    relations: Sequence[str]
    category: Sequence[str]
    positives_only: bool
    corpus: str | None
    min_freq: int
    duplicates: str
    encoding: str | None


def read_gold(session: Session, paths: Sequence[str], options: GoldOptions, rows: ListSource) -> Gold:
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
        _refuse(options, "annotated text", "positives_only", "min_freq", "duplicates")
        gold = _annotated(session, texts, options)
    elif options.positives_only:
        _refuse(options, option("positives_only", True), "category", "grammar", "duplicates", "selection")
        gold = _positives(session, lists, options)
    else:
        _refuse(options, "a labelled list", "category", "min_freq")
        gold = _labelled(session, lists, options)
    if options.corpus is not None:
        corpus = find_corpus(session, options.corpus)
        gold.corpus, gold.language = corpus.name, corpus.language
    gold.language = options.language or gold.language or (named_language(texts) if texts else None)
    gold.selection = options.selection or gold.selection
    gold.sources = [place_of(file.content, session.path) for file in files if file.path]
    return gold


def _refuse(options: GoldOptions, kind: str, *fields: str) -> None:
    for name in fields:
        if (value := getattr(options, name)) and value != _USUAL.get(name):
            raise CollocError(f"{option(name)} does not go with {kind}. Leave it out.")


def _labelled(session: Session, sources: Sequence[ListSource], options: GoldOptions) -> Gold:
    """A gold from tables with a label for every candidate."""
    rows = _usual_relations(session, read_list(sources, LABELLED, encoding=options.encoding))
    listed = rows["relation"].unique().to_pylist()
    for relation in options.relations:
        if relation not in listed:
            raise unknown("relation", relation, listed)
    rows = rows.filter(among(rows["relation"], options.relations or listed))
    gold = Gold(_without_repeats(session, rows, options.duplicates), grammars=options.grammar)
    if repeats := len(rows) - len(gold.rows):
        gold.notices.append(f"Left out {counted(repeats, 'repeated row')}. {option('duplicates', 'keep')} keeps them.")
    return gold


def _without_repeats(session: Session, rows: pa.Table, rule: str) -> pa.Table:
    """Keep the `first` of a candidate's rows, or `keep` them all. `merge` is `first`, but the labels must agree."""
    if rule == "keep":
        return rows
    listed = with_numbers(rows.select([*TEXT_COLUMNS, "label"]), "entry")
    repeats = session.rows("evaluation/repeats.sql", listed=listed)
    for entry, first, opposite in repeats:
        if opposite and rule == "merge":
            row, earlier = rows.take([entry, first]).to_pylist()
            raise CollocError(
                f"{row[PLACE]}: {row['base']} + {row['collocate']} ({row['relation']}) has the opposite label at "
                f"{earlier[PLACE]}. Correct one, or pass {option('duplicates', 'first')} or "
                f"{option('duplicates', 'keep')}."
            )
    return rows.take(array_of(np.delete(np.arange(len(rows)), [entry for entry, _, _ in repeats])))


def _positives(session: Session, sources: Sequence[ListSource], options: GoldOptions) -> Gold:
    """A gold of a corpus's candidates, of which the listed ones are collocations."""
    in_language = [each for each in corpora(session) if each.language == options.language and not each.parent_id]
    only_one = options.corpus is None and options.language and len(in_language) == 1
    corpus = in_language[0] if only_one else find_corpus(session, options.corpus)
    listed = read_list(sources, SIDES, numbers=False, positives_only=True, encoding=options.encoding)
    listed = with_numbers(_usual_relations(session, listed), "mark")
    codes = find_relations(session, corpus, options.relations)
    if not codes and not listed["relation"].null_count:
        query = "select relation from {{ corpus }}.relations where list_contains($names, name)"
        names = listed["relation"].unique().to_pylist()
        codes = [code for (code,) in session.rows(query, corpus=corpus, names=names)]
        codes = codes or find_relations(session, corpus, names)
    values = {"corpus": corpus, "listed": listed, "relations": codes, "min_frequency": options.min_freq}
    found = session.table("evaluation/listed_pairs.sql", **values)
    entries = table_of(
        mark=listed["mark"],
        lexical_function=listed["lexical_function"],
        place=listed[PLACE],
        words=(f"{row['base']} {row['collocate']}" for row in listed.select(["base", "collocate"]).to_pylist()),
        annotation=listed["relation"],
    )
    gold = _labelled_by_marks(session, found, entries, f"a candidate in corpus {corpus.name!r}")
    gold.kind, gold.selection, gold.language, gold.corpus = "positives", "positives", corpus.language, corpus.name
    gold.grammars = stored_grammars(session, corpus)
    return gold


def _annotated(session: Session, files: Sequence[Input], options: GoldOptions) -> Gold:
    """A gold of all the candidates in annotated text, of which those marked at least once are collocations."""
    language = options.language or named_language(files)
    grammars = [in_language(each, language) for each in options.grammar or [load_grammar("garcia2019")]]
    found, sentences = [], []
    with scratch_database(session) as scratch:
        texts = (MarkedText(scratch, str(number), file, grammars) for number, file in enumerate(files))
        marks = [(number, mark) for number, text in enumerate(texts) for mark in text.marks()]
        marks = _chosen_marks(files, marks, options.category)
        entries = _entries(files, marks)
        # Garcia et al.'s grammar is for marks of their three relations. Any others get the default grammar.
        marked = {mark.relation.lower() for _, mark in marks if mark.relation}
        regrammared = not options.grammar and not (marked and marked <= {each.name for each in grammars[0].relations})
        grammars = [in_language(load_grammar("ud"), language)] if regrammared else grammars
        for number in range(len(files)):
            corpus = find_corpus(scratch, str(number))
            if regrammared:
                recount(scratch, corpus, grammars)
            own = entries.filter(among(entries["file"], [number]))
            relations = find_relations(scratch, corpus, options.relations)
            found.append(scratch.table("evaluation/marked_pairs.sql", corpus=corpus, marks=own, relations=relations))
            sentences.append(scratch.table("evaluation/wordings.sql", corpus=corpus))
    candidate = f"a candidate of {', '.join(grammar.name for grammar in grammars)}"
    gold = _labelled_by_marks(session, pa.concat_tables(found), entries, candidate)
    is_parseme = any(mark.category for _, mark in marks)
    if is_parseme and not options.relations:
        gold.rows = gold.rows.filter(pc.is_in(gold.rows["relation"], gold.rows["relation"].filter(gold.rows["label"])))
        gold.notices.append(
            f"Took the relations in which a marked expression occurs. {option('relation')} chooses others."
        )
    gold.kind, gold.selection = "parseme" if is_parseme else "annotated", "all"
    gold.grammars, gold.sentences = grammars, pa.concat_tables(sentences)
    return gold


def _usual_relations(session: Session, rows: pa.Table) -> pa.Table:
    """Read `OBJ` and `Obj` as `obj`, if the list or a corpus has that. Mixed case, as in `pbz0 SBZ0`, is kept."""
    query = "select name from {{ corpus }}.relations"
    in_corpora = {name for corpus in corpora(session) for (name,) in session.rows(query, corpus=corpus)}
    listed = rows["relation"].unique()
    names = in_corpora | set(listed.drop_null().to_pylist())
    usual = {form: name for name in names if name.islower() for form in (name.upper(), name.capitalize())}
    read = array_of((name if name in in_corpora else usual.get(name, name) for name in listed.to_pylist()), pa.string())
    return with_columns(rows, relation=read.take(pc.index_in(rows["relation"], listed)))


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


def _entries(files: Sequence[Input], marks: Sequence[tuple[int, Mark]]) -> pa.Table:
    rows = (
        (
            number,
            mark.sentence,
            list(mark.words),
            mark.base_ids,
            mark.lexical_function or mark.category,
            f"{files[number].name}:{mark.line}",
            " ".join(mark.words.values()),
            mark.category or " ".join(filter(None, [mark.relation, mark.lexical_function])),
        )
        for number, mark in marks
    )
    return with_numbers(table_of_rows(rows, _ENTRY), "mark")


def _labelled_by_marks(session: Session, found: pa.Table, entries: pa.Table, candidate: str) -> Gold:
    """Label the pairs in `found` by whether any has a `mark`, which is a row of `entries`."""
    left = entries.filter(pc.invert(pc.is_in(entries["mark"], found["mark"].cast(pa.int64()))))
    places = array_of(map(as_typed, left["place"].to_pylist()), pa.string())
    example = f", such as {left['words'][0].as_py()!r} at {places[0]}" if left else ""
    if len(left) == len(entries):
        raise CollocError(
            f"None of the {len(entries):,} collocations{example} is {candidate}. "
            "Check the lemmas, relations and grammar."
        )
    rows = session.table("evaluation/labelled_pairs.sql", found=found, entries=entries)
    gold = Gold(rows, uncovered=table_of(place=places, words=left["words"], annotation=left["annotation"]))
    if left:
        gold.notices.append(
            f"No candidate covers {len(left):,} of the {len(entries):,} annotations{example}. "
            "The view gold_uncovered lists them."
        )
    return gold
