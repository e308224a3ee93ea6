"""ECL expressions of many kinds, about a loaded release.

Concepts are drawn afresh for each: any that has a group of attributes, and then one of its ancestors. That
favours broad concepts, as real expressions do. Most concepts are leaves, so drawing them evenly would time
little but empty sets.
"""

from random import Random

import click
from psycopg.rows import tuple_row

import termserver
from termserver import snomed

KINDS = {
    "descendants": "<< {broad}",
    "children": "<! {broad}",
    "ancestors": "> {concept}",
    "or": "<< {broad} OR << {other}",
    "and": "<< {broad} AND << {top}",
    "minus": "<< {broad} MINUS << {concept}",
    "bottom": "!!< (>> {concept} OR >> {other})",
    "member of": "<< {value} AND ^ {refset}",
    "attribute": "< {top} : {type} = << {value}",
    "any value": "<< {broad} : {type} = *",
    "group": "< {top} : {{ {type} = << {value}, {second_type} = << {second_value} }}",
    "cardinality": "<< {broad} : [1..1] {type} = << {value}",
    "reverse": "* : R {type} = << {broad}",
    "dotted": "<< {broad} . {type}",
    "term filter": '< {top} {{{{ term = "{words}" }}}}',
    "concept filter": "<< {broad} {{{{ C definitionStatus = primitive }}}}",
    "history": "<< {broad} {{{{ + HISTORY-MOD }}}}",
}


class Sampler:
    """Draws the parts of expressions from the release itself, so that refinements have answers."""

    def __init__(self, ts: termserver.Client, seed: int) -> None:
        self.ts, self.release, self.random = ts, ts.release_id(), Random(seed)
        [(self.size,)] = self._rows("select count(*) from termserver.stored_concept where release_id = %s")
        self.refsets = self._rows(
            """
            select distinct m.refset_code from termserver.stored_member m
            join termserver.stored_concept c on c.release_id = m.release_id and c.code = m.refset_code
            where m.release_id = %s and m.kind = 'simple'
            """
        ) or [(snomed.REPLACED_BY,)]

    def expression(self, kind: str | None = None) -> str:
        return KINDS[kind or self.random.choice(list(KINDS))].format(**self._parts())

    def _parts(self) -> dict[str, str]:
        concept, name, (first, second) = self._concept_with_a_group()
        lineage = self._lineage(concept)
        words = [word for word in name.split() if word.isalpha()] or ["a"]
        return {
            "concept": concept,
            "top": lineage[0],
            "broad": self._broader(concept),
            "other": self._broader(self._concept_with_a_group()[0]),
            "type": first[0],
            "value": self._broader(first[1]),
            "second_type": second[0],
            "second_value": self._broader(second[1]),
            "refset": self.random.choice(self.refsets)[0],
            "words": " ".join(word[:6] for word in self.random.sample(words, min(2, len(words)))),
        }

    def _concept_with_a_group(self) -> tuple[str, str, list[list[str]]]:
        query = """
            select c.code, c.name, array_agg(array[r.type_code, value.code] order by r.type_code, value.code)
            from termserver.stored_concept c
            join termserver.stored_relationship r on r.release_id = c.release_id and r.source_id = c.id
            join termserver.stored_concept value
              on value.release_id = c.release_id and value.id = r.destination_id
            where c.release_id = %s and c.id = %s and r.active and r.group_number = 1
            group by c.code, c.name having count(*) > 1
        """
        for _ in range(10_000):
            for code, name, attributes in self._rows(query, self.random.randrange(self.size)):
                return code, name, self.random.sample(attributes, 2)
        raise click.ClickException("This release has too few attribute groups for the workload.")

    def _lineage(self, code: str) -> list[str]:
        """Its top level first, and without the root."""
        return self.ts.ecl_codes(f">> {code} MINUS {snomed.ROOT}") or [code]

    def _broader(self, code: str) -> str:
        """Itself or an ancestor below the top level."""
        return self.random.choice(self._lineage(code)[1:] or [code])

    def _rows(self, query: str, *values: object) -> list[tuple]:
        return self.ts.pool.rows(tuple_row, query, [self.release, *values])
