"""The is-a graph of one top-level hierarchy. Concepts are numbered level by level, and 0 is the top."""

from dataclasses import dataclass

import numpy as np

from .chance import Chance, Integers
from .shape import EXTRA_PARENTS, Hierarchy

_FERTILE_SHARE = 0.55
_SMALLEST_FIRST_LEVEL = 4


@dataclass(frozen=True)
class Tree:
    levels: list[Integers]  # The concepts at each depth below the top.
    parent: Integers  # Each concept's first parent; the top is its own.
    extra_children: Integers  # The further is-a edges.
    extra_parents: Integers

    def __len__(self) -> int:
        return len(self.parent)

    def inherit(self, own: Integers, keep_own: np.ndarray) -> Integers:
        """`own` where `keep_own`, and elsewhere what the first parent ends up with."""
        values = own.copy()
        for level in self.levels:
            values[level] = np.where(keep_own[level], own[level], values[self.parent[level]])
        return values


def grow_tree(hierarchy: Hierarchy, scale: float, chance: Chance) -> Tree:
    sizes = _level_sizes(round(hierarchy.size * scale), hierarchy.depth, chance)
    levels = np.split(np.arange(1, 1 + sizes.sum()), np.cumsum(sizes)[:-1])
    parents, extras = [np.zeros(1, np.int64)], []
    for above, level in zip([parents[0], *levels], levels, strict=False):
        first = _first_parents(above, len(level), chance)
        parents.append(first)
        extras.append(_extra_edges(level, first, hierarchy.several_parents, chance))
    extra_children, extra_parents = np.hstack(extras)
    return Tree(levels, np.concatenate(parents), extra_children, extra_parents)


def _level_sizes(size: int, mean_depth: float, chance: Chance) -> Integers:
    depths = np.rint(chance.generator.gamma(9, mean_depth / 9, size)).astype(np.int64)
    sizes = np.bincount(depths.clip(min=1), minlength=2)[1:]
    sizes[0] = max(sizes[0], _SMALLEST_FIRST_LEVEL)
    return sizes[sizes > 0]


def _first_parents(above: Integers, count: int, chance: Chance) -> Integers:
    """Sorted, so that near numbers are near relatives. A few parents get hundreds of children."""
    fertility = chance.generator.lognormal(0, 1.1, len(above)) * chance.mask(_FERTILE_SHARE, len(above))
    return np.sort(above[chance.weighted(fertility + 1e-9, count)])


def _extra_edges(level: Integers, first: Integers, share: float, chance: Chance) -> Integers:
    """Children over parents. These come from the level above, so no edge is implied by others."""
    candidates, position = np.unique(first, return_inverse=True)
    counts = chance.mask(share, len(level)) * chance.generator.geometric(1 / EXTRA_PARENTS, len(level))
    child = np.repeat(np.arange(len(level)), counts)
    # Mostly a close cousin of the first parent, now and then a distant one.
    distance = chance.generator.zipf(2.2, len(child)) * chance.generator.choice([-1, 1], len(child))
    parent = candidates[(position[child] + distance) % len(candidates)]
    return np.unique(np.stack([level[child], parent])[:, parent != first[child]], axis=1)
