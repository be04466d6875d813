{% from "corpus/codes.sql" import pos_of %}
{% from "lookup/examples_macros.sql" import tokens_in %}
-- The $top best dictionary examples among each pair's sampled sentences, after GDEX (Kilgarriff et al. 2008).
create or replace temp table sampled_tokens as
select * exclude (head, deprel) from ({{ tokens_in(corpus, "sampled") }});

create or replace temp table sampled_words as
with used as (
    select * from {{ corpus }}.words
    where word in (select sampled_tokens.word from sampled_tokens)
),

counts as (
    select * from {{ corpus }}.word_counts
    where word in (select sampled_tokens.word from sampled_tokens)
)

select
    used.word,
    coalesce(used.surface, used.form) as printed,
    regexp_matches(used.form, '[\p{L}\p{N}]') as is_word,
    used.upos in ('VERB', 'AUX', '_') as is_verb,
    used.upos = 'PRON' as is_pronoun,
    used.upos in ('PROPN', 'NUM') as is_name,
    {{ pos_of("used.upos") }} in ('CCONJ', 'INTJ') as leans_back,
    counts.frequency < {{ [2, corpus.tokens // 500000] | max }} as is_rare,
    used.upos in ('SYM', 'X', 'INTJ')
    or regexp_matches(used.form, '://|www\.|[@#<>\[\]{}()|\\_=*^~/]|[!?.-]{2}|…|\p{Lu}{4}|\S{25}') as is_clutter,
    regexp_matches(used.form, '://|www\.|\w@\w') as is_link,
    regexp_matches(used.form, '^["“”«»„]$') as is_quote,
    regexp_matches(used.form, '^[\p{Lu}\p{Lo}\p{Lt}¿¡"“«„]') as can_open,
    regexp_matches(used.form, '^[.!?؟。！？।"”»]$') as can_close,
    (hash(if(used.upos = 'NUM', '0', lower(used.lemma))) % 126)::integer as bucket
from used
inner join counts on used.word = counts.word;

create or replace temp table chosen_examples as
with described as (
    select
        tokens.sentence,
        count(*) filter (words.is_word) as length,
        count(*) filter (words.is_word and words.is_rare) as rare_words,
        count(*) filter (words.is_pronoun) as pronouns,
        count(*) filter (words.is_name) as names,
        count(*) filter (words.is_clutter) as clutter,
        count(*) filter (not words.is_word) as punctuation,
        count(*) filter (words.is_quote) % 2 = 1 as has_open_quote,
        bool_or(words.is_link) as has_link,
        bool_or(words.is_verb) as has_verb,
        arg_min(words.can_open, tokens.id) and arg_max(words.can_close, tokens.id) as is_whole,
        arg_min(words.leans_back, tokens.id) as leans_back,
        -- The set of its lemmas as 126 bits, which compare far quicker than lists.
        bit_or(if(words.is_word and words.bucket < 63, 1::bigint << (words.bucket % 63), 0)) as low_bits,
        bit_or(if(words.is_word and words.bucket >= 63, 1::bigint << (words.bucket % 63), 0)) as high_bits
    from sampled_tokens as tokens
    inner join sampled_words as words on tokens.word = words.word
    group by tokens.sentence
),

-- Each fault takes away a share of what is left.
rated as (
    select
        sampled.*,
        described.low_bits,
        described.high_bits,
        if(described.is_whole, 1.0::double, 0.3)
        * if(described.has_verb, 1, 0.5)
        * if(described.has_link, 0.05, 1)
        * if(described.has_open_quote, 0.7, 1)
        * if(described.leans_back, 0.8, 1)
        * pow(0.85, greatest(8 - described.length, 0))
        * pow(0.94, greatest(described.length - 20, 0))
        * pow(0.92, described.rare_words)
        * pow(0.92, described.pronouns)
        * pow(0.95, described.names)
        * pow(0.7, described.clutter)
        * pow(0.95, greatest(described.punctuation - 2, 0))
        * pow(0.95, greatest(abs(sampled.base_id - sampled.collocate_id) - 3, 0)) as quality
    from sampled
    inner join described on sampled.sentence = described.sentence
),

unrepeated as (
    select * from rated
    qualify
        row_number() over (partition by pair, low_bits, high_bits order by quality desc, sentence asc, marked asc) = 1
),

shortlist as materialized (
    select
        *,
        row_number() over (partition by pair order by quality desc, sentence asc) as place
    from unrepeated
    qualify place <= 4 * $top + 10
),

-- A near-duplicate shares 70% of the lemmas that it and a better sentence have between them.
varied as (
    select shortlist.* from shortlist
    anti join shortlist as better
        on
            shortlist.pair = better.pair
            and shortlist.place > better.place
            and bit_count(shortlist.low_bits & better.low_bits) + bit_count(shortlist.high_bits & better.high_bits)
            >= 0.7 * (
                bit_count(shortlist.low_bits | better.low_bits) + bit_count(shortlist.high_bits | better.high_bits)
            )
)

select
    pair,
    sentence,
    marked,
    quality,
    row_number() over (partition by pair order by place) as rank
from varied
qualify rank <= $top;

with lines as (
    select
        tokens.sentence,
        list_sort(list((tokens.id, words.printed, tokens.space_after))) as pieces
    from sampled_tokens as tokens
    inner join sampled_words as words on tokens.word = words.word
    where tokens.sentence in (select chosen.sentence from chosen_examples as chosen)
    group by tokens.sentence
),

-- A multiword token is printed on its first word, which then takes the mark.
placed as (
    select
        chosen.*,
        lines.pieces,
        list_transform(
            chosen.marked, lambda id: list_filter(lines.pieces[:id], lambda piece: piece[2] != '')[-1][1] -- noqa: RF02
        ) as carriers
    from chosen_examples as chosen
    inner join lines on chosen.sentence = lines.sentence
),

-- No word has a tab in it.
cut as (
    select
        * exclude (pieces, carriers, marked),
        string_split(
            rtrim(
                array_to_string(
                    list_transform(
                        pieces,
                        lambda piece: if(list_contains(carriers, piece[1]), chr(9) || piece[2] || chr(9), piece[2])
                        || if(piece[3], ' ', '')
                    ),
                    ''
                ),
                ' '
            ),
            chr(9)
        ) as segments
    from placed
),

cited as (
    select
        sentence,
        document,
        comments
    from {{ corpus }}.sentences
    where sentence in (select chosen.sentence from chosen_examples as chosen)
)

select
    cut.pair,
    cut.rank,
    cut.segments,
    cut.quality,
    sources.name as source,
    coded.doc_id(documents.comments) as doc_id,
    coded.sent_id(cited.comments) as sent_id,
    cut.sentence
from cut
inner join cited on cut.sentence = cited.sentence
inner join {{ corpus }}.documents as documents on cited.document = documents.document
inner join coded.sources as sources on documents.source = sources.source and sources.corpus_id = {{ corpus.owner_id }}
order by cut.pair, cut.rank
