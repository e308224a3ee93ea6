"""One map set, as the client offers it. Whatever needs polars is imported when it is called."""

import getpass
import os
import re
from collections import Counter
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from psycopg.rows import args_row

from termserver.codes import Codes, as_codes
from termserver.db.address import Connection
from termserver.db.pool import Pool
from termserver.errors import InputError
from termserver.mapping import Mapper
from termserver.mapsets import store, upgrading
from termserver.mapsets.records import Header
from termserver.mapsets.results import ExportReport, ImportReport, LoggedDecision, MapRow, UpgradeReport
from termserver.mapsets.target_release import TargetRelease
from termserver.restriction import Restriction

if TYPE_CHECKING:
    from termserver.tabular.files import MappedFile

File = str | os.PathLike[str]
Row = TypeVar("Row", MapRow, LoggedDecision)

NAME = re.compile(r"\w[\w .-]{0,99}")
URI = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:/*[\w%][\w\-.~:/?#\[\]@!$&'()*+,;=%]*", re.ASCII)


@dataclass(frozen=True)
class MapSet:
    pool: Pool
    name: str
    terminology: str | None  # None: the current release of the map set's own terminology.

    def map_file(
        self,
        input: File,
        column: str,
        code_column: str,
        output: File | None = None,
        k: int = 1,
        *,
        frequency_column: str | None = None,
        source_uri: str | None = None,
        within_column: str | None = None,
        within: Codes | None = None,
        leaves: bool = False,
        scope: str | None = None,
        ecl: str | None = None,
        model: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> "MappedFile":
        """`Client.map_file`, stored in the map set, which it creates. Decisions overrule the mapper."""
        from termserver.mapsets.running import Run
        from termserver.tabular.files import FileJob

        if not NAME.fullmatch(self.name):
            raise InputError("A map set's name has up to 100 letters, digits, spaces, dots and hyphens.")
        _check_uris(source_uri)
        release = self._release(store.find(self.pool, self.name))
        mapper = Mapper(self.pool, release.id, k, model, Restriction(as_codes(within), leaves, scope, ecl))
        job = FileJob(Path(input), column, Path(output) if output else None, within_column, encoding, sheet)
        return Run(self.name, release, mapper, job, code_column, frequency_column, source_uri)()

    def rows(self) -> list[MapRow]:
        """The current map. It needs no loaded release."""
        with self._opened(write=False) as mapset:
            return self._current(mapset.connection)

    def log(self) -> list[LoggedDecision]:
        """Every decision, oldest first."""
        with self._opened(write=False) as mapset:
            return self._view(mapset.connection, LoggedDecision, "decision_log", "decision_id")

    def review_export(
        self, path: File, *, doubtful_only: bool = False, replace: bool = False
    ) -> Counter[str]:
        """Write the workbook for a coder, and return the number of rows of each status."""
        from termserver.mapsets.review_export import export_for_review

        if Path(path).is_file() and not replace:
            raise InputError(f"{path} exists, and may hold a coder's work. Use another name, or --replace.")
        return export_for_review(
            self.name, self._release(self._header()), Path(path), doubtful_only=doubtful_only
        )

    def review_import(
        self,
        path: File,
        *,
        reviewer: str | None = None,
        encoding: str | None = None,
        sheet: str | None = None,
    ) -> ImportReport:
        """Record the good rows of a reviewed workbook. Look at the report's `bad_rows`.

        `reviewer` signs the rows that name none; it defaults to the login name.
        """
        from termserver.mapsets.review_import import import_review
        from termserver.mapsets.review_rows import read_rows

        release = self._release(self._header())
        rows = list(read_rows(Path(path), encoding, sheet))
        return import_review(self.name, release, rows, reviewer or _login_name())

    def upgrade(self, *, dry_run: bool = False) -> UpgradeReport:
        """Move to the client's release: check every target against it, and map every text again."""
        return upgrading.upgrade(self.name, self._release(self._header()), dry_run=dry_run)

    def export(
        self,
        path: File | None,
        format: str | None = None,
        *,
        reviewed_only: bool = False,
        athena: File | None = None,
        vocabulary: str | None = None,
        source_vocabulary: str | None = None,
    ) -> ExportReport:
        """Write csv, tsv, xlsx, parquet, sssom, fhir or omop; by default, what the name of `path` tells.

        A path of None is standard output. The last three arguments are for omop.
        """
        from termserver.mapsets.exports.common import Export
        from termserver.mapsets.exports.formats import write_export
        from termserver.mapsets.exports.omop import Omop

        with self._opened(write=False) as mapset:
            export = Export(mapset.header, self._current(mapset.connection))
            if newer := mapset.other_current_release():
                self.pool.progress.note(
                    f"This map is for {mapset.header.release}, but {newer} is current, and may have retired "
                    f"some of its targets. See `termserver mapset upgrade {self.name}`."
                )
        if reviewed_only:
            export.left_out.update("auto" for row in export.rows if row.status == "auto")
            export = Export(export.header, [r for r in export.rows if r.status != "auto"], export.left_out)
        omop = Omop(Path(athena) if athena else None, vocabulary, source_vocabulary)
        return write_export(export, Path(path) if path else None, format, omop)

    def set_uris(self, source_uri: str | None = None, target_uri: str | None = None) -> None:
        """Keep the URIs that FHIR and SSSOM know the two code systems by. None changes nothing."""
        _check_uris(source_uri, target_uri)
        with self._opened(write=True) as mapset:
            mapset.set_uris(source_uri, target_uri)

    def drop(self) -> None:
        """Remove a map set that holds no decision."""
        with self._opened(write=True) as mapset:
            mapset.delete()

    def _header(self) -> Header:
        if header := store.find(self.pool, self.name):
            return header
        raise store.not_found(self.name)

    def _opened(self, *, write: bool) -> AbstractContextManager[store.Store]:
        self._header()  # Through the pool, which checks the schema.
        return store.opened(self.pool, self.name, write=write)

    def _release(self, header: Header | None) -> TargetRelease:
        release = TargetRelease.find(self.pool, self.terminology or (header.terminology if header else None))
        if header:
            store.check_terminology(header, release)
        return release

    def _current(self, connection: Connection) -> list[MapRow]:
        return self._view(connection, MapRow, "current_map", "source_code, source_text, scope, concept_code")

    def _view(self, connection: Connection, row_type: type[Row], view: str, order: str) -> list[Row]:
        columns = ", ".join(row_type.__dataclass_fields__)
        query = f"select {columns} from termserver_mapsets.{view} where mapset = %s order by {order}"
        with connection.cursor(row_factory=args_row(row_type)) as cursor:
            return cursor.execute(query, [self.name]).fetchall()


def _check_uris(*uris: str | None) -> None:
    for uri in uris:
        if uri is not None and not URI.fullmatch(uri):
            raise InputError(f"{uri!r} is not a URI, such as https://example.org/codes or urn:oid:1.2.3.")


def _login_name() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):  # A container's user may have none.
        raise InputError("Say who reviewed with --reviewer.") from None
