"""Whatever has happened to a corpus and its files, it equals a fresh load of them."""

import contextlib
import os
import shutil
import tempfile
from pathlib import Path

import conllu
from corpus_text import random_corpus, sentence
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from colloc_duck import Warehouse

GRAMMARS = [["garcia2019"], ["garcia2019", "window:2"], ["ud"]]
NAMES = ["a.conllu", "b.conllu", "deep/a.conllu", "z.conllu"]
# Few enough that files share them. The last two have the same forms, but not the same pairs.
SENTENCES = [f"{each}\n\n" for each in random_corpus(5, 6, newdoc=0.3).strip().split("\n\n")] + [
    sentence("give/VERB/0/root up/ADP/1/compound:prt hope/NOUN/1/obj", "mood = sad"),
    sentence("light/ADJ/2/amod work/NOUN/0/root", "speaker = A"),
    sentence("light/VERB/0/root work/NOUN/1/obj", "speaker = B"),
]
texts = st.lists(st.sampled_from(SENTENCES), max_size=5).map("".join)
names = st.sampled_from(NAMES)
# Sentence and document numbers depend on the order of loading, and mean nothing else.
QUERIES = [
    "select * exclude (program_version, updated_at) from corpora",
    "from pairs",
    "from relations",
    "select * exclude (document) from documents",
    "select * exclude (sentence, document) from sentences",
    "select * exclude (sentence, document) from occurrences",
    "select corpus, source, list(form || lemma order by sentence, id) from tokens "
    "join sentences using (corpus, sentence) group by all",
    "select source, path, digest from sources",
    "select copy, path, source from source_copies",
]


def state(warehouse):
    with warehouse.reading() as session:
        found = {query: sorted(map(str, session.rows(query))) for query in QUERIES}
    found["words"] = warehouse.wordlist("news", top=None, punctuation=True).rows()
    return found


class History(RuleBasedStateMachine):
    """`loaded` is what the corpus should hold of the folder, and `merged` what it should hold of the part."""

    def __init__(self):
        super().__init__()
        self.stack = contextlib.ExitStack()
        self.root = Path(self.stack.enter_context(tempfile.TemporaryDirectory())).resolve()
        (self.root / "project").mkdir()
        self.stack.enter_context(contextlib.chdir(self.root / "project"))
        self.folder, self.moves = "news", 0
        self.loaded, self.merged, self.in_part = {}, {}, {}
        self.grammar, self.dedupe, self.where = GRAMMARS[0], False, None

    def teardown(self):
        self.stack.close()

    @property
    def warehouse(self):
        return Warehouse(threads=1)

    def on_disk(self):
        return {str(path.relative_to(self.folder)): path.read_text() for path in Path(self.folder).rglob("*.conllu")}

    @staticmethod
    def write(path, text):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_text(text)

    def load(self, paths, **options):
        return self.warehouse.load(paths, "news", grammar=self.grammar, **options)

    @initialize(contents=st.lists(texts, min_size=3, max_size=3), dedupe=st.booleans())
    def begin(self, contents, dedupe):
        self.write("news/keep.conllu", sentence("first/ADJ/2/amod words/NOUN/0/root", "speaker = A"))
        for name, text in zip(NAMES, contents, strict=False):
            self.write(f"news/{name}", text)
        self.dedupe = dedupe
        self.load("news", dedupe=dedupe)
        self.loaded = self.on_disk()

    @rule(name=names, text=texts, copy_of=st.none() | names, whole_folder=st.booleans())
    def edit(self, name, text, copy_of, whole_folder):
        self.write(f"{self.folder}/{name}", text := self.on_disk().get(copy_of, text))
        self.load(self.folder if whole_folder else f"{self.folder}/{name}", prune=whole_folder)
        self.loaded = self.on_disk() if whole_folder else self.loaded | {name: text}

    @rule(name=names, to=st.none() | names)
    def rename_or_delete(self, name, to):
        if (path := Path(self.folder, name)).exists():
            text = path.read_text()
            path.unlink()
            if to:
                self.write(f"{self.folder}/{to}", text)
        self.load(self.folder, prune=True)
        self.loaded = self.on_disk()

    @rule(whole_project=st.booleans(), name=names, text=texts)
    def move(self, whole_project, name, text):
        self.moves += 1
        if whole_project:
            os.chdir(Path.cwd().rename(self.root / f"project-{self.moves}"))
        else:
            self.folder = str(Path(self.folder).rename(f"news-{self.moves}"))
        self.write(f"{self.folder}/{name}", text)
        self.load(self.folder, prune=True)
        self.loaded = self.on_disk()

    @rule()
    def switch_dedupe(self):
        self.dedupe = not self.dedupe
        self.load(f"{self.folder}/keep.conllu", dedupe=self.dedupe)

    @rule(name=st.sampled_from(["x.conllu", "y.conllu"]), text=texts, dedupe=st.booleans())
    def merge(self, name, text, dedupe):
        self.write(f"part/{name}", text)
        Warehouse("part/part.duckdb", threads=1).load(f"part/{name}", "news", grammar="garcia2019", dedupe=dedupe)
        self.in_part[name] = text
        self.warehouse.merge("part/part.duckdb")
        self.merged = dict(self.in_part)

    @rule(grammar=st.sampled_from(GRAMMARS))
    def count(self, grammar):
        self.grammar = grammar
        self.warehouse.count(grammar, "news")

    @rule(where=st.sampled_from([None, "speaker~A", "file~[abk].*"]))
    def subcorpus(self, where):
        if self.where:
            self.warehouse.drop("some")
        self.where = where
        if where:
            self.warehouse.subcorpus("some", where, "news")

    @precondition(lambda self: len(self.loaded) > 1)
    @rule(data=st.data())
    def drop_file(self, data):
        name = data.draw(st.sampled_from(sorted(self.loaded.keys() - {"keep.conllu"})))
        self.warehouse.drop("news", source=f"{self.folder}/{name}")
        del self.loaded[name]

    @rule()
    def drop_and_load_again(self):
        self.warehouse.drop("news")
        self.load(self.folder, dedupe=self.dedupe)
        self.loaded, self.merged, self.where = self.on_disk(), {}, None

    @invariant()
    def equals_a_fresh_load(self):
        files = {f"{self.folder}/{name}": text for name, text in self.loaded.items()}
        files |= {f"part/{name}": text for name, text in self.merged.items()}
        actual = state(self.warehouse)
        shutil.rmtree(fresh := self.root / "fresh", ignore_errors=True)
        fresh.mkdir()
        with contextlib.chdir(fresh):
            for name, text in files.items():
                self.write(name, text)
            summary = self.load(list(files), dedupe=self.dedupe)
            if self.where:
                self.warehouse.subcorpus("some", self.where, "news")
            assert actual == state(self.warehouse)
        forms = [
            tuple(token["form"] for token in each if isinstance(token["id"], int))
            for text in set(files.values())
            for each in conllu.parse(text)
        ]
        assert summary.tokens == sum(map(len, set(forms) if self.dedupe else forms))


TestHistory = History.TestCase
TestHistory.settings = settings(
    max_examples=int(os.environ.get("COLLOC_DUCK_HISTORIES", 3)), stateful_step_count=10, phases=[Phase.generate]
)
