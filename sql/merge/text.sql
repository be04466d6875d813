{% from "merge/macros.sql" import recoded %}
-- Appends one shard's text.
-- Reads: word_map, link_map
{% for tokens, sentences in [("token_codes", "sentences"), ("repeated_tokens", "repeated_sentences")] %}
insert into {{ corpus }}.{{ tokens }}
select
    tokens.sentence + {{ shard.sentence_offset }} as sentence,
    words.after as word,
    links.after as link
from {{ shard }}.{{ tokens }} as tokens
{{ recoded(shard, "word", "words", "tokens.word") }}
{{ recoded(shard, "link", "links", "tokens.link") }}
order by tokens.rowid;

insert into {{ corpus }}.{{ sentences }}
select * replace (
    sentence + {{ shard.sentence_offset }} as sentence,
    document + {{ shard.document_offset }} as document
)
from {{ shard }}.{{ sentences }};
{% endfor %}

update {{ corpus }}.documents
set
    first_sentence = coalesce(documents.first_sentence, continued.first_sentence + {{ shard.sentence_offset }}),
    sentences = documents.sentences + continued.sentences,
    tokens = documents.tokens + continued.tokens
from {{ shard }}.documents as continued
where continued.document = 0 and documents.document = {{ shard.document_offset }};

insert into {{ corpus }}.documents
select * replace (
    document + {{ shard.document_offset }} as document,
    source + {{ shard.source_offset }} as source,
    first_sentence + {{ shard.sentence_offset }} as first_sentence
)
from {{ shard }}.documents
where document > 0;

insert into {{ corpus }}.invalid
select * replace (source + {{ shard.source_offset }} as source) from {{ shard }}.invalid;

{% if not shard.corpus.has_tokens %}
-- Without its sentences, the shard's own finding has to do.
update coded.corpora
set sentence_fields = list_concat(corpora.sentence_fields, theirs.sentence_fields)
from {{ shard.catalog }}.coded.corpora as theirs
where corpora.corpus_id = {{ corpus.id }} and theirs.corpus_id = {{ shard.corpus.id }};
{% endif %}
