{% from "corpus/codes.sql" import summed_over %}
{% from "lookup/examples_macros.sql" import lot %}
{% from "lookup/sketch_macros.sql" import around %}
{% from "lookup/words_macros.sql" import among %}
-- Reads: unit_links, unit_places
{# Whether an occurrence has one of `terms` at this end, and comes `before` a sentence. Either may be left open. #}
{% macro searched(end) -%}
{{ among("found." ~ end, terms) if terms else "true" }}{% if before %} and found.sentence < {{ before | int }}{% endif %}
{%- endmacro %}

{# As `around`, for the one unit in `unit_links`, with its own frequencies, and its own marginal as in count/pairs.sql.
   The partner's marginal and the sample size are those of the relation, so they come from its pair with an anchor. #}
{% macro around_unit(corpus, expression, relations) -%}
with counted as (
    select
        relation,
        role,
        partner,
        min(anchor) as anchor,
        count(*) as frequency,
        count(distinct document) as documents,
        sum(count(*)) over (partition by role, {{ summed_over(expression.families, "relation", "role") }})::bigint as marginal
    from unit_links
    group by relation, role, partner
)

select stored.* replace (
    {{ expression.codes[0] }} as term,
    counted.frequency as frequency,
    counted.documents as documents,
    if(stored.is_base, counted.marginal, stored.base_frequency) as base_frequency,
    if(stored.is_base, stored.collocate_frequency, counted.marginal) as collocate_frequency,
    -- Not "take care of of …".
    replace(stored.heading, '{word} ' || {{ bind(expression.phrase.split()[-1]) }} || ' ', '{word} ') as heading
)
from ({{ around(corpus, corpus ~ ".pairs", expression.codes, relations) }}) as stored
inner join counted
    on
        stored.relation = counted.relation and stored.role = counted.role and stored.term = counted.anchor
        and if(stored.is_base, stored.collocate, stored.base) = counted.partner
{%- endmacro %}

{# The rows of `sampled` for the units of three words or more. The outer two words stand for the pair. #}
{% macro sampled_units(corpus) -%}
with kept as (
    select * from (
        select unit as pair, sentence, ids, list_min(ids) as base_id, list_max(ids) as collocate_id from unit_places
        where len(ids) > 2
    ) as found
    qualify row_number() over (partition by pair order by {{ lot("found") }}, sentence, ids) <= $size
)

select
    kept.pair,
    kept.sentence,
    kept.base_id,
    kept.collocate_id,
    list_sort(list_distinct(kept.ids || list(verbs.particle_id))) as marked
from kept
left join (
    select * from {{ corpus }}.phrasal_verbs
    where sentence in (select kept.sentence from kept)
) as verbs on kept.sentence = verbs.sentence and list_contains(kept.ids, verbs.id)
group by kept.pair, kept.sentence, kept.ids, kept.base_id, kept.collocate_id
{%- endmacro %}
