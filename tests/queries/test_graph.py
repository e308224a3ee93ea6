"""Closure, distance and path against networkx."""

import csv
import itertools
import random
import zipfile

import networkx as nx
import pytest

from termserver import InputError, NotFoundError


def assert_agrees(ts, sql, graph, is_a, pairs):
    """`graph` has every active relationship; `is_a` points from child to parent."""
    closure = sql(ts, "select ancestor_code, descendant_code from termserver.transitive_closure")
    expected = [(above, below) for below in is_a for above in nx.descendants(is_a, below)]
    assert sorted(tuple(row.values()) for row in closure) == sorted(expected)

    oracles = {False: graph, True: is_a.to_undirected()}
    for (a, b), (is_a_only, oracle) in itertools.product(pairs, oracles.items()):
        distance = nx.shortest_path_length(oracle, a, b) if nx.has_path(oracle, a, b) else None
        assert ts.distance(a, b, is_a_only) == distance
        path = [step.concept_code for step in ts.path(a, b, is_a_only)]
        if distance is None:
            assert path == []
        else:
            assert (path[0], path[-1], len(path)) == (a, b, distance + 1)
            assert nx.is_path(oracle, path)
    for a, b in pairs[:30]:
        assert ts.subsumes(a, b) == nx.has_path(is_a, b, a)
        assert {row.concept_code for row in ts.ancestors(a)} == nx.descendants(is_a, a)
        assert {row.concept_code for row in ts.descendants(a)} == nx.ancestors(is_a, a)


def test_hl7_subset(hl7, sql, shared_data):
    with zipfile.ZipFile(shared_data / "rf2/hl7-subset-20250909.zip") as archive:
        lines = archive.read("Terminology/sct2_Relationship_Snapshot_INT_20250909.txt").decode().splitlines()
    rows = [row for row in csv.DictReader(lines, delimiter="\t") if row["active"] == "1"]
    graph = nx.Graph((row["sourceId"], row["destinationId"]) for row in rows)
    is_a = nx.DiGraph((row["sourceId"], row["destinationId"]) for row in rows if row["typeId"] == "116680003")
    is_a.add_nodes_from(graph)
    assert sql(hl7, "select count(*) from termserver.transitive_closure") == [{"count": 29_126}]
    chance = random.Random(0)
    assert_agrees(hl7, sql, graph, is_a, [chance.choices(sorted(graph), k=2) for _ in range(150)])


@pytest.mark.parametrize("seed", range(5))
def test_random_graphs_with_cycles_and_islands(ts, sql, tmp_path, seed):
    chance = random.Random(seed)
    codes = [f"X:{number}" for number in range(200)]
    is_a, graph = nx.DiGraph(), nx.Graph()
    is_a.add_nodes_from(codes)
    is_a.add_edges_from(chance.choices(codes, k=2) for _ in range(100 + 50 * seed))
    others = [chance.choices(codes, k=2) for _ in range(50)]
    graph.add_nodes_from(codes)
    graph.add_edges_from([*is_a.edges, *others])
    stanzas = [
        f"[Term]\nid: {code}\nname: concept {code}\n"
        + "".join(f"is_a: {parent}\n" for parent in is_a[code])
        + "".join(f"relationship: part_of {whole}\n" for part, whole in others if part == code)
        for code in codes
    ]
    (tmp_path / "random.obo").write_text("format-version: 1.2\n\n" + "\n".join(stanzas))
    ts.load("obo", tmp_path / "random.obo", train=False)
    assert_agrees(ts, sql, graph, is_a, [chance.choices(codes, k=2) for _ in range(60)])


@pytest.mark.parametrize("length", [90, 400])
def test_distance_along_a_chain(ts, tmp_path, length):
    rows = "".join(f"c{i},level {i},c{i - 1}\n" for i in range(1, length + 1))
    (tmp_path / "chain.csv").write_text(f"code,name,parent\nc0,top,\n{rows}")
    ts.load("table", tmp_path / "chain.csv", train=False)
    assert [ts.distance(f"c{start}", f"c{length}") for start in (0, 70)] == [length, length - 70]
    assert [step.concept_code for step in ts.path("c0", f"c{length}")] == [f"c{i}" for i in range(length + 1)]


def test_a_missing_code_has_no_distance(hl7, sql):
    query = """
        select termserver.graph_distance(a, b, is_a_only) as distance
        from (values (null, '3738000'), ('3738000', null), (null, null)) as pairs (a, b),
             unnest('{true,false}'::boolean[]) as is_a_only
    """
    assert sql(hl7, query) == [{"distance": None}] * 6


def test_the_command_prints_the_number_alone_or_the_path(hl7, cli):
    assert cli(hl7, "distance", 19943007, 3738000).stdout == "2\n"
    steps = cli.rows(hl7, "distance", 19943007, 3738000, "--path")
    assert [step["direction"] for step in steps] == [None, "forward", "backward"]
    assert steps[1]["type_code"] == steps[2]["type_code"] is not None


@pytest.mark.parametrize(
    "command", [["distance", "42"], ["ancestors"], ["concept"], ["similar"], ["translate"]]
)
def test_an_unknown_code_is_an_error_that_names_it(demo, cli, command):
    result = cli(demo, *command, "42")
    assert (result.exit_code, result.stdout) == (1, "")
    assert "no concept '42'" in result.stderr


def test_a_float_is_no_code(demo):
    with pytest.raises(InputError, match="float"):
        demo.lookup(4.5022998100013210e17)
    with pytest.raises(NotFoundError, match="450229981000132104"):
        demo.lookup(450229981000132104)


def test_a_hierarchy_past_the_depth_limit_is_refused(ts, tmp_path):
    rows = "".join(f"c{i},level {i},c{i - 1}\n" for i in range(1, 1100))
    (tmp_path / "chain.csv").write_text(f"code,name,parent\nc0,top,\n{rows}")
    with pytest.raises(InputError, match="1,000 levels"):
        ts.load("table", tmp_path / "chain.csv", train=False)


def test_a_plain_join_of_a_users_points_to_the_node_vectors_uses_the_index(hl7, sql):
    plan = sql(
        hl7,
        """
        explain
        with notes as materialized (select embedding from termserver.node2vec_vector limit 50)
        select c.concept_code
        from notes n, lateral (
            select * from termserver.node2vec_vector v
            where v.release_id = termserver.release_id()
            order by v.embedding <=> n.embedding limit 1
        ) c
        where n.embedding is not null
    """,
    )
    assert any("Order By: (embedding <=> n.embedding)" in row["QUERY PLAN"] for row in plan)
