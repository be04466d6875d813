{% from "count/macros.sql" import meets %}
-- The term of each word as a window's node and as its collocate, or 0 where it cannot be one.
-- Reads: lexicon
select
    word,
    if({{ meets(grammar, window.node) }}, term, 0) as base,
    if({{ meets(grammar, window.collocate) }}, term, 0) as collocate
from lexicon
