"""FastText (Bojanowski and others, 2017), through gensim."""

from gensim.models.fasttext import FastText, FastTextKeyedVectors, ft_hash_bytes

from termserver.models.corpus import Corpus
from termserver.models.matrices import Matrix
from termserver.models.words.skip_gram import fit
from termserver.models.words.vectors import WordVectors, common_subwords
from termserver.progress import Progress

BUCKETS_PER_WORD, MAX_BUCKETS = 30, 1_000_000


def learn_fasttext(
    corpus: Corpus, dimensions: int, epochs: int, seed: int, progress: Progress
) -> WordVectors:
    buckets = min(BUCKETS_PER_WORD * len(corpus.counts), MAX_BUCKETS)
    model = FastText(vector_size=dimensions, sg=1, alpha=0.05, min_count=1, bucket=buckets, seed=seed)
    fit(model, corpus, epochs, progress)
    return from_fasttext(model.wv, model.wv.index_to_key, model.wv.vectors)


def from_fasttext(model: FastTextKeyedVectors, words: list[str], vectors: Matrix) -> WordVectors:
    """These words and their subwords, each under its own text: a query needs no gensim to hash them."""
    parts = [part for part in common_subwords(words) if model.min_n <= len(part.lstrip()) <= model.max_n]
    buckets = [ft_hash_bytes(part.lstrip().encode()) % model.bucket for part in parts]
    return WordVectors.with_subwords(words, vectors, parts, model.vectors_ngrams[buckets])
