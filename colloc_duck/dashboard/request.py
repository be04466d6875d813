"""What every view needs: the warehouse, the URL's values, and a way to answer."""

import io
import re
import threading
from typing import Any
from urllib.parse import urlencode

from flask import Response, current_app, g, request, send_file

from colloc_duck.corpus.metadata import field_levels
from colloc_duck.output.result import Result
from colloc_duck.report.pages import templates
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
    """The corpus that the URL names, else the first."""
    if "corpus" not in g:
        with warehouse().reading() as session:
            g.corpora = corpora(session)
            first = next((each.name for each in g.corpora if each.parent_id is None), None)
            g.corpus = find_corpus(session, text("corpus") or first)
    return g.corpus


def rankings() -> list[str]:
    """The measures, and the models that SQL can apply."""
    with warehouse().reading() as session:
        models = session.rows("select model from coded.models where kind = 'learned' order by model")
    return [*measures(), COLLOCABILITY.name, *(name for (name,) in models)]


def metadata_fields() -> list[str]:
    """What the corpus can be divided by."""
    found = corpus()
    with warehouse().reading() as session:
        return list(field_levels(session, found, every_sentence=found.tokens <= DOCUMENTS_TOKENS))


def text(name: str, default: str = "") -> str:
    return request.args.get(name, "").strip() or default


def link(path: str, **values: Any) -> str:
    """The URL of a view, in the present corpus and under its conditions, unless another is named."""
    if "corpus" in g and values.get("corpus", g.corpus.name) == g.corpus.name:
        values = {"corpus": g.corpus.name, "where": g.get("where")} | values
    query = urlencode(
        {name: value for name, value in values.items() if value is not None and value not in ("", [""])}, True
    )
    return f"{path}?{query}" if query else path


def changed(**values: Any) -> str:
    """The present URL with other values."""
    kept = {name: given for name, given in request.args.lists() if name != "path"}
    return link(request.path, **kept | values)


def page(template: str, **values: Any) -> str:
    """A view, inside the frame that all share."""
    frame = {"corpus": g.get("corpus"), "corpora": g.get("corpora", []), "path": request.path, "args": request.args}
    frame |= {"fields": g.get("fields", {}), "where": g.get("where") or []}
    return (
        templates(__package__)
        .get_template(template)
        .render(frame | values, link=link, changed=changed, page_rows=PAGE_ROWS)
    )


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
