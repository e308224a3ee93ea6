"""Streams a text file that may be too large for memory."""

import gzip
import zlib
from collections.abc import Iterator
from pathlib import Path

from termserver.errors import InputError

from .delimited import detect_encoding

MAX_LINE_CHARACTERS = 1_000_000
_SAMPLE_BYTES = 2**20


def read_lines(path: Path) -> Iterator[str]:
    """The lines of a file in UTF-8, UTF-16 or Windows-1252, gzipped if its name says so."""
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rb") as raw:
            encoding = detect_encoding(_whole_characters(raw.read(_SAMPLE_BYTES)))
        if encoding is None:
            raise UnicodeError
        with opener(path, "rt", encoding=encoding) as file:
            for number, line in enumerate(iter(lambda: file.readline(MAX_LINE_CHARACTERS + 1), ""), start=1):
                if "\0" in line:
                    raise UnicodeError
                if len(line) > MAX_LINE_CHARACTERS:
                    raise InputError(f"{path}, line {number}: over {MAX_LINE_CHARACTERS:,} characters.")
                yield line
    except UnicodeError:
        raise InputError(f"{path} is not plain text in one encoding. Save it as UTF-8.") from None
    except (OSError, EOFError, zlib.error) as error:
        raise InputError(f"Cannot read {path}: {error}.") from None


def _whole_characters(sample: bytes) -> bytes:
    """A cut before an ASCII byte at an even place splits no character."""
    if len(sample) < _SAMPLE_BYTES:
        return sample
    return sample[: next((end for end in range(len(sample) - 2, 0, -2) if sample[end] < 0x80), None)]
