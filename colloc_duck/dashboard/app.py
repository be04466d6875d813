"""The web application, and its server."""

import copy
import errno
import logging
import math
import sys
import time
import webbrowser
from collections.abc import Callable
from functools import partial

import duckdb
from flask import Flask, Response, request
from flask.typing import ResponseReturnValue
from waitress import create_server
from werkzeug.exceptions import HTTPException, ServiceUnavailable

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import operations_of
from colloc_duck.dashboard import corpus_views, evaluation_views, line_views, table_views, trend_views, word_views
from colloc_duck.dashboard.connection import KeptOpen
from colloc_duck.dashboard.faults import explained
from colloc_duck.dashboard.forms import PageVoice
from colloc_duck.errors import CollocError
from colloc_duck.lookup.stopping import stopping
from colloc_duck.report.pages import style_sheet
from colloc_duck.voice import command, option, speaking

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


def create_app(warehouse: Base, time_limit: float = math.inf) -> Flask:
    """The dashboard. Its views call the same methods as the commands do, on a file that stays open."""
    kept = KeptOpen(warehouse.path, warehouse.reading)
    served = copy.copy(warehouse)
    served.reading = kept.reading  # type: ignore[method-assign]
    with served.reading():
        pass  # A missing file is reported before the server starts.

    app = Flask(__package__)
    # Other names are refused, so that no web site can point one of its own at this machine and read the corpus.
    app.config.update(WAREHOUSE=served, KEPT=kept, TRUSTED_HOSTS=[HOST, "localhost"])
    for module in (word_views, corpus_views, table_views, trend_views, line_views, evaluation_views):
        app.register_blueprint(module.views)
    app.add_url_rule("/static/style.css", "style", lambda: Response(style_sheet(), mimetype="text/css"))
    voice = PageVoice(operations_of(type(warehouse)))
    app.dispatch_request = speaking(voice)(partial(_in_time, app.dispatch_request, time_limit))  # type: ignore[method-assign]
    app.after_request(_secured)
    for kind in (CollocError, HTTPException, duckdb.Error):
        app.register_error_handler(kind, explained)
    return app


def serve(warehouse: Base, port: int, browser: bool, time_limit: float) -> None:
    """Answer on loopback until interrupted. Port 0 is any free one."""
    app = create_app(warehouse, time_limit)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    try:
        # Only by reading ahead does the server see that a client has left.
        server = create_server(app, host=HOST, port=port, ident="colloc-duck", threads=8, channel_request_lookahead=1)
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


def _in_time(view: Callable[[], ResponseReturnValue], seconds: float) -> ResponseReturnValue:
    """A view's answer, unless the time runs out or the client leaves first."""
    deadline, has_left = time.monotonic() + seconds, request.environ.get("waitress.client_disconnected", bool)

    def must_stop() -> bool:
        return has_left() or time.monotonic() > deadline

    try:
        with stopping(must_stop):
            return view()
    except Exception:
        if not must_stop():
            raise
    longer = command("dashboard", time_limit="N")
    raise ServiceUnavailable(f"This was stopped after {seconds:g} s. Ask for less, or allow more time with: {longer}")
