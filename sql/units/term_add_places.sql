{% from "count/macros.sql" import selected %}
-- The runs in one slice that fit a pattern, with the first letter of the word before and of the word after.
-- A shape has three characters a word: see grammars/term_patterns.py.
-- Reads: term_places, term_words
insert into term_places by name
with gathered as (
    select
        tokens.sentence,
        list_sort(list({
            'id': links.id,
            'word': tokens.word,
            'item': if(term_words.is_common, term_words.item, null),
            'letters': term_words.letters || if(links.space_after, ' ', '+')
        })) as tokens
    from {{ corpus }}.tokens as tokens
    inner join {{ corpus }}.links as links on tokens.link = links.link
    inner join term_words on tokens.word = term_words.word
    where {{ selected(selection, "tokens.sentence") }}
    group by tokens.sentence
),

-- Materialised, or each list would be made again for each of its words.
shaped as materialized (
    select
        sentence,
        list_transform(tokens, lambda token: token['word']) as words,
        list_transform(tokens, lambda token: token['item']) as items,
        '^^^' || array_to_string(list_transform(tokens, lambda token: token['letters']), '') as shape
    from gathered
),

places as (
    select
        *,
        generate_subscripts(words, 1) as start
    from shaped
),

starts as (
    select
        sentence,
        start,
        words[start:start + {{ longest - 1 }}] as words,
        items[start:start + {{ longest - 1 }}] as items,
        substr(shape, 3 * start + 1, {{ 3 * longest + 6 }}) as onward,
        substr(shape, 3 * start - 2, 1) as before
    from places
    -- No run begins or ends within a hyphenated word.
    where items[start] is not null and substr(shape, 3 * start - 3, 4) not like '+-_+'
),

runs as (
    select
        *,
        unnest(range(1, len(words) + 1)) as length
    from starts
    where regexp_matches(onward, '^(?:' || $expression || ')')
)

select
    runs.items[:runs.length] as items,
    runs.words[:runs.length] as words,
    runs.onward[:3 * runs.length - 1] as shape,
    runs.before,
    runs.onward[3 * runs.length + 1] as after,
    sentences.document,
    runs.sentence,
    runs.start
from runs
inner join {{ corpus }}.sentences as sentences on runs.sentence = sentences.sentence
where
    regexp_full_match(runs.onward[:3 * runs.length], $expression)
    and runs.onward[3 * runs.length:] not like '+-_+_%'
    and list_count(runs.items[:runs.length]) = runs.length
    and {{ selected(selection, "sentences.sentence") }}
