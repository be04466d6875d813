"""The pairs of a new text, held against a reference corpus. `sql/check/doubts.sql` decides which are odd."""

import pyarrow as pa

from colloc_duck.arrays import array_of, table_of_rows
from colloc_duck.errors import counted
from colloc_duck.lookup.examples import best_examples
from colloc_duck.lookup.grouped import Grouped
from colloc_duck.lookup.masked_model import fits_of
from colloc_duck.output.result import Result
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.session import Session
from colloc_duck.warehouse.templates import LEMMA_KEY


def checked(
    session: Session,
    corpus: Corpus,
    pairs: pa.Table,
    places: pa.Table,
    *,
    every: bool,
    is_rated: bool,
    model: str | None,
    mark: str,
) -> Result:
    """The pairs that are queried, or `every` one. `places` has a row for each of the text's words."""
    values = {"corpus": corpus, "language": corpus.language, "is_rated": is_rated, "text_pairs": pairs}
    session.run("check/scores.sql", **values)
    session.run("check/doubts.sql", **values)
    fits = fits_of(model, session.table("check/gaps.sql", text_places=places, **values)) if model else None
    rows = session.table(
        "check/rows.sql", text_places=places, text_fits=fits, has_fits=bool(model), every=every, **values
    )
    rows = rows.rename_columns({"final_doubt": "doubt"})
    rivals = [[tuple(rival[name] for name in LEMMA_KEY) for rival in each or ()] for each in rows["rivals"].to_pylist()]
    examples = _examples(session, corpus, sorted({key for each in rivals for key in each}), mark)
    alternatives = [", ".join(collocate for *_, collocate in each) or None for each in rivals]
    quoted = [" | ".join(examples[key] for key in each if key in examples) or None for each in rivals]
    rows = rows.set_column(rows.column_names.index("rivals"), "alternatives", array_of(alternatives, pa.string()))
    rows = rows.append_column("examples", array_of(quoted, pa.string()))
    notices = [f"Queried {sum(rows['queried'].to_pylist()):,} of {counted(len(pairs), 'pair')}."]
    notices += ["The corpus's grammar finds no pairs in the text. Is it parsed, and in the corpus's language?"] * (
        len(places) > 0 and not len(pairs)
    )
    if every:
        return Result(rows, notices)
    shown = ["line", "base", "collocate", "alternatives", "examples"]
    return Grouped(rows.drop_columns("queried"), "{source}: {text}", shown, notices)


def _examples(session: Session, corpus: Corpus, keys: list[tuple[str, ...]], mark: str) -> dict[tuple[str, ...], str]:
    if not (keys and corpus.has_tokens):
        return {}
    found = best_examples(session, corpus, table_of_rows(keys, dict.fromkeys(LEMMA_KEY, pa.string())), 1)
    return {keys[row["pair"]]: mark.join(row["segments"]) for row in found.to_pylist()}
