-- One row for each subcorpus.
-- corpus: The name of the subcorpus.
-- parent: The corpus that it is taken from.
-- selection: What it selects.
-- documents: The number of documents that it has sentences of.
-- sentences: The number of sentences.
-- tokens: The number of syntactic words.
-- path: The table that it was chosen from, if any, from the warehouse's folder.

select
    corpora.corpus,
    parents.corpus as parent,
    corpora.selection,
    corpora.documents,
    corpora.sentences,
    corpora.tokens,
    tables.path
from coded.corpora as corpora
inner join coded.corpora as parents on corpora.parent_id = parents.corpus_id
left join coded.subcorpus_tables as tables on corpora.corpus_id = tables.corpus_id
