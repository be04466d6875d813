"""A thesaurus: the words that share most of a word's collocates."""

from colloc_duck.lookup.scope import Scope, names_left_out
from colloc_duck.lookup.words import find_headword
from colloc_duck.output.result import Result
from colloc_duck.voice import option
from colloc_duck.warehouse.session import Session


def similar_words(session: Session, scope: Scope, word: str, pos: str | None) -> Result:
    """Words of the same part of speech, which is the word's commonest unless one is named."""
    headword = find_headword(session, scope.corpus, word, pos)
    term, *rest = headword.terms
    result = session.result("lookup/similar.sql", term=term.code, pos=term.pos, **scope.values)
    ((_, named),) = session.rows("score/hidden.sql", headwords=[term.code], **scope.values)
    result.notices += headword.notices + names_left_out(named)
    if scope.top and not len(result):
        result.notices.append(f"No other {term.pos} shares a collocate with {term.lemma!r}.")
    if rest:
        others = ", ".join(f"{each.lemma!r} ({each.pos})" for each in rest)
        result.notices.append(f"This is {term.lemma!r} as {term.pos}. There is also {others}; see {option('pos')}.")
    return result
