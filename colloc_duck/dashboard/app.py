"""The web application, and its server."""

import copy
import errno
import logging
import sys
import webbrowser

import duckdb
from flask import Flask, Response
from waitress import create_server
from werkzeug.exceptions import HTTPException, SecurityError

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import operations_of
from colloc_duck.dashboard import corpus_views, evaluation_views, table_views, trend_views, word_views
from colloc_duck.dashboard.connection import KeptOpen
from colloc_duck.dashboard.forms import PageVoice
from colloc_duck.dashboard.request import page
from colloc_duck.errors import CollocError
from colloc_duck.lookup.words import UnknownWord
from colloc_duck.report.pages import style_sheet
from colloc_duck.voice import option, speaking

HOST = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


def create_app(warehouse: Base) -> Flask:
    """The dashboard. Its views call the same methods as the commands do, on a file that stays open."""
    kept = KeptOpen(warehouse.path, warehouse.reading)
    served = copy.copy(warehouse)
    served.reading = kept.reading  # type: ignore[method-assign]
    with served.reading():
        pass  # A missing file is reported before the server starts.

    app = Flask(__package__)
    # Other names are refused, so that no web site can point one of its own at this machine and read the corpus.
    app.config.update(WAREHOUSE=served, KEPT=kept, TRUSTED_HOSTS=[HOST, "localhost"])
    for module in (word_views, corpus_views, table_views, trend_views, evaluation_views):
        app.register_blueprint(module.views)
    app.add_url_rule("/static/style.css", "style", lambda: Response(style_sheet(), mimetype="text/css"))
    voice = PageVoice(operations_of(type(warehouse)))
    app.dispatch_request = speaking(voice)(app.dispatch_request)  # type: ignore[method-assign]
    app.after_request(_secured)
    for kind in (CollocError, HTTPException, duckdb.Error):
        app.register_error_handler(kind, _explained)
    return app


def serve(warehouse: Base, port: int, browser: bool) -> None:
    """Answer on loopback until interrupted. Port 0 is any free one."""
    app = create_app(warehouse)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        server = create_server(app, host=HOST, port=port, ident="colloc-duck")
    except OSError as error:
        cause = "is in use" if error.errno == errno.EADDRINUSE else f"cannot be used ({error.strerror})"
        cure = f"Choose another with {option('port')}, or any free one with {option('port', 0)}."
        raise CollocError(f"Port {port} {cause}. {cure}") from None
    address = f"http://{HOST}:{server.effective_port}/"
    print(f"The dashboard is at {address}\nPress Ctrl+C to stop it.", file=sys.stderr, flush=True)
    if browser:
        webbrowser.open(address)
    try:
        server.run()
    finally:
        server.close()


def _secured(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-cache")
    return response


def _explained(error: Exception) -> Response | tuple[str, int]:
    if isinstance(error, SecurityError):
        return Response(f"The dashboard answers only to {HOST} and localhost.\n", 400, mimetype="text/plain")
    if isinstance(error, UnknownWord):
        return page("error.html", title="No such word", message=error.cause, suggestions=error.suggestions), 404
    if isinstance(error, HTTPException):
        return page("error.html", title=error.name, message=error.description), error.code or 500
    status = 400 if isinstance(error, CollocError) else 500
    return page("error.html", title="That did not work", message=str(error)), status
