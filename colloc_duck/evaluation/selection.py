"""How a gold's candidates were chosen, and which figures that biases."""

SELECTIONS = {
    "all": None,
    "random": "The candidates are a random sample, so n-best precision at n estimates that of a longer list.",
    "threshold": "The candidates passed a frequency or score threshold. The figures hold only above it: chance is "
    "usually higher than among all candidates, and measures that favour rare pairs, such as MI, look better.",
    "headwords": "The candidates are those of chosen headwords. Per-headword figures are fair; PR-AUC, MAP, chance and "
    "n-best precision hold only for such headwords.",
    "pooled": "The candidates are pooled n-best lists. n-best precision is fair for the pooled measures, down to the "
    "pool's depth. Recall, PR-AUC, MAP, ROC AUC and chance are biased, as is every figure of another ranking.",
    "active": "A ranker chose the candidates that it was unsure of. They suit training, but every figure is biased, "
    "most of all against that ranker.",
    "positives": "Only collocations are listed, and every other candidate counts as false. Precision, PR-AUC, MAP and "
    "chance are too low, and measures that resemble the list's own method are favoured.",
    "unknown": "How the candidates were chosen is not recorded ({option}). Unless they are all candidates "
    "or a random sample, PR-AUC, MAP, n-best precision and chance do not carry over to a whole corpus.",
}
