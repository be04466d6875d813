{% from "ranking/_pair.sql" import WORD_WEIGHTS %}
{% from "ranking/_words.sql" import slot_weights %}
-- Replaces the weights of the stale lemmas.
-- Reads: stale_lemmas
delete from coded.word_weights
where model = $model and corpus_id = $corpus_id and lemma in (select stale_lemmas.lemma from stale_lemmas);

insert into coded.word_weights by name
with {{ slot_weights(pairs) }}

select
    $model as model,
    $corpus_id as corpus_id,
    {% for column in WORD_WEIGHTS %}
    slot_weights.{{ column }},
    {% endfor %}
    stale_lemmas.fingerprint
from slot_weights
inner join stale_lemmas on slot_weights.lemma = stale_lemmas.lemma
order by slot_weights.slot;
