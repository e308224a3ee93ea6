"""Writing a file so that a failure leaves the old one as it was."""

import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from termserver.errors import InputError


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A file that takes the place of `path`, with its permissions, once the block has ended well."""
    if path.is_fifo() or path.is_char_device():  # /dev/stdout and its like have no old content.
        with path.open("wb") as stream:
            yield stream
        return
    final = path.resolve()  # A link stays a link.
    draft = final.with_name(f".termserver-{uuid.uuid4().hex}.part")
    check_writable(path)
    try:
        with draft.open("xb") as file:
            if final.exists():
                shutil.copymode(final, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(final)
    except OSError as error:
        raise InputError(f"Cannot write {path}: {error.strerror or error}.") from error
    finally:
        draft.unlink(missing_ok=True)


def check_writable(path: Path) -> None:
    """Lets a long job fail before it starts."""
    if path.is_fifo() or path.is_char_device():
        return
    folder = path.resolve().parent
    if path.is_dir():
        raise InputError(f"Cannot write {path}: it is a folder.")
    if not folder.is_dir():
        raise InputError(f"Cannot write {path}: there is no folder {folder}.")
    if not all(os.access(place, os.W_OK) for place in (folder, path) if place.exists()):
        raise InputError(f"Cannot write {path}: permission denied.")
