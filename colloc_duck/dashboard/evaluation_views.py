"""Views of stored evaluations."""

import threading
from functools import lru_cache

from flask import Blueprint, current_app
from flask.typing import ResponseReturnValue

from colloc_duck.dashboard.request import corpus, download, page, text, wants_csv, warehouse
from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from colloc_duck.report.evaluation import report

views = Blueprint("evaluations", __name__)
_DRAWING = threading.Lock()  # Matplotlib's style is global.


@views.get("/evaluations")
def evaluations() -> ResponseReturnValue:
    with warehouse().reading() as session:
        if wants_csv():
            results = session.result("from evaluation_results where evaluation = $name", name=text("name"))
            return download(results, "evaluation", text("name"))
        stored = session.result("from evaluations order by evaluated_at desc").rows()
        averages = session.result("lookup/dashboard_evaluations.sql").rows()
        has_corpus = session.value("select count(*) from coded.corpora")
    if has_corpus:
        corpus()
    return page("evaluations.html", stored=stored, averages=averages)


@views.get("/evaluation")
def evaluation() -> ResponseReturnValue:
    with _DRAWING:
        return _report(text("name") or None, (warehouse().path, current_app.config["KEPT"].version))


@lru_cache(maxsize=4)
def _report(name: str | None, file_version: object) -> str:
    found = warehouse().evaluation(name)
    return report(found.name, found.tables)[0]
