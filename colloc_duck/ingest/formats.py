"""Chooses the reader for a file."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from colloc_duck.errors import CollocError, counted
from colloc_duck.ingest import layouts, records
from colloc_duck.ingest.batch import Conversion, Reader
from colloc_duck.ingest.columns import CONLLU, LINE, SKIP, TREETAGGER, Columns
from colloc_duck.ingest.conll import ConllReader
from colloc_duck.ingest.inputs import extension
from colloc_duck.ingest.labels import SCHEMES, TELLING, scheme_of
from colloc_duck.ingest.leipzig import is_leipzig
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.sample import Sample
from colloc_duck.ingest.sources import OPENING_BYTES
from colloc_duck.ingest.tagged import tagging_of
from colloc_duck.ingest.tagmap import CLEAR_FIT, NO_MAP, UD_TAGS, TagMap, are_ud, fitting_tagmap
from colloc_duck.ingest.vertical import VerticalReader
from colloc_duck.ingest.xml_words import has_word_elements, xml_lines
from colloc_duck.voice import option

RAW = ("text", "jsonl")
_ANNOTATED = dict.fromkeys((".conllu", ".conllup", ".cupt", ".conll", ".conllx", ".conll09", ".conll2009"), "conll")
_ANNOTATED |= dict.fromkeys((".vert", ".vrt", ".vertical"), "vertical")
# What is read in a folder. A file named outright is read whatever its name.
EXTENSIONS = set(_ANNOTATED)
TAGGED_EXTENSIONS, LAST_EXTENSIONS = {".tt", ".tagged", ".pos", ".wlp", ".mrg"}, {".tsv", ".xml", ".tei"}

_UD_WORD = re.compile(
    rb"(?:#(?! *global\.columns)[^\n]*\n|\r?\n|[0-9]+-[^\n]*\n)*1\t[^\t\n]+\t[^\t\n]*\t(?:%s)(?:\t[^\t\n]*){6}\n"
    % "|".join(UD_TAGS).encode()
)
_TELLING_LABEL = re.compile(rb"\t[0-9]+\t(?i:%s)\t" % "|".join(set().union(*TELLING.values())).encode())
_CONLLU_READER = ConllReader()


def kind_of(name: str, sample: Sample, options: ReadOptions) -> str:
    """One of RAW; `conll` or `vertical`, which have readers; or the name of a format that is converted for those."""
    if forced := options.input_format:
        return {"conllu": "conll", "conllx": "conll", "treetagger": "vertical"}.get(forced, forced)
    if extension(name) in (".jsonl", ".ndjson"):
        return "jsonl"
    if has_word_elements(sample.text):
        return "xml"
    if layouts.is_conll2009(sample, options.columns or ()) and not sample.declared():
        return "conll2009"
    if layouts.is_coca(sample):
        return "coca"
    if layouts.is_parlamint(sample) and not options.columns:
        return "parlamint"
    if layouts.is_bracketed(sample):
        return "bracketed"
    has_columns = any(cell.strip('"') for row in sample.rows[:3] for cell in row[:-1])
    is_running = not has_columns or (sample.width == 2 and is_leipzig(sample.text))
    if is_running and tagging_of(sample.text, options.columns):
        return "tagged"
    if layouts.is_spaced(sample, options.columns) if options.columns else layouts.spaced_width(sample):
        return "spaced"
    return _plain_kind(name, sample, options)


def _plain_kind(name: str, sample: Sample, options: ReadOptions) -> str:
    if options.columns and not sample.text.lstrip().lower().startswith("# global.columns"):
        if "id" in options.columns:
            return "vertical" if sample.structures else "conll"
        return "conll" if sample.kind() == "conll" or extension(name) == ".conllu" else "vertical"
    return _ANNOTATED.get(extension(name)) or sample.kind()


def choose_reader(name: str, opening: bytes, options: ReadOptions) -> Reader | Conversion:
    """The reader for a file, from nothing but its name and its first bytes. A parser's output is CoNLL-U."""
    is_plain = not (options.columns or options.tagmap or options.input_format not in (None, "conllu"))
    if options.parser or (is_plain and _UD_WORD.match(opening)):
        if not (b"\tobj\t" in opening or b"\tobl\t" in opening) and _TELLING_LABEL.search(opening):
            return _conll_reader(CONLLU, None, (), Sample(opening, glance=True))
        return _CONLLU_READER
    if len(opening) < OPENING_BYTES:
        # Studying every line of a small file costs more than reading it, so that is left for doubtful ones.
        with suppress(CollocError):
            return _choose(name, Sample(opening, glance=True), options)
    return _choose(name, Sample(opening), options)


def _choose(name: str, sample: Sample, options: ReadOptions) -> Reader | Conversion:
    kind = kind_of(name, sample, options)
    if "\0" in sample.text or (kind not in ("conll", "vertical") and not sample.text.strip()):
        return _CONLLU_READER
    if kind in RAW:
        raise CollocError(
            f"{name}: this is raw text, which needs a parser. Load it apart from annotated files, with "
            f"{option('input_format', 'text')} and {option('lang', 'CODE')}, or with {option('parser')}. "
            f"If the file has a word a line, name its columns with {option('columns')}."
        )
    if kind == "conll":
        return _conll_reader(*_with_tagmap(_conll_columns(name, sample, options), sample, options), sample)
    if kind == "vertical":
        reader = _vertical_reader(name, sample, options)
        if (document := reader.document) and layouts.has_nested(document, sample):
            return Conversion(lambda blocks: layouts.unnested(document, records.whole_lines(name, blocks)), options)
        return reader
    return _conversion(kind, name, sample, options)


def _conversion(kind: str, name: str, sample: Sample, options: ReadOptions) -> Conversion:
    def by_lines(
        convert: Callable[[layouts.Runs], Iterator[str]], columns: Columns | None, to: str = "vertical"
    ) -> Conversion:
        read_as = replace(options, columns=columns, input_format=to)
        return Conversion(lambda blocks: convert(records.whole_lines(name, blocks)), read_as)

    given = options.columns
    if kind == "coca":
        return by_lines(layouts.coca, given or layouts.coca_columns(sample))
    if kind == "conll2009":
        columns = (given or layouts.conll2009_columns(sample))[: layouts.CONLL2009_WIDTH]
        return by_lines(partial(layouts.first_columns, len(columns)), columns, "conll")
    if kind == "spaced":
        width, to = (len(given), _plain_kind(name, sample, options)) if given else (layouts.spaced_width(sample), "")
        return by_lines(partial(layouts.spaced, width), given, to or "vertical")
    if kind == "tagged":
        if not (tagging := tagging_of(sample.text, given, is_sure=True)):
            raise CollocError(f"{name}: the words have no tags, as in made/VBD. Check {option('input_format')}.")
        return by_lines(tagging, records.COLUMNS)
    if given:
        raise CollocError(f"{name}: this format says what each word has. Leave out {option('columns')}.")
    if kind in ("parlamint", "bracketed"):
        return by_lines(getattr(layouts, kind), records.COLUMNS)
    read_as = replace(options, columns=records.COLUMNS, input_format="vertical")
    return Conversion(partial(xml_lines, name, options.encoding, options.document_tag), read_as)


def _scheme(columns: Columns, sample: Sample) -> tuple[str | None, tuple[str, ...]]:
    """The scheme of labels to convert, if any, and what to tell the user."""
    scheme = scheme_of(sample.column(columns.index("deprel")).elements()) if "deprel" in columns else None
    return scheme, (f"{SCHEMES[scheme].NAME}'s dependency labels were converted to UD's.",) if scheme else ()


def _conll_reader(columns: Columns, tagmap: TagMap | None, notices: tuple[str, ...], sample: Sample) -> ConllReader:
    scheme, converted = _scheme(columns, sample)
    return ConllReader(columns, tagmap, notices + converted, scheme)


def _vertical_reader(name: str, sample: Sample, options: ReadOptions) -> VerticalReader:
    columns, tagmap, notices = _with_tagmap(_vertical_columns(name, sample, options), sample, options)
    document = options.document_tag or sample.document()
    if options.document_tag and len(sample.rows) and f"<{document}" not in sample.text.lower():
        notices += (f"No <{document}> opens near the start of a file. Check {option('document_tag')}.",)
    elif document and not options.document_tag and document != "doc":
        notices += (f"Each <{document}> is a document. To choose another structure, pass {option('document_tag')}.",)
    sentences = sample.sentences()
    if sentences == "unmarked" and ("head" in columns or "id" in columns) and LINE not in columns:
        sentences = "blank lines"
    elif sentences == "unmarked" and sample.rows:
        notices += ("Sentences are not marked, so they were split at sentence-final tags and at paragraph ends.",)
    scheme, converted = _scheme(columns, sample)
    has_header = LINE not in columns and sample.header() is not None
    return VerticalReader(columns, tagmap, sentences, document, has_header, notices + converted, scheme)


def _conll_columns(name: str, sample: Sample, options: ReadOptions) -> Columns:
    if (columns := sample.declared()) is not None:
        if "form" not in columns:
            raise CollocError(f"{name}:1: global.columns names no FORM. Add it, or check that this is a corpus file.")
        # The Garcia et al. gold declares a last column that its lines lack.
        return columns[: sample.width] if sample.width and set(columns[sample.width :]) == {SKIP} else columns
    if options.columns and "id" in options.columns:
        return _checked(name, options.columns, sample)
    if extension(name) == ".cupt" and sample.width == len(CONLLU) + 1:
        return (*CONLLU, SKIP)
    if extension(name) == ".conllu" or options.input_format == "conllu" or sample.width < 2:
        return CONLLU
    if sample.width == 8:  # CoNLL-X without PHEAD and PDEPREL, as MaltParser allows.
        return CONLLU[:8]
    if sample.width != len(CONLLU):
        raise CollocError(
            f"{name}: the lines have {sample.width} columns, but CoNLL-U and CoNLL-X have 10. Name them with "
            f"{option('columns')}, choosing from id, form, lemma, upos, xpos, feats, head, deprel, and _ for any other."
        )
    return CONLLU


def _vertical_columns(name: str, sample: Sample, options: ReadOptions) -> Columns:
    if given := options.columns or (TREETAGGER if options.input_format == "treetagger" else None):
        return _checked(name, given, sample)
    if (own := sample.declared() or sample.header()) and "form" in own:
        return own
    if sample.width <= 1:
        return ("form",)
    if sample.guess() == TREETAGGER and "vertical" not in (options.input_format, _ANNOTATED.get(extension(name))):
        return TREETAGGER
    raise CollocError(
        f"{name}: the order of columns differs between vertical files, so name them with {option('columns')}. "
        f"{_hint(sample)} If this is raw text, pass {option('input_format', 'text')} and {option('parser')}."
    )


def _hint(sample: Sample) -> str:
    row = next(row for row in sample.rows if len(row) == sample.width)
    likely = option("columns", ",".join(sample.guess()))
    return f"The first word has {' | '.join(row)[:120]}, which looks like: {likely}."


def _checked(name: str, columns: Columns, sample: Sample) -> Columns:
    """The columns that the user names, unless the file plainly has others."""
    if LINE in columns:
        return columns
    if sample.width == 1 < len(columns) and len(sample.rows[0][0].split()) >= len(columns):
        return columns  # The reader says which line has spaces for tabs.
    if not sample.rows or any(len(row) == len(columns) for row in sample.rows[: 3 * (len(sample.rows) < 10)]):
        return columns
    if sample.width > len(columns) or max(map(len, sample.rows)) < len(columns):
        raise CollocError(
            f"{name}: {option('columns')} names {counted(len(columns), 'column')}, but the lines have {sample.width}. "
            f"Write _ for a column to pass over. {_hint(sample)}"
        )
    pairs = set(zip(columns, sample.guess(), strict=False))
    if columns[0] == "form" and ("xpos", "lemma") in pairs and pairs & {("lemma", "xpos"), ("lemma", "upos")}:
        raise CollocError(f"{name}: {option('columns')} has the lemma and the tag the wrong way round. {_hint(sample)}")
    return columns


def _with_tagmap(
    columns: Columns, sample: Sample, options: ReadOptions
) -> tuple[Columns, TagMap | None, tuple[str, ...]]:
    """The columns, the map that gives UD tags if one is needed and known, and what to tell the user."""
    if options.tagmap == NO_MAP:
        return columns, NO_MAP, ()
    fine, coarse = (sample.column(columns.index(name)) if name in columns else Counter() for name in ("xpos", "upos"))
    if tagmap := options.tagmap:
        if not (fine or coarse) or max(tagmap.fit(fine), tagmap.fit(coarse)) >= CLEAR_FIT:
            return columns, tagmap, ()
        return columns, tagmap, (f"The tag map {tagmap.name} lacks over a tenth of the tags, which became X.",)
    if are_ud(coarse):
        return columns, None, ()
    if not (fine or coarse):
        return columns, NO_MAP, ()
    if not coarse and are_ud(fine):
        return tuple({"xpos": "upos", "upos": SKIP}.get(name, name) for name in columns), None, ()
    if tagmap := fitting_tagmap(fine) or fitting_tagmap(coarse):
        return columns, tagmap, (f"The tags were mapped to UD's with the tag map {tagmap.name}, which fits them.",)
    cure = f"Give your own with {option('tagmap', 'FILE')}."
    return columns, NO_MAP, (f"The tags are not UD's, and no shipped tag map fits them. {cure}",)
