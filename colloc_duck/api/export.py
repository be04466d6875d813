"""Ranked lists."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from colloc_duck.api.base import Base, Names, at_least, listed
from colloc_duck.api.lookup import DEFAULT_MARK, check_examples
from colloc_duck.errors import counted

if TYPE_CHECKING:
    from colloc_duck.lookup.paging import Paging
    from colloc_duck.output.result import Result
    from colloc_duck.warehouse.corpora import Corpus
    from colloc_duck.warehouse.session import Session

DEFAULT_MIN_FREQ = 5


class Export(Base):
    def export(
        self,
        corpus: str | None = None,
        *,
        relation: Names = None,
        measure: Names = None,
        min_freq: int = DEFAULT_MIN_FREQ,
        min_docs: int = 1,
        top: int | None = None,
        marginals: str = "relation",
        word: Names = None,
        words: str | os.PathLike[str] | None = None,
        encoding: str | None = None,
        wording: bool | None = None,
        examples: int = 0,
        mark: str = DEFAULT_MARK,
        hide_rejected: bool = False,
        accepted_only: bool = False,
        page: Paging | None = None,
        stream: bool = False,
    ) -> Result:
        """Pairs with their counts and measures, ranked by the first measure. `top` applies to each relation.

        With headwords, from `word` or the file `words`, it applies to each headword, relation and direction.
        `wording` is on by default where lemmas are not spelled as they are written, as in Arabic.
        """
        from colloc_duck.lookup.examples import needs_wording, with_examples, wordings
        from colloc_duck.lookup.verdicts import find_verdicts
        from colloc_duck.lookup.words import read_headwords
        from colloc_duck.output.result import Result
        from colloc_duck.warehouse.corpora import find_corpus
        from colloc_duck.warehouse.families import find_relations
        from colloc_duck.warehouse.rankings import find_marginals, find_rankings

        at_least(0, min_freq=min_freq, min_docs=min_docs, top=top)
        check_examples(examples, "examples")
        typed = read_headwords(listed(word), words, encoding)
        with self.reading() as session:
            found = find_corpus(session, corpus)
            headwords, notices = _find_headwords(session, found, typed) if typed else ([], [])
            if wording is None:
                wording = needs_wording(session, found)
            values = {
                "corpus": found,
                "relations": find_relations(session, found, listed(relation)) if relation else None,
                "rankings": find_rankings(session, listed(measure)),
                "marginals": find_marginals(marginals),
                "verdicts": find_verdicts(session, found, hide_rejected, accepted_only),
                "headwords": headwords,
                "min_freq": min_freq,
                "min_docs": min_docs,
                "top": top,
                "page": page,
            }
            if hidden := session.value("score/hidden.sql", **values):
                notices.append(f"{hidden:,} pairs seen fewer than {min_freq} times are left out; see --min-freq.")
            if not (wording or examples):
                result = session.stream("score/export.sql", **values)
                result.notices += notices
                return result if stream else result.fetched()
            table = session.table("score/export.sql", **values)
            if wording:
                place = table.column_names.index("collocate_pos") + 1
                table = table.add_column(place, "wording", wordings(session, found, table))
            return Result(with_examples(session, found, table, examples, mark) if examples else table, notices)


def _find_headwords(session: Session, corpus: Corpus, typed: list[str]) -> tuple[list[int], list[str]]:
    """The headwords' terms in their order, and a notice of those that the corpus lacks."""
    from colloc_duck.lookup.words import find_headword, find_headwords

    found = find_headwords(session, corpus, typed)
    missing = [each.typed for each in found if not each.terms]
    if len(missing) == len(found):
        find_headword(session, corpus, missing[0])  # It says why, with suggestions.
    shown = ", ".join(map(repr, missing[:10])) + ", ..." * (len(missing) > 10)
    notices = [f"There are no pairs for {counted(len(missing), 'headword')}: {shown}."] * bool(missing)
    return list(dict.fromkeys(term.code for each in found for term in each.terms)), notices
