"""How well a word fits its sentence, by a masked language model such as BERT."""

import pyarrow as pa

from colloc_duck.arrays import table_of_rows
from colloc_duck.errors import CollocError
from colloc_duck.lazy import lazy_imports
from colloc_duck.output.progress import progress

with lazy_imports("transformers"):
    import torch
    import transformers

_BATCH = 32
_COLUMNS = {"sentence": pa.int64(), "id": pa.int64(), "fit": pa.float64(), "best_fit": pa.float64()}


def fits_of(name: str, gaps: pa.Table) -> pa.Table:
    """For each gap, the log probability of any of its `forms`, and that of the likeliest word.

    A gap has no row if the model knows none of its forms as one piece.
    """
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(name)
        model = transformers.AutoModelForMaskedLM.from_pretrained(name)
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0].rstrip(".")
        raise CollocError(f"{name}: {cause}. Name a masked language model, or a folder with one.") from None
    rows = []
    with torch.inference_mode(), progress("Weighing", len(gaps), " words") as bar:
        for batch in map(pa.RecordBatch.to_pylist, gaps.to_batches(_BATCH)):
            # The text may itself have the mask's spelling.
            sides = [[gap[side].replace(tokenizer.mask_token, "") for side in ("before", "after")] for gap in batch]
            encoded = tokenizer(
                [f" {tokenizer.mask_token} ".join(each) for each in sides], padding=True, return_tensors="pt"
            )
            chances = model(**encoded).logits[encoded["input_ids"] == tokenizer.mask_token_id].log_softmax(-1)
            for gap, chance in zip(batch, chances, strict=True):
                pieces = tokenizer([f" {form}" for form in gap["forms"]], add_special_tokens=False)["input_ids"]
                if whole := sorted({each[0] for each in pieces if len(each) == 1} - {tokenizer.unk_token_id}):
                    rows.append((gap["sentence"], gap["id"], float(chance[whole].logsumexp(0)), float(chance.max())))
            bar.update(len(batch))
    return table_of_rows(rows, _COLUMNS)
