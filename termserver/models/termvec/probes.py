"""Phrases with known answers, made from the terminology itself, for fitting the ranker and its confidence."""

import random
import re
from dataclasses import dataclass

import numpy as np
import polars as pl

from termserver.models.termvec.texts import Source

MIN_TERMS = 2_000  # A smaller terminology cannot spare any, and keeps the default weights.
MOST = {"synonyms": 800, "concepts": 300, "damaged": 500, "examples": 600}
LARGEST_SHARE = 0.03  # Of the terms, for each kind.
MAX_CHARACTERS = 200


@dataclass(frozen=True)
class Probe:
    phrase: str
    right: tuple[int, ...]  # The concepts; none where the right one is hidden.
    hidden: tuple[int, ...] = ()  # The terms that it must not be matched with.
    is_example: bool = False


def choose(texts: pl.DataFrame, is_leaf: np.ndarray, seed: int) -> tuple[list[Probe], pl.Series]:
    """The probes, and which texts must be held out of training for them to be a fair test."""
    terms = texts.filter(pl.col("source") == Source.TERM)
    terms = terms.with_columns(size=pl.len().over("group"), ids=pl.col("id").implode().over("group"))
    terms = terms.filter(
        pl.col("type").is_in(["fsn", "synonym"]), pl.col("text").str.len_chars() <= MAX_CHARACTERS
    )
    spare = int(len(terms) * LARGEST_SHARE) if len(terms) >= MIN_TERMS else 0

    def some(rows: pl.DataFrame, kind: str, salt: int) -> pl.DataFrame:
        one_each = rows.sample(fraction=1, shuffle=True, seed=seed + salt).unique(
            "group", keep="first", maintain_order=True
        )
        return one_each.head(min(MOST[kind], spare))

    concepts = some(terms.filter(pl.Series(is_leaf[terms["group"].to_numpy()])), "concepts", 0)
    others = terms.join(concepts, on="group", how="anti", maintain_order="left")
    # A synonym that only reorders another's words teaches nothing.
    is_new = pl.struct("group", pl.col("words").list.sort()).is_unique()
    synonyms = some(others.filter(pl.col("size") > 1, is_new, ~pl.col("is_preferred")), "synonyms", 1)
    damaged = some(others.join(synonyms, on="id", how="anti", maintain_order="left"), "damaged", 2)

    examples = (
        texts.filter(pl.col("source") == Source.EXAMPLE)
        .group_by("text", maintain_order=True)
        .agg("group", "id")
    )
    examples = examples.sample(min(len(examples) // 3, MOST["examples"]), seed=seed)

    chance = random.Random(seed)
    stray_words = " ".join(damaged["text"]).split()
    probes = [Probe(text, (), tuple(ids)) for text, ids in concepts["text", "ids"].iter_rows()]
    probes += [
        Probe(text, (group,), (id,)) for text, group, id in synonyms["text", "group", "id"].iter_rows()
    ]
    probes += [
        Probe(_damage(text, stray_words, chance), (group,))
        for text, group in damaged["text", "group"].iter_rows()
    ]
    probes += [
        Probe(text, tuple(groups), tuple(ids), is_example=True) for text, groups, ids in examples.iter_rows()
    ]
    hidden = [id for probe in probes for id in probe.hidden]
    is_gone = texts["group"].is_in(concepts["group"].implode()) & (texts["source"] == Source.DEFINITION)
    return probes, texts["id"].is_in(hidden).fill_null(False) | is_gone


def _damage(text: str, stray_words: list[str], chance: random.Random) -> str:
    """A typo, shortened or shuffled words, a word too few or a word too many."""
    words = text.lower().split()
    place = chance.randrange(len(words))
    kind = chance.choice(["typo", "added", "shuffled"] + ["shortened", "dropped"] * (len(words) > 2))
    if kind == "typo":
        word = max(words, key=lambda word: len(word) * chance.random())
        at = chance.randrange(len(word))
        words[words.index(word)] = (
            word[:at] + chance.choice(["", word[at] * 2, chance.choice("aeinost")]) + word[at + 1 :]
        )
    elif kind == "shortened":
        words = [
            _shorten(word, chance) if len(word) > 5 and chance.random() < 0.6 else word for word in words
        ]
    elif kind == "shuffled":
        chance.shuffle(words)
    elif kind == "dropped":
        del words[place]
    else:
        words.insert(place, chance.choice(stray_words))
    return " ".join(words)


def _shorten(word: str, chance: random.Random) -> str:
    return (
        word[: chance.randint(3, 6)] if chance.random() < 0.7 else word[0] + re.sub("[aeiou]", "", word[1:])
    )
