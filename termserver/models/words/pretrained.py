"""Reads word vectors that were trained elsewhere: word2vec (text or binary), GloVe and FastText."""

import re
import struct
from collections.abc import Callable, Collection, Iterable
from itertools import chain
from pathlib import Path
from typing import IO

import numpy as np
from gensim.models import KeyedVectors
from gensim.models.fasttext import FastTextKeyedVectors, load_facebook_vectors
from gensim.utils import open as open_compressed

from termserver.errors import InputError
from termserver.models.matrices import Matrix
from termserver.models.words.fasttext import from_fasttext
from termserver.models.words.vectors import WordVectors

MAX_DIMENSIONS = 1024
MAX_WORDS_IN_FILE = 20_000_000
MAX_LINE_BYTES = 64 * 1024
# Files list words commonest first. This many are stored beside the words of the descriptions.
MAX_OTHER_WORDS = 200_000

_FASTTEXT_MAGIC = struct.pack("<i", 793712314)
_HEADER = re.compile(rb"(?:\xef\xbb\xbf)?(\d+)[ \t]+(\d+)\s*")
_TEXT_ROW = re.compile(rb"\S+[ \t][-+.\deE \t]{2,}\r?\n?")


def read_pretrained(
    path: Path, described: Collection[str], normalise: Callable[[list[str]], Iterable[str]], seed: int
) -> WordVectors:
    """Vectors for every word in `described`, and for the commonest other words of the file."""
    try:
        model = _read(path.absolute())
    except (OSError, ValueError, EOFError, AssertionError, MemoryError, struct.error) as error:
        raise InputError(f"Cannot read {path} as word2vec, GloVe or FastText vectors: {error}") from error

    row_of: dict[str, int] = {}
    for row, word in enumerate(normalise([key or "" for key in model.index_to_key])):
        if word and " " not in word and (row < MAX_OTHER_WORDS or word in described):
            row_of.setdefault(word, row)
    missing = [word for word in described if word not in row_of]
    if len(missing) == len(described):
        raise InputError(f"{path} has no word that the descriptions have. Is it in another language?")

    found = model.vectors[list(row_of.values())]
    if isinstance(model, FastTextKeyedVectors) and model.bucket:
        return from_fasttext(model, [*row_of, *missing], np.vstack([found, *(model[w] for w in missing)]))
    # A word of the terminology that the file lacks still has to differ from every other word.
    invented = np.random.default_rng(seed).normal(0, found.std(), (len(missing), model.vector_size))
    return WordVectors.with_unknown([*missing, *row_of], np.vstack([invented, found], dtype=np.float32))


def _read(path: Path) -> KeyedVectors:
    with open_compressed(str(path), "rb") as file:
        first = file.readline(MAX_LINE_BYTES)
        if first.startswith(_FASTTEXT_MAGIC):
            model = load_facebook_vectors(str(path))
        elif header := _HEADER.fullmatch(first):
            _check_size(int(header[1]), int(header[2]))
            second = file.readline(MAX_LINE_BYTES)
            if _TEXT_ROW.fullmatch(second):
                model = _read_text(second, file)
            else:
                model = KeyedVectors.load_word2vec_format(str(path), binary=True, unicode_errors="replace")
            if len(model) < int(header[1]):
                raise ValueError(f"its header promises {int(header[1])} words, but it has {len(model)}.")
        else:
            model = _read_text(first, file)
    _check_size(len(model), model.vector_size)
    if not np.isfinite(model.vectors).all():
        raise ValueError("some of its numbers are not finite.")
    return model


def _read_text(first: bytes, rest: IO[bytes]) -> KeyedVectors:
    """gensim's reader fails on the words with spaces in them that GloVe's own files have."""
    dimensions = len(first.split()) - 1
    _check_size(1, dimensions)
    words: list[str] = []
    rows: list[Matrix] = []
    for line in filter(bytes.strip, chain([first], iter(lambda: rest.readline(MAX_LINE_BYTES), b""))):
        word, *numbers = line.rsplit(maxsplit=dimensions)
        if len(numbers) < dimensions:
            raise ValueError(f"row {len(rows) + 1} has {len(numbers)} numbers, not {dimensions}.")
        words.append(word.decode("utf-8-sig", errors="replace"))
        rows.append(np.array(numbers, dtype=np.float32))
        _check_size(len(words), dimensions)
    model = KeyedVectors(dimensions)
    model.index_to_key, model.vectors = words, np.stack(rows)
    return model


def _check_size(words: int, dimensions: int) -> None:
    if not 2 <= dimensions <= MAX_DIMENSIONS:
        raise ValueError(f"vectors must have 2 to {MAX_DIMENSIONS} dimensions, not {max(dimensions, 0)}.")
    if words > MAX_WORDS_IN_FILE:
        raise ValueError(f"it has more than {MAX_WORDS_IN_FILE:,} words.")
