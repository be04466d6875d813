{# Each sentence of some sources or of all, repeats included, with a hash of its word forms in their order. #}
{% macro wordings(corpus, sources=none) -%}
with placed as (
    select
        sentences.sentence,
        sentences.is_repeat,
        documents.source
    from (
        select sentence, document, false as is_repeat from {{ corpus }}.sentences
        union all
        select sentence, document, true as is_repeat from {{ corpus }}.repeated_sentences
    ) as sentences
    inner join {{ corpus }}.documents as documents on sentences.document = documents.document
    {% if sources %}where documents.source in ({{ sources }}){% endif %}

),

hashed as (
    select
        tokens.sentence,
        count(*) as length,
        bit_xor(hash(xor(forms.form, hash(links.id)))) as wording
    from (
        select * from {{ corpus }}.token_codes
        union all
        select * from {{ corpus }}.repeated_tokens
    ) as tokens
    inner join (select word, hash(form) as form from {{ corpus }}.words) as forms on tokens.word = forms.word
    inner join {{ corpus }}.links as links on tokens.link = links.link
    {% if sources %}where tokens.sentence in (select placed.sentence from placed){% endif %}

    group by all
)

select
    placed.*,
    hashed.length,
    hashed.wording
from placed
inner join hashed on placed.sentence = hashed.sentence
{%- endmacro %}

{# The fields that the comments at the top of some documents give without saying that they are the document's, each as
   a regular expression. #}
{% macro opening_fields(corpus, condition) -%}
with comment_starts as (
    select distinct regexp_extract(line, '^#[^=]*=?') as comment_start
    from (
        select unnest(string_split(replace(comments, chr(65279), ''), chr(10))) as line from {{ corpus }}.documents
        where {{ condition }}
    )
    where not (starts_with(line, '# newdoc') or starts_with(line, '# meta::') or starts_with(line, '# global.'))
)

select coalesce(list_sort(list(distinct regexp_escape(field))), [])
from (select unnest(map_keys(coded.metadata(comment_start))) as field from comment_starts)
{%- endmacro %}
