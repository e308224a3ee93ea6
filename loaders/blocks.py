"""Reading a text file of any size as blocks of whole lines, so that memory stays bounded."""

import codecs
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, NamedTuple

from termserver.errors import InputError

BLOCK_BYTES = 16 << 20
MAX_LINE_BYTES = 16 << 20
MAX_FILE_BYTES = 16 << 30


class Block(NamedTuple):
    data: bytes
    first_line: int


def line_blocks(stream: IO[bytes], name: str) -> Iterator[Block]:
    """Split a UTF-8 stream at line ends, without its byte order mark."""
    first_line, size = 1, 0
    while data := stream.read(BLOCK_BYTES):
        rest_of_line = stream.readline(MAX_LINE_BYTES)
        if len(rest_of_line) == MAX_LINE_BYTES:
            raise InputError(f"{name} has a line over the limit of {MAX_LINE_BYTES >> 20} MB.")
        data = (data if size else data.removeprefix(codecs.BOM_UTF8)) + rest_of_line
        size += len(data)
        if size > MAX_FILE_BYTES:
            raise InputError(f"{name} expands past the limit of {MAX_FILE_BYTES >> 30} GB.")
        yield Block(data, first_line)
        first_line += data.count(b"\n")


def decode(block: Block, name: str) -> str:
    """The block's text. RF2 and OBO are UTF-8 by their specifications, so nothing else is guessed."""
    try:
        return block.data.decode()
    except UnicodeDecodeError as error:
        line = block.first_line + block.data.count(b"\n", 0, error.start)
        raise InputError(f"{name}, line {line}: the text is not UTF-8. Save the file as UTF-8.") from None


@contextmanager
def readable(name: str) -> Iterator[None]:
    """Turn what the system or a decompressor says about a file into an error that names it."""
    try:
        yield
    except (OSError, EOFError, zlib.error, zipfile.BadZipFile) as error:
        reason = getattr(error, "strerror", None) or f"it is damaged or cut short ({error}). Fetch it again"
        raise InputError(f"Cannot read {name}: {reason}.") from None
