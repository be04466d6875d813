"""Checking a new text against a corpus."""

import re
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated

from colloc_duck.api.base import Base
from colloc_duck.api.corpora import InputFormat, Paragraphs, ParserName, SkipInvalid, TextField
from colloc_duck.api.declaration import Argument, Option, operation
from colloc_duck.api.options import Encoding, Names, listed
from colloc_duck.api.pairs import MARK, Mark
from colloc_duck.errors import CollocError, counted
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.result import Result
from colloc_duck.voice import option

with lazy_imports():
    import pyarrow as pa

    from colloc_duck.corpus.loading import load_corpus
    from colloc_duck.corpus.passing_text import find_texts
    from colloc_duck.corpus.reading import Load, with_parser
    from colloc_duck.ingest.options import ReadOptions
    from colloc_duck.lookup.checking import checked
    from colloc_duck.lookup.offsets import places_of, text_as_saved
    from colloc_duck.paths import as_typed
    from colloc_duck.warehouse import file
    from colloc_duck.warehouse.corpora import find_corpus
    from colloc_duck.warehouse.families import stored_grammars
    from colloc_duck.warehouse.rankings import require_rated

# No path breaks a line, or ends as a sentence does.
_PROSE = re.compile(r"\n|\w \S*\w[.!?][\"'”’]?\s*$")


class Checks(Base):
    heading = "Look up"

    @operation("check")
    def check(
        self,
        paths: Annotated[Names, Argument("The text: files, folders, or - for stdin.", "FILE", is_searched=True)] = None,
        corpus: Annotated[str | None, Option("The reference corpus, unless there is only one.")] = None,
        *,
        text: str | None = None,
        all: Annotated[bool, Option("List every pair of the text, queried or not.")] = False,
        model: Annotated[
            str | None, Option("Also ask a masked language model, such as distilbert/distilbert-base-uncased.")
        ] = None,
        parser: ParserName = None,
        encoding: Encoding = None,
        input_format: InputFormat = None,
        text_field: TextField = None,
        paragraphs: Paragraphs = None,
        skip_invalid: SkipInvalid = False,
        mark: Mark = MARK,
    ) -> Result:
        """Query the odd collocations in a text, and show what a corpus says instead.

        In Python, `text` is a string to check. One that ends as a sentence does may also stand in place of the file.
        """
        if text is None and isinstance(paths, str) and _PROSE.search(paths):
            paths, text = None, paths
        if bool(listed(paths)) == (text is not None):
            raise CollocError("Name a file to check. In Python, give either that or a text.")
        kind = input_format or (None if text is None else "text")
        options = ReadOptions(
            encoding, kind, parser=parser and str(parser), text_field=text_field, paragraphs=paragraphs
        )
        with self.reading() as session, TemporaryDirectory(prefix="colloc-duck-") as folder:
            reference, unrated = find_corpus(session, corpus), []
            try:
                require_rated(session, reference)
            except CollocError as error:
                if not all:
                    raise CollocError(f"{error}\n{option('all', True)} lists the text's pairs even so.") from None
                unrated = [str(error)]
            found = find_texts(listed(paths), text, options, Path(folder), skip_invalid)
            grammars, notices = stored_grammars(session, reference), found.notices
            load = Load(
                "text", found.inputs, grammars, reference.language, options, skip_invalid=skip_invalid, notices=notices
            )
            path = Path(folder, "text.duckdb")
            if found.is_raw:
                if not (parser or reference.language):
                    raise CollocError(f"Corpus {reference.name!r} has no language, so name a {option('parser')}.")
                load = with_parser(load, parser, path)
            pairs, places = self._read(load, path)
            result = checked(session, reference, pairs, places, every=all, is_rated=not unrated, model=model, mark=mark)
        result.notices[:0] = [*load.notices, *unrated]
        return result

    def _read(self, load: "Load", path: Path) -> "tuple[pa.Table, pa.Table]":
        """A text's pairs and the places of its words, from a warehouse of its own."""
        with file.writing(path, self.resources, self._echo, create=True) as session:
            load_corpus(session, load)
            corpus = find_corpus(session, load.name)
            if invalid := session.rows("corpus/flaws.sql", corpus=corpus)[0][1]:
                load.notices.append(f"Left out {counted(invalid, 'invalid sentence')}.")
            saved = {as_typed(each.name): text_as_saved(each, load.options) for each in load.inputs if load.parsing}
            tokens = session.rows("check/text_tokens.sql", corpus=corpus)
            return session.table("check/text_pairs.sql", corpus=corpus), places_of(tokens, saved)
