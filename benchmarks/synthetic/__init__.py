"""A synthetic RF2 release with the size and shape of SNOMED CT's International Edition, for benchmarks."""

from .release import write_release

__all__ = ["write_release"]
