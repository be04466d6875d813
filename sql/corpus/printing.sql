{% from "corpus/text.sql" import in_order, opens_token, printed %}
{# Two words so far apart, or further, are printed with an ellipsis between them. #}
{% set gapped_from = 6 %}

{# The Arabic article and attached pronoun: each a token of its own, but written as part of its host. #}
{% macro is_article(word, token=none) -%}
({{ word }}.lemma = 'ال' and {{ word }}.upos = 'DET' and not {{ token or word }}.space_after)
{%- endmacro %}
{% macro is_attached_pronoun(word) -%}
({{ word }}.lemma = 'هو' and not {{ opens_token(word) }})
{%- endmacro %}

{# What a word prints in the span that the window `so_far` runs through. A multiword token that the span cuts through
   gives only the forms inside it. #}
{% macro printed_within(word) -%}
case
    when lead({{ word }}.id) over so_far is null and {{ word }}.surface != '' then {{ word }}.form
    when bool_and(not {{ opens_token(word) }}) over so_far then {{ word }}.form
    else {{ printed(word) }}
end
{%- endmacro %}

{# The words of spans, each with the `text` that it prints and the `gap` after it.
   `words` has each span's `first_id`, `last_id`, `is_gapped` and `marked` ids, for each token from one before the span
   to one after it. The columns in `span` tell the spans apart. #}
{% macro printed_words(words, span) -%}
select
    near.*,
    case when near.is_gapped then near.form else {{ printed_within("near") }} end as text,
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

{# An aggregate over the rows of `printed_words`: a span's wording. #}
{% macro wording() -%}
{{ in_order("text || gap", "id") }}
{%- endmacro %}
