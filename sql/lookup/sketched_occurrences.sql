{% from "lookup/words_macros.sql" import among %}
-- The occurrences of some `pairs`, each of which has one of a few `terms`. Finding them reads the whole corpus.
-- Reads: pairs
-- Leaves: sketched_occurrences
create or replace temp table sketched_occurrences as
{% for end in ["base", "collocate"] %}
select occurrences.* from {{ corpus }}.occurrences as occurrences
semi join pairs
    on
        occurrences.relation = pairs.relation_code
        and occurrences.base = pairs.base_code and occurrences.collocate = pairs.collocate_code
        and {{ "not" if end == "collocate" }} {{ among("pairs.base_code", terms) }}
where {{ among("occurrences." ~ end, terms) }}
{{ "union all" if not loop.last }}
{% endfor %}
