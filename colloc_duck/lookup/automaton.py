"""A query as a finite automaton over tokens (Thompson 1968), run from many starts at once."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cache, partial, reduce
from itertools import count, pairwise
from typing import NamedTuple, TypeVar

import numpy as np

from colloc_duck.errors import CollocError
from colloc_duck.lookup.cql import Boundary, Constraint, Labelled, Pattern, Repeat, Run, Test, both
from colloc_duck.lookup.stopping import stop_if_asked

START, END = 0, 1
MAX_SPAN = 1000
_MAX_SIZE = 5000  # parts of a network, and moves of its automaton
_STARTS_AT_ONCE = 200_000  # Bounds the memory, however many states are active.
_OPENS_SENTENCE = Test("first")
Node = TypeVar("Node")


class Move(NamedTuple):
    """A step over one token, which then belongs to the `slots`."""

    condition: Constraint
    target: int
    slots: tuple[str, ...]


@dataclass(frozen=True)
class Automaton:
    """The moves from each state. `ends` has the states in which a hit is complete: True if only at a sentence's end."""

    moves: dict[int, list[Move]]
    ends: dict[int, bool]

    @property
    def conditions(self) -> list[Constraint]:
        return list(dict.fromkeys(move.condition for moves in self.moves.values() for move in moves))

    @property
    def slots(self) -> set[str]:
        return {slot for moves in self.moves.values() for move in moves for slot in move.slots}

    @property
    def is_one_token(self) -> bool:
        return all(self.ends.get(target) is False and target not in self.moves for _, target, _ in self.moves[START])

    def only(self, conditions: Iterable[Constraint]) -> "Automaton":
        """With just the moves on these conditions that lie on a way from the start to an end."""
        allowed, forward, backward = set(conditions), defaultdict(list), defaultdict(list)
        steps = [(state, move) for state, moves in self.moves.items() for move in moves if move.condition in allowed]
        for state, move in steps:
            forward[state].append(move.target)
            backward[move.target].append(state)
        useful = _reached([START], forward.__getitem__) & _reached(self.ends, backward.__getitem__)
        moves: dict[int, list[Move]] = {}
        for state, move in steps:
            if state in useful and move.target in useful:
                moves.setdefault(state, []).append(move)
        return Automaton(moves, self.ends)

    def required(self, cost: Callable[[Constraint], float]) -> list[Constraint]:
        """Cheap conditions, of which every hit meets at least one."""
        conditions = sorted(self.conditions, key=cost, reverse=True)
        avoidable: set[Constraint] = set()
        for condition in conditions:
            if not self.only(avoidable | {condition}).moves:
                avoidable.add(condition)
        return [each for each in conditions if each not in avoidable]


class Network:
    """Patterns between nodes. Each way from START to END is a way to match."""

    def __init__(self) -> None:
        self._arcs: dict[int, list[Move | tuple[Boundary | None, int]]] = defaultdict(list)
        self._size = count()
        self.node = count(END + 1).__next__

    def add(self, pattern: Pattern, source: int = START, target: int = END, slots: tuple[str, ...] = ()) -> None:
        _check_size(next(self._size))
        match pattern:
            case Labelled(body, name):
                self.add(body, source, target, (*slots, name))
            case Run(parts, either):
                inner = [self.node() for _ in parts[1:]]
                places = [(source, target)] * len(parts) if either else pairwise([source, *inner, target])
                for part, (before, after) in zip(parts, places, strict=True):
                    self.add(part, before, after, slots)
            case Repeat(body, least, most):
                nodes = [self.node() for _ in range(1 + (least if most is None else most))]
                for before, after in [*pairwise(nodes), *[(nodes[-1], nodes[-1])] * (most is None)]:
                    self.add(body, before, after, slots)
                for before, after in [(source, nodes[0]), *((node, target) for node in nodes[least:])]:
                    self._arcs[before].append((None, after))
            case Boundary():
                self._arcs[source].append((pattern, target))
            case _:
                self._arcs[source].append(Move(pattern, target, slots))

    def automaton(self) -> Automaton:
        """Leaves out the arcs that take no token, by giving each state the moves that lie behind them."""
        moves: dict[int, list[Move]] = defaultdict(list)
        ends, size = dict[int, bool](), count()
        targets = {arc.target for arcs in self._arcs.values() for arc in arcs if isinstance(arc, Move)}
        for state in [START, *sorted(targets)]:
            for node, opens, closes in sorted(_reached([(state, False, False)], self._without_token)):
                if node == END and state != START and not opens:
                    ends[state] = ends.get(state, True) and closes
                for arc in self._arcs[node]:
                    if isinstance(arc, Move) and not closes:
                        _check_size(next(size))
                        moves[state].append(arc._replace(condition=both(arc.condition, *[_OPENS_SENTENCE] * opens)))
        whole = Automaton(moves, ends)
        return whole.only(whole.conditions)

    def _without_token(self, place: tuple[int, bool, bool]) -> list[tuple[int, bool, bool]]:
        """The next nodes, each with whether the way to it has passed <s> and </s>."""
        node, opens, closes = place
        arcs = (arc for arc in self._arcs[node] if not isinstance(arc, Move))
        return [(target, opens or kind is Boundary.START, closes or kind is Boundary.END) for kind, target in arcs]


class Walk:
    """The hits among some tokens, by their rows: the shortest from each start, or else the `longest`.

    `meets` tests rows against a condition. `goes_on` says of each row whether the next is the next token of its
    sentence. With a `slot`, each hit is narrowed to the slot's tokens, and has `last` before `first` if there are none.
    """

    def __init__(self, automaton: Automaton, longest: bool, slot: str | None) -> None:
        self.automaton, self.longest, self.slot = automaton, longest, slot
        self.was_cut_short = False

    def hits(
        self, meets: Callable[[np.ndarray, Constraint], np.ndarray], goes_on: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray]:
        """The first and the last row of each hit. Of hits that end together, only the longest counts, as in CQP."""
        lengths, marks = np.zeros(len(goes_on), np.int16), np.zeros(len(goes_on), np.int32 if self.slot else bool)
        for start in range(0, len(goes_on), _STARTS_AT_ONCE):
            rows = np.arange(start, min(start + _STARTS_AT_ONCE, len(goes_on)))
            active = {START: np.ones(len(rows), marks.dtype)}
            for length in range(1, MAX_SPAN + 1):
                active = self._step(active, cache(partial(meets, rows)), length)
                more, nothing = goes_on[rows], np.zeros(len(rows), marks.dtype)
                ends = self.automaton.ends
                ended = (active[state] * ~more if ends[state] else active[state] for state in active.keys() & ends)
                done = reduce(np.maximum, ended, nothing)
                found = np.flatnonzero(done)
                lengths[rows[found] - length + 1], marks[rows[found] - length + 1] = length, done[found]
                active = {state: each for state, each in active.items() if state in self.automaton.moves}
                alive = reduce(np.logical_or, active.values(), nothing != 0) & more
                kept = np.flatnonzero(alive if self.longest else alive & (done == 0))
                rows, active = rows[kept] + 1, {state: each[kept] for state, each in active.items()}
                if not len(rows):
                    break
            self.was_cut_short |= bool(len(rows))
        first = np.flatnonzero(lengths)
        last, earliest = np.unique(first + lengths[first] - 1, return_index=True)
        first = first[earliest]
        if not self.slot:
            return first, last
        slot_end, to_limit = np.divmod(marks[first] - 1, MAX_SPAN + 1)
        return first + np.where(slot_end, MAX_SPAN - to_limit, 0), first + slot_end - 1

    def _step(
        self, active: dict[int, np.ndarray], meets: Callable[[Constraint], np.ndarray], length: int
    ) -> dict[int, np.ndarray]:
        """A state has a mark for each start: 0 if it is not reached, and higher if the slot ends later or is longer."""
        reached: dict[int, np.ndarray] = {}
        for state, marks in active.items():
            stop_if_asked()
            for condition, target, slots in self.automaton.moves.get(state, []) if marks.any() else []:
                passed = marks * meets(condition)
                if self.slot in slots:
                    to_limit = np.maximum((passed - 1) % (MAX_SPAN + 1), MAX_SPAN - length + 1)
                    passed = (passed > 0) * (length * (MAX_SPAN + 1) + to_limit + 1)
                reached[target] = np.maximum(reached[target], passed) if target in reached else passed
        return reached


def _reached(starts: Iterable[Node], following: Callable[[Node], Iterable[Node]]) -> set[Node]:
    found = set(starts)
    waiting = list(found)
    while waiting:
        new = set(following(waiting.pop())) - found
        found |= new
        waiting += new
    return found


def _check_size(size: int) -> None:
    if size > _MAX_SIZE:
        raise CollocError("The query is too complex. Shorten it, or write * or + in place of its long repeats.")
