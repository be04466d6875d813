{% from "ranking/_pair.sql" import WORD_WEIGHTS %}
{% from "ranking/_words.sql" import slot_weights %}
-- Gives a filtered corpus a model's weights, which a stored one has in coded.word_weights.
create table if not exists {{ corpus }}.word_weights as
select * from coded.word_weights where false;

insert into {{ corpus }}.word_weights by name
with {{ slot_weights(pairs) }}

select
    $model as model,
    $corpus_id as corpus_id,
    {{ WORD_WEIGHTS | join(", ") }}
from slot_weights;
