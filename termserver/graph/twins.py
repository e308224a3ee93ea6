"""Twins: concepts with exactly the same neighbours, which no walk on the graph can tell apart."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from scipy import sparse


def find_twins(adjacency: sparse.csr_array) -> list[list[int]]:
    """The groups of two or more nodes that have the same neighbours, and at least one."""
    adjacency = adjacency.sorted_indices()
    groups: defaultdict[bytes, list[int]] = defaultdict(list)
    for node, (start, end) in enumerate(zip(adjacency.indptr[:-1], adjacency.indptr[1:], strict=True)):
        if end > start:
            groups[adjacency.indices[start:end].tobytes()].append(node)
    return [group for group in groups.values() if len(group) > 1]


def link_to_words(
    adjacency: sparse.csr_array, twins: list[list[int]], terms: Iterable[tuple[int, str]]
) -> sparse.csr_array:
    """The graph with a new node for each word that tells twins apart, linked to the twins that have it.

    `terms` are nodes with their normalised descriptions. The new nodes come after the old ones.
    """
    words_of: dict[int, set[str]] = {node: set() for group in twins for node in group}
    for node, term in terms:
        if node in words_of:
            words_of[node].update(term.split())

    columns: dict[str, int] = {}
    links = []
    for group in twins:
        holders = Counter(word for node in group for word in words_of[node])
        for node in group:
            telling = sorted(word for word in words_of[node] if holders[word] < len(group))
            links += [(node, columns.setdefault(word, len(columns))) for word in telling]
    if not links:
        return adjacency
    shape = (adjacency.shape[0], len(columns))
    has_word = sparse.csr_array(([True] * len(links), tuple(zip(*links, strict=True))), shape=shape)
    return sparse.block_array([[adjacency, has_word], [has_word.T, None]], format="csr")
