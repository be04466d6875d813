"""XML with an element for each word: the BNC, TEI with <w> (tei-c.org, att.linguistic), ParlaMint and their like."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape
from html.entities import html5
from xml.parsers import expat

from colloc_duck.errors import CollocError
from colloc_duck.ingest.limits import MAX_LINE_BYTES, MAX_SENTENCE_BYTES, MAX_SENTENCE_WORDS
from colloc_duck.ingest.records import Record, sentence_lines
from colloc_duck.ingest.vertical import BLOCKS, NAME, SENTENCES
from colloc_duck.voice import option

MAX_DEPTH = 1000
_WORDS, _MARKS = ("w", "tok", "token", "word", "wf"), ("c", "pc", "punc")
WORD_TAG = re.compile(rf"<(?:\w+:)?(?:{'|'.join(_WORDS)})[\s>]")
_WORD_LINE = re.compile(r"\n[^<\s][^<\n]*\t[^<\s]")
_ROOTS, _TEXTS = ("tei", "tei.2", "bncdoc"), ("text", "wtext", "stext")
_NOT_TEXT, _NOT_CHOSEN = ("teiheader", "standoff", "del", "fw", "rdg"), ("orig", "sic", "abbr")


def has_word_elements(text: str) -> bool:
    """Whether this opens XML of words, or a header so long that they may still follow."""
    if not text.lstrip().startswith("<") or _WORD_LINE.search(text):
        return False
    return bool(WORD_TAG.search(text)) or ("<teiHeader" in text and "</teiHeader" not in text)


def xml_lines(name: str, encoding: str | None, document: str | None, blocks: Iterator[bytes]) -> Iterator[str]:
    """The vertical lines of an XML file. Nothing outside the file is read, and no entity may be declared in it."""
    parser = expat.ParserCreate("utf-8" if encoding else None)
    words = _Words(name, parser, document)
    parser.buffer_text = True
    parser.StartElementHandler, parser.EndElementHandler = words.start, words.end
    parser.CharacterDataHandler, parser.SkippedEntityHandler = words.text, words.entity
    parser.EntityDeclHandler = words.declaration
    size = 0
    try:
        for block in blocks:
            parser.Parse(block)
            if (size := size + len(block)) - parser.CurrentByteIndex > MAX_SENTENCE_BYTES:
                raise words.refusal(f"a tag or comment is longer than the limit of {MAX_SENTENCE_BYTES >> 20} MB")
            yield words.taken()
        parser.Parse(b"", True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        cause = str(error).partition(": line")[0]
        cure = f"Fix the line, or name the file's encoding with {option('encoding')}"
        raise words.refusal(f"the XML cannot be read ({cause}). {cure}") from None
    yield words.taken()


@dataclass(slots=True)
class _Element:
    name: str
    attributes: dict[str, str]
    word: Record | None = None
    has_words: bool = False
    is_written: bool = False


class _Words:
    """Follows the parser. An element becomes a structure only once a word is found in it."""

    def __init__(self, file: str, parser: expat.XMLParserType, document: str | None) -> None:
        self.file, self.parser, self.document = file, parser, document
        self.opened = [_Element("", {}, is_written=True)]
        self.lines: list[str] = []
        self.tokens: list[Record] = []
        self.touching: list[Record] = []
        self.links: dict[str, tuple[str, str]] = {}
        self.words: list[Record] = []  # those that are open
        self.sentence: _Element | None = None
        self.skipped: _Element | None = None
        self.has_gap = self.shows_gaps = False

    def taken(self) -> str:
        text, self.lines = "".join(self.lines), []
        return text

    def refusal(self, cause: str) -> CollocError:
        return CollocError(f"{self.file}:{self.parser.CurrentLineNumber}: {cause}.")

    def declaration(self, name: str, *_: object) -> None:
        raise self.refusal(f"the file declares the entity {name}, which is not expanded. Write out what it stands for")

    def entity(self, name: str, _: object) -> None:
        self.text(html5.get(f"{name};", f"&{name};"))

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        name, parent = tag.rpartition(":")[2].lower(), self.opened[-1]
        self.opened.append(element := _Element(name, attributes))
        if len(self.opened) > MAX_DEPTH:
            raise self.refusal(f"elements are nested more than {MAX_DEPTH} deep")
        if self.skipped:
            return
        if name in _WORDS or (name in _MARKS and not self.words):
            element.word = _word(self.parser.CurrentLineNumber, attributes)
            self.words.append(element.word)
            parent.has_words = True
        elif name == "link" and parent.attributes.get("type") == "UD-SYN":
            head, _, word = attributes.get("target", "").replace("#", "").partition(" ")
            self.links[word] = _cell(head), _cell(attributes.get("ana", "_")).rpartition(":")[2].replace("_", ":")
        elif name in _NOT_TEXT or (name in _NOT_CHOSEN and parent.name == "choice") or (name == "note" and self.words):
            self.skipped = element
        elif name in _TEXTS and parent.name in _ROOTS:
            parent.attributes = attributes | parent.attributes
        elif not (self.sentence or self.words) and (name in BLOCKS or name == self.document):
            self._write_tokens()
            self.sentence = element if name in SENTENCES else None

    def text(self, text: str) -> None:
        if self.skipped:
            return
        if self.words:
            self.words[-1].form += text
            if len(self.words[-1].form) > MAX_LINE_BYTES:
                raise self.refusal(f"the word is longer than the limit of {MAX_LINE_BYTES >> 20} MB")
        elif text.isspace() or not (self.opened[-1] is self.sentence or self.opened[-1].has_words):
            self.has_gap = True
        else:
            # Some corpora leave punctuation without an element.
            for piece in re.findall(r"\s*\S+\s*", text):
                self._add(Record(self.parser.CurrentLineNumber, piece), {}, is_mark=True)

    def end(self, _: str) -> None:
        element = self.opened.pop()
        if word := element.word:
            self.words.pop()
            if not word.form.strip() and element.name in _WORDS:
                keys = [key for key in ("form", "norm", "text", "word") if key in element.attributes]
                word.form = element.attributes[keys[0]] if keys else word.form
            if not self.words:
                self._add(word, element.attributes, element.name in _MARKS)
            elif form := _cell(word.form):
                word.form, self.words[-1].parts = form, [*self.words[-1].parts, word]
        elif element is self.skipped:
            self.skipped = None
        elif element.is_written:
            self._write_tokens()
            self.lines.append(f"</{self._name(element)}>\n")
        if element is self.sentence:
            self.sentence = None

    def _add(self, token: Record, attributes: dict[str, str], is_mark: bool) -> None:
        """Two words touch if `join` says so, or if the sentence shows its spaces and has none between them."""
        text, join = token.form, attributes.get("join")
        token.form = _cell(text) or "".join(part.form for part in token.parts)
        self.has_gap |= text[:1].isspace()
        if not token.form:
            return
        if not self.tokens:
            self._write_structures()
        else:
            self.shows_gaps |= self.has_gap
            self.touching += [self.tokens[-1]] * (not self.has_gap)
            self.tokens[-1].is_glued |= (is_mark and not self.has_gap) or join in ("left", "both")
        token.is_glued, self.has_gap = join in ("right", "both"), text[-1:].isspace()
        self.tokens.append(token)
        if len(self.tokens) > MAX_SENTENCE_WORDS:
            self._write_tokens()

    def _name(self, element: _Element) -> str:
        return "doc" if element.name in _ROOTS and not self.document else element.name

    def _write_structures(self) -> None:
        for element in self.opened:
            if not element.is_written and re.fullmatch(NAME, element.name):
                named = (
                    (key.rpartition(":")[2], value) for key, value in element.attributes.items() if "xmlns" not in key
                )
                attributes = "".join(f' {key}="{escape(" ".join(value.split()))}"' for key, value in named)
                self.lines.append(f"<{self._name(element)}{attributes}>\n")
                element.is_written = True
            if element is self.sentence:
                break

    def _write_tokens(self) -> None:
        for token in self.touching if self.shows_gaps else ():
            token.is_glued = True
        for token in self.tokens if self.links else ():
            for word in token.parts or [token]:
                word.head, word.deprel = self.links.get(word.id, (word.head, word.deprel))
        self.lines += sentence_lines(self.tokens, is_whole=self.sentence is not None)
        self.tokens, self.touching, self.links, self.shows_gaps = [], [], {}, False


def _word(line: int, attributes: dict[str, str]) -> Record:
    upos, feats, xpos = _first(attributes, "upos"), _first(attributes, "feats"), _first(attributes, "c5", "xpos", "pos")
    if "=" in (msd := _first(attributes, "msd")):
        tag, _, rest = msd.partition("|")
        upos, feats = (tag.partition("=")[2], rest) if tag.lower().startswith("upostag=") else (upos, msd)
        msd = ""
    xpos = xpos or _first(attributes, "tag", "ctag") or msd or _first(attributes, "ana", "type").lstrip("#")
    word = Record(line, "", _first(attributes, "lemma", "hw") or "_", upos or "_", xpos.removeprefix("mte:") or "_")
    word.feats, word.id = feats or "_", _first(attributes, "xml:id", "id", "n")
    if "deprel" in attributes:
        word.head, word.deprel = _first(attributes, "head").lstrip("#") or "_", _first(attributes, "deprel")
    return word


def _first(attributes: dict[str, str], *keys: str) -> str:
    for key in keys:
        if key in attributes:
            return _cell(attributes[key])
    return ""


def _cell(text: str) -> str:
    return " ".join(text.split()).replace("&", "&amp;")
