"""Views of stored evaluations."""

from functools import lru_cache

from flask import Blueprint, current_app
from flask.typing import ResponseReturnValue

from colloc_duck.dashboard.forms import page
from colloc_duck.dashboard.request import DRAWING, corpus, download, text, wants_csv, warehouse
from colloc_duck.lazy import lazy_imports

with lazy_imports():
    from colloc_duck.report.evaluation import report
    from colloc_duck.report.evaluation_findings import Findings

views = Blueprint("evaluations", __name__)


@views.get("/evaluations")
def evaluations() -> ResponseReturnValue:
    if wants_csv():
        return download(warehouse().evaluation(text("name") or None), "evaluation", text("name"))
    with warehouse().reading() as session:
        stored = session.result("from evaluations order by evaluated_at desc").rows()
        has_corpus = session.value("select count(*) from coded.corpora")
    if has_corpus:
        corpus()
    found = [_findings(each["evaluation"], _file_version()) for each in stored]
    return page("evaluations.html", stored=list(zip(stored, found, strict=True)))


@views.get("/evaluation")
def evaluation() -> ResponseReturnValue:
    with DRAWING:
        return _report(text("name") or None, _file_version())


def _file_version() -> object:
    return warehouse().path, current_app.config["KEPT"].version


@lru_cache(maxsize=64)
def _findings(name: str, file_version: object) -> "Findings":
    return Findings(warehouse().evaluation(name).tables)


@lru_cache(maxsize=4)
def _report(name: str | None, file_version: object) -> str:
    found = warehouse().evaluation(name)
    return report(found.name, found.tables)[0]
