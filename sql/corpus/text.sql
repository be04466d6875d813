{# Text is rebuilt from tokens with these macros and those of printing.sql, and in no other way. #}

{# An aggregate: the texts of a group in the order of `place`, or of its rows that meet `only`. Null if there are none.
   An ordered string_agg would set aside far more memory for each group. #}
{% macro in_order(text, place, separator="''", only=none) -%}
array_to_string(
    list_transform(
        list_sort(list({ 'place': {{ place }}, 'text': {{ text }} }){% if only %} filter ({{ only }}){% endif %}),
        lambda part: part['text']
    ),
    {{ separator }}
)
{%- endmacro %}

{# What a row of `words` prints. A multiword token is printed whole on its first word, and its others print nothing. #}
{% macro printed(word) -%}
coalesce({{ word }}.surface, {{ word }}.form)
{%- endmacro %}

{# Whether a row of `words` begins a printed token, as all do but the later words of a multiword token. #}
{% macro opens_token(word) -%}
({{ word }}.surface is distinct from '')
{%- endmacro %}

{# A text and the space that follows it, if one does. #}
{% macro spaced(text, space_after) -%}
({{ text }} || repeat(' ', ({{ space_after }})::int))
{%- endmacro %}

{# An aggregate: a group's tokens as they were written, with no space at the end. #}
{% macro running_text(text, space_after, place, only=none) -%}
rtrim({{ in_order(spaced(text, space_after), place, only=only) }}, ' ')
{%- endmacro %}

{# An aggregate: a group's forms without any spaces, which is the same however a sentence was cut into words. #}
{% macro run_together(form, place) -%}
{{ in_order("replace(" ~ form ~ ", ' ', '')", place) }}
{%- endmacro %}

{# The text of each sentence. #}
{% macro sentence_texts(corpus) -%}
select
    tokens.sentence,
    {{ running_text(printed("words"), "links.space_after", "links.id") }} as text
from {{ corpus }}.tokens as tokens
inner join {{ corpus }}.words as words on tokens.word = words.word
inner join {{ corpus }}.links as links on tokens.link = links.link
group by tokens.sentence
{%- endmacro %}

{# A document's metadata: the fields in its opening comments, less those that describe sentences. #}
{% macro document_metadata(comments, sentence_fields) -%}
map_from_entries(
    list_filter(
        map_entries(coded.metadata({{ comments }})),
        lambda field: not list_contains({{ sentence_fields }}, field.key) and not starts_with(field.key, 'global.')
    )
)
{%- endmacro %}

{# A sentence's metadata: its comments, less the `meta::` lines that describe its document. #}
{% macro sentence_metadata(comments) -%}
coded.metadata(regexp_replace({{ comments }}, '(?m)^\x{FEFF}?#[ \t]*(meta::|global\.).*$', '', 'g'))
{%- endmacro %}
