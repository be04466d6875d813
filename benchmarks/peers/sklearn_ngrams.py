"""The 3- to 5-grams of forms that occur five times, with scikit-learn's CountVectorizer."""

import sys
from pathlib import Path

from sklearn.feature_extraction.text import CountVectorizer
from stretches import stretches

corpus, output = sys.argv[1:]
vectorizer = CountVectorizer(ngram_range=(3, 5), tokenizer=list, token_pattern=None, lowercase=False)
counts = vectorizer.fit_transform(stretches(corpus)).sum(axis=0).A1.tolist()
common = sorted(((counts[at], gram) for gram, at in vectorizer.vocabulary_.items() if counts[at] >= 5), reverse=True)
Path(output).write_text("".join(f"{gram}\t{count}\n" for count, gram in common), "utf-8")
