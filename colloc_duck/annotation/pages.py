"""The pages in an annotator's folder, and the criteria that they give."""

import hashlib
from collections.abc import Sequence
from importlib.resources import files
from os import PathLike
from pathlib import Path

import jinja2
from markdown_it import MarkdownIt

from colloc_duck.annotation.labels import ANSWERS, COMPARISON, LABEL_SETS, glosses, offered
from colloc_duck.annotation.rounds import REVIEW, Round
from colloc_duck.errors import CollocError
from colloc_duck.evaluation.rows import Row
from colloc_duck.grids import FORMULA
from colloc_duck.text_files import read_text

_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader(__package__), autoescape=True, trim_blocks=True, lstrip_blocks=True, auto_reload=False
)
_PAGES.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
_MARKDOWN = MarkdownIt("js-default", {"breaks": True}).disable("image")  # HTML stays text.
_SHOWN = ("id", "language", "relation", "description", "base", "collocate", "wording", "list_a", "list_b", "votes")


def read_guidelines(path: str | PathLike[str] | None, encoding: str | None) -> str | None:
    if path is None:
        return None
    if Path(path).suffix.lower() in (".doc", ".docx", ".odt", ".pdf", ".rtf", ".html", ".htm"):
        raise CollocError(f"{path}: guidelines are plain text or Markdown. Save them as .txt or .md.")
    if not (text := read_text(Path(path).expanduser(), encoding, can_name_encoding=True).strip()):
        raise CollocError(f"{path} is empty. Write the criteria for the annotators in it.")
    return text


def criteria(round: Round) -> str:
    """The organiser's guidelines, or else those of the paper that the labels come from."""
    papers = (name for name, labels in (LABEL_SETS | {"comparison": COMPARISON}).items() if labels == round.labels)
    usual = "".join((files(__package__) / "guidelines" / f"{name}.md").read_text("utf-8") for name in papers)
    return round.choice.get("guidelines", usual)


def examples_page(candidate: Row) -> bytes:
    return _PAGES.get_template("annotation_examples.html").render(candidate).encode()


def judging_page(round: Round, annotator: str, rows: Sequence[Row], sheet: Path) -> str:
    """One file with the instructions, and every candidate and example."""
    # All local pages may share one store in the browser, and another study may have a round of this name.
    store = hashlib.sha256(repr((round.name, round.created_at.isoformat(), annotator)).encode()).hexdigest()[:10]
    task = {
        "store": store,
        "annotator": annotator,
        "file": f"{sheet.stem}-answers.csv",
        "labels": list(round.labels),
        "answers": [column for column in ANSWERS if column in rows[0]],
        "formula": FORMULA,
        "candidates": list(map(_candidate, rows)),
    }
    return _PAGES.get_template("annotation_judging.html").render(
        task=task,
        round=round,
        is_review=annotator == REVIEW,
        criteria=_MARKDOWN.render(criteria(round)),
        glosses=glosses(round.labels),
        respelled={label: cell for label, cell in offered(round.labels).items() if cell != label},
        sheet=sheet,
        has_examples=any(row["pairs"] for row in rows),
    )


def _candidate(row: Row) -> Row:
    """Only what the annotator may see: not which ranking made which list."""
    examples = [
        [each["sent_id"] or each["doc_id"], *each["segments"]] for pair in row["pairs"] for each in pair["examples"]
    ]
    return {column: row[column] for column in (*_SHOWN, *ANSWERS) if row.get(column)} | {"examples": examples}
