{% from "ranking/_trained.sql" import with_training %}
-- Takes the pairs that a model was trained on out of the table `offered`, and counts them.
-- Reads: offered
delete from offered
where rowid in (
    select known.place from ({{ with_training("(select *, rowid as place from offered)") }}) as known
    where known.is_trained
)
