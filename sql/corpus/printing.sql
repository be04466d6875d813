{% from "corpus/text.sql" import in_order, opens_token, printed %}
{# Two words so far apart, or further, are printed with an ellipsis between them. #}
{% set gapped_from = 6 %}

{# The Arabic article and attached pronoun: each a token of its own, but written as part of its host. #}
{% macro is_article(word) -%}
({{ word }}.lemma = 'ال' and {{ word }}.upos = 'DET' and not {{ word }}.space_after)
{%- endmacro %}
{% macro is_attached_pronoun(word) -%}
({{ word }}.lemma = 'هو' and not {{ opens_token(word) }})
{%- endmacro %}

{# The words of spans, each with the `text` that it prints and the `gap` after it.
   `words` has each span's `first_id`, `last_id`, `is_gapped` and `marked` ids, for each token from one before the span
   to one after it. The columns in `span` tell the spans apart. #}
{% macro printed_words(words, span) -%}
select
    near.*,
    -- A multiword token that the span cuts through gives only the forms inside it.
    case
        when near.is_gapped or (lead(near.id) over so_far is null and near.surface != '') then near.form
        when bool_and(not {{ opens_token("near") }}) over so_far then near.form
        else {{ printed("near") }}
    end as text,
    case
        when lead(near.id) over so_far > near.id + 1 then ' … '
        when lead(near.id) over so_far is not null and near.space_after then ' '
        else ''
    end as gap
from {{ words }} as near
where
    case
        when near.is_gapped then list_contains(near.marked, near.id)
        when near.id < near.first_id then {{ is_article("near") }}
        when near.id > near.last_id then {{ is_attached_pronoun("near") }}
        else true
    end
window so_far as (partition by {{ span }} order by near.id)
{%- endmacro %}

{# An aggregate over the rows of `printed_words`: a span's wording, with each word spelled as `text`. #}
{% macro wording(text="text") -%}
{{ in_order(text ~ " || gap", "id") }}
{%- endmacro %}
