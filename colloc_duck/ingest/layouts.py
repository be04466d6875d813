"""Formats that need a little rewriting: COCA, CoNLL-2009, ParlaMint, trees and others.

Each `is_` function tells its format from a sample. Each other one takes the runs of lines that `whole_lines` gives.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator

from colloc_duck.ingest.columns import SKIP, Columns
from colloc_duck.ingest.records import Record, invalid_line, sentence_lines
from colloc_duck.ingest.sample import Sample
from colloc_duck.ingest.tagmap import are_ud, fitting_tagmap

Runs = Iterable[tuple[int, str]]

# corpusdata.org/formats.asp. Later releases put the numbers of the text and the token before each word.
_COCA_TEXT = re.compile(r"\n((?:\d+\t){0,2})(?:##|@@)(\d+)(?![^\t\r\n]).*")
# Ten words in every 200 are withheld, and no pair may span them.
_COCA_BREAK = re.compile(r"\n(?:\d+\t){0,2}(?:@|@![^\t\n]*|</?[ph]>)\t.*")
_COCA_TITLE = re.compile(r"(?i)[^\t]*\s*|.*\b(lemma|pos)\b.*")
_TREE = re.compile(r"\s*(?:\*x\*.*\s+)*(?:\(\s*)+(?:[^\s()a-z]+\s*\(\s*)+[^\s()a-z]+ [^\s()]+\)")
_LEAF = re.compile(r"(?m)^(?=\()|\((?!-NONE- )([^\s()]+) ([^\s()]+)\)")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"}
CONLL2009_WIDTH, _PARLAMINT_WIDTH = 14, 11


def is_coca(sample: Sample) -> bool:
    return 3 <= sample.width <= 5 and bool(_COCA_TEXT.search("\n" + sample.text, 0, 300))


def coca_columns(sample: Sample) -> Columns:
    found = _COCA_TEXT.search("\n" + sample.text)
    before = found[1].count("\t") if found else sample.width - 3
    return (*[SKIP] * before, "form", "lemma", "xpos", *[SKIP] * (sample.width - 3 - before))


def coca(runs: Runs) -> Iterator[str]:
    for first, text in runs:
        if first == 1 and (start := _COCA_TEXT.search("\n" + text)):
            above = text[: start.start()].split("\n")
            text = "\n".join("" if _COCA_TITLE.fullmatch(line) else line for line in above) + text[start.start() :]
        yield _COCA_BREAK.sub("\n</p>", _COCA_TEXT.sub('\n<doc id="\\2">', "\n" + text))[1:]


def is_conll2009(sample: Sample, columns: Columns) -> bool:
    if sample.structures or set(columns[CONLL2009_WIDTH:]) - {SKIP}:
        return False
    rows = sample.rows[:3]
    return bool(rows) and all(
        len(row) >= CONLL2009_WIDTH and row[0].isdigit() and row[12] in ("Y", "_") for row in rows
    )


def conll2009_columns(sample: Sample) -> Columns:
    """Each column but the first two comes twice: as people gave it, and as predicted (Hajič et al. 2009)."""
    columns = ["id", "form"]
    for name in ("lemma", "xpos", "feats", "head", "deprel"):
        columns += [name, SKIP] if sample.column(len(columns)) else [SKIP, name]
    return tuple(columns)


def first_columns(width: int, runs: Runs) -> Iterator[str]:
    """CoNLL-2009 has one more column for each predicate of a sentence."""
    for _, text in runs:
        yield "\n".join(["\t".join(line.split("\t")[:width]) for line in text.split("\n")])


def is_spaced(sample: Sample, columns: Columns) -> bool:
    fitting = sum(len(row[0].split()) == len(columns) for row in sample.rows)
    return sample.width == 1 < len(columns) and 2 * fitting > len(sample.rows)


def spaced_width(sample: Sample) -> int:
    """The number of columns between spaces, where one of them plainly holds tags; otherwise 0."""
    rows = [row[0].split() for row in sample.rows[:200]] if sample.width == 1 else []
    width = len(rows[-1]) if len(rows) > 2 else 0
    if not 1 < width < 8 or len(alike := [row for row in rows if len(row) == width]) < 0.9 * len(rows):
        return 0
    # A word such as "to" is also a tag, so a column needs several.
    columns = (Counter[str](cells) for cells in list(zip(*alike, strict=True))[1:] if len(set(cells)) > 2)
    return width * any(are_ud(cells) or bool(fitting_tagmap(cells)) or _are_chunks(cells) for cells in columns)


def _are_chunks(cells: Iterable[str]) -> bool:
    return all(cell == "O" or cell.startswith(("B-", "I-")) for cell in cells)


def spaced(width: int, runs: Runs) -> Iterator[str]:
    """Columns between spaces, as in CoNLL-2000 and CoNLL-2003."""

    def with_tabs(line: str) -> str:
        cells = re.findall(r"[^ \t\r]+", line)
        if cells[:1] == ["-DOCSTART-"]:
            return "<doc>"
        is_markup = line.lstrip().startswith("<") and line.rstrip().endswith(">")
        return (
            line if is_markup or (line.startswith("# ") and (len(cells) != width or "=" in cells)) else "\t".join(cells)
        )

    for _, text in runs:
        yield "\n".join(map(with_tabs, text.split("\n")))


def is_bracketed(sample: Sample) -> bool:
    return bool(_TREE.match(sample.text))


def bracketed(runs: Runs) -> Iterator[str]:
    """The words and tags of Penn's trees, each of which opens at the start of a line. Traces are no words."""
    for first, text in runs:
        yield "".join(
            Record(number, _ESCAPES.get(form, form).replace("\\/", "/"), xpos=tag).written() if form else "</ab>\n"
            for number, line in enumerate(text.split("\n"), first)
            for tag, form in _LEAF.findall(line)
        )


def has_nested(name: str, sample: Sample) -> bool:
    """Whether a structure is seen to have words of its own beside another of its name. End tags may just be missing."""
    tag = rf"(?im)^[ \t]*<(/?){re.escape(name)}[\s>]"
    if "//" not in "".join(slash or "<" for slash in re.findall(tag, sample.text)):
        return False
    signs = re.finditer(rf"{tag}|^[^<\s]", sample.text)
    outline = "".join({"": "(", "/": ")", None: "w"}[found[1]] for found in signs)
    return bool(re.search(r"\((\(w*\))+w|\(w+(\(w*\)w*)+\)", outline))


def unnested(name: str, runs: Runs) -> Iterator[str]:
    """A <text> within another becomes a <subtext>, which describes its sentences."""
    depth = 0

    def renamed(found: re.Match[str]) -> str:
        nonlocal depth
        before, depth = depth, max(0, depth + (-1 if found[2] else 1))
        return found[1] + "sub" * bool(min(before, depth))

    for _, text in runs:
        yield re.sub(rf"(?im)^([ \t]*<(/?))(?={re.escape(name)}[\s>])(?!.*/>)", renamed, text)


def is_parlamint(sample: Sample) -> bool:
    return "speech" in sample.structures and sample.width == _PARLAMINT_WIDTH and ' text_id="' in sample.text


def parlamint(runs: Runs) -> Iterator[str]:
    """Word, normal form, lemma, tag, features, id, label, and the head's lemma, tag, features and id."""
    tokens: list[Record] = []
    for first, text in runs:
        lines: list[str] = []
        for number, line in enumerate(map(str.strip, text.split("\n")), first):
            if line.count("\t") == _PARLAMINT_WIDTH - 1:
                tokens.append(_parlamint_token(number, line.split("\t")))
            elif line == "<g/>" and tokens:
                tokens[-1].is_glued = True
            elif line and not (line.startswith("<") and line.endswith(">")):
                lines.append(invalid_line(number, f"the line lacks the {_PARLAMINT_WIDTH} columns of ParlaMint"))
            elif not tokens or line.startswith(("</s>", "<s>", "<s ")):
                lines += [*sentence_lines(tokens), f"{line}\n"]
                tokens = []
        yield "".join(lines)
    yield "".join(sentence_lines(tokens))


def _parlamint_token(line: int, cells: list[str]) -> Record:
    """A token of several words has `|` between their values, or one value for all."""

    def word(form: str, lemma: str, upos: str, feats: str, id: str, label: str, head: str) -> Record:
        return Record(line, form, lemma, upos, "_", feats, id, "_" if head == "-" else head, label.replace("_", ":"))

    if "|" not in cells[5]:
        return word(*[cells[0], *cells[2:7], cells[10]])
    values = [cell.split("|") for cell in (*cells[1:7], cells[10])]
    parts = [word(*(each[min(part, len(each) - 1)] for each in values)) for part in range(len(values[4]))]
    return Record(line, cells[0], parts=parts)
