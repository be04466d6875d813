-- The lexicon's nouns, in the language of each corpus.
-- noun: A lemma in lower case, or an ending after a star.
-- classes: What the noun stands for, the commonest sense first.
-- rating: From 0 to 9: how strongly the noun selects its collocates.
-- is_own: Whether the row is from your own files. The others are model-labelled.

select
    language,
    word as noun,
    classes,
    rating,
    is_own
from coded.ratings
where pattern = 'noun'
