"""Where Python's zipfile is too strict with a zip, and where it is not strict enough."""

import io
import re
import struct
from typing import IO
from zipfile import BadZipFile, ZipFile

_INDEX_ENTRY = b"PK\x01\x02"
_LOCAL_HEADER = struct.Struct("<26xH2x")  # Of its fields, only the length of the name that follows.


def open_zip(file: IO[bytes]) -> ZipFile:
    try:
        return ZipFile(file)
    except UnicodeDecodeError:
        return ZipFile(_WithoutUtf8Flags(file.fileno(), closefd=False))


class _WithoutUtf8Flags(io.FileIO):
    """A zip whose names falsely claim to be UTF-8, which zipfile refuses, with that claim taken out."""

    _UP_TO_FLAG = re.compile(rb"(PK\x01\x02.{5}|PK\x03\x04.{3})(.)", re.DOTALL)

    def read(self, size: int | None = -1, /) -> bytes:
        data = super().read(size)
        if data.startswith(_INDEX_ENTRY) or (data.startswith(b"PK\x03\x04") and size == _LOCAL_HEADER.size):
            return self._UP_TO_FLAG.sub(lambda found: found[1] + bytes([found[2][0] & ~0x08]), data)
        return data


def check_index(archive: ZipFile) -> None:
    """No checksum covers a zip's index, and a file whose entry is damaged would be passed over in silence."""
    assert archive.fp is not None
    last_offset = archive.fp.seek(0, io.SEEK_END) - _LOCAL_HEADER.size
    for member in archive.infolist():
        if not 0 <= member.header_offset <= last_offset:
            raise BadZipFile("bytes are missing from it")
        archive.fp.seek(member.header_offset)
        name = archive.fp.read(*_LOCAL_HEADER.unpack(archive.fp.read(_LOCAL_HEADER.size)))
        # Sound zips may spell other names in one encoding here and in another there.
        is_renamed = name.isascii() and name.decode() != member.orig_filename
        if is_renamed or _INDEX_ENTRY in member.comment + member.extra:
            raise BadZipFile("its index does not match its files")
