{% from "subcorpus/macros.sql" import key_of, number_in %}
-- The rows of a table that meet the conditions. Of several `=` and `~` on one field, any will do.
-- Reads: described, user_rows
-- Leaves: meeting
create or replace temp table meeting as
select {{ kept }} from {{ rows }}
where
    true
    {% for field in fields %}
    {% set column = "value_" ~ loop.index0 %}
    {% set own = conditions | selectattr("field", "eq", field) | list %}
    {% for each in own if each.operator in ("=", "~") %}
    {{ "and (" if loop.first else "or" }}
    {% if each.operator == "=" %}{{ column }} = {{ bind(each.value) }}
    {% else %}regexp_full_match({{ column }}, {{ bind(each.pattern) }}){% endif %}
    {{ ")" if loop.last }}
    {% endfor %}
    {% for each in own if each.operator not in ("=", "~") %}
    {% set given = bind(each.pattern if each.operator == "!~" else each.value) %}
    {% if each.operator == "!=" %}
    and {{ column }} != {{ given }}
    {% elif each.operator == "!~" %}
    and not regexp_full_match({{ column }}, {{ given }})
    {% else %}
    -- Numbers compare as numbers. Text compares over the length given, so 2010-05-01 is <= 2010; "unknown" is neither.
    and coalesce(
        {{ number_in(column) }} {{ each.operator }} {{ number_in(given) }}
        and isfinite({{ number_in(column) }}),
        left({{ column }}, length({{ given }})) {{ each.operator }} {{ given }}
        and {{ column }} != '' and regexp_matches({{ column }}, '^\d') = regexp_matches({{ given }}, '^\d')
    )
    {% endif %}
    {% endfor %}
    {% endfor %}
    {% if key_fields %}
    and {{ key_of(fields, key_fields) }} in (
        select listed.key from coded.subcorpus_keys as listed
        where listed.corpus_id = {{ corpus.id }}
    )
    {% endif %}
