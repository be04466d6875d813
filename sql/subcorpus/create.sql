-- The schema of a subcorpus without sentences. With those of views.sql, it has the names of corpus/create.sql.
drop schema if exists {{ corpus }} cascade;

create schema {{ corpus }};

create table {{ corpus }}.members (sentence integer);

create table {{ corpus }}.document_sizes (document integer, first_sentence integer, sentences bigint, tokens bigint);

create view {{ corpus }}.documents as
select documents.* replace (
    sizes.first_sentence as first_sentence, sizes.sentences as sentences, sizes.tokens as tokens
)
from {{ parent }}.documents as documents
inner join {{ corpus }}.document_sizes as sizes on documents.document = sizes.document;

create table {{ corpus }}.word_counts as from coded_0.word_counts;

create table {{ corpus }}.pairs as from coded_0.pairs;
