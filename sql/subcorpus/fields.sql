{% from "corpus/comments.sql" import key_and_value, with_equals_signs, without_values %}
{% from "subcorpus/macros.sql" import is_field %}
-- The fields in the comments of the first so many `documents` and `sentences`, or of all.
with comments as (
    {% for table, most in [("documents", documents), ("sentences", sentences)] %}
    select distinct
        {{ table == "documents" }} as of_document,
        comments
    from (select comments from {{ corpus }}.{{ table }}{% if most is not none %} limit {{ most }}{% endif %})
    {{ "union all" if not loop.last }}
    {% endfor %}
),

starts as (
    select distinct
        of_document,
        unnest({{ without_values("comments") }}) as comment_start
    from comments
),

named as (
    select
        of_document,
        {{ key_and_value(with_equals_signs("comment_start")) }}['key'] as field
    from starts
)

select
    named.field,
    if(
        bool_or(named.of_document and not list_contains(corpora.sentence_fields, named.field)), 'document', 'sentence'
    ) as level
from named
inner join coded.corpora as corpora on corpora.corpus_id = {{ corpus.owner_id }}
where {{ is_field("named.field") }}
group by all
order by all
