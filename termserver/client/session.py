"""What every part of the client shares."""

import os
from collections.abc import Callable
from typing import Any, Self, TypeVar

from psycopg.rows import args_row, scalar_row

from termserver.db.pool import Pool

File = str | os.PathLike[str]
Row = TypeVar("Row")


class Session:
    def __init__(self, pool: Pool, terminology: str | None) -> None:
        self.pool = pool
        self.terminology = terminology or os.environ.get("TERMSERVER_TERMINOLOGY") or None
        self._given_terminology = terminology

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def close(self) -> None:
        self.pool.close()

    def on(self, terminology: str | None) -> Self:
        """A client for another terminology or release, on the same connections."""
        return type(self)(self.pool, terminology)

    def release_id(self) -> int:
        return int(self._value("release_id"))

    def _rows(self, row_type: Callable[..., Row], function: str, *arguments: object) -> list[Row]:
        return self.pool.call(args_row(row_type), function, *arguments, self.terminology)

    def _value(self, function: str, *arguments: object) -> Any:
        return self.pool.call(scalar_row, function, *arguments, self.terminology)[0]
