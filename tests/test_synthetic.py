import uuid

import networkx as nx
import polars as pl
import pytest
from click.testing import CliRunner

from benchmarks.synthetic import write_release
from benchmarks.synthetic.__main__ import main
from benchmarks.synthetic.measure import count_closure, measure, read_file
from termserver import snomed
from termserver.demo import rf2
from termserver.progress import Progress
from termserver.sctid import Component, component_of
from termserver_loaders.rf2 import read

SCALE = 0.02


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    target = tmp_path_factory.mktemp("synthetic") / "release.zip"
    write_release(target, SCALE)
    return target


@pytest.fixture(scope="module")
def content(package):
    return read([package], Progress())


@pytest.fixture(scope="module")
def figures(package):
    return measure(package)


@pytest.mark.parametrize(
    ("figure", "international"),
    [
        ("concepts", 535_000),
        ("active concepts", 382_000),
        ("descriptions", 1_700_000),
        ("active descriptions of active concepts", 1_020_000),
        ("relationships", 3_600_000),
        ("active relationships", 1_350_000),
        ("active is-a", 630_000),
        ("language rows", 3_400_000),
        ("other refset rows", 1_500_000),
    ],
)
def test_counts_follow_the_international_edition(figures, figure, international):
    assert figures[figure] == pytest.approx(international * SCALE, rel=0.07)


def test_the_graph_and_the_terms_have_a_natural_shape(figures):
    assert figures["top levels"] == 19
    assert figures["share with one parent"] == pytest.approx(2 / 3, abs=0.05)
    assert 12 < figures["closure pairs"] / figures["active concepts"] < 25
    assert figures["edges into the largest hub"] > 20_000 * SCALE
    assert 3.5 < figures["words per synonym"] < 5.5
    assert 0.9 < figures["share of synonyms that are unique"] < 1


def test_the_loader_reads_it_without_remark(content, figures):
    assert content.notes == ()
    assert content.concepts.height == figures["concepts"]
    assert content.relationships.height == figures["relationships"]
    assert content.members.height == figures["other refset rows"]
    assert not content.concrete_values.is_empty()


def test_the_hierarchy_is_acyclic_and_holds_just_the_active_concepts(package, content):
    is_a = read_file(package, rf2.RELATIONSHIP).filter(active=1, typeId=snomed.IS_A)
    graph = nx.DiGraph(is_a.select("destinationId", "sourceId").rows())
    assert nx.is_directed_acyclic_graph(graph)
    assert {snomed.ROOT, *nx.descendants(graph, snomed.ROOT)} == set(
        content.concepts.filter("active")["code"]
    )
    assert count_closure(is_a) == sum(len(nx.ancestors(graph, concept)) for concept in graph)


def test_nothing_dangles(content):
    concepts = set(content.concepts["code"])
    for column in ("source_code", "type_code", "destination_code"):
        assert set(content.relationships[column]) <= concepts
    assert {*content.descriptions["concept_code"], *content.members["refset_code"]} <= concepts
    assert set(content.members["component_code"]) <= {*concepts, *content.descriptions["code"]}


@pytest.mark.parametrize("component", Component)
def test_ids_are_valid_distinct_and_unsorted(package, component):
    ids = read_file(package, getattr(rf2, component.name))["id"]
    assert ids.is_unique().all()
    assert not ids.is_sorted()
    assert {component_of(str(code)) for code in ids.head(3000)} == {component}


def test_members_have_random_uuids(package):
    ids = read_file(package, rf2.LANGUAGE)["id"]
    assert ids.is_unique().all()
    assert all(str(uuid.UUID(text, version=4)) == text for text in ids.head(1000))


def test_children_share_words_with_their_parents_more_than_with_strangers(content):
    words = content.concepts.select(
        "code", words=pl.col("name").str.to_lowercase().str.extract_all(r"\w{4,}")
    )
    pairs = (
        content.relationships.filter("active", type_code=snomed.IS_A)
        .join(words, left_on="source_code", right_on="code")
        .join(words, left_on="destination_code", right_on="code")
    )

    def shared(others):
        return pairs.select(pl.col("words").list.set_intersection(others).list.len().mean()).item()

    assert shared(pl.col("words_right")) > 5 * shared(pl.col("words_right").shuffle(seed=0))


def test_the_seed_decides_the_bytes(tmp_path):
    def generate(seed):
        target = tmp_path / "new" / "release.zip"
        assert CliRunner().invoke(main, [str(target), "--scale", "0.001", "--seed", seed]).exit_code == 0
        return target.read_bytes()

    assert generate("1") == generate("1") != generate("2")
