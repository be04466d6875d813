"""Getting corpora into a warehouse, and looking after them."""

import os
from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Annotated, Any, Literal

from colloc_duck.api.base import Base
from colloc_duck.api.declaration import Argument, Option, operation
from colloc_duck.api.options import CorpusName, Encoding, FileName, Grammars, Language, Names, listed
from colloc_duck.errors import CollocError
from colloc_duck.ingest.names import SHIPPED, CorpusFormat
from colloc_duck.ingest.raw_names import RawFormat
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.result import Result
from colloc_duck.voice import option

with lazy_imports():
    from colloc_duck.corpus import summary
    from colloc_duck.corpus.added_fields import checked_fields
    from colloc_duck.corpus.counting import recount
    from colloc_duck.corpus.loading import load_corpus
    from colloc_duck.corpus.merging import merge_warehouse
    from colloc_duck.corpus.reading import Load, with_parser
    from colloc_duck.corpus.updating import drop_files, finish_corpus
    from colloc_duck.grammars.loader import load_grammars
    from colloc_duck.ingest.columns import parse_columns
    from colloc_duck.ingest.finding import find_corpus_files
    from colloc_duck.ingest.inputs import default_name, named_folders, named_language, namesake
    from colloc_duck.ingest.options import ReadOptions
    from colloc_duck.ingest.tagmap import load_tagmap
    from colloc_duck.parsers.given_texts import write_texts
    from colloc_duck.warehouse.corpora import corpora, drop_corpus, find_corpus
    from colloc_duck.warehouse.families import grammar_notices, stored_grammars

InputFormat = Annotated[CorpusFormat | RawFormat | None, Option("By default, a file's name and content tell.")]
SkipInvalid = Annotated[bool, Option("Leave out malformed sentences, records and documents.")]
ParserName = Annotated[
    str | Any | None,
    Option("For raw text: spacy:MODEL, udpipe:FILE, arabic or plain; by default the language's installed one."),
]
TextField = Annotated[
    str | None, Option("The column of a table with the text; by default text, or the only likely one.")
]
Paragraphs = Annotated[
    Literal["lines", "blank-lines"] | None, Option("What ends a paragraph; blank lines if the text looks wrapped.")
]
Dedupe = Annotated[bool | None, Option("Count a repeated sentence once. The corpus keeps this.")]
CountsOnly = Annotated[bool, Option("Keep the counts, but not the tokens.")]
_TAGMAPS = f"{', '.join(SHIPPED)}, none, or a table of tag and upos."


class Corpora(Base):
    heading = "Load"

    @operation("load")
    def load(
        self,
        paths: Annotated[
            Names, Argument("Files, folders, zip files, globs, or - for stdin.", "PATH", is_searched=True)
        ],
        corpus: Annotated[str | None, Option("The corpus to add to; by default the file's or folder's name.")] = None,
        *,
        grammar: Grammars = None,
        lang: Language = None,
        encoding: Encoding = None,
        input_format: InputFormat = None,
        columns: Annotated[
            str | Sequence[str] | None,
            Option("The columns in order, such as form,lemma,xpos,_.", "NAMES", repeats=False),
        ] = None,
        tagmap: Annotated[FileName | None, Option(f"What turns tags into UD's: {_TAGMAPS}", "NAME|FILE")] = None,
        document_tag: Annotated[str | None, Option("The structure that is a document, such as text.")] = None,
        parser: ParserName = None,
        save_parse: Annotated[FileName | None, Option("Also write each file's parse there, as CoNLL-U.", "DIR")] = None,
        text_field: TextField = None,
        paragraphs: Paragraphs = None,
        name_pattern: Annotated[
            str | None, Option("Metadata from the named groups in a file's name, as in (?P<year>[0-9]+).", "REGEX")
        ] = None,
        table: Annotated[FileName | None, Option("Metadata from a table with a row for each document.", "FILE")] = None,
        key: Annotated[Names, Option("The field that the table's rows are matched on.", "FIELD")] = None,
        skip_invalid: SkipInvalid = False,
        dedupe: Dedupe = None,
        prune: Annotated[bool, Option("Drop the files that are no longer in these folders.")] = False,
        counts_only: CountsOnly = False,
        scheduler: Annotated[str | None, Option("Read and count on this Dask cluster.", "ADDRESS")] = None,
        chunk_bytes: int | None = None,
    ) -> "summary.Summary":
        """Load files into a corpus, and count its pairs.

        They may be parsed, tagged or raw text, documents, or tables of texts. Content that the corpus already has is
        skipped, and a file that has changed is replaced.

        In Python, `parser` may also be a pipeline from `spacy.load`.
        """
        if not (given := listed(paths)):
            raise CollocError("Name at least one file or folder to load.")
        grammars = load_grammars(listed(grammar))
        options = ReadOptions(
            encoding,
            input_format,
            parse_columns(columns if isinstance(columns, str) else ",".join(columns)) if columns else None,
            load_tagmap(os.fspath(tagmap)) if tagmap else None,
            document_tag and document_tag.strip("<> ").lower(),
            parser and str(parser),
            text_field,
            paragraphs,
        )
        metadata = Path(table).expanduser() if table else None
        found = find_corpus_files(given, options, table=metadata, skip_invalid=skip_invalid, language=lang)
        load = Load(
            corpus if corpus is not None else default_name(given),
            found.inputs,
            grammars,
            lang.strip().lower() if lang else named_language(found.inputs),
            options,
            fields=checked_fields(found.inputs, name_pattern, metadata, listed(key), encoding, found.notices),
            skip_invalid=skip_invalid,
            folders=named_folders(given),
            namesake=namesake(given).resolve() if corpus is None else None,
            dedupe=dedupe,
            prune=prune,
            counts_only=counts_only,
            scheduler=scheduler,
            chunk_bytes=chunk_bytes,
            notices=found.notices,
        )
        if load.fields and counts_only:
            raise CollocError(f"{option('counts_only', True)} keeps no text for metadata to describe. Leave one out.")
        if found.is_raw:
            load = with_parser(load, parser, self.path, Path(save_parse).expanduser() if save_parse else None)
        elif save_parse:
            raise CollocError(f"{option('save_parse')} saves a parser's work, but these files are not raw text.")
        return self._load(load)

    @operation()
    def load_texts(
        self,
        texts: Any,
        corpus: Annotated[str | None, Option("The corpus to add to; by default a new one, called texts.")] = None,
        *,
        lang: Language = None,
        parser: ParserName = None,
        grammar: Grammars = None,
        text_field: TextField = None,
        paragraphs: Paragraphs = None,
        dedupe: Dedupe = None,
        counts_only: CountsOnly = False,
    ) -> "summary.Summary":
        """Load strings, dictionaries, a pandas, Polars or Arrow frame, or spaCy documents, and count their pairs.

        Each string or row is a document, and a row's other columns are its metadata. spaCy's documents are not parsed
        again. Loading the same texts a second time changes nothing.
        """
        grammars = load_grammars(listed(grammar))
        with TemporaryDirectory() as folder:
            file, parsed_language = write_texts(texts, Path(folder) / "texts")
            if parsed_language and (parser or text_field or paragraphs):
                raise CollocError("spaCy's documents are parsed already. Leave out the options for raw text.")
            load = Load(
                "texts" if corpus is None else corpus,
                [file],
                grammars,
                lang.strip().lower() if lang else parsed_language,
                ReadOptions(
                    None, "conllu" if parsed_language else "jsonl", text_field=text_field, paragraphs=paragraphs
                ),
                namesake=Path(folder) if corpus is None else None,
                dedupe=dedupe,
                counts_only=counts_only,
            )
            return self._load(load if parsed_language else with_parser(load, parser, self.path))

    def _load(self, load: "Load") -> "summary.Summary":
        with self.writing(create=True, input_bytes=sum(each.size for each in load.inputs)) as session:
            load_corpus(session, load)
            loaded = summary.summarise(session, load.name, load.notices)
        if load.parsing:
            load.parsing.clear()
        return loaded

    @operation("count")
    def count(self, grammar: Grammars = None, corpus: CorpusName = None) -> "summary.Summary":
        """Count a loaded corpus again, without its files. Later loads keep the grammars.

        Without `grammar`, a shipped grammar is brought up to its newest version.
        """
        grammars = load_grammars(listed(grammar))
        with self.writing() as session:
            found = find_corpus(session, corpus)
            if found.parent_id:
                raise CollocError(f"{found.name!r} is a subcorpus, which follows its parent's grammars. Count that.")
            found.require_tokens("counting again")
            recount(session, found, grammars or stored_grammars(session, found))
            finish_corpus(session, found)
            return summary.summarise(session, found.name, [])

    @operation("info")
    def info(self, corpus: Annotated[str | None, Option("List this corpus's relations instead.")] = None) -> Result:
        """Show what is loaded."""
        with self.reading() as session:
            if corpus is None:
                shown = [each for each in corpora(session) if not each.parent_id]
                result = session.result("corpus/info.sql")
            else:
                shown = [find_corpus(session, corpus)]
                query = "from relations where corpus = $name order by occurrences desc, relation"
                result = session.result(query, name=shown[0].name)
            result.notices += [notice for each in shown for notice in grammar_notices(session, each)]
            return result

    @operation("merge")
    def merge(
        self,
        paths: Annotated[Names, Argument("The warehouses to add.", "WAREHOUSE", is_searched=True)],
        corpus: Annotated[str | None, Option("Join all their corpora under this name.")] = None,
    ) -> list[str]:
        """Add other warehouses to this one. Corpora of the same name are joined.

        In Python, this returns the notices.
        """
        with self.writing(create=True) as session:
            parts = [Path(path).expanduser() for path in listed(paths)]
            return [notice for part in parts for notice in merge_warehouse(session, part, corpus)]

    @operation("drop")
    def drop(
        self,
        corpus: Annotated[str, Argument("A corpus or subcorpus.", "NAME")],
        *,
        source: Annotated[Names, Option("Only this file, or the files in this folder.", "PATH")] = None,
    ) -> list[str]:
        """Remove a corpus, or some of its files. Gold standards, judgements and models stay.

        In Python, this returns the names of what was removed.
        """
        with self.writing() as session:
            found = find_corpus(session, corpus)
            return drop_corpus(session, found) if source is None else drop_files(session, found, listed(source))
