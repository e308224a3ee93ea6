"""Where a model's word vectors come from."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from termserver.errors import InputError
from termserver.models.corpus import Corpus, spooled
from termserver.models.job import Job
from termserver.models.names import WORD_METHODS
from termserver.models.settings import check_choice
from termserver.models.words.fasttext import learn_fasttext
from termserver.models.words.pretrained import read_pretrained
from termserver.models.words.skip_gram import learn_skip_gram
from termserver.models.words.vectors import WordVectors
from termserver.progress import Progress

# A few epochs, which suit the papers' corpora, leave the vectors of a small one all alike.
TOKENS_WANTED = {"skipgram": 400_000, "fasttext": 600_000, "glove": 1_000_000}
MIN_EPOCHS = {"skipgram": 5, "fasttext": 5, "glove": 15}
MAX_EPOCHS = 50


@dataclass(frozen=True)
class WordSource:
    """Learned by `method` from the release's names and a `corpus`, or else read from a `pretrained` file."""

    method: str | None
    corpus: Path | None
    pretrained: Path | None

    def vectors(
        self, job: Job, default_method: str, dimensions: int, seed: int, epochs: int | None = None
    ) -> WordVectors:
        names = job.terms["normalised"]
        if names.is_empty():
            raise InputError(f"{job.release.label} has no active concept with a name to learn from.")
        if self.pretrained:
            if self.method or self.corpus:
                job.progress.note(f"{job.name} takes its pretrained vectors as they are: it reads no corpus.")
            with job.progress.step(f"Reading {self.pretrained}"):
                described = dict.fromkeys(word for name in names for word in name.split())
                return read_pretrained(self.pretrained, described, job.normalise, seed)

        method = check_choice("words", self.method or default_method, WORD_METHODS)
        with spooled(names, job.documents(self.corpus)) as text:
            enough = min(max(math.ceil(TOKENS_WANTED[method] / text.tokens), MIN_EPOCHS[method]), MAX_EPOCHS)
            return _learner(method)(text, dimensions, epochs or enough, seed, job.progress)


def _learner(method: str) -> Callable[[Corpus, int, int, int, Progress], WordVectors]:
    if method == "glove":
        from termserver.models.words.glove import learn_glove  # The only one that needs torch.

        return learn_glove
    return learn_fasttext if method == "fasttext" else learn_skip_gram
