{# Comments with `# key: value`, and a key with one more word, written as `# key=value`. #}
{% macro with_equals_signs(comments) -%}
regexp_replace({{ comments }}, '(?m)^(\x{FEFF}?#[ \t]*[\w.-]+)(?:: +([^\n]*)| +([^=\s]+)[ \t\r]*)$', '\1=\2\3', 'g')
{%- endmacro %}

{# What a key may start with to say that it describes the document, as a regular expression. #}
{% set OF_DOCUMENT = "(?:meta::|(?i:newdoc)[ _])" %}

{# The `key` and the `value` of a line with an equals sign, without that start. The key of any other line is empty. #}
{% macro key_and_value(line) -%}
regexp_extract(nfc_normalize({{ line }}), '^\x{FEFF}?#\s*{{ OF_DOCUMENT }}?([^=]*?)\s*=\s*(.*?)\s*$', ['key', 'value'])
{%- endmacro %}
