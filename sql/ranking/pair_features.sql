{% from "ranking/_pair.sql" import PAIR_FEATURES, is_word, pair_feature %}
-- The slots and the association measures of each candidate, and what its base's class adds to its collocate's rating.
-- Reads: to_rank, slots
select
    to_rank.place,
    $first_slot + bases.slot as base_slot,
    $first_slot + collocates.slot as collocate_slot,
    list_dot_product(bases.by_class, collocates.by_class)::double as class_rating
    {% for name in PAIR_FEATURES %}
    , {{ pair_feature(name, "to_rank", "bases.", "collocates.") }} as {{ name }}
    {% endfor %}
from to_rank
inner join slots as bases on {{ is_word("bases.", "base", "to_rank") }}
inner join slots as collocates on {{ is_word("collocates.", "collocate", "to_rank") }}
order by to_rank.place
