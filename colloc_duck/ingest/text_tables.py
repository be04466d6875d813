"""Tables of texts: a row is a document, one column has its text, and the others describe it."""

import html
import io
import json
import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain, islice
from typing import Any, NamedTuple

from colloc_duck.errors import CollocError
from colloc_duck.grids import PADDING, CellGrid, cell_text, column_key, even_rows, sheet_grids, text_grid
from colloc_duck.ingest.archives import check_expansion, open_zip
from colloc_duck.lazy import lazy_imports
from colloc_duck.text_files import MAX_BYTES, UTF8, open_text
from colloc_duck.voice import option

with lazy_imports():
    from pyarrow.parquet import ParquetFile

Fields = dict[str, str]
_SAMPLE = 200
# A word, or two letters of a script that has no spaces.
_WORD = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]{1,2}|(?<!\S)[\"“'(]?[^\W\d]")
_BREAK_TAG = re.compile(r"</?(br|p|div|li|ul|ol|h[1-6]|blockquote)( [^<>]*=[^<>]*)? ?/?>", re.IGNORECASE)
_INLINE_TAG = re.compile(r"</?(a|b|i|u|em|strong|span|font|img|sup|sub)( [^<>]*=[^<>]*)? ?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w+;")


class Sheet(NamedTuple):
    """The records of a file or worksheet, with their numbers. One that is not a JSON object is None."""

    source: str
    sample: list[Fields]
    records: Iterable[tuple[int, Fields | None]]

    @classmethod
    def of(cls, source: str, records: Iterator[tuple[int, Fields | None]]) -> "Sheet":
        first = list(islice(records, _SAMPLE))
        return cls(source, [fields for _, fields in first if fields], chain(first, records))

    def has(self, column: str) -> bool:
        return any(key_of(fields, column) is not None for fields in self.sample)


def key_of(fields: Iterable[str], name: str) -> str | None:
    """The field that a name stands for, in any letter case."""
    return name if name in fields else next((key for key in fields if column_key(key) == column_key(name)), None)


def fields_of(record: Mapping[Any, Any], prefix: str = "") -> Fields:
    """A record's values as text. Those of an inner record go by names such as author.name."""
    fields: Fields = {}
    for key, value in record.items():
        if isinstance(value, Mapping):
            fields |= fields_of(value, f"{prefix}{key}.")
        else:
            value = value.tolist() if hasattr(value, "tolist") else value
            fields[f"{prefix}{key}"] = "\n".join(map(_text, value)) if isinstance(value, list) else _text(value)
    return fields


def _text(value: object) -> str:
    if isinstance(value, bool | dict | list):
        return json.dumps(value, ensure_ascii=False, default=str)
    return value.decode(errors="replace") if isinstance(value, bytes) else cell_text(value)


def json_lines(name: str, lines: Iterable[tuple[int, str]]) -> Sheet:
    """Read as they are needed, so that they may be of any length."""
    return Sheet.of(name, ((number, _json_record(line)) for number, line in lines if line.strip()))


def _json_record(line: str) -> Fields | None:
    try:
        record = json.loads(line, parse_float=str, parse_int=str)
        return fields_of(record) if isinstance(record, dict) else None
    except (ValueError, RecursionError):
        return None


def sheets_of(name: str, kind: str, content: bytes, text_field: str) -> list[Sheet]:
    """The tables in a file. One of a text format comes as UTF-8."""
    stream = io.BytesIO(content)
    if not content.strip():
        return []
    if kind == "json":
        return [_json(name, content.decode(UTF8))]
    if kind == "parquet":
        return [Sheet.of(name, enumerate(map(fields_of, _parquet(name, content)), 1))]
    if kind == "xlsx":
        open_zip(name, stream, len(content), MAX_BYTES)
    grids = sheet_grids(name, stream, text_field) if kind == "xlsx" else text_grid(name, open_text(stream), text_field)
    return [Sheet.of(grid.source, _rows(grid)) for grid in grids]


def _rows(grid: CellGrid) -> Iterator[tuple[int, Fields]]:
    headers: list[str] = []
    for header in (each.strip(PADDING) for each in grid.headers):
        while header and header in headers:
            header += "_2"
        headers.append(header)
    for number, cells in even_rows(grid):
        # Files joined with `cat` repeat their header.
        if "".join(cells).strip(PADDING) and list(cells) != list(grid.headers):
            yield number, {header: cell for header, cell in zip(headers, cells, strict=True) if header}


def _json(name: str, text: str) -> Sheet:
    """A list of records, perhaps inside an object; one record; columns, as pandas writes them; or JSON Lines."""
    try:
        found = json.loads(text, parse_float=str, parse_int=str)
    except RecursionError:
        raise CollocError(f"{name}: the JSON is nested too deeply. Make it a list of records.") from None
    except json.JSONDecodeError as error:
        if _json_record(text.lstrip().partition("\n")[0]):
            return json_lines(name, enumerate(text.split("\n"), 1))
        raise CollocError(f"{name}:{error.lineno}: this is not JSON ({error.msg}). Correct the line.") from None
    if isinstance(found, dict) and not isinstance(found.get(key_of(found, "text")), str):
        values = list(found.values())
        lists = [value for value in values if isinstance(value, list) and value and isinstance(value[0], dict)]
        if len(lists) == 1:
            found = lists[0]
        elif values and all(isinstance(value, dict) and "".join(value).isdigit() for value in values):
            found = [{column: cells.get(row) for column, cells in found.items()} for row in values[0]]
    records = map(record_of, found if isinstance(found, list) else [found])
    return Sheet.of(name, enumerate(map(fields_of, records), 1))


def record_of(item: Any) -> Mapping[Any, Any]:
    """A bare text is a record with nothing else."""
    return item if isinstance(item, Mapping) else {"text": item}


def _parquet(name: str, content: bytes) -> Iterator[dict[str, Any]]:
    try:
        file = ParquetFile(io.BytesIO(content))
        groups = map(file.metadata.row_group, range(file.num_row_groups))
        check_expansion(name, len(content), sum(group.total_byte_size for group in groups), MAX_BYTES)
        for batch in file.iter_batches(_SAMPLE):
            yield from batch.to_pylist()
    except (OSError, ValueError) as error:
        raise CollocError(f"{name}: this is not a readable Parquet file ({error}). Save it again.") from None


def within_limit(sheet: Sheet, size: int) -> Sheet:
    """The sheet, read to its end. A workbook or Parquet file stores a repeated text once, so its size says little."""
    records, expanded = [], 0
    for number, fields in sheet.records:
        records.append((number, fields))
        expanded += 1 + sum(map(len, (fields or {}).values()))
        check_expansion(sheet.source, size, expanded, MAX_BYTES)
    return sheet._replace(records=records)


def text_column(name: str, sheets: list[Sheet], given: str | None) -> str:
    """The column that the user names, else `text`, else the only one with sentences in it."""
    sample = [fields for sheet in sheets for fields in sheet.sample]
    if not sample or any(sheet.has(given or "text") for sheet in sheets):
        return given or "text"
    columns = list(dict.fromkeys(chain.from_iterable(sample)))
    words = {column: _mean_words([fields.get(column, "") for fields in sample]) for column in columns}
    plausible = [each for each in columns if words[each] >= 4] or [each for each in columns if words[each] >= 3]
    if given:
        fault = f"there is no column {given!r}"
    elif len(plausible) != 1:
        fault = f"{' and '.join(plausible)} may each be the text" if plausible else "no column looks like text"
    elif _is_text(plausible[0]) and not any(_names_numbers(column, sample) for column in columns):
        fault = "the first row looks like a text, not a header"
    else:
        return plausible[0]
    listed = ", ".join(column[:60] for column in columns[:40])
    raise CollocError(f"{name}: {fault}. The columns are: {listed}. Name the text with {option('text_field', 'NAME')}.")


def _is_text(header: str) -> bool:
    """A survey has its questions for headers."""
    return not header.endswith(("?", ":")) and (_mean_words([header]) > 4 or header.endswith((".", "!")))


def _names_numbers(header: str, sample: list[Fields]) -> bool:
    """Whether a word stands above numbers or dates, as only a header does."""
    cells = [cell for fields in sample if (cell := fields.get(header))]
    return bool(cells) and not re.search(r"\d", header) and all(cell[0].isdigit() for cell in cells)


def without_markup(cell: str) -> str:
    """Texts that were gathered from the web keep some of its tags and entities."""
    return _ENTITY.sub(lambda found: html.unescape(found[0]), _INLINE_TAG.sub("", _BREAK_TAG.sub("\n\n", cell)))


def _mean_words(cells: list[str]) -> float:
    counts = [len(_WORD.findall(cell[:1000])) for cell in cells if cell.strip()]
    return sum(counts) / max(len(counts), 1)
