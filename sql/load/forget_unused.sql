-- Removes the words, links, terms and relations that only removed text used.
delete from {{ corpus }}.words
where word not in (
    select counted.word from {{ corpus }}.word_counts as counted
    union all
    select repeated.word from {{ corpus }}.repeated_tokens as repeated
);

delete from {{ corpus }}.links
where link not in (
    select used.link from {{ corpus }}.token_codes as used
    union all
    select repeated.link from {{ corpus }}.repeated_tokens as repeated
);

delete from {{ corpus }}.terms
where term not in (
    select unnest([pairs.base, pairs.collocate]) from {{ corpus }}.pairs as pairs
    union all
    select unnest([phrasal.verb, phrasal.term]) from {{ corpus }}.phrasal_verbs as phrasal
);

delete from {{ corpus }}.relations
where marker is not null and relation not in (select used.relation from {{ corpus }}.pairs as used);
