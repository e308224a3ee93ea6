"""Sends phrases to the SQL mapper, alone or in batches."""

import itertools
import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from operator import itemgetter
from typing import Any

from psycopg.rows import args_row

from termserver.codes import as_count
from termserver.db.pool import Pool
from termserver.errors import InputError, NotFoundError
from termserver.models.live import LiveModel
from termserver.models.names import METRICS
from termserver.models.settings import check_choice
from termserver.restriction import ALLOWED, RELEASE, Restriction
from termserver.results import HierarchyMatch, Match
from termserver.row_scope import ALLOWED_FOR_ROW, ANYWHERE, RowScope

BATCH_PHRASES = 100
MODEL = f"termserver._model({RELEASE}, %(model)s)"
LONE_SURROGATE = re.compile(r"[\ud800-\udfff]")


@dataclass(frozen=True)
class Mapper:
    pool: Pool
    release: int | str | None  # An id keeps to one release, even one that is not published.
    k: int = 5
    model: str | None = None
    restriction: Restriction = field(default_factory=Restriction)
    metric: str = "cosine"
    exact_names: bool = True

    def __post_init__(self) -> None:
        check_choice("metric", self.metric, METRICS)
        if self.model != "text2node" and (self.metric != "cosine" or not self.exact_names):
            raise InputError("Only text2node can search by L2 distance, or without exact names.")

    @cached_property
    def parameters(self) -> dict[str, Any]:
        return {
            "k": as_count(self.k),
            "model": self.model,
            **self.restriction.parameters(self.pool, self.release),
        }

    def map(self, phrase: object) -> list[Match]:
        if self.model == "text2node" or self.restriction.ecl is not None or isinstance(self.release, int):
            return self.map_batch([phrase])[0]
        # A batch's query takes longer to send and to plan.
        query = """
            select * from termserver.map_phrase(
                %(phrase)s, %(k)s, %(within)s, %(leaves)s, %(scope)s, %(model)s, %(terminology)s)
        """
        values = {**self.parameters, "phrase": as_text(phrase)}
        return self.pool.rows(args_row(Match), query, values, prepare=True)

    def map_batch(self, phrases: Sequence[object], own: RowScope = ANYWHERE) -> list[list[Match]]:
        """In one query."""
        query = f"select * from termserver._map_many({MODEL}, %(phrases)s::text[], %(k)s, {ALLOWED_FOR_ROW})"
        values = {**self.parameters, **own.parameters, "phrases": [as_text(phrase) for phrase in phrases]}
        if self.model == "text2node":
            matches = self._map_points(values["phrases"], own)
        else:
            matches = self.pool.rows(args_row(Match), query, values, prepare=True)
        grouped: list[list[Match]] = []
        for match in matches:
            if match.rank == 1:
                grouped.append([])
            grouped[-1].append(match)
        return grouped

    def _map_points(self, phrases: list[str | None], own: RowScope) -> list[Match]:
        """For Text2Node, whose network runs here rather than in SQL."""
        query = f"""
            select * from termserver._map_points(
                termserver._live_model(%(model_id)s), %(names)s::text[], %(points)s::text[], %(k)s,
                {ALLOWED_FOR_ROW}, %(metric)s)
        """

        def attempt() -> list[Match]:
            model = LiveModel.find(self.pool, self.release, self.model)
            values = self.parameters | {
                **own.parameters,
                "release_id": model.release_id,
                "model_id": model.id,
                "names": phrases if self.exact_names else [],
                "points": model.embed(self.pool, phrases),
                "metric": self.metric,
            }
            return self.pool.rows(args_row(Match), query, values, prepare=True)

        try:
            return attempt()
        except NotFoundError:  # The model may have been replaced between the queries.
            return attempt()

    def map_stream(self, phrases: Iterable[object]) -> Iterator[list[Match]]:
        """In order, on all of the pool's connections, reading only a few batches ahead."""
        return self.map_scoped((phrase, ANYWHERE) for phrase in phrases)

    def map_scoped(self, phrases: Iterable[tuple[object, RowScope]]) -> Iterator[list[Match]]:
        """`map_stream` for phrases with scopes of their own. Neighbours in one scope share a query."""
        from concurrent.futures import Future, ThreadPoolExecutor

        running: deque[Future[list[list[Match]]]] = deque()
        threads = ThreadPoolExecutor(self.pool.size)
        try:
            for own, run in itertools.groupby(phrases, key=itemgetter(1)):
                while batch := [phrase for phrase, _ in itertools.islice(run, BATCH_PHRASES)]:
                    running.append(threads.submit(self.map_batch, batch, own))
                    if len(running) > 2 * self.pool.size:
                        yield from running.popleft().result()
            while running:
                yield from running.popleft().result()
        finally:
            threads.shutdown(cancel_futures=True)

    def map_per_hierarchy(self, phrase: object) -> list[HierarchyMatch]:
        query = f"select * from termserver._map_per_hierarchy({MODEL}, %(phrase)s, %(k)s, {ALLOWED})"
        values = {**self.parameters, "phrase": as_text(phrase)}
        return self.pool.rows(args_row(HierarchyMatch), query, values, prepare=True)


def as_text(phrase: object) -> str | None:
    """A cell of a user's data as text that PostgreSQL can hold. NaN, NA and their like are missing values."""
    if not isinstance(phrase, str):
        if phrase is None or str(phrase) in ("nan", "<NA>", "NaT"):
            return None
        if isinstance(phrase, Iterable):
            raise InputError(
                f"A phrase must be text, not {type(phrase).__name__}. For many, use map_many or map_frame."
            )
        phrase = str(phrase)
    return valid_unicode(phrase.replace("\0", " "))


def valid_unicode(text: str) -> str:
    """With U+FFFD for each byte that was not decoded. It may have been a ¿, so it must not vanish."""
    return LONE_SURROGATE.sub("\ufffd", text)
