"""Text2Node (Soltani and Tomberg): a network that maps a phrase to a point among the node vectors."""

from pathlib import Path
from typing import TYPE_CHECKING

from termserver.models.settings import DEFAULT_SEED

if TYPE_CHECKING:
    from termserver.models.job import Job


def train(
    job: "Job",
    arch: str = "bilstm",
    words: str | None = None,
    recipe: str = "tuned",
    corpus: Path | None = None,
    word_vectors: Path | None = None,
    epochs: int = 50,
    seed: int = DEFAULT_SEED,
) -> None:
    # Imported here, because mapping a phrase with a stored model needs none of it.
    from termserver.models.text2node.building import build
    from termserver.models.words.sources import WordSource

    build(job, WordSource(words, corpus, word_vectors), arch, recipe, epochs, seed)
