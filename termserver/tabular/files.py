"""A user's file in, and the same rows with their matches out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import polars as pl

from termserver.errors import InputError
from termserver.files.reading import Table, read_table
from termserver.files.writing import check_output, write_table
from termserver.mapping import Mapper
from termserver.progress import Progress
from termserver.tabular.columns import Answers, Questions
from termserver.tabular.polars_frames import beside


@dataclass(frozen=True)
class MappedFile:
    frame: pl.DataFrame  # The file's rows, with the match columns added.
    counts: Counter[str]  # Rows of the file, by decision.


@dataclass(frozen=True)
class FileJob:
    input: Path
    column: str
    output: Path | None = None
    within_column: str | None = None
    encoding: str | None = None
    sheet: str | None = None

    def read(self, more_columns: Sequence[str | None] = ()) -> Table:
        """Also checks the output, which is better refused now than after the mapping."""
        required = [name for name in [self.column, self.within_column, *more_columns] if name is not None]
        table = read_table(self.input, required, encoding=self.encoding, sheet=self.sheet)
        if self.output:
            check_output(self.output, table.frame.height)
            if self.input.is_file() and self.output.is_file() and self.output.samefile(self.input):
                raise InputError(f"{self.output} is the input too. Give the output another name.")
        return table

    def questions(self, table: Table, mapper: Mapper) -> Questions:
        scopes = None if self.within_column is None else table.text(self.within_column)
        return Questions.of(mapper, table.text(self.column), scopes, table.where)

    def finish(self, table: Table, answers: Answers, progress: Progress) -> MappedFile:
        for name, free in answers.names_beside(table.frame.columns).items():
            if free != name:
                progress.note(f"{table.source} has its own column {name!r}, so the new one is {free!r}.")
        mapped = MappedFile(beside(table.frame, answers), answers.count())
        if self.output and self.output.suffix.lower() == ".xlsx" and table.typed is not None:
            write_table(beside(table.typed, answers), self.output)
        elif self.output:
            write_table(mapped.frame, self.output)
        return mapped
