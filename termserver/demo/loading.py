"""Loads the sample through the real RF2 loader."""

import tempfile
from dataclasses import replace
from pathlib import Path

from termserver.db.address import Address
from termserver.demo import write_release
from termserver.loading.inputs import find_loader
from termserver.loading.load import Request, load
from termserver.progress import Progress
from termserver.results import LoadReport

NAME = "demo"
URI = "urn:termserver:demo"  # Not SNOMED CT's, so that nothing serves or exports the sample as that.


def load_demo(address: Address, progress: Progress) -> LoadReport:
    rf2 = find_loader("rf2", {})
    loader = replace(rf2, read=lambda *arguments: replace(rf2.read(*arguments), uri=URI))
    with tempfile.TemporaryDirectory() as folder:
        return load(address, Request("rf2", [write_release(Path(folder))], name=NAME), progress, loader)
