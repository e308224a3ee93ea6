"""Each query, as each interface that offers it spells it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any
from urllib.parse import quote

from psycopg.rows import scalar_row

from benchmarks.speed.inputs import Inputs
from termserver import Client


@dataclass(frozen=True)
class Feature:
    name: str
    draw: Callable[[], tuple[str, ...]]  # The arguments of one call.
    sql: str | None
    python: Callable[..., Any]
    cli: list[str] | None  # The arguments follow these.
    http: str | None  # With {} for each argument.


def features(ts: Client, inputs: Inputs) -> Iterator[Feature]:
    def phrase() -> tuple[str]:
        return (inputs.phrase(),)

    def code() -> tuple[str]:
        return (inputs.code(),)

    def pair() -> tuple[str, str]:
        return inputs.code(), inputs.code()

    system = f"system={system_of(ts)}&version={ts.terminology}"
    validate = f"/fhir/r4/CodeSystem/$validate-code?{system}&code={{}}"
    subsumes = f"/fhir/r4/CodeSystem/$subsumes?{system}&codeA={{}}&codeB={{}}"
    yield Feature("map", phrase, "map_phrase(%s)", ts.map, ["map"], "/api/map?phrase={}")
    for size in (10, 1_000, 100_000):
        if scope := inputs.scope(size):
            yield Feature(
                f"map in a scope of {size:,}",
                phrase,
                f"map_phrase(%s, scope => '{scope}')",
                partial(ts.map, scope=scope),
                ["map", "--scope", scope],
                f"/api/map?scope={scope}&phrase={{}}",
            )
    for name, shape in {"search, two words": (2, 4), "search, two letters": (1, 2)}.items():
        typed = partial(lambda shape: (inputs.prefixes(*shape),), shape)
        yield Feature(name, typed, "search(%s)", ts.search, ["search"], "/api/search?text={}")
    yield Feature("lookup", code, "lookup(%s)", ts.lookup, None, validate)
    yield Feature("subsumes", pair, "subsumes(%s, %s)", ts.subsumes, None, subsumes)
    yield Feature("concept", code, None, ts.concept, ["concept"], "/api/concepts/{}?")
    yield Feature("ancestors", code, "ancestors(%s)", ts.ancestors, ["ancestors"], None)
    yield Feature("descendants", code, "descendants(%s)", ts.descendants, ["descendants"], None)
    yield Feature("translate", code, "translate(%s)", ts.translate, ["translate"], None)
    similar = partial(ts.similar, model="termvec")
    by_name = "similar_concepts(%s, model => 'termvec')"
    yield Feature("similar", code, by_name, similar, ["similar", "--model", "termvec"], None)
    yield Feature("distance", pair, "graph_distance(%s, %s)", ts.distance, ["distance"], None)


def system_of(ts: Client) -> str:
    query = (
        "select coalesce(uri, 'urn:termserver:' || terminology) from termserver.stored_release where id = %s"
    )
    return quote(ts.pool.rows(scalar_row, query, [ts.release_id()])[0], safe="")
