"""From phrases to concepts."""

from collections.abc import Hashable, Iterable, Iterator
from typing import TypeVar, cast

from termserver.client.session import Session
from termserver.codes import Codes, as_codes
from termserver.errors import InputError
from termserver.mapping import Mapper
from termserver.restriction import Restriction
from termserver.results import HierarchyMatch, Match

Frame = TypeVar("Frame")


class Mapping(Session):
    def map(
        self,
        phrase: str | None,
        k: int = 5,
        *,
        within: Codes | None = None,
        leaves: bool = False,
        scope: str | None = None,
        ecl: str | None = None,
        model: str | None = None,
        metric: str = "cosine",
    ) -> list[Match]:
        """The `k` concepts that a whole phrase most likely means, best first; for type-ahead, use `search`.

        There is always at least one match. Use the first unseen only if its decision is `auto`.
        `within` (codes and their descendants), `leaves`, `scope` and `ecl` intersect.
        """
        restriction = Restriction(as_codes(within), leaves, scope, ecl)
        return Mapper(self.pool, self.terminology, k, model, restriction, metric).map(phrase)

    def map_many(
        self,
        phrases: Iterable[str | None],
        k: int = 1,
        *,
        within: Codes | None = None,
        leaves: bool = False,
        scope: str | None = None,
        ecl: str | None = None,
        model: str | None = None,
        metric: str = "cosine",
    ) -> Iterator[list[Match]]:
        """`map` for each phrase, in order and from one release, streamed in bounded memory."""
        if isinstance(phrases, str) or hasattr(phrases, "columns"):
            raise InputError("map_many takes a list of phrases. Use map for one, and map_frame for a frame.")
        restriction = Restriction(as_codes(within), leaves, scope, ecl)
        return Mapper(self.pool, self.release_id(), k, model, restriction, metric).map_stream(phrases)

    def map_frame(
        self,
        frame: Frame,
        column: Hashable,
        k: int = 1,
        *,
        within_column: Hashable | None = None,
        within: Codes | None = None,
        leaves: bool = False,
        scope: str | None = None,
        ecl: str | None = None,
        model: str | None = None,
        metric: str = "cosine",
    ) -> Frame:
        """A copy of a pandas or polars frame, with its index, order and types, and the match columns added.

        A row appears once for each of its matches. A cell of `within_column` narrows the search for its row
        to some codes, joined by `|`, or to a named scope. A new column whose name is taken gets `match_`
        in front.
        """
        from termserver.tabular.frames import map_frame

        restriction = Restriction(as_codes(within), leaves, scope, ecl)
        mapper = Mapper(self.pool, self.release_id(), k, model, restriction, metric)
        return cast(Frame, map_frame(mapper, frame, column, within_column, self.pool.progress))

    def map_per_hierarchy(
        self,
        phrase: str | None,
        n: int = 3,
        *,
        within: Codes | None = None,
        leaves: bool = False,
        scope: str | None = None,
        ecl: str | None = None,
        model: str | None = None,
    ) -> list[HierarchyMatch]:
        """The best `n` of each top-level hierarchy among the 1,000 nearest terms."""
        if model == "text2node":
            raise InputError(
                "Results per hierarchy count the nearest terms, and text2node has no vectors of terms. "
                "Use termvec or snomed2vec."
            )
        restriction = Restriction(as_codes(within), leaves, scope, ecl)
        return Mapper(self.pool, self.terminology, n, model, restriction).map_per_hierarchy(phrase)
