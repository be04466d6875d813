{% from "lookup/examples_macros.sql" import tokens_in %}
-- The tokens of each occurrence that its wording may need.
-- Reads: worded
-- Leaves: worded_tokens
create or replace temp table worded_tokens as
select
    worded.occurrence,
    tokens.word,
    tokens.id,
    {% if style.as_written %}
    worded.has_marker and tokens.head = worded.dependent_id and tokens.deprel = 'case' as is_marker,
    {% else %}
    tokens.head,
    tokens.deprel,
    {% endif %}
    tokens.space_after
from ({{ tokens_in(corpus, "worded") }}) as tokens
inner join worded on tokens.sentence = worded.sentence
where
    tokens.id between worded.first_id - 1 and worded.last_id + 1
    {% if style.as_written %}
    or (worded.has_marker and tokens.deprel = 'case')
    {% else %}
    or tokens.head in (worded.first_id, worded.last_id) or tokens.deprel in ('case', 'fixed')
    {% endif %}
