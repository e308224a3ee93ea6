"""Words coined from medical morphemes, each with the word that a synonym uses in its place."""

import math
import tomllib
from pathlib import Path

import numpy as np
import polars as pl

from .chance import Chance


def _entries(text: str) -> pl.DataFrame:
    pairs = [entry.replace("_", " ").split("/") for entry in text.split()]
    return pl.DataFrame({"word": [pair[0] for pair in pairs], "substitute": [pair[-1] for pair in pairs]})


def _coin(parts: list[pl.DataFrame], limit: int, chance: Chance) -> pl.DataFrame:
    """Up to `limit` different ways of joining one entry of each part."""
    sizes = [len(part) for part in parts]
    ways = math.prod(sizes)
    choices = np.unravel_index(chance.generator.choice(ways, min(ways, limit), replace=False), sizes)
    chosen = [part[rows] for part, rows in zip(parts, choices, strict=True)]
    return pl.select(
        pl.concat_str(part[column] for part in chosen).str.replace_all("oo", "o").alias(column)
        for column in ("word", "substitute")
    )


def make_pools(scale: float, chance: Chance) -> dict[str, pl.DataFrame]:
    """For each kind of word, `word` and `substitute`, the most frequent first."""
    source = tomllib.loads(Path(__file__).with_name("morphemes.toml").read_text("utf-8"))
    morphemes = {name: _entries(text) for name, text in {**source["morphemes"], "o": "o"}.items()}
    pools = {}
    for name, pool in source["pools"].items():
        size = round(pool["size"] * math.sqrt(scale))  # Heaps' law: vocabulary grows slower than text.
        recipes = [[morphemes[part] for part in recipe.split()] for recipe in pool["recipes"]]
        coined = pl.concat(_coin(parts, size // 2, chance) for parts in recipes)
        pools[name] = pl.concat([_entries(pool["words"]), coined.head(size)]).unique(
            "word", keep="first", maintain_order=True
        )
    return pools
