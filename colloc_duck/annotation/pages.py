"""The pages in an annotator's folder. They need no server, script or network."""

from collections.abc import Mapping, Sequence
from typing import Any

import jinja2

_PAGES = jinja2.Environment(
    loader=jinja2.PackageLoader("colloc_duck.annotation"),
    autoescape=True,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)


def examples_page(candidate: Mapping[str, Any], description: str | None, pairs: Sequence[Mapping[str, Any]]) -> str:
    """A candidate in the corpus. Each of `pairs` has `examples`; there are several in a comparison."""
    return _PAGES.get_template("annotation_examples.html").render(candidate, description=description, pairs=pairs)


def instructions_page(**values: Any) -> str:
    """What to do with the sheets, and what the labels mean."""
    return _PAGES.get_template("annotation_instructions.html").render(values)
