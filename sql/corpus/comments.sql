{# A key of one word, in any script. #}
{% set ONE_WORD = "[\\pL\\pM\\pN_.-]+" %}

{# Comments with `# key: value`, and a key with one more word, written as `# key=value`. #}
{% macro with_equals_signs(comments) -%}
regexp_replace({{ comments }}, '(?m)^(\x{FEFF}?#[ \t]*{{ ONE_WORD }})(?:: +([^\n]*)| +([^=\s]+)[ \t\r]*)$', '\1=\2\3', 'g')
{%- endmacro %}

{# The comment lines, cut off after their sign if they have one. Few distinct ones are then left to parse. #}
{% macro without_values(comments) -%}
regexp_extract_all({{ comments }}, '(?m)^\x{FEFF}?#(?:[ \t]*{{ ONE_WORD }}: |[^=\n]*=?)')
{%- endmacro %}

{# What a key may start with to say that it describes the document, as a regular expression. #}
{% set OF_DOCUMENT = "(?:meta::|(?i:newdoc)[ _])" %}

{# The `key` and the `value` of a line with an equals sign, without that start. The key of any other line is empty. #}
{% macro key_and_value(line) -%}
regexp_extract(nfc_normalize({{ line }}), '^\x{FEFF}?#\s*{{ OF_DOCUMENT }}?([^=]*?)\s*=\s*(.*?)\s*$', ['key', 'value'])
{%- endmacro %}
