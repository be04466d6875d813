"""Texts that a Python program holds. They are written to one file, which is then loaded as a pipe would be."""

import json
from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from colloc_duck.errors import CollocError
from colloc_duck.ingest.inputs import Input
from colloc_duck.ingest.labels import scheme_of
from colloc_duck.ingest.text_tables import fields_of, record_of
from colloc_duck.ingest.texts import Paragraph, opening_of_document
from colloc_duck.parsers.processes import labelled
from colloc_duck.parsers.spacy_parser import conllu_of
from colloc_duck.voice import command


def write_texts(texts: Any, path: Path) -> tuple[Input, str | None]:
    """Write JSON Lines, or for spaCy's documents CoNLL-U, whose language is then returned too."""
    items = iter(_items(texts))
    first: Any = next(items, items)
    if first is items:
        raise CollocError("There are no texts to load. Pass a list of strings, a frame, or spaCy documents.")
    language = first.lang_ if _is_doc(first) else None
    with path.open("w", encoding="utf-8", errors="replace") as file:
        for number, item in enumerate(chain([first], items), 1):
            if not (_is_doc(item) if language else isinstance(item, str | Mapping | None)):
                wanted = "a spaCy document, as the first is" if language else "a string or a dictionary"
                cure = f"To load files, call {command('load', 'PATH')}."
                raise CollocError(f"Text {number} is {item!r:.40}, but must be {wanted}. {cure}")
            file.write(_conllu(item, number) if language else json.dumps(fields_of(record_of(item))) + "\n")
    return Input("texts", None, str(path), path.stat().st_size), language


def _is_doc(item: Any) -> bool:
    return hasattr(item, "user_data") and hasattr(item, "lang_")


def _items(texts: Any) -> Iterable[Any]:
    if hasattr(texts, "iloc"):
        return _pandas_rows(texts if hasattr(texts, "columns") else texts.to_frame("text"))
    if isinstance(texts, str) or _is_doc(texts) or not isinstance(texts, Iterable | pa.Table):
        return [texts]
    if hasattr(texts, "columns") and hasattr(texts, "__arrow_c_stream__"):
        return (row for batch in pa.table(texts).to_batches(1000) for row in batch.to_pylist())
    if isinstance(texts, Mapping):
        if all(isinstance(text, str) for text in texts.values()):
            return ({"id": name, "text": text} for name, text in texts.items())
        return (dict(zip(texts, row, strict=True)) for row in zip(*texts.values(), strict=True))
    return texts.to_pylist() if hasattr(texts, "to_pylist") else texts


def _pandas_rows(frame: Any) -> Iterator[dict[Any, Any]]:
    """Arrow would refuse a column of mixed types. An index with a name is a column too."""
    if any(name is not None and name not in frame.columns for name in frame.index.names):
        frame = frame.reset_index()
    cells = frame.astype(object).where(frame.notna(), None)
    return (dict(zip(frame.columns, row, strict=True)) for row in cells.itertuples(index=False, name=None))


def _conllu(document: Any, number: int) -> str:
    """Extensions that are set on the whole document are in `user_data`, as ("._.", name, None, None)."""
    fields = {
        key if isinstance(key, str) else key[1]: value
        for key, value in document.user_data.items()
        if isinstance(key, str) or (isinstance(key, tuple) and key[2:] == (None, None))
    }
    name, comments = opening_of_document(fields_of(fields), f"texts-{number}")
    parse = conllu_of(document, scheme_of(token.dep_ for token in document))
    return labelled(Paragraph(comments, f"{name.replace(' ', '_')}.1", ""), parse)
