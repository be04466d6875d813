-- Stores the returned rows that differ, and counts each annotator's.
-- Reads: changes
update coded_rounds.judgements as judgements set replaced_at = timezone('UTC', now())
from changes
where
    judgements.round = $round and judgements.replaced_at is null
    and judgements.id = changes.id and judgements.annotator = changes.annotator and changes.is_different;

update coded_rounds.judgements as judgements
set copies = list_sort(list_distinct(list_concat(judgements.copies, changes.copies)))
from changes
where
    judgements.round = $round and judgements.replaced_at is null
    and judgements.id = changes.id and judgements.annotator = changes.annotator and changes.label != '';

insert into coded_rounds.judgements by name
select
    $round as round,
    id,
    annotator,
    new_answers[1] as label,
    new_answers[2] as lexical_function,
    new_answers[3] as comment,
    path,
    copies,
    timezone('UTC', now()) as imported_at
from changes
where is_different and coalesce(new_answers[1], new_answers[2], new_answers[3]) is not null;

select
    annotator,
    count(distinct path) as sheets,
    count(*) filter (old_answers[1] is null and label != '') as new,
    count(*) filter (old_answers[1] is not null and new_answers[1] is not null and is_different) as changed,
    count(*) filter (label != '' and not is_different) as unchanged,
    count(*) filter (old_answers[1] is not null and new_answers[1] is null) as withdrawn,
    count(*) filter (label = '') as empty
from changes
group by annotator
order by annotator
