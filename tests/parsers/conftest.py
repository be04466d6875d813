from functools import cache
from pathlib import Path

import pytest

from colloc_duck import Warehouse
from colloc_duck.parsers.spacy_parser import SpacyParser

_load_pipeline = SpacyParser._pipeline.func


@cache
def _english():
    return _load_pipeline(SpacyParser("en_core_web_sm"))


@pytest.fixture
def english(monkeypatch):
    """spaCy's English pipeline, which is loaded once for all the tests and all their loads."""
    pytest.importorskip("en_core_web_sm")
    monkeypatch.setattr(SpacyParser, "_pipeline", _english())
    return _english()


@pytest.fixture
def put(warehouse):
    """Write files into the folder `texts`, and load it with the plain parser."""

    def put(contents, paths="texts", **options):
        for name, content in contents.items():
            Path("texts", name).parent.mkdir(parents=True, exist_ok=True)
            Path("texts", name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return Warehouse(warehouse.path, threads=1).load(paths, **{"parser": "plain"} | options)

    return put


@pytest.fixture
def documents(warehouse):
    """The value of an SQL expression for each document, by its id."""

    def documents(value="coalesce(text, '')"):
        return {row["doc_id"]: row["value"] for row in warehouse.sql(f"select doc_id, {value} as value from documents")}

    return documents
