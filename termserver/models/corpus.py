"""The text that word vectors are learned from: descriptions, and documents that may be private."""

import tempfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO

from gensim.models.word2vec import LineSentence

# Others can read a stored vocabulary, and a word that few clinical notes have may be a name or a number.
MIN_DOCUMENTS = 10


@dataclass(frozen=True)
class Corpus:
    """Sentences as lists of words, which can be read any number of times, one pass at a time."""

    counts: dict[str, int]  # Every word that may be stored, and how often it occurs.
    _file: IO[bytes]

    def __iter__(self) -> Iterator[list[str]]:
        """The sentences, less the words that must not be stored: no model learns from those at all."""
        try:
            for sentence in LineSentence(self._file):
                yield [word for word in sentence if word in self.counts]
        except ValueError:
            if not self._file.closed:  # After Ctrl-C, gensim's reading thread outlives the file.
                raise

    @property
    def tokens(self) -> int:
        return sum(self.counts.values())


@contextmanager
def spooled(descriptions: Iterable[str], documents: Iterable[str] = ()) -> Iterator[Corpus]:
    """Read normalised text once, into a file that has no name and so cannot outlive the process."""
    counts: Counter[str] = Counter()
    documents_with: Counter[str] = Counter()
    with tempfile.TemporaryFile() as file:

        def add(text: str) -> list[str]:
            words = text.split()
            counts.update(words)
            file.write(f"{' '.join(words)}\n".encode())
            return words

        for description in descriptions:
            add(description)
        described = set(counts)
        seen: set[int] = set()
        for document in documents:
            words = add(document)
            # Exports repeat notes, and ten copies of one note are still one patient's.
            if (fingerprint := hash(document)) not in seen:
                seen.add(fingerprint)
                documents_with.update(set(words))
        kept = {w: n for w, n in counts.items() if w in described or documents_with[w] >= MIN_DOCUMENTS}
        yield Corpus(kept, file)
