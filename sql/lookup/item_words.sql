{% from "lookup/wordlist_macros.sql" import items %}
-- The words that are counted under one item.
select word from ({{ items(corpus, unit) }})
where item = $item and pos = $pos{% if tags %} and upos in (select unnest($tags)){% endif %}
