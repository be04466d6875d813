{% from "ranking/_pair.sql" import is_word, log_odds %}
{% from "ranking/_words.sql" import slot_weights %}
-- The log odds of each candidate.
-- Reads: to_rank
with {{ slot_weights(pairs) }}

select {{ log_odds("to_rank", "bases.", "collocates.") }} as log_odds
from to_rank
inner join slot_weights as bases on {{ is_word("bases.", "base", "to_rank") }}
inner join slot_weights as collocates on {{ is_word("collocates.", "collocate", "to_rank") }}
order by to_rank.place
