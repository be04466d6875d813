{% set names = {
    "coded.corpora": ["selection"],
    "coded.sources": ["name", "options"],
    "coded.subcorpus_conditions": ["value"],
    "coded.subcorpus_keys": ["key"],
    "coded.gold_uncovered": ["place"],
    "coded.embeddings": ["source"],
    "coded.models": ["vector_source"],
} %}
-- Names lose the folders that nobody typed: where the demo is installed, and the home folder.
update coded.sources set name = regexp_replace(name, '.*(colloc_duck.demo.demo\.conllu)$', '\1');

{% for table, columns in names.items() %}
{% for column in columns %}
{% for home in homes %}
update {{ table }}
set {{ column }} = regexp_replace(
    {{ column }},
    '(^|[\t :"=~])' || regexp_escape({{ bind(home) }}),
    '\1~' || replace({{ bind(home[-1]) }}, '\', '\\'),
    'g'
);
{% endfor %}
-- The warehouse may have been written by someone else.
update {{ table }}
set {{ column }} = regexp_replace({{ column }}, '(^|[\t :"=~])(/[^/\s]+)*?/(home|Users)/[^/]+/', '\1~/', 'g');
{% endfor %}
{% endfor %}

alter table coded.sources add column format integer;

update coded.sources set format = 1;

insert into coded.files by name
select
    corpus_id,
    source,
    name,
    path,
    false as is_copy,
    [md5(name || digest)] as versions,
    epoch_us(loaded_at) as changed_at
from coded.sources;

alter table coded.corpora add column dedupes boolean default false;

-- Format 1 did not record --dedupe, but nothing else left gaps among the sentences of one file.
{% for corpus in corpora %}
update coded.corpora set dedupes = true
where
    corpus_id = {{ corpus.id }}
    and exists (
        select 1
        from {{ corpus }}.sentences as sentences
        inner join {{ corpus }}.documents as documents on sentences.document = documents.document
        group by documents.source
        having max(sentences.sentence) - min(documents.first_sentence) >= count(*)
    );
{% endfor %}
