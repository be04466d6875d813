"""The compiled loops of counting. They know no label, tag or language: masks from sql/count/ say what may be paired.

A mask has a bit for each way of each relation. A match is a row of: that bit's number, its sentence's row, the ids of
its two words, and how many parts its marker has. The parts are in a second array: the bit number again, then the words.
A loop that finds matches fills the arrays that it is given as far as they go, and returns the room that it needs.
`by_id` is room to work in: ROWS_BY_ID rows, with an item for each id.
"""

from typing import NamedTuple

import numpy as np

from colloc_duck.ingest.bits import lowest, mix, prefetch
from colloc_duck.ingest.compiled import in_place, inlined

RELATION, SENTENCE, FIRST, SECOND, PARTS = range(5)
ROWS_BY_ID = 9
_at = np.uint64  # An unsigned index spares the test for one that counts from the end.


class Tree(NamedTuple):
    """What a grammar makes of links and of kinds of words. See count/arc_links.sql and count/arc_words.sql."""

    head: np.ndarray
    dependent_links: np.ndarray
    heir_links: np.ndarray
    marker_links: np.ndarray
    barring_links: np.ndarray
    continues_marker: np.ndarray
    opens_clause: np.ndarray
    dependent_words: np.ndarray  # negative for a relative pronoun
    head_words: np.ndarray
    marker_words: np.ndarray
    barring_words: np.ndarray
    child_words: np.ndarray
    kind: np.ndarray
    lemma: np.ndarray
    with_marker: int
    without_marker: int
    named_by_marker: int
    named_by_itself: int
    with_child: int
    without_child: int
    distinct: int


class Patterns(NamedTuple):
    """Tag sequences. Each relation has a run of layouts, by distance, and each layout has a run of slots."""

    meets: np.ndarray  # by word
    values: np.ndarray  # by feature and word, with a bit for each value
    agree: np.ndarray  # by relation and feature
    relations: np.ndarray  # the first word's condition, first layout, end layout
    layouts: np.ndarray  # distance, first slot, end slot
    slots: np.ndarray  # offset, condition, whether it must be absent, whether it is a label


@inlined
def _note(matches: np.ndarray, row: int, relation: int, sentence: int, first: int, second: int, parts: int) -> None:
    if row < len(matches):
        matches[row, RELATION], matches[row, SENTENCE], matches[row, PARTS] = relation, sentence, parts
        matches[row, FIRST], matches[row, SECOND] = first, second


@inlined
def _spell(parts: np.ndarray, start: int, end: int, relation: int, word: int) -> int:
    """Add a word to the marker that has the parts from `start` to `end`, and return its new end."""
    end += start == end
    if end < len(parts):
        parts[start], parts[end] = relation, word
    return end + 1


@in_place
def follow_tree(
    tree: Tree,
    word: np.ndarray,
    link: np.ndarray,
    before: np.ndarray,
    length: np.ndarray,
    first: int,
    end: int,
    matches: np.ndarray,
    parts: np.ndarray,
    by_id: np.ndarray,
) -> tuple[int, int]:
    """Match each dependent, as the first word, with its head."""
    head, dependent_links, heir_links, marker_links, barring_links, continues_marker, opens_clause = tree[:7]
    dependent_words, head_words, marker_words, barring_words, child_words, kind, lemma = tree[7:14]
    with_marker, without_marker, named_by_marker, named_by_itself, with_child, without_child, distinct = tree[14:]
    # By id: the relations for which a token has a marker, and for which it is part of one. Parts form a chain.
    marked, marks, first_part, next_part, dependents, markers, has_child, barred, kinds = by_id
    found = spelled = 0
    for sentence in range(first, end):
        start, size = before[sentence], length[sentence]
        # The few tokens that matter are listed without a branch, since the processor could not foresee it.
        dependent_count = marker_count = 0
        for token in range(1, size + 1):
            prefetch(kind, word[_at(min(start + token + 32, len(word) - 1))])
            kinds[_at(token)] = own_kind = kind[_at(word[_at(start + token)])]
            own, at = link[_at(start + token)], _at(token)
            dependents[_at(dependent_count)] = markers[_at(marker_count)] = token
            attaches = dependent_links[_at(own)] | heir_links[_at(own)]
            dependent_count += attaches & dependent_words[_at(own_kind)] != 0
            marker_count += marker_links[_at(own)] | continues_marker[_at(own)] != 0
            marked[at] = first_part[at] = 0
        for index in range(marker_count - 1, -1, -1):
            token = markers[index]
            attached = link[start + token]
            if continues_marker[attached] and head[attached] <= size:
                attached = link[start + head[attached]]
            owner = head[attached]
            if owner <= size:
                marks[token] = marker_links[attached] & marker_words[kinds[token]]
                marked[owner] |= marks[token]
                next_part[token], first_part[owner] = first_part[owner], token
        knows_children = False
        for index in range(dependent_count):
            token = opening = paired = dependents[index]
            own = link[start + token]
            possible = dependent_words[kinds[token]]
            if possible < 0:  # The noun that the pronoun's clause modifies takes its place.
                clause = link[start + head[own]] if token < head[own] <= size else own
                paired, possible = head[clause], 0
                if opens_clause[clause] and clause != own and 0 < paired < token:
                    possible = max(dependent_words[kinds[paired]], 0) & ~(with_marker | without_marker)
            # The token's own arc, and then the one that it inherits, as a conjunct does.
            while possible and head[link[start + opening]] <= size:
                arc = link[start + opening]
                governor, has_marker = head[arc], marked[token] | marked[opening]
                fits = possible & dependent_links[arc] & head_words[kinds[governor]] if governor else 0
                fits &= ~(with_marker & ~has_marker | without_marker & has_marker) * (governor != token)
                if fits & distinct and lemma[word[start + paired]] == lemma[word[start + governor]]:
                    fits &= ~distinct
                if fits & (with_child | without_child):
                    if not knows_children:
                        knows_children = True
                        for child in range(size + 1):
                            has_child[child] = barred[child] = 0
                        for child in range(1, size + 1):
                            attached = link[start + child]
                            owner = head[attached] if head[attached] <= size else 0
                            has_child[owner] |= child_words[kinds[child]]
                            barred[owner] |= barring_words[kinds[child]] | barring_links[attached]
                    fits &= ~(with_child & ~has_child[token] | barred[token] | barred[opening])
                while fits:
                    relation = lowest(fits)
                    bit = 1 << relation
                    fits ^= bit
                    earlier = spelled
                    part = first_part[token if marked[token] & bit else opening] if named_by_marker & bit else 0
                    while part:
                        if marks[part] & bit:
                            spelled = _spell(parts, earlier, spelled, relation, word[start + part])
                        part = next_part[part]
                    if named_by_itself & bit:
                        spelled = _spell(parts, earlier, spelled, relation, word[start + token])
                    _note(matches, found, relation, sentence, paired, governor, spelled - earlier)
                    found += 1
                possible &= heir_links[own] * (opening == token != governor)
                opening = governor
    return found, spelled


@in_place
def follow_line(
    patterns: Patterns,
    word: np.ndarray,
    link: np.ndarray,
    before: np.ndarray,
    length: np.ndarray,
    first: int,
    end: int,
    matches: np.ndarray,
    parts: np.ndarray,
    by_id: np.ndarray,
) -> tuple[int, int]:
    """Match the two words of each sequence, once, however many ways the words between them fit it."""
    meets, values, agree, relations, layouts, slots = patterns
    met = by_id[0]
    found = spelled = 0
    for sentence in range(first, end):
        start, size = before[sentence], length[sentence]
        for token in range(1, size + 1):
            met[token] = meets[word[start + token]]
        for relation in range(len(relations)):
            for token in range(1, size):
                if not met[token] & relations[relation, 0]:
                    continue
                paired = 0
                for layout in range(relations[relation, 1], relations[relation, 2]):
                    second = token + layouts[layout, 0]
                    if second > size:
                        break
                    fits, slot = second != paired, layouts[layout, 1]
                    while fits and slot < layouts[layout, 2]:
                        other = token + slots[slot, 0]
                        fits = (1 <= other <= size and met[other] & slots[slot, 1] != 0) != slots[slot, 2]
                        slot += 1
                    if not fits:
                        continue
                    for feature in range(len(values)):
                        one, two = values[feature, word[start + token]], values[feature, word[start + second]]
                        fits &= not agree[relation, feature] or one & two != 0 or one == 0 or two == 0
                    if fits:
                        paired, earlier = second, spelled
                        for slot in range(layouts[layout, 1], layouts[layout, 2]):
                            if slots[slot, 3]:
                                label = word[start + token + slots[slot, 0]]
                                spelled = _spell(parts, earlier, spelled, relation, label)
                        _note(matches, found, relation, sentence, token, second, spelled - earlier)
                        found += 1
    return found, spelled


@in_place
def lay_out(
    matches: np.ndarray,
    group: np.ndarray,
    next_row: np.ndarray,
    base_is_first: np.ndarray,
    term: np.ndarray,
    word: np.ndarray,
    before: np.ndarray,
    document: np.ndarray,
    sentence: np.ndarray,
    columns: np.ndarray,
) -> None:
    """Write each match in the next row of its group, as the columns of `occurrences` after the relation."""
    for index in range(len(matches)):
        row, owner = _at(next_row[group[index]]), _at(matches[index, SENTENCE])
        next_row[group[index]] += 1
        is_first = np.int64(base_is_first[matches[index, RELATION]])  # A branch on it would often be guessed wrong.
        base, collocate = matches[index, SECOND - is_first], matches[index, FIRST + is_first]
        columns[0, row], columns[1, row] = term[word[before[owner] + base]], term[word[before[owner] + collocate]]
        columns[2, row], columns[3, row] = document[owner], sentence[owner]
        columns[4, row], columns[5, row] = base, collocate


@in_place
def find_repeats(
    relation: np.ndarray,
    base: np.ndarray,
    collocate: np.ndarray,
    document: np.ndarray,
    first: int,
    last: int,
    seen: np.ndarray,
    rows: np.ndarray,
) -> int:
    """List the rows of the `first` and the `last` document, and those whose pair is earlier in theirs. Return how many.

    Rows come by relation and document. `seen` is a hash table of rows, in which those of an earlier run are as none.
    """
    count = start = 0
    for row in range(len(base)):
        is_in_run = (relation[row] == relation[start]) & (document[row] == document[start])
        start = start if is_in_run else row
        slot = mix(np.int64(base[row]) << 32, collocate[row]) & (len(seen) - 1)
        other = seen[_at(slot)]
        while other >= start and (base[other] != base[row] or collocate[other] != collocate[row]):
            slot = (slot + 1) & (len(seen) - 1)
            other = seen[_at(slot)]
        seen[_at(slot)], rows[_at(count)] = row, row
        count += (other >= start) | (document[row] == first) | (document[row] == last)
    return count


@in_place
def sort_nodes(
    base: np.ndarray,
    word: np.ndarray,
    before: np.ndarray,
    length: np.ndarray,
    document: np.ndarray,
    rows: np.ndarray,
    nodes: np.ndarray,
) -> int:
    """Write the place and the document of each node, by term and then in the order of the text. Return how many.

    It is a counting sort, which leaves the end of each term's run in `rows`.
    """
    for place in range(before[0] + 1, before[-1] + length[-1] + 1):
        rows[_at(base[word[place]])] += 1
    count = rows[0] = 0
    for term in range(len(rows)):
        rows[term], count = count, count + rows[term]
    for sentence in range(len(before)):
        for place in range(before[sentence] + 1, before[sentence] + length[sentence] + 1):
            own = _at(base[_at(word[_at(place)])])
            if own:
                nodes[_at(rows[own]), 0], nodes[_at(rows[own]), 1] = place, document[sentence]
                rows[own] += 1
    return count


@in_place
def pair_nodes(
    base: np.ndarray,
    collocate: np.ndarray,
    word: np.ndarray,
    offsets: np.ndarray,
    nodes: np.ndarray,
    seen: np.ndarray,
    pairs: np.ndarray,
) -> int:
    """Write the base and the collocate of each pair, and whether it is the first in its document. Return how many.

    `nodes` come in their order. `seen` has each term's latest base and document.
    """
    row = 0
    for node in range(len(nodes)):
        prefetch(word, nodes[min(node + 16, len(nodes) - 1), 0])
        place = nodes[node, 0]
        own = base[_at(word[_at(place)])]
        stamp = np.int64(own) << 32 | nodes[node, 1]
        for offset in offsets:
            term, at = _at(collocate[word[_at(place + offset)]]), _at(row)
            pairs[0, at], pairs[1, at], pairs[2, at] = own, term, seen[term] != stamp
            seen[term] = stamp
            row += term != 0
    return row
