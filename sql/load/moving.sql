{% from "load/macros.sql" import wordings %}
-- The sentences that become repeats, and those that stop being ones. Of those with the same forms, the first in the
-- $order of sources is none.
-- Leaves: moving
create or replace temp table moving as
{% if dedupes %}
with ranked as materialized (
    select
        wordings.*,
        sources.place
    from ({{ wordings(corpus) }}) as wordings
    inner join unnest($order::integer[]) with ordinality as sources (source, place) on wordings.source = sources.source
),

firsts as (
    select arg_min(sentence, place * 2147483648 + sentence) as sentence
    from ranked
    group by length, wording
)

select
    ranked.sentence,
    firsts.sentence is null as is_repeat
from ranked
left join firsts on ranked.sentence = firsts.sentence
where ranked.is_repeat != (firsts.sentence is null);
{% else %}
select
    sentence,
    false as is_repeat
from {{ corpus }}.repeated_sentences;
{% endif %}
