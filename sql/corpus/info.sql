-- The size of each corpus.
select
    corpus,
    language,
    documents,
    sentences,
    tokens,
    (select sum(relations.pairs)::bigint from relations where relations.corpus = corpora.corpus) as pairs,
    grammars,
    parent
from corpora
order by corpus
