-- A filtered corpus's word counts. As a view, they cost nothing until they are read.
drop table {{ corpus }}.word_counts;

create {{ "table" if at_once else "view" }} {{ corpus }}.word_counts as
select
    word,
    count(*) as frequency
from {{ corpus }}.tokens
group by word
{% if at_once %}order by word{% endif %}
