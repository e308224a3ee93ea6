"""A trained model as a client sees it, and the vectors that it gives to phrases."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from psycopg.rows import args_row, scalar_row

from termserver.db.pool import Pool


@dataclass(frozen=True)
class LiveModel:
    id: int
    release_id: int
    name: str
    trained_at: datetime
    settings: dict[str, Any]
    parameters: dict[str, Any]

    @classmethod
    def find(cls, pool: Pool, release: int | str | None, name: str | None) -> "LiveModel":
        """`release` is an id, a name, or None for the default; so is the model's `name`."""
        query = """
            select id, release_id, name, trained_at, settings, parameters
            from termserver._model(coalesce(%s::integer, termserver.release_id(%s)), %s)
        """
        chosen = [release, None] if isinstance(release, int) else [None, release]
        return pool.rows(args_row(cls), query, [*chosen, name])[0]

    def embed(self, pool: Pool, phrases: Sequence[str | None]) -> list[str | None]:
        """Each phrase's vector in pgvector's text form, or None where the model can make nothing of it."""
        if self.name == "text2node":
            from termserver.models.text2node.stored import encode

            return encode(pool, self, phrases)
        query = """
            select case when not termserver._is_too_long(phrase)
                        then termserver._embed(model, phrase)::text end
            from termserver._live_model(%s) as model, unnest(%s::text[]) with ordinality as phrase
            order by ordinality
        """
        return pool.rows(scalar_row, query, [self.id, list(phrases)])
