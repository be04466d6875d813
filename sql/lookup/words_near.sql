{% from "lookup/words_macros.sql" import loose %}
-- The lemmas spelled most like a typed word, the commoner first among equals.
with alike as (
    select
        word,
        lemma,
        damerau_levenshtein(strip_accents(spelling), strip_accents(typed)) as edits
    from (
        select
            word,
            lemma,
            {{ loose("lemma", arabic, corpus) }} as spelling,
            {{ loose("$word", arabic, corpus) }} as typed
        from {{ corpus }}.words
    )
    where jaro_winkler_similarity(spelling, typed) > 0.78 and abs(length(spelling) - length(typed)) <= 3
)

select alike.lemma
from alike
inner join {{ corpus }}.word_counts as word_counts on alike.word = word_counts.word
where
    alike.edits <= 1 + strlen($word) // 3 and alike.lemma != $word
group by alike.lemma
order by min(alike.edits) asc, sum(word_counts.frequency) desc, alike.lemma asc
limit 5
