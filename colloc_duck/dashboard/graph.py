"""Lays out a word's collocates around it."""

import math
from dataclasses import dataclass
from typing import Any

from colloc_duck.lookup.expressions import PHRASAL
from colloc_duck.lookup.sketch import Collocates, Entry
from colloc_duck.report.pages import share

MAX_LISTS = 8
_LINE = 25
# By the number of sides that have collocates: the left edge, the width, and how far from the word they may lie.
_SHAPES = {2: (-500, 1000, 370), 1: (-62, 400, 190)}


@dataclass(frozen=True)
class Node:
    """A collocate, placed from the word at 0, 0. `colour` is the place of its list."""

    row: dict[str, Any]
    colour: int
    x: float
    y: float
    radius: float
    strength: int


@dataclass(frozen=True)
class Graph:
    lists: list[Collocates]
    nodes: list[Node]
    left: int
    width: int
    height: int


def lay_out(entry: Entry, sides: int) -> Graph:
    """The commonest lists, clockwise. Stronger collocates lie nearer, and each has a line to itself for its label."""
    lists = sorted((each for each in entry.lists if each.relation != PHRASAL), key=lambda each: -each.frequency)
    rows = [(colour, row) for colour, each in enumerate(lists[:MAX_LISTS]) for row in each.rows]
    scores = [row["score"] for _, row in rows]
    commonest = max((row["frequency"] for _, row in rows), default=1)
    half, (left, width, reach) = math.ceil(len(rows) / sides), _SHAPES[sides]
    height = max(half, 10) * _LINE
    nodes = []
    for place, (colour, row) in enumerate(rows):
        side, line, lines = (1, place, half) if place < half else (-1, place - half, len(rows) - half)
        y = side * ((line + 0.5) / lines - 0.5) * height
        strength = share(row["score"], scores)
        x = side * reach * math.sqrt(1 - 0.85 * (2 * y / height) ** 2) * (1 - 0.005 * strength)
        radius = 4 + 8 * math.sqrt(row["frequency"] / commonest)
        nodes.append(Node(row, colour, round(x, 1), round(y, 1), round(radius, 1), strength))
    return Graph(lists[:MAX_LISTS], nodes, left, width, height + 40)
