"""Which words have rows most like this one's?"""

import pandas as pd
import torch

from ..sources.model import Model

SHORTLIST = 40


@torch.no_grad()
def nearest_words(model: Model, word: str, count: int) -> tuple[pd.DataFrame, pd.Series]:
    """The embeddings of a word and its nearest, and their cosines. Empty if it is unknown."""
    names, table = model.vocabulary_table()
    spelling = next((each for each in (word, word.lower()) if each in names), None)
    if spelling is None:
        return pd.DataFrame(), pd.Series()
    own, table = names.index(spelling), table[: len(names)]
    closeness = table @ table[own] / table.norm(dim=-1).clamp(min=1e-9)
    rows = {spelling.lower(): own}
    for row in closeness.topk(min(SHORTLIST, len(names))).indices.tolist():
        if any(map(str.isalpha, names[row])):
            rows.setdefault(names[row].lower(), row)
    embeddings = model.embeddings_of(list(rows.values()))
    cosines = pd.Series(torch.cosine_similarity(embeddings, embeddings[:1]).numpy(), list(rows))
    nearest = cosines.sort_values(ascending=False, kind="stable")[: count + 1]
    return pd.DataFrame(embeddings.numpy(), list(rows)).loc[nearest.index], nearest
