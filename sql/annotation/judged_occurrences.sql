{% from "score/marginals.sql" import decoded %}
-- Where the judged pairs occur in a source file.
with occurrences as ({{ decoded(corpus, corpus ~ ".occurrences") }})

select
    occurrences.sentence,
    occurrences.base_id,
    occurrences.collocate_id,
    judged.relation,
    judged.verdict = 'accepted' as is_accepted,
    judged.lexical_function,
    judged.base,
    judged.collocate
from occurrences
inner join judged
    on occurrences.relation = judged.relation and occurrences.base = judged.base and occurrences.collocate = judged.collocate
order by all
