"""The lexicon in force for each language: the shipped one, with a user's own entries over it."""

import pyarrow as pa

from colloc_duck.errors import CollocError, counted
from colloc_duck.grammars.language import language as rules_of
from colloc_duck.lexicon.shipped import lexicon_name, shipped_digest, shipped_entries, shipped_names
from colloc_duck.voice import command, option
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import fingerprint


def lexicon_names(session: Session) -> list[str]:
    return sorted({*shipped_names(), *(name for (name,) in session.rows("from coded.lexicons"))})


def require_lexicon(session: Session, language: str | None, subject: str) -> None:
    """`subject` is what has this language, as a sentence would begin."""
    known = lexicon_names(session)
    if not language:
        raise CollocError(
            f"{subject} has no language, so no lexicon applies to it. Load or add it again with {option('lang')}: "
            f"there are lexicons for {', '.join(known)}."
        )
    if lexicon_name(language) not in known:
        raise CollocError(
            f"{subject} is in {language}, which has no lexicon: there are lexicons for {', '.join(known)}. "
            f"Use a measure, or add one with: {command('add_lexicon', 'FOLDER', lang=language)}"
        )


def ratings_of(session: Session, language: str | None) -> pa.Table:
    """Rows like those of coded.ratings, for a language that no corpus need have."""
    name, reflexive = lexicon_name(language), rules_of(language).reflexive
    values = {"language": language, "name": name, "reflexive": reflexive}
    return session.table("lexicon/in_force.sql", shipped=shipped_entries(name), **values)


def refresh_ratings(session: Session) -> None:
    """Keep in the file the lexicon of each corpus's language, and no other."""
    known, wanted = lexicon_names(session), set()
    for (language,) in session.rows("select distinct language from coded.corpora"):
        if (name := lexicon_name(language)) in known:
            query = "select sum(hash(entry)) from coded.lexicon_entries as entry where lexicon = $name"
            wanted.add((language, fingerprint(shipped_digest(name), session.value(query, name=name))))
    stored = set(session.rows("select distinct language, fingerprint from coded.ratings"))
    for language, _ in stored - wanted:
        session.run("delete from coded.ratings where language = $language", language=language)
    for language, state in sorted(wanted - stored):
        query = "insert into coded.ratings by name select *, $state as fingerprint from ratings"
        session.run(query, ratings=ratings_of(session, language), state=state)


def describe_lexicons(session: Session, names: list[str]) -> pa.Table:
    return session.table("lexicon/sizes.sql", ratings=pa.concat_tables(ratings_of(session, name) for name in names))


def store_lexicon(session: Session, name: str, entries: pa.Table) -> list[str]:
    """Store a user's entries for a language in place of any earlier ones, and return notices."""
    replaced = drop_lexicon(session, name)
    session.run("lexicon/store.sql", name=name, entries=entries)
    return [f"Replaced your earlier {counted(replaced, 'row')} for {name}."] * bool(replaced)


def drop_lexicon(session: Session, name: str) -> int:
    """Remove a user's entries for a language, and count them."""
    session.run("delete from coded.lexicons where lexicon = $name", name=name)
    return session.value("delete from coded.lexicon_entries where lexicon = $name", name=name)
