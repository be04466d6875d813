{% from "score/dispersion.sql" import dispersion %}
-- One row for each lemma and part of speech in the view tokens, with how evenly it is spread over the documents.
-- It is computed from the tokens, so filter it by lemma in a large corpus.
-- lemma: The lemma, as in the view tokens.
-- upos: Its part of speech.
-- frequency: How often it occurs.
-- documents: The number of documents that it occurs in.
-- dp: Gries's deviation of proportions: 0 if spread as the text is, and near 1 if all in a small part of it.

{% for corpus in corpora %}
{% set tokens %}
(
    select {{ literal(corpus.name) }} as corpus, words.lemma, words.upos, sentences.document
    from {{ corpus }}.tokens as tokens
    inner join {{ corpus }}.words as words on tokens.word = words.word
    inner join {{ corpus }}.sentences as sentences on tokens.sentence = sentences.sentence
)
{% endset %}
{{ dispersion(corpus, tokens, "corpus, lemma, upos") }}
{{ "union all" if not loop.last }}
{% endfor %}
