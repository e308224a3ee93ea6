"""Finding the files in folders and zips. Nothing is ever written under a name that an archive chose."""

import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO

from isal import isal_zlib

from termserver.errors import InputError
from termserver.files.folders import files_under
from termserver.files.zips import check_index, open_zip

from ..blocks import MAX_EXPANDED_BYTES, readable

MAX_NESTING = 4
MAX_ENTRIES = 100_000


@dataclass(frozen=True)
class Entry:
    path: str  # For messages; it runs on through archives: release.zip/Snapshot/file.txt.
    size: int
    open: Callable[[], IO[bytes]]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


class Finder(ExitStack):
    """Lists files, and holds the archives that they lie in open until it is closed."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[Entry] = []
        self._entries = self._bytes = 0

    def find(self, path: Path) -> list[Entry]:
        """Every file in a folder or a zip, and in the zips within; or else the file itself."""
        with readable(str(path)):
            if path.is_dir():
                return list(self._expand(map(_file_entry, files_under(path)), depth=0))
            entry = _file_entry(path)
            with entry.open() as file:
                is_zip = file.read(2) == b"PK" or _is_zip(entry)
            return list(self._expand(self._zip_entries(entry, depth=0), depth=1)) if is_zip else [entry]

    def reserve(self, entry: Entry) -> None:
        """Count a file that will be read. zipfile never yields more than the size that an entry declares."""
        self._bytes += entry.size
        if self._bytes > MAX_EXPANDED_BYTES:
            raise InputError(
                f"With {entry.path}, the files expand past the limit of {MAX_EXPANDED_BYTES >> 30} GB."
            )

    def _expand(self, entries: Iterator[Entry], depth: int) -> Iterator[Entry]:
        for entry in entries:
            self._entries += 1
            if self._entries > MAX_ENTRIES:
                raise InputError(
                    f"With {entry.path}, there are more files than the limit of {MAX_ENTRIES:,}."
                )
            if entry.name.startswith("._") or "/__MACOSX/" in entry.path:
                continue
            if _is_zip(entry):
                yield from self._expand(self._zip_entries(entry, depth), depth + 1)
            else:
                self.found.append(entry)
                yield entry

    def _zip_entries(self, entry: Entry, depth: int) -> Iterator[Entry]:
        if depth >= MAX_NESTING:
            raise InputError(f"{entry.path} is past the limit of {MAX_NESTING} zips inside each other.")
        with readable(entry.path):
            file = self.enter_context(entry.open())
            if depth:  # A zip is read by seeking, which a compressed stream does by starting over.
                self.reserve(entry)
                packed, file = file, self.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
                shutil.copyfileobj(packed, file)
            archive = self.enter_context(open_zip(file))
            check_index(archive)
        for member in sorted(archive.infolist(), key=lambda member: member.filename):
            path = entry.path + "/" + member.filename.replace("\\", "/")
            if not path.endswith("/"):
                yield Entry(path, member.file_size, partial(_open_member, archive, member, path))


def _is_zip(entry: Entry) -> bool:
    return entry.name.lower().endswith(".zip")


def _file_entry(path: Path) -> Entry:
    return Entry(path.as_posix(), path.stat().st_size, lambda: path.open("rb"))


def _open_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo, path: str) -> IO[bytes]:
    # zipfile puts no bound on what one read of bzip2 or LZMA expands to.
    if member.flag_bits & 1 or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(
            f"{path} is encrypted, or packed by an unusual method. Unzip it and load the folder."
        )
    stream = archive.open(member)
    if member.compress_type == zipfile.ZIP_DEFLATED:
        # Inflating is the slowest part of reading, and ISA-L does it twice as fast. zipfile has no public
        # hook for that; if this attribute goes, zlib does the job.
        stream._decompressor = isal_zlib.decompressobj(-isal_zlib.MAX_WBITS)  # type: ignore[attr-defined]
    return stream
