"""Mapping a whole file."""

from pathlib import Path
from typing import TYPE_CHECKING

from termserver.client.session import File, Session
from termserver.codes import Codes, as_codes
from termserver.mapping import Mapper
from termserver.restriction import Restriction

if TYPE_CHECKING:
    from termserver.tabular.files import MappedFile


class Files(Session):
    def map_file(
        self,
        input: File,
        column: str,
        output: File | None = None,
        k: int = 1,
        *,
        within_column: str | None = None,
        within: Codes | None = None,
        leaves: bool = False,
        scope: str | None = None,
        ecl: str | None = None,
        model: str | None = None,
        metric: str = "cosine",
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> "MappedFile":
        """`map_frame` for a CSV, TSV, Excel or Parquet file, or "-" for standard input.

        The name of `output` tells its format.
        """
        from termserver.tabular.columns import map_column
        from termserver.tabular.files import FileJob

        job = FileJob(Path(input), column, Path(output) if output else None, within_column, encoding, sheet)
        restriction = Restriction(as_codes(within), leaves, scope, ecl)
        mapper = Mapper(self.pool, self.release_id(), k, model, restriction, metric)
        table = job.read()
        answers = map_column(mapper, job.questions(table, mapper), self.pool.progress)
        return job.finish(table, answers, self.pool.progress)
