-- The lexicon's collocates, in the language of each corpus.
-- pattern: The kinds of word in the pair, such as verb_noun.
-- collocate: The collocate's lemma, in lower case.
-- preposition: The preposition of a verb in the pattern verb_prep_noun.
-- bases: The classes of nouns that the row holds for; empty for all others.
-- rating: From 0 to 9: how many in ten of the word's pairs with such bases are collocations.
-- function: What the collocate means with them.
-- is_own: Whether the row is from your own files. The others are model-labelled.

select
    language,
    pattern,
    word as collocate,
    preposition,
    classes as bases,
    rating,
    function,
    is_own
from coded.ratings
where pattern != 'noun'
