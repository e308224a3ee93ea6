"""Phrases, codes and scopes drawn from a loaded release, different for every call."""

from functools import cached_property
from random import Random

from psycopg.rows import scalar_row, tuple_row

from benchmarks.speed.ecl import Sampler
from benchmarks.speed.timing import Draw
from termserver import Client
from termserver.evaluation.report import Case

Terms = list[tuple[str, str]]  # Each with its concept's code, in front.


class Inputs:
    def __init__(self, ts: Client, seed: int) -> None:
        self.ts, self.random, self.ecl = ts, Random(seed), Sampler(ts, seed)

    def column(self, query: str) -> list[str]:
        return self.ts.pool.rows(scalar_row, query, [self.ts.release_id()])

    @cached_property
    def codes(self) -> list[str]:
        return self.column(
            "select code from termserver.stored_concept where release_id = %s and active order by id"
        )

    @cached_property
    def terms(self) -> Terms:
        query = """
            select c.code, t.term
            from termserver.stored_term t
            join termserver.stored_concept c on c.release_id = t.release_id and c.id = t.concept_id
            where t.release_id = %s
            order by t.id
        """
        return self.ts.pool.rows(tuple_row, query, [self.ts.release_id()])

    @cached_property
    def has_attributes(self) -> bool:
        query = (
            "select 1 from termserver.stored_relationship where release_id = %s and group_number = 1 limit 1"
        )
        return bool(self.column(query))

    def words(self) -> list[str]:
        return self.random.choice(self.terms)[1].split()

    def code(self) -> str:
        return self.random.choice(self.codes)

    def phrase(self) -> str:
        return self.case().phrase

    def case(self, terms: Terms | None = None) -> Case:
        """A term with a typo, with its words in another order, or with a word dropped or added."""
        code, term = self.random.choice(terms or self.terms)
        words = term.split()
        place, change = self.random.randrange(len(words)), self.random.randrange(4)
        if change == 0 and len(words) > 1:
            words.append(words.pop(0))
        elif change == 1 and len(words) > 2:
            del words[place]
        elif change == 2:
            words.insert(place, self.random.choice(self.words()))
        else:
            letter = self.random.randrange(len(words[place]))
            words[place] = words[place][:letter] + words[place][letter + 1 :] or "x"
        return Case(" ".join(words), (code,))

    def distinct_phrases(self, count: int) -> list[str]:
        phrases: dict[str, None] = {}
        while len(phrases) < count:
            phrases[self.phrase()] = None
        return list(phrases)

    def prefixes(self, words: int, letters: int) -> str:
        return " ".join(word[:letters] for word in self.words()[:words])

    def scope(self, size: int) -> tuple[str, Draw]:
        """A scope of that many concepts, taken at random: the hardest kind to search. And phrases for it."""
        codes = set(self.random.sample(self.codes, size))
        own = [(code, term) for code, term in self.terms if code in codes]
        scope = self.ts.create_scope(f"random-{size}", sorted(codes), replace=True)
        return scope.name, lambda: (self.case(own).phrase,)

    def codes_with(self, rows: str) -> Draw | None:
        """Of the concepts `c` for which a query has rows. None where there are no such concepts."""
        query = f"select code from termserver.stored_concept c where release_id = %s and exists ({rows})"
        codes = sorted(self.column(query))
        return (lambda: (self.random.choice(codes),)) if codes else None
