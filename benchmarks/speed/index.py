"""What the approximate vector index costs in accuracy."""

from collections.abc import Mapping, Sequence

import psycopg

from benchmarks.tables import table
from termserver import Client
from termserver.evaluation.report import Case


def against_exact_search(ts: Client, sets: Mapping[str, Sequence[Case]]) -> None:
    """Drops the index in a transaction that is rolled back. Other sessions wait meanwhile."""
    with psycopg.connect(ts.pool.address.url) as connection:

        def accuracy(cases: Sequence[Case]) -> float:
            query = "select concept_code from termserver.map_phrase(%s, 1, terminology => %s)"
            return sum(
                connection.execute(query, [case.phrase, ts.terminology]).fetchall()[0][0] in case.codes
                for case in cases
            ) / len(cases)

        indexed = {name: accuracy(cases) for name, cases in sets.items()}
        with connection.transaction(force_rollback=True):
            connection.execute("drop index termserver.termvec_embedding_embedding")
            table(
                ["top-1 accuracy", "phrases", "with the index", "by exact search"],
                ([name, f"{len(cases):,}", indexed[name], accuracy(cases)] for name, cases in sets.items()),
            )
