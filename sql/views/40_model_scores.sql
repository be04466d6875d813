{% from "ranking/_pair.sql" import is_word, probability %}
{% from "score/marginals.sql" import decoded %}
-- One row for each pair and each model of the kind learned.
-- model: The model's name.
-- score: From 0 to 1. It is the probability of a collocation if the view models says that the model is calibrated.

{% for corpus in corpora %}
select
    bases.model,
    named.*,
    {{ probability("named", "bases.", "collocates.", sized="named.") }} as score
from ({{ decoded(corpus, corpus ~ ".pairs") }}) as named
inner join coded.word_weights as bases
    on bases.corpus_id = {{ corpus.id }} and {{ is_word("bases.", "base", "named") }}
inner join coded.word_weights as collocates
    on
        collocates.corpus_id = {{ corpus.id }} and bases.model = collocates.model
        and {{ is_word("collocates.", "collocate", "named") }}
{{ "union all" if not loop.last }}
{% endfor %}
