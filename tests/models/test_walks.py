from collections import Counter

import networkx as nx
import numpy as np
import pytest

from termserver.errors import InputError
from termserver.evaluation.links import LinkTest
from termserver.graph.twins import find_twins, link_to_words
from termserver.graph.walks import Walker
from termserver.models import node2vec
from termserver.progress import Progress


def adjacency_of(graph):
    return nx.to_scipy_sparse_array(graph, nodelist=sorted(graph), weight=None).astype(bool)


@pytest.mark.parametrize(("p", "q"), [(1, 1), (0.25, 4), (4, 0.25), (0.1, 0.5), (2, 2)])
def test_steps_follow_the_probabilities_of_the_paper(p, q):
    graph = nx.gnm_random_graph(7, 11, seed=2)
    walks = Walker(adjacency_of(graph), p, q, np.random.default_rng(0)).walk(np.zeros(40_000, int), 2)
    seen = Counter(map(tuple, walks.tolist()))

    expected = {}
    for here in graph[0]:
        weights = {n: 1 / p if n == 0 else 1 if n in graph[0] else 1 / q for n in graph[here]}
        for onward, weight in weights.items():
            expected[0, here, onward] = weight / sum(weights.values()) / len(graph[0])
    assert {walk: count / len(walks) for walk, count in seen.items()} == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("p", [0, -1, 1000, float("nan")])
def test_a_bias_out_of_range_is_refused(p):
    with pytest.raises(InputError, match="between"):
        Walker(adjacency_of(nx.path_graph(2)), p, 1, np.random.default_rng(0))


def test_held_out_edges_rank_above_random_pairs_when_training_takes_several_batches(monkeypatch):
    monkeypatch.setattr(node2vec, "TOKENS_PER_BATCH", 20_000)
    graph = nx.connected_caveman_graph(20, 6)
    test = LinkTest.hold_out(adjacency_of(graph))
    assert not test.remaining[*test.edges].any()
    assert all(graph.has_edge(*pair) for pair in test.edges.T)
    assert not any(graph.has_edge(*pair) for pair in test.non_edges.T)

    assert test.auc(node2vec.learn_node_vectors(test.remaining, progress=Progress())) > 0.95
    assert test.auc(np.random.default_rng(0).normal(size=(120, 128))) < 0.7


def test_only_isolated_nodes_get_zeros_and_a_seed_repeats():
    graph = nx.path_graph(5)
    graph.add_node(5)
    first, second = (node2vec.learn_node_vectors(adjacency_of(graph), progress=Progress()) for _ in range(2))
    assert first.any(axis=1).tolist() == [True] * 5 + [False]
    assert (first == second).all()


@pytest.mark.parametrize("seed", range(10))
def test_twins_are_the_nodes_with_equal_neighbours(seed):
    graph = nx.gnm_random_graph(30, 25, seed=seed)
    expected = {a for a in graph for b in graph if a != b and graph[a] and set(graph[a]) == set(graph[b])}
    assert {node for group in find_twins(adjacency_of(graph)) for node in group} == expected


def test_words_tell_twins_apart():
    star = adjacency_of(nx.star_graph(2))
    linked = link_to_words(star, find_twins(star), [(0, "arm"), (1, "left arm"), (2, "right arm")])
    assert linked.shape == (5, 5)
    assert find_twins(linked) == []
