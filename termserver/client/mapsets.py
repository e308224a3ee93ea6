"""Map sets."""

from typing import TYPE_CHECKING

from psycopg.rows import args_row

from termserver.client.session import Session

if TYPE_CHECKING:
    from termserver.mapsets.handle import MapSet
    from termserver.mapsets.results import MapSetRow


class MapSets(Session):
    def mapset(self, name: str) -> "MapSet":
        """A handle on a map set. Its `map_file` creates it."""
        from termserver.mapsets.handle import MapSet

        return MapSet(self.pool, name, self.terminology)

    def mapsets(self) -> list["MapSetRow"]:
        """Every map set, of every terminology, with the number of its codes of each status."""
        from termserver.mapsets.results import STATUSES, MapSetRow

        counts = ", ".join(f"count(*) filter (where e.status = '{status}')" for status in STATUSES)
        query = f"""
            select m.name, m.release, {counts}, m.source_uri, m.target_uri
            from termserver_mapsets.mapset m
            left join termserver_mapsets.entry e on e.mapset_id = m.id and not e.is_superseded
            group by m.id
            order by m.name
        """
        return self.pool.rows(args_row(MapSetRow), query)
