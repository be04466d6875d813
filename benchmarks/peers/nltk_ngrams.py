"""The 3- to 5-grams of forms that occur five times, with NLTK. A plain Counter is quicker than its FreqDist."""

import sys
from collections import Counter
from pathlib import Path

from nltk import ngrams
from stretches import stretches

corpus, output = sys.argv[1:]
counts = Counter()
for words in stretches(corpus):
    for n in range(3, min(len(words), 5) + 1):
        counts.update(ngrams(words, n))
common = sorted(((count, gram) for gram, count in counts.items() if count >= 5), reverse=True)
Path(output).write_text("".join(f"{' '.join(gram)}\t{count}\n" for count, gram in common), "utf-8")
