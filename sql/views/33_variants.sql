{% from "corpus/printing.sql" import gapped_from, is_article, is_attached_pronoun, printed_words, wording %}
{% from "corpus/text.sql" import in_order %}
{% from "key.sql" import key %}
{% from "score/marginals.sql" import decoded %}
{% set is_between %}
id > first_id and id < last_id and not {{ is_article("printed") }} and not {{ is_attached_pronoun("printed") }}
{% endset %}
-- One row for each way in which a pair is written: its spelling, its inflection and the words in between.
-- It is computed from the tokens, so filter it by pair in a large corpus. Window relations are left out.
-- wording: The text from one word to the other, with the Arabic article and attached pronoun. … stands for a long gap.
-- base_form: The base as it is written.
-- collocate_form: The collocate as it is written.
-- in_between: The words between the two, apart from the Arabic article and attached pronoun.
-- frequency: How often the pair is written so. A pair's variants add up to its frequency.

with spanned as (
    {% for corpus in corpora %}
    select
        spans.*,
        links.id,
        links.space_after,
        words.form,
        words.lemma,
        words.upos,
        words.surface
    from (
        select
            *,
            least(base_id, collocate_id) as first_id,
            greatest(base_id, collocate_id) as last_id,
            abs(base_id - collocate_id) >= {{ gapped_from }} as is_gapped,
            [base_id, collocate_id] as marked
        from ({{ decoded(corpus, corpus ~ ".occurrences") }})
    ) as spans
    inner join {{ corpus }}.tokens as tokens on spans.sentence = tokens.sentence
    inner join {{ corpus }}.links as links on tokens.link = links.link
    inner join {{ corpus }}.words as words on tokens.word = words.word
    where links.id between spans.first_id - 1 and spans.last_id + 1
    {{ "union all" if not loop.last }}
    {% endfor %}
),

printed as ({{ printed_words("spanned", "corpus, " ~ key() ~ ", sentence, base_id, collocate_id") }}),

worded as (
    select
        corpus,
        {{ key() }},
        {{ wording() }} as wording,
        any_value(form) filter (id = base_id) as base_form,
        any_value(form) filter (id = collocate_id) as collocate_form,
        coalesce(
            {{ in_order("form", "id", "' '", only=is_between) }},
            case when is_gapped then '…' else '' end
        ) as in_between
    from printed
    group by corpus, {{ key() }}, sentence, base_id, collocate_id, is_gapped
)

select
    *,
    count(*) as frequency
from worded
group by all
