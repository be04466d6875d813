{% from "lookup/cql_macros.sql" import plain %}
-- The words of a plain query, spelled as in query_spellings.sql.
select list_transform($words::varchar[], lambda word: {{ plain(corpus, "word", arabic) }}) as words
