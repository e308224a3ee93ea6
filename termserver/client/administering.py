"""Loading, training, releases and scopes. What changes data imports its heavy libraries only when called."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from psycopg.rows import args_row

from termserver import releases, scopes
from termserver.client.session import File, Session
from termserver.codes import Codes, as_codes
from termserver.models.names import FILE_SETTINGS
from termserver.releases import Release
from termserver.results import Change, LoadReport, ReleaseRow, ScopeRow

if TYPE_CHECKING:
    from termserver.db.writer import Writer


class Administering(Session):
    def load(
        self,
        format: str,
        *paths: File | Iterable[File],
        name: str | None = None,
        version: str | None = None,
        onto: str | None = None,
        train: str | Sequence[str] | bool | None = True,
        corpus: File | None = None,
        **options: Any,
    ) -> LoadReport:
        """Load files ("rf2", "obo" or "table") as a new release, and publish it once it can answer.

        `train` names the models to train, or is True for the default ones. `options` go to the loader.
        """
        from termserver.loading.load import Request, load

        files = [
            Path(file) for path in paths for file in ([path] if isinstance(path, str | os.PathLike) else path)
        ]
        models: list[str] | None
        if train is None or isinstance(train, bool):
            models = [] if train is False else None
        else:
            models = train.replace(",", " ").split() if isinstance(train, str) else list(train)
        # The environment's choice is for queries: it must not put one terminology's files over another.
        chosen = None if onto else self._given_terminology
        own_name = chosen and chosen.partition("@")[0]
        given = {key: value for key, value in options.items() if value not in (None, ())}
        request = Request(
            format, files, name or own_name, version, onto, models, Path(corpus) if corpus else None, given
        )
        return load(self.pool.address, request, self.pool.progress)

    def load_demo(self) -> LoadReport:
        """Load the small sample, which is not SNOMED CT, as the terminology `demo`."""
        from termserver.demo.loading import load_demo

        return load_demo(self.pool.address, self.pool.progress)

    def train(self, model: str, **settings: Any) -> int:
        """Train a model beside the live one, switch to it and return its id. Later loads reuse `settings`."""
        from termserver.models.catalog import train_and_remember

        given = {key: value for key, value in settings.items() if value is not None}
        given |= {key: Path(value) for key, value in given.items() if key in FILE_SETTINGS}
        with self.writing() as (writer, release):
            return train_and_remember(writer, release, model, given)

    def releases(self) -> list[ReleaseRow]:
        """Every loaded release, of every terminology."""
        query = "select * from termserver.release order by terminology, release_id"
        return self.pool.rows(args_row(ReleaseRow), query)

    def use(self, release: str) -> str:
        """Make NAME@VERSION the release that NAME stands for."""
        with self.pool.connection() as connection:
            found = releases.find_release(connection, release)
            releases.make_current(connection, found)
        return found.label

    def drop(self, name: str) -> list[str]:
        """Remove one release (NAME@VERSION), or a terminology with its scopes and settings (NAME)."""
        from termserver.db.writer import writing

        self.releases()  # Fails at once, and creates nothing, where nothing was ever loaded.
        with writing(self.pool.address, self.pool.progress) as writer:
            return releases.drop(writer.connection, name)

    def diff(self, old: str, new: str) -> list[Change]:
        """The concepts that were added, retired, renamed or moved between two releases."""
        return self.pool.call(args_row(Change), "diff", old, new)

    def create_scope(
        self,
        name: str,
        codes: Codes | None = None,
        *,
        descendants: bool = False,
        ecl: str | None = None,
        replace: bool = False,
    ) -> ScopeRow:
        """Name a set of concepts for `scope=`. It is worked out again for each new release."""
        definition = scopes.Definition(name, as_codes(codes), descendants, ecl)
        with self.writing() as (writer, release):
            for note in scopes.create(writer.connection, release, definition, replace=replace):
                writer.progress.note(note)
        return next(scope for scope in self.scopes() if scope.name == name)

    def scopes(self) -> list[ScopeRow]:
        query = """
            select name, concepts, with_descendants, ecl from termserver.scope
            where release_id = %s order by name
        """
        return self.pool.rows(args_row(ScopeRow), query, [self.release_id()])

    def drop_scope(self, name: str) -> None:
        with self.writing() as (writer, release):
            scopes.drop(writer.connection, release, name)

    @contextmanager
    def writing(self) -> Iterator[tuple["Writer", Release]]:
        """The database's one writer, once it is free, and this client's release as it is by then."""
        from termserver.db.writer import writing

        self.release_id()  # Fails at once, and creates nothing, where there is nothing to change.
        with writing(self.pool.address, self.pool.progress) as writer:
            yield writer, releases.find_release(writer.connection, self.terminology)
