"""The terms of a corpus. sql/units/term*.sql finds the candidates, describes them and scores them."""

from typing import Any

from colloc_duck.corpus.counting import EVERYTHING, slices
from colloc_duck.errors import CollocError
from colloc_duck.grammars.term_patterns import TAG_LETTERS, TermPatterns, term_weights
from colloc_duck.lexicon.shipped import lexicon_name
from colloc_duck.lookup.behind import gather, gathered_hits
from colloc_duck.lookup.concordance import WantedLines
from colloc_duck.lookup.excerpt import Excerpt
from colloc_duck.lookup.scope import Scope
from colloc_duck.lookup.wordlist import find_unit
from colloc_duck.voice import option
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session

LONGEST = 7  # tokens, hyphens included
BYTES_A_TOKEN = 400


def usual_min_freq(corpus: Corpus) -> int:
    """Once in a million tokens. In a small corpus, many terms occur only once."""
    return max(1, corpus.tokens // 1_000_000)


def terms(
    session: Session,
    scope: Scope,
    reference: Corpus | None,
    patterns: TermPatterns,
    by: str,
    multiword: bool,
    lines: WantedLines | None = None,
) -> Excerpt:
    """Terms by score, each in its commonest wording."""
    corpus = scope.corpus
    values = describe_candidates(session, scope, reference, patterns, by)
    weights = term_weights(corpus.language, reference is not None)
    values |= {"weights": weights, "multiword": multiword}
    if lines:
        found = session.rows("units/term_rows.sql", **values | {"top": None}, **lines.cells("term"))
        gather(session, ())
        session.run("units/term_occurrences.sql", candidates=[candidate for (candidate,) in found])
        gathered_hits(session, corpus)
        return lines.of(session, corpus)
    page = Excerpt.counted(session.table("units/term_rows.sql", **values), "term")
    if reference is None:
        page.notices.append(f"A corpus of general language, named with {option('against')}, gives a better list.")
    elif values["rest"]:
        page.notices.append(f"The reference is the rest of {reference.name}.")
    if patterns.is_fallback:
        cure = f"see {option('patterns')}" + f", or load it with {option('lang')}" * (not corpus.language)
        page.notices.append(f"The patterns are general ones, not those of the corpus's language; {cure}.")
    if scope.min_freq > 1 or scope.min_docs > 1:
        page.notices.append(f"Left out what was seen {scope.threshold}; see {option('min_freq')}.")
    return page


def describe_candidates(
    session: Session, scope: Scope, reference: Corpus | None, patterns: TermPatterns, by: str
) -> dict[str, Any]:
    """Fill `term_features` with what fits the patterns, and give the values of the templates."""
    corpus = scope.corpus
    corpus.require_tokens("terms")
    if corpus.tokens and not session.value("select bool_or(upos = 'NOUN') from {{ corpus }}.words", corpus=corpus):
        raise CollocError(
            f"No word of {corpus.name!r} is tagged NOUN, and terms are found by their parts of speech. "
            f"Load it with {option('tagmap')} or {option('parser')}."
        )
    if reference and len({lexicon_name(each.language) for each in (corpus, reference) if each.language}) > 1:
        raise CollocError(
            f"{corpus.name!r} is in {corpus.language}, but {reference.name!r} is in {reference.language}. "
            f"Name a corpus of the same language with {option('against')}, or none."
        )
    rest = reference is not None and reference.id == corpus.parent_id
    size = reference and reference.tokens - rest * corpus.tokens
    if reference and (reference == corpus or not size):
        raise CollocError(
            f"{reference.name!r} has no other text than {corpus.name!r}. Name another with {option('against')}."
        )
    unit = find_unit(session, [corpus, reference or corpus], by, punctuation=False)
    values = scope.values | {"reference": reference, "rest": rest, "reference_size": size, "unit": unit}
    values |= {"tags": TAG_LETTERS, "lemmas": patterns.lemmas, "expression": patterns.expression, "longest": LONGEST}
    session.run("units/term_words.sql", **values)
    session.run("units/term_places.sql")
    for part in slices(session, corpus, EVERYTHING, "Finding terms", BYTES_A_TOKEN):
        session.run("units/term_add_places.sql", selection=part, **values)
    session.run("units/term_counts.sql", **values)
    session.run("units/term_variants.sql")
    session.run("units/term_features.sql", **values)
    return values
