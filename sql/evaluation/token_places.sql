-- Each token's sentence and id, in the order of the text.
select
    tokens.sentence,
    links.id
from {{ corpus }}.tokens as tokens
inner join {{ corpus }}.links as links on tokens.link = links.link
order by tokens.position
