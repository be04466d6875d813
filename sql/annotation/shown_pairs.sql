{% from "annotation/macros.sql" import ANY_WORD %}
-- The pairs on each candidate's page of examples. A comparison's are those of both lists, in alphabetical order so as
-- to give neither ranking away.
-- Reads: sheet_rows
select
    id,
    relation,
    {% if is_comparison %}
    if(collocate = {{ ANY_WORD }}, base, partner) as base,
    if(collocate = {{ ANY_WORD }}, partner, collocate) as collocate
from sheet_rows, unnest(list_distinct(list_a || list_b)) as partners (partner)
    {% else %}
    base,
    collocate
from sheet_rows
    {% endif %}
where corpus = $corpus
order by all
