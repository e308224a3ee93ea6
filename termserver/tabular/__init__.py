"""Mapping whole columns: of data frames, and of the files that users bring."""
