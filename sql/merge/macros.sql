{% from "count/macros.sql" import source_words %}
{# A table of a corpus or a shard. Words are compared by their files' lemmas, since the languages may differ. #}
{% macro entries(owner, table) -%}
{% if table != "words" %}{{ owner }}.{{ table }}
{%- elif owner.catalog is defined %}{{ source_words(owner, owner.corpus.id, owner.catalog) }}
{%- else %}{{ source_words(owner, owner.id) }}{% endif %}
{%- endmacro %}

{# The same table of every shard, with the shard's number. #}
{% macro gathered(shards, table) -%}
{% for shard in shards %}
select {{ shard.number }} as shard, * from {{ entries(shard, table) }}
{{ "union all" if not loop.last }}
{% endfor %}
{%- endmacro %}

{# Adds to a dictionary of the corpus the entries that only the shards have. #}
{% macro add_entries(corpus, shards, table, code, columns) -%}
insert into {{ corpus }}.{{ table }} by name
select
    *,
    (select coalesce(max(known.{{ code }}), 0) from {{ corpus }}.{{ table }} as known)
    + row_number() over (order by {{ columns | join(", ") }}) as {{ code }}
from (
    select {{ columns | join(", ") }} from ({{ gathered(shards, table) }})
    except
    select {{ columns | join(", ") }} from {{ entries(corpus, table) }}
)
{%- endmacro %}

{# Each entry of each shard's dictionary, with its code `before` in the shard and `after` in the corpus. #}
{% macro codes(corpus, shards, table, code, columns) -%}
select
    theirs.shard,
    theirs.{{ code }} as before,
    min(ours.{{ code }}) as after
from ({{ gathered(shards, table) }}) as theirs
inner join {{ entries(corpus, table) }} as ours
    on true{% for column in columns %} and theirs.{{ column }} is not distinct from ours.{{ column }}{% endfor %}

group by all
order by theirs.shard
{%- endmacro %}

{# Joins `name.after`, the corpus's code for a shard's code. #}
{% macro recoded(shard, code, name, column) -%}
inner join {{ code }}_map as {{ name }} on {{ name }}.shard = {{ shard.number }} and {{ column }} = {{ name }}.before
{%- endmacro %}
