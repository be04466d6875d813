"""The dashboard, and sketches as a static page."""

from __future__ import annotations

import os
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from colloc_duck.api.base import Base, Names, listed
from colloc_duck.api.lookup import check_examples
from colloc_duck.errors import CollocError

if TYPE_CHECKING:
    from colloc_duck.api import Warehouse

DEFAULT_PORT = 8765
MAX_PAGE_WORDS = 1000


class Dashboard(Base):
    def dashboard(self, port: int = DEFAULT_PORT, *, browser: bool = False) -> None:
        """Serve the browser interface on this machine only, until interrupted."""
        from colloc_duck.dashboard.app import serve

        if not 0 <= port < 2**16:
            raise CollocError(f"--port is {port}, but must be from 0 to 65535.")
        serve(cast("Warehouse", self), port, browser)

    def pages(
        self,
        word: Names,
        output: str | os.PathLike[str],
        corpus: str | None = None,
        *,
        words: str | os.PathLike[str] | None = None,
        encoding: str | None = None,
        examples: int = 3,
        **options: Any,
    ) -> list[str]:
        """Write sketches with examples as one HTML file that needs nothing else, and return notices.

        The headwords are `word` and those in the file `words`. The other options are those of `word_sketch`.
        """
        from colloc_duck.lookup.sketch import add_examples
        from colloc_duck.lookup.words import UnknownWord, read_headwords
        from colloc_duck.output.writers import replacing
        from colloc_duck.report.pages import static_page

        check_examples(examples, "examples")
        typed = read_headwords(listed(word), words, encoding)
        if not 0 < len(typed) <= MAX_PAGE_WORDS:
            raise CollocError(f"Name 1 to {MAX_PAGE_WORDS:,} headwords. For more, use export --words.")
        if Path(output).suffix.lower() not in (".html", ".htm"):
            raise CollocError(f"{output}: end the name in .html.")
        sketches, missing = {}, []
        for each in typed:
            try:
                sketch = cast("Warehouse", self).word_sketch(each, corpus, **options)
                sketches[tuple(sketch.headword.terms)] = sketch
            except UnknownWord as error:
                missing.append(error)
        if not sketches:
            raise missing[0]
        if examples:
            with self.reading() as session:
                add_examples(session, list(sketches.values()), examples)
        with replacing(Path(output)) as draft:
            draft.write_text(static_page(list(sketches.values())), "utf-8")
        return [str(error) for error in missing]
