{% from "corpus/codes.sql" import family_of %}
{% from "corpus/printing.sql" import gapped_from %}
{% from "lookup/examples_macros.sql" import lot, wanted_occurrences %}
-- The few occurrences that each wanted pair is worded from, chosen by their ids alone. At each of its best distances,
-- they are drawn from the earliest stretches of 65,536 sentences, so that few blocks of tokens need to be read.
-- `weight` is in proportion to how many occurrences each stands for.
-- Reads: wanted, window_occurrences
-- Leaves: worded
create or replace temp table worded as
with spaced as materialized (
    select
        pair,
        relation,
        base,
        collocate,
        collocate_id - base_id as distance,
        count(*) as frequency,
        min_by((sentence::bigint << 32) + base_id, (sentence >> 16) + {{ lot("found") }}, {{ readings }}) as places
    from ({{ wanted_occurrences(corpus, batch) }}) as found
    group by all
),

{% if style.as_written %}
rated as (
    select
        spaced.*,
        spaced.frequency as merit,
        relations.kind = 'dependency' and relations.marker is not null as has_marker,
        relations.base_end = 'head' as base_is_head
    from spaced
    inner join {{ corpus }}.relations as relations on spaced.relation = relations.relation
),
{% else %}
named as materialized (
    select * from {{ corpus }}.terms
    where term in (select unnest([spaced.base, spaced.collocate]) from spaced)
),

opening as materialized (
    select min(sentence) as sentence from {{ corpus.owner }}.sentences
),

-- The order of the language, in each relation.
usual as (
    select
        {{ family_of("relation") }} as family,
        avg((base_id < collocate_id)::integer) >= 0.5 as base_first
    from {{ corpus.owner }}.occurrences
    where sentence < (select opening.sentence + 5000 from opening)
    group by all
),

rated as (
    select
        spaced.*,
        bases.lemma as base_lemma,
        collocates.lemma as collocate_lemma,
        relations.kind,
        relations.unordered,
        relations.marker is not null as has_marker,
        -- Without a tree, a verb is the head, or else anything but an adjective.
        case
            when relations.unordered then spaced.distance > 0
            when relations.kind = 'dependency' then relations.base_end = 'head'
            when (bases.pos = 'VERB') != (collocates.pos = 'VERB') then bases.pos = 'VERB'
            when (bases.pos = 'ADJ') != (collocates.pos = 'ADJ') then (bases.pos = 'NOUN' or collocates.pos = 'ADV')
            else spaced.distance > 0
        end as base_is_head,
        coalesce(
            {{ bind(style.verb_first) }}::boolean, if(relations.kind = 'dependency', usual.base_first = base_is_head, null), true
        ) as verb_first,
        list_contains($subjects::bigint[], {{ family_of("spaced.relation") }}) as is_subject,
        -- A noun on the unusual side of its verb is mostly a passive's subject, or has a relative clause.
        list_has_all([bases.pos, collocates.pos], ['NOUN', 'VERB'])
        and (spaced.distance > 0) is distinct from if(
            relations.kind = 'dependency' and not is_subject and if(base_is_head, bases.pos, collocates.pos) = 'VERB',
            verb_first = base_is_head,
            usual.base_first
        ) as is_turned,
        spaced.frequency / (1 + abs(spaced.distance)) / if(is_turned, 8, 1) as merit
    from spaced
    inner join named as bases on spaced.base = bases.term
    inner join named as collocates on spaced.collocate = collocates.term
    inner join {{ corpus }}.relations as relations on spaced.relation = relations.relation
    left join usual on {{ family_of("spaced.relation") }} = usual.family
),
{% endif %}

ranked as (
    select
        *,
        row_number() over by_merit as rank
    from rated
    window by_merit as (
        partition by pair
        order by abs(distance) >= {{ gapped_from }}, merit desc, abs(distance), distance, base, collocate
    )
    qualify rank <= {{ distances }} and merit * {{ 2 if style.as_written else 8 }} >= first(merit) over by_merit
),

best as (
    select
        * exclude (places),
        unnest(places) as place,
        frequency * 840 // len(places) as weight
    from (
        {% if style.as_written %}
        select * from ranked
        {% else %}
        -- Further on in a large corpus, each occurrence costs a block of its own, so only the best few are read.
        select ranked.* replace (
            list_filter(places, lambda place, nth: (place >> 32) < opening.sentence + 131072 or (rank = 1 and nth <= 3))
                as places
        )
        from ranked cross join opening
        {% endif %}
    )
)

select
    * exclude (relation, base, collocate, frequency, merit, rank),
    row_number() over () as occurrence,
    (place >> 32)::integer as sentence,
    (place & 4294967295)::integer as base_id,
    base_id + least(distance, 0) as first_id,
    base_id + greatest(distance, 0) as last_id,
    base_id + if(base_is_head, 0, distance) as head_id,
    base_id + if(base_is_head, distance, 0) as dependent_id,
    abs(distance) >= {{ gapped_from }} as is_gapped
from best
