"""The names of the formats of raw text, apart from their readers so that `--help` stays quick."""

from typing import Literal

RawFormat = Literal[
    "text",
    "leipzig",
    "docx",
    "odt",
    "pdf",
    "html",
    "markdown",
    "epub",
    "tei",
    "csv",
    "xlsx",
    "parquet",
    "json",
    "jsonl",
]
