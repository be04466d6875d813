-- How many codes of words and of links there may be, from 0.
select
    (select coalesce(max(word), 0) + 1 from {{ corpus }}.words) as words,
    (select coalesce(max(link), 0) + 1 from {{ corpus }}.links) as links
