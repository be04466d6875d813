"""Users' own lexicons."""

from pathlib import Path
from typing import Annotated

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Argument, Option, operation
from colloc_duck.api.options import Encoding, FileName
from colloc_duck.errors import unknown
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.result import Result

with lazy_imports():
    from colloc_duck.lexicon.entries import read_entries
    from colloc_duck.lexicon.shipped import lexicon_name
    from colloc_duck.warehouse.corpora import clean_name
    from colloc_duck.warehouse.lexicons import describe_lexicons, drop_lexicon, lexicon_names, store_lexicon


class Lexicons(Base):
    heading = "Evaluate"

    @operation("lexicon add")
    def add_lexicon(
        self,
        path: Annotated[FileName, Argument("A table of collocates or of nouns, or a folder of such tables.", "PATH")],
        lang: Annotated[str, Option("The language's code, such as en.", "CODE")],
        *,
        encoding: Encoding = None,
    ) -> Result:
        """Correct the lexicon of a language, or give it one. This replaces your earlier entries for that language."""
        name, entries = clean_name(lexicon_name(lang), "language"), read_entries(Path(path).expanduser(), encoding)
        with self.writing(create=True) as session:
            notices = store_lexicon(session, name, entries)
            return Result(describe_lexicons(session, [name]), notices)

    @operation("lexicon list")
    def lexicons(self) -> Result:
        """Show the languages that have a lexicon."""
        with self.reading() as session:
            return Result(describe_lexicons(session, lexicon_names(session)))

    @operation("lexicon drop")
    def drop_lexicon(self, lang: Annotated[str, Argument("The language's code.", "CODE")]) -> Result:
        """Remove your own entries for a language."""
        with self.writing() as session:
            if not drop_lexicon(session, lexicon_name(lang)):
                raise unknown("lexicon of your own", lang, [name for (name,) in session.rows("from coded.lexicons")])
            return Result(describe_lexicons(session, lexicon_names(session)))
