{% from "lookup/wordlist_macros.sql" import items %}
-- The forms or lemmas that n-grams are made of, numbered from the commonest, and the words behind each.
-- Leaves: gram_items
create or replace temp table gram_items as
select
    (row_number() over (order by sum(frequency) desc, item asc))::integer as code,
    item,
    sum(frequency)::bigint as frequency,
    list(word) as words
from ({{ items(corpus, unit) }})
-- A parser may tag the hyphen of anti-corruption like its neighbours.
where upos = 'SYM' or not regexp_full_match(item, '[\p{Pd}\p{Ps}\p{Pe}.,;:!?"“”«»…]+')
group by item
