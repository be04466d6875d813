-- What tells a term from any other phrase, for each candidate. grammars/terms/weights.toml weighs these columns.
-- Reads: term_counts, term_variants, term_words
-- Leaves: term_features
create or replace temp table term_features as
with described as (
    select
        term_variants.*,
        words.form,
        words.upos,
        term_words.lemma,
        term_words.keyness,
        ln(term_words.frequency) as use,
        term_words.letters like '-%' as is_hyphen,
        not is_hyphen and words.upos not in ('ADP', 'DET') as is_content
    from term_variants
    inner join term_words on term_variants.word = term_words.word
    inner join {{ corpus }}.words as words on term_variants.word = words.word
),

of_variants as (
    select
        candidate,
        any_value(weight) as weight,
        list_sort(list((id, lemma))) as lemmas,
        count(*) filter (not is_hyphen) as length,
        count(*) filter (is_hyphen) as hyphens,
        bool_or(not is_hyphen and not is_content)::int as preposition,
        bool_or(not is_hyphen and upos = 'ADJ')::int as adjective,
        bool_or(not is_hyphen and upos = 'VERB')::int as verb,
        avg((upos = 'PROPN')::int) filter (not is_hyphen) as name,
        avg(regexp_matches(form, '^\p{Lu}')::int) filter (not is_hyphen) as capitals,
        bool_or(regexp_full_match(form, '\p{Lu}{2,5}s?'))::int as acronym,
        -- Digits, signs, and words of one or two letters in an alphabet with capitals: mostly formulas and numbering.
        bool_or(is_content and regexp_matches(form, '[^\pL\pM-]|^[\p{Lu}\p{Ll}-]{1,2}$'))::int as odd,
        avg(ln(length(form))) filter (is_content) as letters,
        min(use) filter (is_content) as least_use,
        max(use) filter (is_content) as most_use,
        min(keyness) filter (is_content) as least_keyness,
        max(keyness) filter (is_content) as most_keyness,
        arg_min(keyness, id) as first_keyness
    from described
    group by candidate, variant
),

of_candidates as (
    select
        candidate,
        weighted_avg(coalesce(columns(* exclude (candidate, weight, lemmas)), 0), weight)
    from (
        select
            *,
            -- A rare plural is as much a term as its common singular.
            ln(sum(weight) over (partition by lemmas)) as lemma_frequency,
            -- A rare name is mostly an author or a place, and a common one belongs to the field.
            name * most_use as name_use,
            name * most_keyness as name_keyness
        from of_variants
    )
    group by candidate
)

select
    of_candidates.*,
    1 as constant,
    ln(term_counts.frequency) as frequency,
    ln(1 + term_counts.alone) as alone,
    term_counts.preceded / term_counts.frequency as preceded,
    term_counts.followed / term_counts.frequency as followed
from of_candidates
inner join term_counts on of_candidates.candidate = term_counts.candidate
