"""Each query, as each interface that offers it spells it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from urllib.parse import quote

from benchmarks.speed.inputs import Inputs
from benchmarks.speed.timing import Call, Draw
from termserver import Client
from termserver.code_systems import named_release

BATCH = 100
CHILDREN = """
    select from termserver.stored_node n
    where (n.release_id, n.id) = (c.release_id, c.id) and n.children <> '{}'
"""
VECTORS = """
    select from termserver.termvec_embedding e where (e.release_id, e.concept_ids[1]) = (c.release_id, c.id)
"""
MAPS = """
    select from termserver.stored_member m
    where (m.release_id, m.concept_id) = (c.release_id, c.id) and m.active and m.kind = 'map'
"""


@dataclass(frozen=True)
class Feature:
    name: str
    draw: Draw
    sql: str | None = None  # What follows `from`.
    python: Call | None = None
    cli: list[str] | None = None  # The arguments follow these.
    http: str | None = None  # With {} for each argument.
    posts: str | None = None  # The field to post the one argument in.
    share: float = 1  # Of the usual number of calls.


def features(ts: Client, inputs: Inputs) -> Iterator[Feature]:
    yield from _of_phrases(ts, inputs)
    yield from _of_codes(ts, inputs)


def _of_phrases(ts: Client, inputs: Inputs) -> Iterator[Feature]:
    def phrase() -> tuple[str]:
        return (inputs.phrase(),)

    yield Feature("map", phrase, "map_phrase(%s)", ts.map, ["map"], "/api/map?phrase={}", share=3)
    yield Feature("map, posted", phrase, "map_phrase(%s)", http="/api/map", posts="phrase")
    for size in (10, 1_000, 10_000, 100_000):
        if size < len(inputs.codes):
            scope, own_phrase = inputs.scope(size)
            yield Feature(
                f"map in a scope of {size:,}",
                own_phrase,
                f"map_phrase(%s, scope => '{scope}')",
                partial(ts.map, scope=scope),
                ["map", "--scope", scope],
                f"/api/map?scope={scope}&phrase={{}}",
            )
    yield Feature(
        f"map {BATCH} phrases, k = 1",
        lambda: (inputs.distinct_phrases(BATCH),),
        "unnest(%s::text[]) as phrase, map_phrase(phrase, 1)",
        lambda phrases: list(ts.map_many(phrases)),
        ["map", "-k", "1"],
        "/api/map/batch",
        posts="phrases",
        share=0.03,
    )
    yield Feature("explain", phrase, "explain_phrase(%s)", ts.explain, ["map", "--explain"], share=0.4)
    yield Feature("embed, then nearest", phrase, "nearest(embed(%s), model_id())")
    for name, shape in {"search, two words": (2, 4), "search, two letters": (1, 2)}.items():
        typed = partial(lambda shape: (inputs.prefixes(*shape),), shape)
        yield Feature(name, typed, "search(%s)", ts.search, ["search"], "/api/search?text={}")


def _of_codes(ts: Client, inputs: Inputs) -> Iterator[Feature]:
    def code() -> tuple[str]:
        return (inputs.code(),)

    def pair() -> tuple[str, str]:
        return inputs.code(), inputs.code()

    uri = named_release(ts.pool, ts.terminology).uri
    system = f"system={quote(uri, safe='')}&version={ts.terminology}"
    validate = f"/fhir/r4/CodeSystem/$validate-code?{system}&code={{}}"
    subsumes = f"/fhir/r4/CodeSystem/$subsumes?{system}&codeA={{}}&codeB={{}}"
    yield Feature("lookup", code, "lookup(%s)", ts.lookup, None, validate)
    yield Feature("subsumes", pair, "subsumes(%s, %s)", ts.subsumes, None, subsumes)
    yield Feature("concept", code, None, ts.concept, ["concept"], "/api/concepts/{}?")
    yield Feature("ancestors", code, "ancestors(%s)", ts.ancestors, ["ancestors"])
    if parent := inputs.codes_with(CHILDREN):
        yield Feature("descendants", parent, "descendants(%s)", ts.descendants, ["descendants"])
    if mapped := inputs.codes_with(MAPS):
        yield Feature("translate", mapped, "termserver.translate(%s)", ts.translate, ["translate"])
    yield Feature(
        "similar",
        inputs.codes_with(VECTORS),
        "similar_concepts(%s, model => 'termvec')",
        partial(ts.similar, model="termvec"),
        ["similar", "--model", "termvec"],
    )
    yield Feature(
        "vectors of a concept", code, "termvec_vector where release_id = release_id() and concept_code = %s"
    )
    yield Feature("distance", pair, "graph_distance(%s, %s)", ts.distance, ["distance"])
    yield Feature("path", pair, "graph_path(%s, %s)", ts.path, ["distance", "--path"], share=0.4)
    if inputs.has_attributes:
        yield Feature(
            "ECL",
            lambda: (inputs.ecl.expression(),),
            None,
            ts.ecl_codes,
            ["ecl"],
            "/api/ecl?expression={}",
        )
