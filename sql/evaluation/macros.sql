{# Each relation of a corpus, with how its grammar spells lemmas. #}
{% macro spellings(corpus) -%}
select
    relations.relation,
    relations.name,
    relations.family,
    relations.unordered,
    grammars.lowercase,
    grammars.arabic_spelling
from {{ corpus }}.relations as relations
inner join coded.grammars as grammars
    on relations.grammar_id = grammars.grammar_id and grammars.corpus_id = {{ corpus.owner_id }}
{%- endmacro %}

{# A listed word as the corpus, and the grammar in the table `spellings`, spell it. #}
{% macro spelled(corpus, word) -%}
coded.normalise(
    coalesce(
        (
            select min(respellings.lemma) from coded.respellings as respellings
            where respellings.corpus_id = {{ corpus.owner_id }} and respellings.former = {{ word }}
        ),
        {{ word }}
    ),
    spellings.lowercase,
    spellings.arabic_spelling
)
{%- endmacro %}

{# A number that is the same for any text with the same letters. #}
{% macro checksum(text) -%}
list_sum(list_transform(string_split({{ text }}, ''), lambda letter: hash(letter) >> 40))::bigint
{%- endmacro %}
