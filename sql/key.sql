{# What names a pair within a corpus. It is text, and so outlasts any recount. Python reads these lists too. #}
{% set KEY = ["relation", "base", "base_pos", "collocate", "collocate_pos"] %}
{# Judgements, and lists that users write, leave out the parts of speech. #}
{% set LEMMA_KEY = ["relation", "base", "collocate"] %}

{# The columns of the key, of a row if one is named. #}
{% macro key(row=none, columns=KEY) -%}
{% for column in columns %}{{ row ~ "." if row }}{{ column }}{{ ", " if not loop.last }}{% endfor %}
{%- endmacro %}

{# Whether two rows are of one pair. #}
{% macro same_pair(left, right, columns=KEY) -%}
{% for column in columns %}{{ left }}.{{ column }} = {{ right }}.{{ column }}{{ " and " if not loop.last }}{% endfor %}
{%- endmacro %}
