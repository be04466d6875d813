{% from "ranking/_words.sql" import word_features %}
-- Every feature of every slot.
-- Reads: slots
with {{ word_features(pairs) }}

select
    $first_slot + slots.slot as slot,
    lemma_features.family,
    lemma_features.feature,
    lemma_features.amount
from lemma_features
inner join slots on lemma_features.lemma = slots.lemma
union all
select $first_slot + slot as slot, family, feature, amount from slot_features
