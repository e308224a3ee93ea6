"""The is-a hierarchy, as sparse boolean matrices whose row i marks the concepts that concept i leads to."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array, eye_array
from scipy.sparse.csgraph import connected_components

from termserver.errors import InputError

Ids = NDArray[np.int32]

MAX_DEPTH = 1_000
MAX_CLOSURE_PAIRS = 200_000_000


def links(sources: Ids, destinations: Ids, size: int) -> csr_array:
    """Each link once, however often it is given."""
    return csr_array((np.ones(len(sources), dtype=bool), (sources, destinations)), shape=(size, size))


def depth_first_order(parents: csr_array) -> Ids:
    """Every concept once, each followed by those of its descendants that have not come before."""
    children = parents.T.tocsr()
    starts, targets = children.indptr.tolist(), children.indices.tolist()
    has_parents, has_children = np.diff(parents.indptr) > 0, np.diff(children.indptr) > 0
    # Roots, then whatever hangs from a cycle, then the concepts outside the hierarchy.
    stack = np.lexsort((has_parents, ~has_parents & ~has_children))[::-1].tolist()
    seen, order = bytearray(len(stack)), []
    while stack:
        concept = stack.pop()
        if not seen[concept]:
            seen[concept] = True
            order.append(concept)
            stack += targets[starts[concept] : starts[concept + 1]][::-1]
    return np.array(order, dtype=np.int32)


def closure(parents: csr_array) -> csr_array:
    """Each concept's ancestors, without itself. The members of a cycle are each other's ancestors."""
    # Most concepts are leaves. They are left out of the climb, and take their parents' rows at the end.
    is_parent = np.bincount(parents.indices, minlength=parents.shape[0]) > 0
    known = newest = diags_array(is_parent, dtype=bool, format="csr")
    for _ in range(MAX_DEPTH + 1):
        newest = (newest @ parents) > known
        if not newest.nnz:
            ancestors = (parents @ known) > eye_array(len(is_parent), dtype=bool, format="csr")
            ancestors.sort_indices()
            return ancestors
        known = known + newest
        if np.diff(known.indptr)[parents.indices].sum(dtype=np.int64) > MAX_CLOSURE_PAIRS:
            raise InputError(
                f"The hierarchy has over {MAX_CLOSURE_PAIRS:,} ancestor pairs, which is the limit."
            )
    raise InputError(f"The hierarchy is over {MAX_DEPTH:,} levels deep, which is the limit.")


def cycles(parents: csr_array) -> list[Ids]:
    """The groups of concepts that are their own ancestors."""
    _, group_of = connected_components(parents, connection="strong")
    members = np.flatnonzero((np.bincount(group_of)[group_of] > 1) | parents.diagonal()).astype(np.int32)
    members = members[np.argsort(group_of[members], kind="stable")]
    return np.split(members, np.flatnonzero(np.diff(group_of[members])) + 1) if len(members) else []


def top_levels(parents: csr_array, root: int | None) -> Ids:
    """The root's children. Without a root: those of the only tree there is, or else the top of each tree."""
    children = parents.T.tocsr()
    if root is None:
        roots = np.flatnonzero((np.diff(parents.indptr) == 0) & (np.diff(children.indptr) > 0))
        if len(roots) != 1:
            return roots.astype(np.int32)
        root = int(roots[0])
    return np.asarray(children[[root]].indices, dtype=np.int32)


def first_top_level(ancestors: csr_array, tops: Ids) -> Ids:
    """For each concept, the first of `tops` that is the concept or an ancestor of it; -1 for none."""
    position = np.full(ancestors.shape[0], len(tops), dtype=np.int32)
    position[tops] = np.arange(len(tops))
    under = ancestors[:, tops].tocoo()
    np.minimum.at(position, under.row, under.col)
    return np.append(tops, -1).astype(np.int32)[position]
