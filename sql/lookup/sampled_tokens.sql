{% from "lookup/examples_macros.sql" import tokens_in %}
-- The tokens of the sampled sentences.
-- Reads: sampled
-- Leaves: sampled_tokens
create or replace temp table sampled_tokens as
select * exclude (head, deprel) from ({{ tokens_in(corpus, "sampled") }})
