"""Names that take their words from the concept's parent and from its attributes' values."""

import numpy as np
import polars as pl

from .chance import Chance, Integers
from .shape import Attribute, Hierarchy
from .tree import Tree

# For each modifier, outermost first: the share of children that change it, and of those that then have one.
_MODIFIERS = ((0.25, 0.12), (0.35, 0.4), (0.45, 0.8))
_NEW_NOUN_SHARE = 0.35
_RARE_SHARE = 0.4  # Words drawn evenly, not by rank: terminologies are full of names used once or twice.
_RENAMING_ROUNDS = 2


def name_concepts(
    hierarchy: Hierarchy,
    tree: Tree,
    values: dict[Attribute, pl.DataFrame],
    pools: dict[str, pl.DataFrame],
    chance: Chance,
) -> pl.DataFrame:
    """Each concept's `name`, three kinds of synonym, and the `short` forms that other names mention it by."""
    modifiers, nouns = pools["modifier"], pools[hierarchy.nouns]
    count = len(tree)
    slots = [
        tree.inherit(
            np.where(chance.mask(filled, count), _draw(modifiers, count, chance), -1),
            chance.mask(changed, count),
        )
        for changed, filled in _MODIFIERS
    ]
    noun = tree.inherit(_draw(nouns, count, chance), chance.mask(_NEW_NOUN_SHARE, count))
    mentions = {attribute.link: value for attribute, value in values.items() if attribute.link}

    def current_names() -> pl.DataFrame:
        outer, middle, inner = slots
        outer = np.where((outer == middle) | (outer == inner), -1, outer)
        middle = np.where(middle == inner, -1, middle)
        adjectives = [_look_up(modifiers, slot) for slot in (outer, middle, inner)]
        return _wordings(adjectives, _look_up(nouns, noun), mentions)

    names = current_names()
    for _ in range(_RENAMING_ROUNDS):
        repeats = np.flatnonzero(~names["name"].is_first_distinct().to_numpy())
        slots[1][repeats] = _draw(modifiers, len(repeats), chance)
        names = current_names()
    top = pl.DataFrame({"name": hierarchy.name, "short": hierarchy.name.lower()})
    return pl.concat([top, names[1:]], how="diagonal")


def _draw(pool: pl.DataFrame, count: int, chance: Chance) -> Integers:
    by_rank = chance.zipf(len(pool), count, skew=1.3, flat_top=8)
    return np.where(chance.mask(_RARE_SHARE, count), chance.below(len(pool), count), by_rank)


def _look_up(pool: pl.DataFrame, rows: Integers) -> pl.DataFrame:
    return pool.select(pl.all().gather(pl.Series(rows).replace(-1, None)))


def _join(*parts: pl.Series | pl.Expr) -> pl.Expr:
    return pl.concat_str(parts, separator=" ", ignore_nulls=True)


def _wordings(
    modifiers: list[pl.DataFrame], noun: pl.DataFrame, mentions: dict[str, pl.DataFrame]
) -> pl.DataFrame:
    adjectives = [modifier["word"] for modifier in modifiers]
    clauses = [f"{link} " + value["short"] for link, value in mentions.items()]
    other_clauses = [f"{link} " + value["short_substitute"] for link, value in mentions.items()]
    if mentions:  # "acute ulcer of skin" becomes "acute skin ulcer".
        first = next(iter(mentions.values()))["short"]
        reordered = _join(*adjectives, first, noun["word"], *clauses[1:])
    else:
        reordered = pl.concat_str([noun["word"], *adjectives], separator=", ", ignore_nulls=True)
    return pl.select(
        name=_join(*adjectives, noun["word"], *clauses),
        reordered=reordered,
        substituted=_join(*adjectives, noun["substitute"], *clauses),
        paraphrased=_join(*(word["substitute"] for word in [*modifiers, noun]), *other_clauses),
        short=_join(adjectives[-1], noun["word"]),
        short_substitute=_join(modifiers[-1]["substitute"], noun["substitute"]),
    )
