"""Chooses which files are loaded, tells whether they are raw text, and checks raw text before any of it is parsed."""

import sys
from collections import Counter
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import filterfalse
from pathlib import Path

from colloc_duck.errors import CollocError, counted, listing
from colloc_duck.ingest.batch import Unreadable
from colloc_duck.ingest.encodings import declared_encodings, decoded, undecodable
from colloc_duck.ingest.formats import EXTENSIONS, LAST_EXTENSIONS, TAGGED_EXTENSIONS, kind_of
from colloc_duck.ingest.inputs import STDIN, Input, extension, find_inputs
from colloc_duck.ingest.kinds import BINARY, BY_EXTENSION, SAVE_AS, TABLES, raw_kind
from colloc_duck.ingest.options import RAW_FORMATS, ReadOptions
from colloc_duck.ingest.sample import Sample
from colloc_duck.ingest.sources import OPENING_BYTES, read_block
from colloc_duck.ingest.text_tables import sheets_of
from colloc_duck.text_files import MAX_BYTES, codec_of
from colloc_duck.voice import option

_PLAIN = {".txt", ".text", ".jsonl", ".ndjson"}
RAW_EXTENSIONS = _PLAIN | set(BY_EXTENSION) | {".tsv", ".xml", ".tei", ".zip"}
_OPENING_BYTES = 1 << 20  # A TEI header may be long.
_USES: dict[str, tuple[str, Collection[str | None]]] = {
    "text_field": ("tables of texts", TABLES),
    "paragraphs": ("plain text and tables of texts", TABLES | {"text"}),
    "encoding": ("text files", {*RAW_FORMATS, None} - BINARY),
    **dict.fromkeys(("columns", "tagmap", "document_tag"), ("tagged files", {None})),
}


@dataclass
class Found:
    """The files to load, and what to say of the others."""

    inputs: list[Input]
    is_raw: bool
    notices: list[str] = field(default_factory=list)


def find_corpus_files(
    paths: Sequence[str],
    options: ReadOptions,
    *,
    table: Path | None = None,
    skip_invalid: bool = False,
    language: str | None = None,
) -> Found:
    """The files that a load names. A `table` of metadata that lies among them is not one."""
    encodings = [each.strip() for each in (options.encoding or "utf-8").split(",")]
    list(map(codec_of, encodings))  # refused before any work
    # Standard input is waited for only where what it holds decides something.
    is_doubtful = STDIN in paths and not options.parser and (language or options.document_tag)
    head = sys.stdin.buffer.read(_OPENING_BYTES) if is_doubtful else b""

    def find(*extensions: Collection[str]) -> tuple[list[Input], list[str]]:
        inputs, strays = find_inputs(paths, extensions[0], options.encoding and encodings[0], extensions[1:])
        inputs = [replace(file, head=head) if file.content == STDIN else file for file in inputs]
        return [file for file in inputs if not table or file.path != str(table.resolve())] or inputs, strays

    is_raw = bool(options.parser) or options.input_format in RAW_FORMATS
    if not is_raw:
        # UD keeps the raw text of each split beside it, and a .tsv may be metadata.
        tiers = (EXTENSIONS, _PLAIN | TAGGED_EXTENSIONS)
        inputs, strays = find(*tiers, LAST_EXTENSIONS | RAW_EXTENSIONS)
        is_raw = _are_raw(inputs, options)
        if not is_raw and any(extension(file.name) in RAW_EXTENSIONS - _PLAIN - LAST_EXTENSIONS for file in inputs):
            inputs, strays = find(*tiers, LAST_EXTENSIONS, RAW_EXTENSIONS)
    if is_raw:
        inputs, strays = find(RAW_EXTENSIONS)
    elif len(wordless := [file for file in inputs if _is_wordless(file, options)]) < len(inputs):
        strays += [Path(file.name).name for file in wordless]
        inputs = list(filterfalse(set(wordless).__contains__, inputs))
    found = Found(
        inputs, is_raw, [f"Passed over {counted(len(strays), 'other file')}, such as {name}." for name in strays[:1]]
    )
    if unread := [name for name in strays if extension(name) in SAVE_AS and is_raw]:
        found.notices.append(f"To load {listing(unread)}, save as {SAVE_AS[extension(unread[0])]} first.")
    if options.document_tag and not is_raw and all(_is_conll(file, options) for file in inputs):
        raise CollocError(
            f"{option('document_tag')} is for vertical files and XML, so it does not apply to "
            f"{listing([file.name for file in inputs])}. Leave it out. In CoNLL-U, `# newdoc` opens a document."
        )
    kinds = _raw_kinds(inputs, options) if is_raw else dict.fromkeys(inputs)
    if not is_raw or all(file.path for file in inputs):
        check_options(
            replace(options, encoding=None) if table else options, set(kinds.values()), [file.name for file in inputs]
        )
    if is_raw or len(encodings) > 1:
        kinds = _in_their_encodings(kinds, encodings, options, found.notices, skip_invalid)
    found.inputs = _without_other_tables(kinds, paths, options, found.notices) if is_raw else list(kinds)
    return found


def check_options(options: ReadOptions, kinds: set[str | None], names: Sequence[str]) -> None:
    """Refuse an option that applies to none of these kinds of file. None stands for a tagged one."""
    for name, (use, suited) in _USES.items():
        if getattr(options, name) and kinds.isdisjoint(suited):
            raise CollocError(f"{option(name)} is for {use}, so it does not apply to {listing(names)}. Leave it out.")


def needs_no_parser(name: str) -> CollocError:
    return CollocError(
        f"{name}: this file has a word a line, or words with tags, so it needs no parser. Load it apart from raw text "
        f"and without one, or pass {option('input_format', 'text')} if it is raw text after all."
    )


def _opening(file: Input) -> bytes:
    file = replace(file, content="") if file.head else file
    is_binary = BY_EXTENSION.get(extension(file.name)) in BINARY
    with suppress(OSError, Unreadable), (replace(file, encoding=None) if is_binary else file).open() as stream:
        return read_block(stream, _OPENING_BYTES)
    return b""  # Reading it will say what is wrong.


def _are_raw(inputs: Sequence[Input], options: ReadOptions) -> bool:
    """A few files of the commonest extension tell. A pipe cannot be looked at twice."""
    if not (files := [file for file in inputs if file.head or (file.path and file.size)]):
        return False
    suffixes = Counter(extension(file.name) for file in files)
    usual = max(suffixes, key=lambda suffix: (suffixes[suffix], suffix not in LAST_EXTENSIONS))
    files = [file for file in files if extension(file.name) == usual] if usual not in EXTENSIONS else []
    openings = ((file, _opening(file)) for file in files[:: len(files) // 5 + 1])
    kinds = (raw_kind(file.name, opening, options) for file, opening in openings if opening.strip())
    return bool(next(kinds, None)) and all(kinds)


def _is_conll(file: Input, options: ReadOptions) -> bool:
    opening = _opening(file)[:OPENING_BYTES] if file.path or file.head else b""
    return bool(opening) and kind_of(file.name, Sample(opening), options) in ("conll", "conll2009")


def _is_wordless(file: Input, options: ReadOptions) -> bool:
    """Annotated XML comes with lists of speakers and the like."""
    return bool(file.path) and file.name.endswith(".xml") and raw_kind(file.name, _opening(file), options) == "tei"


def _raw_kinds(inputs: Sequence[Input], options: ReadOptions) -> dict[Input, str | None]:
    """Each file's kind. That of a pipe is not known yet."""
    if options.input_format not in (None, *RAW_FORMATS) or options.columns or options.tagmap:
        cause = "is for raw text, but other options describe a tagged file"
        raise CollocError(f"{option('parser')} {cause}. Leave one out.")
    kinds: dict[Input, str | None] = {}
    for file in inputs:
        kinds[file] = raw_kind(file.name, _opening(file), replace(options, parser="any")) if file.path else None
        if file.path and not kinds[file] and (len(inputs) == 1 or extension(file.name) not in LAST_EXTENSIONS):
            raise needs_no_parser(file.name)
    return kinds


def _in_their_encodings(
    kinds: dict[Input, str | None], encodings: list[str], options: ReadOptions, notices: list[str], skip_invalid: bool
) -> dict[Input, str | None]:
    readable, faults = {}, []
    for file, kind in kinds.items():
        if not file.path and len(encodings) > 1:
            raise CollocError(f"{file.name}: a pipe can be read only once, so name one {option('encoding')}.")
        if kind in BINARY or not file.path:
            readable[replace(file, encoding=None) if file.path else file] = kind
            continue
        declared = declared_encodings(_opening(file)) if kind in ("html", "tei") else []
        if isinstance(outcome := decoded(file, declared + encodings), Input):
            readable[outcome] = kind
        else:
            faults.append(f"{file.name}:{outcome}")
    if faults:
        is_left_out = skip_invalid and bool(readable)
        notices.append(undecodable(faults, options.encoding, len(readable), is_left_out=is_left_out))
        if not is_left_out:
            raise CollocError(notices[-1])
    return readable


def _without_other_tables(
    kinds: dict[Input, str | None], paths: Sequence[str], options: ReadOptions, notices: list[str]
) -> list[Input]:
    """A table that lies among texts is more likely to describe them, unless it has the column of the text."""
    column, named = options.text_field or "text", {str(Path(path).expanduser()) for path in paths}

    def has_text(file: Input, kind: str | None) -> bool:
        if not kind:
            return not file.path
        if kind not in TABLES - {"jsonl"} or file.name in named or len(kinds) == 1:
            return True
        with suppress(OSError, Unreadable, CollocError), file.open() as stream:
            return any(sheet.has(column) for sheet in sheets_of(file.name, kind, read_block(stream, MAX_BYTES), column))
        return True  # Reading it will say what is wrong.

    if not (kept := dict.fromkeys(file for file, kind in kinds.items() if has_text(file, kind))):
        return list(kinds)
    if others := [file.name for file in kinds if file not in kept]:
        cure = f"Name the column of the text with {option('text_field')}, or give metadata with {option('table')}."
        notices.append(f"Passed over {listing(others)}: not raw text, nor a table with a column {column!r}. {cure}")
    return list(kept)
