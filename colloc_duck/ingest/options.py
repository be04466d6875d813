"""What the user says about how files are read."""

import json
from dataclasses import dataclass
from typing import get_args

import xxhash

from colloc_duck.ingest.columns import Columns
from colloc_duck.ingest.raw_names import RawFormat
from colloc_duck.ingest.tagmap import TagMap
from colloc_duck.paths import as_typed

RAW_FORMATS = get_args(RawFormat)


@dataclass(frozen=True)
class ReadOptions:
    """The user's say on how files are read. A file that was loaded under other options is read again."""

    encoding: str | None = None
    input_format: str | None = None
    columns: Columns | None = None
    tagmap: TagMap | None = None
    document_tag: str | None = None
    parser: str | None = None
    text_field: str | None = None
    paragraphs: str | None = None

    def signature(self) -> str:
        given = dict(vars(self))
        if self.parser:
            kind, colon, model = self.parser.partition(":")
            given["parser"] = kind + colon + as_typed(model)
        if self.tagmap is not None:
            given["tagmap"] = f"{self.tagmap.name} {xxhash.xxh3_64_hexdigest(repr(self.tagmap.rules).encode())}"
        return json.dumps({name: value for name, value in given.items() if value}, sort_keys=True)
