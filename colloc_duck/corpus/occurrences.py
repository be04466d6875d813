"""Finds and stores the occurrences of a grammar's dependency relations and tag sequences, a slice at a time."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from typing import Any

import numpy as np
import pyarrow as pa

from colloc_duck.arrays import Buffers, numbers_of, table_of, table_of_rows
from colloc_duck.corpus import loops
from colloc_duck.corpus.running_text import RunningText, by_code, in_parallel
from colloc_duck.pools import map_ahead
from colloc_duck.warehouse.corpora import Corpus
from colloc_duck.warehouse.families import Family, NumberedGrammar
from colloc_duck.warehouse.session import Session

_COLUMNS = ("base", "collocate", "document", "sentence", "base_id", "collocate_id")
# What a loop has found in its share of the text: the matches, and the parts of their markers.
Found = tuple[np.ndarray, np.ndarray]


class OccurrenceFinder:
    """A grammar's conditions as masks on the distinct words and links. The table `spelled` must be this grammar's."""

    def __init__(self, session: Session, corpus: Corpus, counted: NumberedGrammar) -> None:
        self.session, self.threads, self.grammar = session, session.resources.threads, counted.grammar
        self.values = {"corpus": corpus, "grammar": counted.grammar, "grammar_id": counted.number}
        self.words, self.links = session.rows("count/codes.sql", corpus=corpus)[0]
        self.lexicon = by_code(self._table("lexicon"), self.words)
        self.arcs, self.sequences = counted.of_kind("dependency"), counted.of_kind("sequence")
        self.joined: list[pa.Table] = []
        self.notes_repeats, self.buffers = True, Buffers()
        if self.arcs:
            arcs = [family.relation for family in self.arcs]
            self.kinds = by_code(self._table("arc_kinds", arcs=arcs), self.words)
            self.tree = self._tree(arcs, inherits=True)
            self.joins = self.grammar.joins and self._tree(self.grammar.joins, inherits=False)
        if self.sequences:
            self.patterns = self._patterns()

    def store(self, texts: Iterable[RunningText]) -> None:
        """The loops follow each text while SQL stores the one before."""
        with ThreadPoolExecutor(1) as pool:
            for text, in_line, in_tree, parts in map_ahead(pool, self._find, texts, 1):
                if in_line:
                    self._store(self.sequences, in_line, text, self.lexicon["term"])
                if in_tree:
                    self._store(self.arcs, in_tree, text, self._join(text, parts) if parts else self.lexicon["term"])
        if self.joined:
            insert = "insert into {{ corpus }}.phrasal_verbs select {{ grammar_id }}, * from joined"
            self.session.run(insert, joined=pa.concat_tables(self.joined), **self.values)

    def _find(self, text: RunningText) -> tuple[RunningText, list[Found], list[Found], list[Found]]:
        """The matches of sequences, of arcs, and of the parts of words."""
        in_line = self._follow("line", loops.follow_line, self.patterns, text) if self.sequences else []
        in_tree = self._follow("tree", loops.follow_tree, self.tree, text) if self.arcs else []
        parts = self._follow("joins", loops.follow_tree, self.joins, text) if self.arcs and self.joins else []
        return text, in_line, in_tree, parts

    def _table(self, name: str, **values: Any) -> pa.Table:
        return self.session.table(f"count/{name}.sql", **self.values, **values)

    def _tree(self, arcs: Sequence[Any], *, inherits: bool) -> loops.Tree:
        """The masks of some arcs. Unless it `inherits`, a conjunct or a relative pronoun stands only for itself."""
        named = [
            (label, 1 << number, role)
            for number, arc in enumerate(arcs)
            for role, labels in {
                "deprel": arc.deprel,
                "not_deprel": arc.not_deprel,
                # A conjunct takes the first conjunct's head, and its preposition if it has none of its own.
                "heir": arc.through or ["conj"] * (inherits and self.grammar.conjuncts),
                "marker": arc.marker_deprel * (arc.preposition is not None),
                "not_child": arc.not_child_deprel,
            }.items()
            for label in labels
        ]
        labelled = table_of_rows(named, {"label": pa.string(), "arc": pa.int64(), "role": pa.string()})
        return loops.Tree(
            **by_code(self._table("arc_links", named=labelled), self.links),
            **by_code(self._table("arc_words", arcs=arcs, inherits=inherits), self.kinds["kind"].max()),
            **self.kinds,
            with_marker=_mask(arc.preposition is True for arc in arcs),
            without_marker=_mask(arc.preposition is False for arc in arcs),
            named_by_marker=_mask(arc.is_family and bool(arc.preposition) for arc in arcs),
            named_by_itself=_mask(bool(arc.label) for arc in arcs),
            with_child=_mask(bool(arc.child) for arc in arcs),
            without_child=_mask(bool(arc.not_child or arc.not_child_deprel) for arc in arcs),
            distinct=_mask(arc.distinct for arc in arcs),
        )

    def _patterns(self) -> loops.Patterns:
        sequences: list[Any] = [family.relation for family in self.sequences]
        bits = self.grammar.bits
        relations: list[tuple[int, ...]] = []
        layouts: list[tuple[int, ...]] = []
        slots: list[tuple[int, ...]] = []
        for sequence in sequences:
            ways = sorted(sequence.layouts, key=lambda layout: layout.distance)
            relations.append((bits[ways[0].slots[0].condition], len(layouts), len(layouts) + len(ways)))
            for way in ways:
                layouts.append((way.distance, len(slots), len(slots) + len(way.slots)))
                slots += [(at, bits[slot.condition], slot.absent, bool(slot.label)) for at, slot in way.slots.items()]
        features = sorted({name for sequence in sequences for name in sequence.agree})
        values = np.zeros((len(features), self.words + 1), np.int64)
        for row, name in zip(values, features, strict=True):
            table = self.session.table("count/agreement.sql", name=name, **self.values)
            row[:] = by_code(table, self.words)["value_bits"]
        agree = np.array([[name in sequence.agree for name in features] for sequence in sequences], bool)
        tables = (np.array(rows, np.int64) for rows in (relations, layouts, slots))
        return loops.Patterns(self.lexicon["meets"], values, agree, *tables)

    def _follow(
        self, name: str, loop: Callable[..., tuple[int, int]], masks: tuple[Any, ...], text: RunningText
    ) -> list[Found]:
        """Run a loop on all cores. What it finds stays in the text's buffers, under this name."""

        def follow(number: int, share: tuple[int, int]) -> Found:
            room = (len(text.word) // self.threads,) * 2
            by_id = np.zeros((loops.ROWS_BY_ID, text.length.max() + 1), np.int64)
            while True:
                matches = text.buffers.array(f"matches {name} {number}", 5 * room[0], np.int32).reshape(-1, 5)
                parts = text.buffers.array(f"parts {name} {number}", room[1], np.int32)
                needed = loop(masks, text.word, text.link, text.before, text.length, *share, matches, parts, by_id)
                if needed[0] <= room[0] and needed[1] <= room[1]:
                    return matches[: needed[0]], parts[: needed[1]]
                room = needed

        return in_parallel(self.threads, follow, count(), text.shares(self.threads))

    def _join(self, text: RunningText, found: list[Found]) -> np.ndarray:
        """Note the words that have parts, and put new words for them in the text. Return the terms of all words."""
        term = self.lexicon["term"]
        matches = np.concatenate([each for each, _ in found])
        places = text.before[matches[:, loops.SENTENCE]] + matches[:, loops.SECOND]
        must_follow = np.array([arc.name == "adverb" for arc in self.grammar.joins])[matches[:, loops.RELATION]]
        is_early = matches[:, loops.FIRST] < matches[:, loops.SECOND]
        rows = np.flatnonzero((term[text.word[places]] != 0) & ~(must_follow & is_early))
        if not len(rows):
            return term
        rows = rows[places[rows].argsort(kind="stable")]
        kind, owner, part, host = matches[rows, : loops.PARTS].T
        places, firsts, sizes = np.unique(places[rows], return_index=True, return_counts=True)
        parts = text.word[text.before[owner] + part].astype(np.int64) * len(self.grammar.joins) + kind
        hosts, lasts = term[text.word[places]], firsts + sizes - 1
        numbers, distinct = _distinct(sizes + 1, np.insert(parts, firsts, hosts))
        self.session.run("count/joined_words.sql", parts=distinct, **self.values)
        joined = by_code(self._table("joined_terms"), numbers.max())["term"]
        stored = {"sentence": text.sentence[owner[lasts]], "id": host[lasts], "particle_id": part[lasts]}
        self.joined.append(table_of(**stored, verb=hosts, term=joined[numbers]))
        text.word[places] = len(term) + numbers
        return np.concatenate([term, joined])

    def _relations(self, families: Sequence[Family], found: Sequence[Found]) -> tuple[np.ndarray, list[np.ndarray]]:
        """The codes of relations in order, and for each match the row of its own. Code 0 is for an empty marker."""
        codes = np.array([family.first for family in families])
        kinds = [matches[:, loops.RELATION].copy() for matches, _ in found]
        if any(len(parts) for _, parts in found):
            marked = [np.flatnonzero(matches[:, loops.PARTS]) for matches, _ in found]
            sizes = np.concatenate([each[rows, loops.PARTS] for (each, _), rows in zip(found, marked, strict=True)])
            marker, table = _distinct(sizes, np.concatenate([parts for _, parts in found]))
            self.session.run("count/spelled_markers.sql", marker_words=table, families=families, **self.values)
            codes = np.concatenate([codes, by_code(self._table("markers"), marker.max())["relation"]])
            for kind, rows in zip(kinds, marked, strict=True):
                kind[rows], marker = len(families) + marker[: len(rows)], marker[len(rows) :]
        codes, rows = np.unique(codes, return_inverse=True)
        return codes, [rows.astype(np.int32)[kind] for kind in kinds]

    def _store(self, families: Sequence[Family], found: Sequence[Found], text: RunningText, term: np.ndarray) -> None:
        """Append the matches by relation, and then in the order of the text, in which they compress best."""
        codes, groups = self._relations(families, found)
        sizes = np.array([np.bincount(group, minlength=len(codes)) for group in groups])
        first_rows = (sizes.T.cumsum() - sizes.T.ravel()).reshape(sizes.T.shape).T.copy()
        relation = codes.repeat(sizes.sum(axis=0))
        columns = self.buffers.array("columns", len(_COLUMNS) * len(relation), np.int32).reshape(len(_COLUMNS), -1)
        base_is_first = np.array([family.relation.base in ("first", "dependent") for family in families])
        shared = base_is_first, term, text.word, text.before, text.document, text.sentence, columns
        in_parallel(self.threads, lambda each, *own: loops.lay_out(each[0], *own, *shared), found, groups, first_rows)
        for span in {(family.first, family.last) for family in families if family.relation.unordered}:
            self._alphabetise(columns[:, slice(*relation.searchsorted(span))])
        start = relation.searchsorted(1)
        rows = dict(zip(("relation", *_COLUMNS), (column[start:] for column in (relation, *columns)), strict=True))
        first, last = text.document[[0, -1]].tolist()
        self.notes_repeats &= first != last  # In so long a document most occurrences are repeats.
        with ThreadPoolExecutor(1) as pool:
            repeats = self.notes_repeats and pool.submit(self._repeats, dict(islice(rows.items(), 4)), first, last)
            self.session.run("insert into {{ corpus }}.occurrences from found", found=table_of(**rows), **self.values)
        if repeats:
            self.session.run("count/repeats.sql", repeats=repeats.result(), first=first, last=last)

    def _repeats(self, rows: dict[str, np.ndarray], first: int, last: int) -> pa.Table:
        longest = np.bincount(rows["document"] - first, minlength=1).max()
        seen = np.full(4 << int(longest).bit_length(), -1)
        chosen = self.buffers.array("repeats", len(rows["document"]), np.int64)
        chosen = chosen[: loops.find_repeats(*rows.values(), first, last, seen, chosen)]
        return table_of(**{name: column[chosen] for name, column in rows.items()})

    def _alphabetise(self, columns: np.ndarray) -> None:
        """Turn unordered pairs round where their collocate sorts first."""
        rank = np.bincount(columns[:2].ravel())
        terms = numbers_of(self._table("alphabet", paired=table_of(term=np.flatnonzero(rank)))["term"])
        rank[terms] = np.arange(len(terms))
        turned = np.flatnonzero(rank[columns[0]] > rank[columns[1]])
        columns[:, turned] = columns[:, turned][[1, 0, 2, 3, 5, 4]]


def _mask(bits: Iterable[bool]) -> int:
    return sum(bit << number for number, bit in enumerate(bits))


def _distinct(sizes: np.ndarray, items: np.ndarray) -> tuple[np.ndarray, pa.Table]:
    """Number lists that are given end to end. Returns the numbers, and a table of the distinct lists.

    That has a row for each `item` but a list's first, with the list's `number`, that `opening` item, and its `place`.
    """
    offsets = np.concatenate([[0], sizes.cumsum()]) * items.itemsize
    buffers = [None, pa.py_buffer(offsets), pa.py_buffer(items)]
    encoded = pa.Array.from_buffers(pa.large_binary(), len(sizes), buffers).dictionary_encode()
    _, ends, data = encoded.dictionary.buffers()
    sizes = np.diff(np.frombuffer(ends, np.int64, len(encoded.dictionary) + 1) // items.itemsize)
    items = np.frombuffer(data, items.dtype, sizes.sum())
    starts, number = sizes.cumsum() - sizes, np.arange(len(sizes)).repeat(sizes)
    place = np.arange(len(items)) - starts[number] - 1
    columns = {"number": number, "opening": items[starts][number], "place": place, "item": items}
    return np.from_dlpack(encoded.indices), table_of(**{name: each[place >= 0] for name, each in columns.items()})
