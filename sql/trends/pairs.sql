{% from "score/scope.sql" import has_name, in_relations %}
-- The pairs that are frequent enough to be tested, each with the `usual` pair that it is counted under.
-- Leaves: trend_pairs
create or replace temp table trend_pairs as
with frequent_pairs as (
    select relation, base, collocate, frequency from {{ corpus }}.pairs
    where
        frequency >= $min_freq and {{ in_relations(relations) }}
        {% if relations is none %}
        -- "use of" mostly repeats the trend of "use", and would crowd out the pairs of two full words.
        and collocate not in (select terms.term from {{ corpus }}.terms as terms where terms.pos = 'ADP')
        {% endif %}
        {% if not names %}and not {{ has_name(corpus) }}{% endif %}

),

-- A modifier and its head count under their commonest parse, or a lost hyphen (fellow-citizen) would be a trend.
parses as (
    select
        found.relation,
        found.base,
        found.collocate,
        first({ 'relation': found.relation, 'base': found.base, 'collocate': found.collocate }) over (
            partition by if(shared.base_end = 'head', [bases.lemma, partners.lemma], [partners.lemma, bases.lemma])
            order by found.frequency desc, shared.family asc, bases.pos asc, partners.pos asc
        ) as usual
    from frequent_pairs as found
    inner join {{ corpus }}.relations as shared on found.relation = shared.relation
    inner join {{ corpus }}.terms as bases on found.base = bases.term
    inner join {{ corpus }}.terms as partners on found.collocate = partners.term
    where list_contains($modifiers::varchar[], shared.family)
)

select
    relation,
    base,
    collocate,
    coalesce(parses.usual, { 'relation': relation, 'base': base, 'collocate': collocate }) as usual
from frequent_pairs
left join parses using (relation, base, collocate) -- noqa: ST07
