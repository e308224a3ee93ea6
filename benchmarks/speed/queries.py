"""Times single calls."""

from fnmatch import fnmatch

import networkx as nx
from psycopg.rows import tuple_row

from benchmarks.speed import ecl
from benchmarks.speed.features import Feature, features
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.interfaces import Interfaces, interfaces
from benchmarks.speed.timing import Ratio, overhead, rounded, timed
from benchmarks.tables import table
from termserver import Client

CLI_CALLS = 5


def through_each_interface(ts: Client, inputs: Inputs, only: str, calls: int) -> None:
    with interfaces(ts) as through:
        table(
            ["median / p99, ms", "SQL", "Python", "HTTP", "HTTP above SQL", "CLI (median)"],
            (
                _row(through, feature, calls)
                for feature in features(ts, inputs)
                if fnmatch(feature.name, only)
            ),
        )


def _row(through: Interfaces, feature: Feature, usual_calls: int) -> list[object]:
    calls = max(int(usual_calls * feature.share), 2)
    offered = through.of(feature)
    cli = offered.pop("CLI", None)
    cells: dict[str, object] = dict(
        zip(offered, timed(list(offered.values()), feature.draw, calls), strict=True)
    )
    if "SQL" in offered and "HTTP" in offered:
        cells["above"] = rounded(overhead(offered["HTTP"], offered["SQL"], feature.draw, calls))
    if cli:
        cells["CLI"] = rounded(timed([cli], feature.draw, CLI_CALLS)[0].median)
    return [feature.name, *(cells.get(name, "") for name in ("SQL", "Python", "HTTP", "above", "CLI"))]


def ecl_by_kind(ts: Client, inputs: Inputs, calls: int) -> None:
    def row(kind: str) -> list[object]:
        return [kind, *timed([ts.ecl_codes], lambda: (inputs.ecl.expression(kind),), calls // 3)]

    table(["ECL, all codes to Python", "median / p99, ms"], map(row, ecl.KINDS))


def distance_beside_networkx(ts: Client, inputs: Inputs, calls: int) -> list[Ratio]:
    """Its bidirectional search, on a graph that is in memory already."""
    query = (
        "select source_code, destination_code from termserver.relationship where active and terminology = %s"
    )
    graph = nx.Graph(ts.pool.rows(tuple_row, query, [ts.terminology]))
    graph.add_nodes_from(inputs.codes)
    own, other = timed(
        [ts.distance, lambda a, b: nx.has_path(graph, a, b)], lambda: (inputs.code(), inputs.code()), calls
    )
    return [
        Ratio(f"{ts.terminology}: distance, median", own.median, "networkx", other.median, "ms"),
        Ratio(f"{ts.terminology}: distance, p99", own.p99, "networkx", other.p99, "ms"),
    ]
