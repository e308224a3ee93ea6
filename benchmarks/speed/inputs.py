"""Phrases, codes and scopes drawn from a loaded release, different for every call."""

from functools import cached_property
from random import Random

from psycopg.rows import scalar_row

from termserver import Client


class Inputs:
    def __init__(self, ts: Client, seed: int) -> None:
        self.ts, self.random = ts, Random(seed)

    def column(self, query: str) -> list[str]:
        return self.ts.pool.rows(scalar_row, query, [self.ts.release_id()])

    @cached_property
    def codes(self) -> list[str]:
        return self.column(
            "select code from termserver.stored_concept where release_id = %s and active order by id"
        )

    @cached_property
    def terms(self) -> list[str]:
        return self.column("select term from termserver.stored_term where release_id = %s order by id")

    def code(self) -> str:
        return self.random.choice(self.codes)

    def phrase(self) -> str:
        """A term with a typo, with its words in another order, or with a word dropped or added."""
        words = self.random.choice(self.terms).split()
        place, change = self.random.randrange(len(words)), self.random.randrange(4)
        if change == 0 and len(words) > 1:
            words.append(words.pop(0))
        elif change == 1 and len(words) > 2:
            del words[place]
        elif change == 2:
            words.insert(place, self.random.choice(self.random.choice(self.terms).split()))
        else:
            letter = self.random.randrange(len(words[place]))
            words[place] = words[place][:letter] + words[place][letter + 1 :] or "x"
        return " ".join(words)

    def distinct_phrases(self, count: int) -> list[str]:
        phrases: dict[str, None] = {}
        while len(phrases) < count:
            phrases[self.phrase()] = None
        return list(phrases)

    def prefixes(self, words: int, letters: int) -> str:
        return " ".join(word[:letters] for word in self.random.choice(self.terms).split()[:words])

    def scope(self, size: int) -> str | None:
        """The name of a scope of that many concepts, taken at random: the hardest kind to search."""
        if size > len(self.codes):
            return None
        return self.ts.create_scope(f"random-{size}", self.random.sample(self.codes, size), replace=True).name
