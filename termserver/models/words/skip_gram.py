"""Skip-gram word vectors, through gensim."""

from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from termserver.models.corpus import Corpus
from termserver.models.gensim_support import DEFAULT_SEED, Matrix, threads_for
from termserver.progress import Advance, Progress

DIMENSIONS = 300


def learn_skip_gram(
    corpus: Corpus, *, epochs: int = 5, seed: int = DEFAULT_SEED, progress: Progress
) -> tuple[list[str], Matrix]:
    """The words and their vectors, with the parameters of the Snomed2Vec paper."""
    model = Word2Vec(vector_size=DIMENSIONS, sg=1, hs=0, window=8, sample=0.05, min_count=1, seed=seed)
    fit(model, corpus, epochs, progress)
    return model.wv.index_to_key, model.wv.vectors


def fit(model: Word2Vec, corpus: Corpus, epochs: int, progress: Progress) -> None:
    model.workers = threads_for(corpus.tokens * epochs)
    model.build_vocab_from_freq(corpus.counts)
    with progress.step("Training word vectors", epochs) as advance:
        model.train(corpus, total_words=corpus.tokens, epochs=epochs, callbacks=[_EpochCounter(advance)])


class _EpochCounter(CallbackAny2Vec):  # type: ignore[misc]
    def __init__(self, advance: Advance) -> None:
        self._advance = advance

    def on_epoch_end(self, model: Word2Vec) -> None:
        self._advance(1)
