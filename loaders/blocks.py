"""Reading a text file of any size as blocks of whole lines, so that memory stays bounded."""

import codecs
import struct
import zipfile
import zlib
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import IO, NamedTuple, cast

import numpy as np
import polars as pl
from isal import isal_zlib

from termserver.errors import InputError

BLOCK_BYTES = 16 << 20
MAX_LINE_BYTES = 16 << 20
MAX_EXPANDED_BYTES = 16 << 30

_UNREADABLE = (
    OSError,
    EOFError,
    UnicodeError,
    NotImplementedError,
    struct.error,
    zipfile.BadZipFile,
    zlib.error,
    cast(type[Exception], isal_zlib.error),  # Its stub declares an instance.
)


class Block(NamedTuple):
    data: bytes
    first_line: int


def line_blocks(stream: IO[bytes], name: str) -> Iterator[Block]:
    """Split a UTF-8 stream at line ends, without its byte order mark."""
    first_line, size = 1, 0
    while data := stream.read(BLOCK_BYTES):
        rest_of_line = stream.readline(MAX_LINE_BYTES)
        if len(rest_of_line) >= MAX_LINE_BYTES:
            raise InputError(f"{name} has a line over the limit of {MAX_LINE_BYTES >> 20} MB.")
        data = (data if size else data.removeprefix(codecs.BOM_UTF8)) + rest_of_line
        size += len(data)
        if size > MAX_EXPANDED_BYTES:
            raise InputError(f"{name} expands past the limit of {MAX_EXPANDED_BYTES >> 30} GB.")
        yield Block(data, first_line)
        first_line += count(data, "\n")


def count(data: bytes, character: str) -> int:
    """Several times quicker than `bytes.count`, and other threads run meanwhile."""
    return int(np.count_nonzero(np.frombuffer(data, np.uint8) == ord(character)))


def read_ahead(blocks: Iterator[Block]) -> Generator[Block, None, None]:
    """Fetch each block in a thread, so that it is inflated while the one before is parsed."""
    with ThreadPoolExecutor(1) as pool:
        pending = pool.submit(next, blocks, None)
        while block := pending.result():
            pending = pool.submit(next, blocks, None)
            yield block


def split_lines(block: Block, name: str) -> pl.DataFrame:
    """The block's lines that are not blank, as `line` (its number) and `text`."""
    lines = pl.Series("text", [decode(block, name)]).str.split("\n").explode().str.strip_suffix("\r")
    return (
        lines.to_frame().with_row_index("line", block.first_line).filter(pl.col("text").str.contains(r"\S"))
    )


def decode(block: Block, name: str) -> str:
    """The block's text. RF2 and OBO are UTF-8 by their specifications, so nothing else is guessed."""
    try:
        text = block.data.decode()
        position = block.data.find(b"\0")  # PostgreSQL cannot store it, and it is the mark of UTF-16.
    except UnicodeDecodeError as error:
        position = error.start
    if position >= 0:
        line = block.first_line + block.data.count(b"\n", 0, position)
        raise InputError(f"{name}, line {line}: this is not UTF-8, or holds a NUL. Save it as UTF-8.")
    return text


@contextmanager
def readable(name: str) -> Iterator[None]:
    """Turn what the system or a decompressor says about a file into an error that names it."""
    try:
        yield
    except _UNREADABLE as error:
        reason = getattr(error, "strerror", None) or f"it is damaged or cut short ({error}). Fetch it again"
        raise InputError(f"Cannot read {name}: {reason}.") from None
