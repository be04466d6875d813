"""Looking words up: sketches, examples, differences and a thesaurus."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from colloc_duck.api.base import Base, Names, at_least, listed
from colloc_duck.errors import CollocError

if TYPE_CHECKING:
    from colloc_duck.lookup.diff import Diff
    from colloc_duck.lookup.sketch import Sketch
    from colloc_duck.output.result import Result

DEFAULT_MEASURE = "log_dice"
DEFAULT_MARK = "**"
SKETCH_MIN_FREQ = 2
SKETCH_TOP = 10
MAX_EXAMPLES = 1000
# Past this, a number means "all", and would overflow in SQL.
MANY = 2**31


def check_examples(count: int, option: str) -> None:
    at_least(0, **{option: count})
    if count > MAX_EXAMPLES:
        raise CollocError(
            f"--{option} is {count}, but a pair can have {MAX_EXAMPLES:,} examples. Use concordance for more."
        )


class Lookup(Base):
    def word_sketch(
        self,
        word: str,
        corpus: str | None = None,
        *,
        pos: str | None = None,
        relation: Names = None,
        measure: str = DEFAULT_MEASURE,
        top: int = SKETCH_TOP,
        min_freq: int = SKETCH_MIN_FREQ,
        min_docs: int = 1,
        merge: bool = False,
        wording: bool = True,
        hide_rejected: bool = False,
        accepted_only: bool = False,
    ) -> Sketch:
        """A word's best collocates, as an entry for each part of speech with a list for each relation and direction.

        `merge` adds each list's commonest collocates to its best ones.
        """
        from colloc_duck.lookup.sketch import make_sketch
        from colloc_duck.lookup.verdicts import find_verdicts
        from colloc_duck.lookup.words import find_headword
        from colloc_duck.warehouse.corpora import find_corpus
        from colloc_duck.warehouse.families import find_relations
        from colloc_duck.warehouse.rankings import find_rankings

        at_least(0, min_freq=min_freq, min_docs=min_docs, top=top)
        with self.reading() as session:
            found = find_corpus(session, corpus)
            return make_sketch(
                session,
                found,
                find_headword(session, found, word, pos),
                find_rankings(session, [measure])[0],
                find_verdicts(session, found, hide_rejected, accepted_only),
                relations=find_relations(session, found, listed(relation)) if relation else None,
                top=min(top, MANY),
                min_freq=min_freq,
                min_docs=min_docs,
                merge=merge,
                wording=wording,
            )

    def sketch(self, word: str, corpus: str | None = None, **options: Any) -> Result:
        """A word's best collocates, one a row. The options are those of `word_sketch`."""
        return self.word_sketch(word, corpus, **options).result()

    def examples(
        self,
        base: str,
        collocate: str,
        corpus: str | None = None,
        *,
        relation: Names = None,
        base_pos: str | None = None,
        collocate_pos: str | None = None,
        top: int = SKETCH_TOP,
        mark: str = DEFAULT_MARK,
    ) -> Result:
        """The best dictionary examples of two words, given in either order, with `mark` on both sides of each.

        If they are in several relations, each has its `top` examples, and the commonest comes first.
        """
        from colloc_duck.lookup.examples import examples_of
        from colloc_duck.lookup.words import find_headword
        from colloc_duck.warehouse.corpora import find_corpus
        from colloc_duck.warehouse.families import find_relations

        check_examples(top, "top")
        with self.reading() as session:
            found = find_corpus(session, corpus)
            words = (
                find_headword(session, found, base, base_pos),
                find_headword(session, found, collocate, collocate_pos),
            )
            relations = find_relations(session, found, listed(relation)) if relation else None
            return examples_of(session, found, words, relations, top, mark)

    def word_diff(
        self,
        word: str,
        other: str | None = None,
        corpus: str | None = None,
        *,
        against: str | None = None,
        pos: str | None = None,
        relation: Names = None,
        measure: str = DEFAULT_MEASURE,
        top: int = SKETCH_TOP,
        min_freq: int = SKETCH_MIN_FREQ,
    ) -> Diff:
        """A word's best collocates beside those of an `other` word, or beside its own in the corpus `against`."""
        from colloc_duck.lookup.diff import find_sides, make_diff, relation_names
        from colloc_duck.warehouse.corpora import find_corpus
        from colloc_duck.warehouse.rankings import find_rankings

        at_least(0, min_freq=min_freq, top=top)
        with self.reading() as session:
            first = find_corpus(session, corpus)
            second = first if against is None else find_corpus(session, against)
            sides = find_sides(session, (word, word if other is None else other), (first, second), pos)
            names = relation_names(session, (first, second), listed(relation)) if relation else None
            return make_diff(session, sides, find_rankings(session, [measure])[0], names, min(top, MANY), min_freq)

    def diff(self, word: str, other: str | None = None, corpus: str | None = None, **options: Any) -> Result:
        """Two words' collocates side by side, one a row. The options are those of `word_diff`."""
        return self.word_diff(word, other, corpus, **options).result()

    def similar(
        self, word: str, corpus: str | None = None, *, pos: str | None = None, top: int = 20, min_freq: int = 1
    ) -> Result:
        """The words of the same part of speech that share most of a word's collocates."""
        from colloc_duck.lookup.words import find_headword
        from colloc_duck.warehouse.corpora import find_corpus

        at_least(0, min_freq=min_freq, top=top)
        with self.reading() as session:
            found = find_corpus(session, corpus)
            headword = find_headword(session, found, word, pos)
            term, *rest = headword.terms
            values = {"term": term.code, "pos": term.pos, "top": min(top, MANY), "min_freq": min_freq}
            result = session.result("lookup/similar.sql", corpus=found, **values)
        result.notices += headword.notices
        if top and not len(result):
            result.notices.append(f"No other {term.pos} shares a collocate with {term.lemma!r}.")
        if rest:
            others = ", ".join(f"{each.lemma!r} ({each.pos})" for each in rest)
            result.notices.append(f"This is {term.lemma!r} as {term.pos}. There is also {others}; see --pos.")
        return result
