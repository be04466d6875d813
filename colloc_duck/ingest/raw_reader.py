"""Reads a file of any kind of raw text as paragraphs, and keeps what the user should hear of it."""

from collections import deque
from collections.abc import Iterable, Iterator
from itertools import chain

from colloc_duck.errors import CollocError, counted, listing
from colloc_duck.ingest.documents import MAX_DOCUMENT_BYTES, UnreadableDocument, document_paragraphs
from colloc_duck.ingest.finding import check_options, needs_no_parser
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.kinds import BINARY, TABLES, raw_kind
from colloc_duck.ingest.leipzig import leipzig_sentences
from colloc_duck.ingest.options import ReadOptions
from colloc_duck.ingest.sample import Sample
from colloc_duck.ingest.text_tables import (
    Sheet,
    json_lines,
    key_of,
    sheets_of,
    text_column,
    within_limit,
    without_markup,
)
from colloc_duck.ingest.texts import Paragraph, document_of, is_wrapped, label_of, numbered_lines, plain_text
from colloc_duck.text_files import MAX_BYTES
from colloc_duck.voice import option


class RawReader:
    def __init__(self, options: ReadOptions, skip_invalid: bool) -> None:
        self.options, self.skip_invalid = options, skip_invalid
        self.wrapped = 0
        self.invalid: list[str] = []
        self.textless: list[str] = []
        self.remarks: list[str] = []

    def read(self, file: Input, opening: bytes, rest: Iterator[bytes]) -> Iterator[Paragraph]:
        name, blocks = file.name, chain([opening], rest)
        if not (kind := raw_kind(name, opening, self.options)):
            raise needs_no_parser(name)
        if not file.path:
            check_options(self.options, {kind}, [name])
        lines = numbered_lines(name, blocks)
        if kind == "text":
            wrapped = self._is_wrapped(Sample(opening).text)
            self.wrapped += wrapped and not self.options.paragraphs
            return plain_text(name, lines, wrapped)
        if kind == "leipzig":
            return plain_text(name, leipzig_sentences(Sample(opening).text, lines), False)
        if kind == "jsonl":
            return self._rows(name, [json_lines(name, lines)])
        content = _whole(file, kind, blocks)
        if kind in TABLES:
            sheets = sheets_of(name, kind, content, self.options.text_field or "text")
            return self._rows(name, [within_limit(sheet, len(content)) for sheet in sheets])
        return plain_text(name, enumerate(self._document(name, kind, content)), False)

    def notices(self) -> Iterator[str]:
        yield from self.remarks
        if self.textless:
            yield f"Found no text in {', '.join(self.textless)}. A scan needs OCR first, such as OCRmyPDF gives."
        if self.wrapped:
            yield (
                f"The lines of {counted(self.wrapped, 'file')} look wrapped, so paragraphs end at blank lines. "
                f"If each line is a paragraph or a sentence, pass {option('paragraphs', 'lines')}."
            )
        if self.invalid:
            yield f"Left out {counted(len(self.invalid), 'invalid record')}: {', '.join(self.invalid[:10])}."

    def _is_wrapped(self, text: str) -> bool:
        return self.options.paragraphs == "blank-lines" if self.options.paragraphs else is_wrapped(text)

    def _document(self, name: str, kind: str, content: bytes) -> list[str]:
        try:
            paragraphs = document_paragraphs(name, kind, content)
        except UnreadableDocument as error:
            if not self.skip_invalid:
                raise CollocError(f"{error}, or pass {option('skip_invalid', True)}.") from None
            self.remarks.append(f"Left out the text of {error}.")
            return []
        if not any(map(str.strip, paragraphs)):
            self.textless.append(name)
        return paragraphs

    def _rows(self, name: str, sheets: list[Sheet]) -> Iterator[Paragraph]:
        """A record is a document, and its other fields are metadata."""
        column = text_column(name, sheets, self.options.text_field)
        if not self.options.text_field and column != "text":
            self.remarks.append(f"The text of {name} is its column {column!r}.")
        kept = [sheet for sheet in sheets if sheet.has(column) or len(sheets) == 1]
        if others := [sheet.source for sheet in sheets if sheet.sample and not sheet.has(column)]:
            self.remarks.append(f"Passed over {listing(others)}, with no column {column!r}.")
        for place, sheet in enumerate(kept, 1):
            label = label_of(name) + f"-{place}" * (len(kept) > 1)
            for number, fields in sheet.records:
                if fields is not None and (key := key_of(fields, column)) is not None:
                    text = without_markup(fields.pop(key))
                    yield from document_of(fields, f"{label}-{number}", [text], self._is_wrapped(text))
                elif self.skip_invalid:
                    self.invalid.append(f"{sheet.source}:{number}")
                else:
                    cure = f", or pass {option('skip_invalid', True)}."
                    raise CollocError(f"{sheet.source}:{number}: {_fault(fields, column)}{cure}")


def _fault(fields: Iterable[str] | None, column: str) -> str:
    if fields is None:
        return "the line is not a whole JSON object. Put one on each line"
    known = ", ".join(list(fields)[:10]) or "no fields"
    return f"the record has no field {column!r}, only {known}. Name the text with {option('text_field')}"


def _whole(file: Input, kind: str, blocks: Iterator[bytes]) -> bytes:
    """The content of a file that cannot be read bit by bit."""
    most, content = MAX_BYTES if kind in TABLES else MAX_DOCUMENT_BYTES, bytearray()
    for block in blocks:
        content += block
        if max(len(content), file.size) > most:
            raise CollocError(f"{file.name}: a {kind} file may have at most {most >> 20:,} MB. Split it.")
    if kind not in BINARY and not file.path:  # Other files have had their encoding checked.
        deque(numbered_lines(file.name, iter([bytes(content)])), 0)
    return bytes(content)
