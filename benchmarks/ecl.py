"""Times a mixed ECL workload on a loaded release: from an expression's text to all of its codes in Python.

    python -m benchmarks.ecl [--url URL] [-t NAME] [--rounds 50]

Each round runs every kind of expression once, with concepts drawn afresh: any that has a group of attributes,
and then one of its ancestors. That favours broad concepts, as real expressions do. Most concepts are leaves,
so drawing them evenly would time little but empty sets.
"""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from random import Random

import click
from psycopg.rows import tuple_row

import termserver
from termserver import snomed

WARM_UP_ROUNDS = 2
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
        self.size = self._rows("select max(id) + 1 from termserver.stored_concept where release_id = %s")[0][
            0
        ]
        self.refsets = self._rows(
            """
            select distinct m.refset_code from termserver.stored_member m
            join termserver.stored_concept c on c.release_id = m.release_id and c.code = m.refset_code
            where m.release_id = %s and m.kind = 'simple'
            """
        ) or [(snomed.REPLACED_BY,)]

    def parts(self) -> dict[str, str]:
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


def workload(ts: termserver.Client, rounds: int, seed: int) -> Iterator[tuple[str, str]]:
    """(kind, expression) pairs."""
    sampler = Sampler(ts, seed)
    for _ in range(rounds):
        for kind, template in KINDS.items():
            yield kind, template.format(**sampler.parts())


def measure(
    run: Callable[[str], list], expressions: list[tuple[str, str]]
) -> dict[str, list[tuple[float, int]]]:
    """Milliseconds and the number of concepts for each expression, by kind and under `all`."""
    timings = defaultdict(list)
    for kind, expression in expressions:
        started = time.perf_counter()
        found = run(expression)
        timings[kind].append((1000 * (time.perf_counter() - started), len(found)))
    return {**timings, "all": [timing for each in timings.values() for timing in each]}


@click.command()
@click.option("--url")
@click.option("-t", "--terminology")
@click.option("--rounds", default=50, type=click.IntRange(2))
@click.option("--seed", default=1)
@click.option("--rows", is_flag=True, help="Fetch whole rows with ts.ecl, not codes with ts.ecl_codes.")
def main(url: str | None, terminology: str | None, rounds: int, seed: int, rows: bool) -> None:
    with termserver.connect(url, terminology) as ts:
        run = (lambda expression: list(ts.ecl(expression))) if rows else ts.ecl_codes
        measure(run, list(workload(ts, WARM_UP_ROUNDS, -seed - 1)))
        timings = measure(run, list(workload(ts, rounds, seed)))
    print("| kind | median ms | p99 ms | median concepts | most concepts |\n|---|---|---|---|---|")
    for kind, results in timings.items():
        times, sizes = zip(*results, strict=True)
        p99 = statistics.quantiles(times, n=100, method="inclusive")[-1]
        median, typical = statistics.median(times), statistics.median(sizes)
        print(f"| {kind} | {median:.1f} | {p99:.1f} | {typical:,.0f} | {max(sizes):,} |")


if __name__ == "__main__":
    main()
