"""Prints the tables of docs/accuracy.md. Run it on a database of its own: `python -m benchmarks.accuracy`."""

import csv
import tempfile
from collections.abc import Sequence
from pathlib import Path

import click
from psycopg.rows import scalar_row

import termserver
from benchmarks.accuracy.peers import NAMES, Peers
from benchmarks.accuracy.sets import SETS, GoldSet, loaded
from benchmarks.tables import cell, table
from termserver import Client
from termserver.evaluation.report import Case, Report
from termserver.evaluation.scoring import Search
from termserver.restriction import Restriction

PARTS = ("accuracy", "examples", "spanish")


@click.command()
@click.option("--data", type=Path, envvar="TERMSERVER_TEST_DATA", required=True)
@click.option("--set", "names", multiple=True, type=click.Choice([gold.name for gold in SETS]))
@click.option("--part", "parts", multiple=True, type=click.Choice(PARTS), default=PARTS)
@click.option("--peer-python", type=Path, help="The Python of the environment that peer_runner.py describes.")
@click.option("--cache", type=Path, default=Path(tempfile.gettempdir()) / "termserver-peers")
def main(
    data: Path, names: Sequence[str], parts: Sequence[str], peer_python: Path | None, cache: Path
) -> None:
    chosen = [gold for gold in SETS if not names or gold.name in names]
    peers = Peers(peer_python, cache)
    with termserver.connect() as ts:
        ts.load_demo()  # Creates the database where there is none.
        if "accuracy" in parts:
            accuracy(ts, data, chosen, peers)
        if "examples" in parts:
            table(
                ["set", "phrases", "without", "with examples"], (with_examples(ts, data, g) for g in chosen)
            )
        if "spanish" in parts:
            table(["Spanish synonyms", "TF-IDF", "termvec"], [spanish(ts, data, peers)])


def accuracy(ts: Client, data: Path, sets: Sequence[GoldSet], peers: Peers) -> None:
    reports, rows = {}, []
    for gold in sets:
        on = loaded(ts, data, gold.terminology)
        reports[gold.name] = evaluate(on, gold, gold.cases(data))
        cases = gold.single_concept_cases(data)
        phrases = {case.phrase for case in cases}
        own = Report([outcome for outcome in reports[gold.name].outcomes if outcome.phrase in phrases])
        others = [peers.accuracy(peer, on, on.release_id(), gold.restriction, cases) for peer in NAMES]
        rows.append([gold.name, len(cases), *others, own.accuracy(1), own.accuracy(5)])
    table(["set", "phrases", *NAMES.values(), "termvec", "termvec, top 5"], rows)

    def auto(report: Report, exact: bool | None) -> str:
        precision, coverage = report.auto_precision(exact), report.auto_coverage(exact)
        return f"{cell(precision)} at {cell(coverage)}" if coverage.n else "-"

    pooled = Report([outcome for report in reports.values() for outcome in report.outcomes])
    table(
        ["set", "no exact name", "exact name", "all phrases"],
        ([name, *(auto(report, exact) for exact in (False, True, None))] for name, report in reports.items()),
    )
    bands = list(pooled.calibration())
    table(
        ["band", "phrases", "mean confidence", "right"],
        (
            [claim.phrases, claim.n, claim, right]
            for claim, right in zip(bands[::2], bands[1::2], strict=True)
        ),
    )
    without_code = [outcome.best.decision for outcome in pooled.outcomes if not outcome.codes]
    counts = [without_code.count(decision) for decision in ("auto", "review", "no_match")]
    table(
        ["phrases that no concept is right for", "auto", "review", "no_match"], [[len(without_code), *counts]]
    )


def with_examples(ts: Client, data: Path, gold: GoldSet) -> list[object]:
    """Trains a copy of the terminology on every other row, and scores the rest."""
    cases = gold.single_concept_cases(data)
    taught, unseen = cases[::2], cases[1::2]
    before = evaluate(loaded(ts, data, gold.terminology), gold, unseen)
    copy = loaded(ts, data, gold.terminology, name="with-examples", train=False)
    try:
        with tempfile.NamedTemporaryFile("w", suffix=".csv", newline="", encoding="utf-8") as file:
            csv.writer(file).writerows([("phrase", "code"), *((p, "|".join(codes)) for p, codes in taught)])
            file.flush()
            copy.train("termvec", examples=Path(file.name))
        return [gold.name, len(unseen), before.accuracy(), evaluate(copy, gold, unseen).accuracy()]
    finally:
        ts.drop("with-examples")


def spanish(ts: Client, data: Path, peers: Peers) -> list[object]:
    """Holds out a twentieth of the synonyms, in both languages, and scores the Spanish ones.

    Only those whose concept still has a Spanish name count, as spelling alone cannot find the others.
    """
    on = loaded(ts, data, "wci-mini-es", train=False)
    query = "select term from termserver.stored_term where release_id = %s and language = 'es'"
    terms = set(on.pool.rows(scalar_row, query, [on.release_id()]))
    with on.experiment("intrinsic") as experiment:
        experiment.train("termvec")
        query = """
            select c.code
            from termserver.stored_term t
            join termserver.stored_concept c on c.release_id = t.release_id and c.id = t.concept_id
            where t.release_id = %s and t.language = 'es'
        """
        named = set(on.pool.rows(scalar_row, query, [experiment.scratch.id]))
        cases = [case for case in experiment.cases if case.phrase in terms and named & set(case.codes)]
        baseline = peers.accuracy("tfidf", on, experiment.scratch.id, Restriction(), cases)
        return [
            len(cases),
            baseline,
            experiment.score("termvec", Search(k=1, distances=False), cases).accuracy(),
        ]


def evaluate(ts: Client, gold: GoldSet, cases: list[Case]) -> Report:
    within, leaves = gold.restriction.within, gold.restriction.leaves
    return ts.evaluate(cases, model="termvec", k=5, within=within, leaves=leaves, distances=False)


if __name__ == "__main__":
    main()
