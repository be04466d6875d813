-- For each candidate and side, whether that word heads a list: one that is long enough, and has both classes.
-- Reads: given_pairs
select
    {% for side in ["base", "collocate"] %}
    coalesce(headword, '{{ side }}') = '{{ side }}'
    and count(*) over of_{{ side }} >= $min_candidates
    and min(label) over of_{{ side }} != max(label) over of_{{ side }} as {{ side }}{{ "," if not loop.last }}
    {% endfor %}
from given_pairs
window
    of_base as (partition by language, relation, base, base_pos, coalesce(headword, 'base')),
    of_collocate as (partition by language, relation, collocate, collocate_pos, coalesce(headword, 'collocate'))
order by place
