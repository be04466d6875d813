"""What every view needs: the warehouse, the URL's values, and a way to answer."""

import io
import re
import threading
from typing import Any
from urllib.parse import urlencode

from flask import Response, current_app, g, request, send_file

from colloc_duck.corpus.metadata import field_levels
from colloc_duck.lexicon.shipped import lexicon_name
from colloc_duck.output.result import Result
from colloc_duck.warehouse.corpora import Corpus, corpora, find_corpus
from colloc_duck.warehouse.measures import measures
from colloc_duck.warehouse.rankings import COLLOCABILITY

PAGE_ROWS = 50
# Counting a word's documents reads every token.
DOCUMENTS_TOKENS = 10_000_000
DRAWING = threading.Lock()  # Matplotlib's style is global.


def warehouse() -> Any:
    """The Warehouse that is served."""
    return current_app.config["WAREHOUSE"]


def corpus() -> Corpus:
    """The corpus that the URL names, else the largest in the browser's best language, else the largest."""
    if "corpus" not in g:
        with warehouse().reading() as session:
            g.corpora = corpora(session)
            usual = max((each for each in g.corpora if each.parent_id is None), key=_appeal, default=None)
            g.corpus = find_corpus(session, text("corpus") or (usual.name if usual else None))
    return g.corpus


def _appeal(each: Corpus) -> tuple[float, int]:
    liked = (liking for code, liking in request.accept_languages if lexicon_name(code) == lexicon_name(each.language))
    return max(liked, default=0), each.tokens


def rankings() -> list[str]:
    """The measures, and the models that SQL can apply."""
    with warehouse().reading() as session:
        models = session.rows("select model from coded.models where kind = 'learned' order by model")
    return [*measures(), COLLOCABILITY.name, *(name for (name,) in models)]


def metadata_fields() -> list[str]:
    """What the corpus can be divided by."""
    if "metadata" not in g:
        found = corpus()
        with warehouse().reading() as session:
            g.metadata = list(field_levels(session, found, every_sentence=found.tokens <= DOCUMENTS_TOKENS))
    return g.metadata


def usual_field(*likely: str) -> str:
    """The first of these that the corpus has."""
    return next((field for field in likely if field in metadata_fields()), "source")


def text(name: str, default: str = "") -> str:
    return request.args.get(name, "").strip() or default


def link(path: str, /, **values: Any) -> str:
    """The URL of a view, in the present corpus and under its conditions, unless another is named."""
    if "corpus" in g and values.get("corpus", g.corpus.name) == g.corpus.name:
        values = {"corpus": g.corpus.name, "where": g.get("where")} | values
    query = urlencode(
        {name: value for name, value in values.items() if value is not None and value not in ("", [""])}, True
    )
    return f"{path}?{query}" if query else path


def settings(*without: str) -> dict[str, list[str]]:
    """The URL's values, less some."""
    return {name: given for name, given in request.args.lists() if name not in without}


def changed(**values: Any) -> str:
    """The present URL with other values."""
    return link(request.path, **settings() | values)


def wants_csv() -> bool:
    return text("format") == "csv"


def download(result: Result, *words: str) -> Response:
    """Rows as a CSV file that is safe to open in a spreadsheet."""
    stream = io.BytesIO()
    stream.write(b"\xef\xbb\xbf")
    result.write(stream, "csv")
    stream.seek(0)
    name = re.sub(r"[^\w\u064b-\u0652]+", "-", " ".join(words)).strip("-")[:80]
    return send_file(stream, "text/csv", as_attachment=True, download_name=f"{name}.csv")
