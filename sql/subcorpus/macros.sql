{# The line of some comments that gives a field, or ''. Only the distinct lines then need parsing. #}
{% macro line_of(comments, field, prefix, is_ascii) -%}
{% set text = comments if is_ascii else "nfc_normalize(" ~ comments ~ ")" %}
if(
    contains({{ text }}, {{ field }}),
    regexp_extract(
        {{ text }}, '(?m)^\x{FEFF}?#[ \t]*{{ prefix }}' || regexp_escape({{ field }}) || '(?:[ \t]*=.*|: .*| +[^=\s]+[ \t\r]*)$'
    ),
    ''
)
{%- endmacro %}

{# Comments less the usual lines of ids. Few distinct ones are then left to parse. #}
{% macro unlabelled(comments) -%}
regexp_replace({{ comments }}, '(?m)^# (?:sent_id|newdoc id) = [^\n]*', '', 'g')
{%- endmacro %}

{# Whether the key of a comment is a field, and not an id, a setting of the file, or a name that is taken. #}
{% macro is_field(key) -%}
(
    {{ key }} not in ('', 'id', 'newdoc', 'text', 'doc_id', 'sent_id', 'source', 'file', 'document', 'sentence')
    and not starts_with({{ key }}, 'global.')
)
{%- endmacro %}

{# The name of the folder that a file is in, as far as its path was typed, or ''. #}
{% macro folder_of(name) -%}
nfc_normalize(regexp_extract({{ name }}, '([^/\\]*[^/\\.~][^/\\]*)[/\\][^/\\]*$', 1))
{%- endmacro %}

{# The values of some of the fields as one text, to match the rows of a user's table on. #}
{% macro key_of(fields, key_fields) -%}
concat_ws(chr(9){% for field in key_fields %}, value_{{ fields.index(field) }}{% endfor %})
{%- endmacro %}

{# What the first group of $pattern matches in a value, else all that the pattern does, else null. #}
{% macro matched(value) -%}
coalesce(
    nullif(regexp_extract({{ value }}, '(?:' || $pattern || ')()', 1), ''),
    nullif(regexp_extract({{ value }}, $pattern), '')
)
{%- endmacro %}

{# The number that a text is, with a decimal point or comma, or null. #}
{% macro number_in(text) -%}
try_cast(replace({{ text }}, ',', '.') as double)
{%- endmacro %}
