"""A small invented terminology in RF2, for trying termserver without a SNOMED CT licence."""

from importlib.resources import files
from pathlib import Path

from termserver.demo.outline import Outline, parse_outline

__all__ = ["EXAMPLE_PHRASES", "read_sample", "write_release"]

EXAMPLE_PHRASES = (
    "heart attack",  # A synonym.
    "atrial fibrilation",  # A typo.
    "diabetes mellitus, type II",  # Other word order and numerals.
    "left knee osteoarthritis",  # The side is kept.
    "no pneumonia",  # A negation, which must not be accepted as the disease.
)


def read_sample() -> Outline:
    return parse_outline(files(__name__).joinpath("sample.txt").read_text("utf-8"))


def write_release(folder: Path) -> Path:
    """Write the sample into `folder` as an RF2 Snapshot zip, always the same, and return its path."""
    from termserver.demo.release import write_outline  # Keeps polars out of the command line's start-up.

    folder.mkdir(parents=True, exist_ok=True)
    target = folder / "termserver-demo-not-snomed-ct.zip"
    write_outline(read_sample(), target)
    return target
