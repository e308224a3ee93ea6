"""Whether a Delta follows on from the release that it is put onto. Its rows alone cannot tell."""

import re
from collections.abc import Iterable
from datetime import date

from termserver.errors import InputError

from ..blocks import readable
from .archives import Entry

PACKAGE_INFORMATION = "release_package_information.json"
_PREDECESSOR = re.compile(rb'"(?:deltaFromDate|previousPublishedPackage)"\s*:\s*"[^"]*?(20\d{6})[^"]*"')
_MOST_BYTES = 1 << 20


def check_follows(entries: Iterable[Entry], base_released: date) -> str:
    """Refuse a Delta whose package names a later predecessor. Returns a note for the user."""
    for entry in entries:
        if entry.name == PACKAGE_INFORMATION:
            with readable(entry.path), entry.open() as file:
                previous = max(_PREDECESSOR.findall(file.read(_MOST_BYTES)), default=b"").decode()
            if previous > f"{base_released:%Y%m%d}":
                raise InputError(
                    f"This Delta holds the changes since {previous}, but the loaded release is of "
                    f"{base_released:%Y%m%d}. Load the releases in between first, or a Snapshot."
                )
    return (
        f"A Delta was put onto the release of {base_released:%Y%m%d}. "
        "If that is not the one before it, the changes in between are missing: load a Snapshot."
    )
