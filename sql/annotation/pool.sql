-- Each ranking's n-best lists, in the order that `export` gives.
-- Reads: offered
insert into coded_rounds.pools
{% for ranking in rankings %}
select
    $round as round,
    language,
    {{ "null" if across_relations else "relation" }} as list_relation,
    {{ bind(ranking.name) }} as ranking,
    row_number() over (
        partition by language, list_relation
        order by scores[{{ loop.index }}] desc, frequency desc, relation asc, base asc, collocate asc
    ) as rank,
    relation,
    base,
    collocate
from offered
qualify rank <= $pool
{{ "union all" if not loop.last }}
{% endfor %}
