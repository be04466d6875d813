"""Writes verdicts into a copy of a CoNLL-U file, as the marks that evaluation/marks.py reads."""

import re
import tempfile
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from xopen import xopen

from colloc_duck.annotation.gold import round_grammars, settled
from colloc_duck.annotation.rounds import Round
from colloc_duck.errors import CollocError, counted, unknown
from colloc_duck.evaluation.marks import Mark, MarkedText, WordLine
from colloc_duck.evaluation.rows import Row, partition
from colloc_duck.evaluation.scratch import scratch_database
from colloc_duck.ingest.inputs import find_inputs
from colloc_duck.output.replacing import replacing
from colloc_duck.voice import option
from colloc_duck.warehouse.session import Session

# What stands around a cell's text: a BOM, spaces and the line's end.
_CELL = re.compile(r"(\ufeff? *).*?(\s*)", re.DOTALL)


def write_marks(
    session: Session,
    rounds: Sequence[Round],
    path: Path,
    output: Path,
    language: str | None,
    min_votes: int,
    encoding: str | None,
) -> list[str]:
    """Mark each occurrence of an accepted pair, and unmark rejected ones. Return notices."""
    if not path.is_file():
        raise CollocError(f"{path}: no such file. Name one CoNLL-U file.")
    (source,), _ = find_inputs([str(path)], (), encoding)
    language = language and language.strip().lower()
    judged, notices = settled(session, rounds, min_votes)
    grammars = {code: each for round in rounds for code, each in round_grammars(session, round).items()}
    if language is None and len(grammars) > 1:
        raise CollocError(
            f"The judgements are in {', '.join(map(str, grammars))}. Name the file's language with {option('lang')}."
        )
    if language is not None and language not in grammars and list(grammars) != [None]:
        raise unknown("judged language", language, filter(None, grammars))
    with tempfile.TemporaryDirectory() as folder:
        session.scratch = Path(folder)
        with scratch_database(session) as scratch:
            text = MarkedText(scratch, "source", source, grammars.get(language) or next(iter(grammars.values())))
            values = {"corpus": text.corpus, "settled": judged, "language": language if len(grammars) > 1 else None}
            rows = scratch.table("annotation/judged_occurrences.sql", **values).to_pylist()
    if not (found := [row for row in rows if row["sentence"] is not None]):
        raise CollocError(f"{source.name}: none of the judged pairs occurs in it. Name a file of the round's corpus.")
    changed, counts = _revised(text.marks(), found)
    _copy(text, output, changed)
    notices.append(f"Wrote {output}, with {counted(counts['added'], 'new mark')}.")
    if counts["removed"]:
        notices.append(f"Removed {counted(counts['removed'], 'earlier mark')} of rejected pairs.")
    if absent := sum(row["is_accepted"] for row in rows if row["sentence"] is None):
        notices.append(
            f"No place to mark {counted(absent, 'accepted pair')}: not in this file, or in a window relation."
        )
    return notices


def _mark(occurrence: Row) -> Mark:
    base, words = occurrence["base_id"], {occurrence["base_id"]: "", occurrence["collocate_id"]: ""}
    return Mark(occurrence["sentence"], 0, words, [base], occurrence["relation"], occurrence["lexical_function"])


def _covers(mark: Mark, occurrence: Row) -> bool:
    ids = {occurrence["base_id"], occurrence["collocate_id"]}
    return mark.relation is not None and ids <= mark.words.keys() and len(ids.intersection(mark.base_ids)) == 1


def _revised(marks: Sequence[Mark], found: Sequence[Row]) -> tuple[dict[int, list[Mark]], Counter[str]]:
    """All the marks of each sentence whose marks change, and how many were added and removed."""
    earlier = defaultdict(list)
    for mark in marks:
        earlier[mark.sentence].append(mark)
    changed, counts = {}, Counter[str]()
    for (sentence,), rows in partition(found, "sentence").items():
        kept = []
        for mark in earlier[sentence]:
            covered = [row for row in rows if _covers(mark, row)]
            if accepted := [row for row in covered if row["is_accepted"]]:
                kept.append(replace(mark, lexical_function=accepted[0]["lexical_function"] or mark.lexical_function))
            elif not covered:
                kept.append(mark)
        new = [_mark(row) for row in rows if row["is_accepted"] and not any(_covers(mark, row) for mark in kept)]
        counts.update(added=len(new), removed=len(earlier[sentence]) - len(kept))
        if kept + new != earlier[sentence]:
            changed[sentence] = kept + new
    return changed, counts


def _parts(marks: Sequence[Mark], word: int) -> str:
    """What a word's cell says of these marks."""
    parts = []
    for number, mark in enumerate(marks, 1):
        if word in mark.base_ids:
            # These characters part marks and attributes.
            parts.append(re.sub(r"[\s;|=]+", "_", f"{number}:{mark.relation}__{mark.lexical_function or ''}"))
        elif word in mark.words:
            parts.append(f"{number}:{mark.category}" if mark.category and word == min(mark.words) else str(number))
    return ";".join(parts)


def _marked_line(text: MarkedText, word: WordLine, marks: Sequence[Mark]) -> str:
    cells, own = list(word.cells), _parts(marks, word.id)
    before, after = _CELL.fullmatch(cells[text.column]).groups()  # type: ignore[union-attr]
    earlier, attributes = text.parts(word)
    if own or earlier:
        new = "|".join(attributes + [own] * bool(own)) or ("_" if text.in_misc else "*")
        cells[text.column] = before + new + after
    return "\t".join(cells)


def _copy(text: MarkedText, output: Path, changed: dict[int, list[Mark]]) -> None:
    encoding, lines = text.file.encoding or "utf-8", list(text.lines)
    for word in text.words():
        if word.sentence in changed:
            lines[word.line - 1] = _marked_line(text, word, changed[word.sentence])
    try:
        content = "".join(lines).encode(encoding)
    except UnicodeEncodeError as error:
        character = error.object[error.start]
        raise CollocError(f"A mark has {character!r}, which {encoding} lacks. Convert the source to UTF-8.") from None
    with replacing(output) as draft, xopen(draft, "wb", threads=0) as stream:
        stream.write(content)
