{% from "lexicon/_collocability.sql" import WEIGHTS, collocability, evidence, starting_odds %}
{% from "lexicon/_collocability.sql" import lexical_function, lexicon_joins %}
-- Each pair's collocability, term by term.
-- Reads: found
select
    found.relation,
    found.base,
    found.collocate,
    {{ collocability("found") }} as score,
    patterned.lexicon_pattern as pattern,
    case when patterned.lexicon_pattern like '%noun%' then as_noun.lexicon_class end as base_class,
    {{ lexical_function() }} as function,
    unnest(['pattern'{% for name in WEIGHTS %}, '{{ name }}'{% endfor %}]) as evidence,
    unnest([null{% for name in WEIGHTS %}, {{ evidence(name, "found") }}::double{% endfor %}]) as value,
    unnest([
        {{ starting_odds() }}
        {% for name, weight in WEIGHTS.items() %}, {{ weight }} * {{ evidence(name, "found") }}{% endfor %}
    ]) as log_odds
from found
{{ lexicon_joins("found", "$language") }}
order by found.place, abs(log_odds) desc, evidence
