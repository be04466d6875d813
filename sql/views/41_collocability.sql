{% from "lexicon/_collocability.sql" import collocability, lexical_function, lexicon_joins %}
-- One row for each pair of a corpus whose language has a lexicon, with how likely it is to be a collocation.
-- score: From 0 to 1, by the model-labelled lexicon and the pair's counts.
-- function: What the collocate means with this base, such as do or intensify; null for a free or unlisted one.

select
    pairs.*,
    {{ collocability("pairs") }} as score,
    {{ lexical_function() }} as function
from main.pairs as pairs
inner join coded.corpora as corpora on pairs.corpus = corpora.corpus
{{ lexicon_joins("pairs", "corpora.language") }}
where corpora.language in (select rated.language from coded.ratings as rated)
