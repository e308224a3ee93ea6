"""Skip-gram word vectors, through gensim."""

from gensim.models import Word2Vec
from gensim.models.callbacks import CallbackAny2Vec

from termserver.models.corpus import Corpus
from termserver.models.threads import threads_for
from termserver.models.words.vectors import WordVectors
from termserver.progress import Advance, Progress


def learn_skip_gram(
    corpus: Corpus, dimensions: int, epochs: int, seed: int, progress: Progress
) -> WordVectors:
    """With the parameters of the Snomed2Vec paper."""
    model = Word2Vec(vector_size=dimensions, sg=1, hs=0, window=8, sample=0.05, min_count=1, seed=seed)
    fit(model, corpus, epochs, progress)
    return WordVectors.with_unknown(model.wv.index_to_key, model.wv.vectors)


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
