-- Adds the sentences and the empty documents in `meeting` to a subcorpus that has nothing of their documents yet.
-- Reads: meeting
insert into {{ corpus }}.members
select sentence from meeting
where sentence is not null
order by sentence;

insert into {{ corpus }}.document_sizes
select
    document,
    min(sentence) as first_sentence,
    count(sentence) as sentences,
    sum(tokens) as tokens
from meeting
group by all
order by document;
