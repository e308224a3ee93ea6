"""Repeats the evaluations of the Text2Node and Snomed2Vec papers on a loaded terminology.

    termserver load rf2 wci-mini-20140731.zip --no-train
    python -m benchmarks.papers --icd9 icd9-to-snomed.csv

Each row is printed as a line of a Markdown table as soon as it is measured.
"""

import argparse
from dataclasses import replace
from itertools import product
from pathlib import Path

import termserver
from termserver.evaluation.gold import read_gold
from termserver.evaluation.protocols import Experiment
from termserver.evaluation.report import RANKS, Case, Report
from termserver.evaluation.scoring import Search
from termserver.models.names import ARCHITECTURES, METRICS, RECIPES

PARTS = ("grid", "recipes", "zero-shot")
NETWORK_ALONE = Search(exact_names=False)  # The paper has no look-up of exact names.


def show(test: str, model: str, report: Report) -> None:
    accuracy = [f"{report.accuracy(k).value:.3f}" for k in RANKS]
    distance = [f"{report.graph_distance(k).value:.2f}" for k in RANKS]
    snomed2vec = [f"{f.value:.3f}" for f in (report.precision(), report.recall(), report.f_measure())]
    cells = [test, model, str(len(report.outcomes)), *accuracy, *distance, *snomed2vec]
    print(f"| {' | '.join(cells)} |", flush=True)


def measure(
    experiment: Experiment, test: str, model: str, label: str, search: Search, icd9: list[Case] | None = None
) -> Report:
    report = experiment.score(model, search)
    show(test, label, report)
    if icd9:
        show("ICD-9", label, experiment.score(model, search, icd9))
        show("ICD-9, reduced", label, experiment.score(model, replace(search, reduced=True), icd9))
    return report


def grid(experiment: Experiment, test: str, architectures: tuple[str, ...], icd9: list[Case] | None) -> None:
    for arch, words in product(architectures, ("glove", "fasttext")):
        experiment.train("text2node", arch=arch, words=words, recipe="paper")
        for metric in METRICS:
            search = replace(NETWORK_ALONE, metric=metric)
            label = f"paper, {arch}, {words}, {metric}"
            measure(experiment, test, "text2node", label, search, icd9 if arch == "bilstm" else None)


def term_models(experiment: Experiment, test: str, icd9: list[Case] | None) -> None:
    for recipe in RECIPES:
        experiment.train("snomed2vec", recipe=recipe)
        measure(experiment, test, "snomed2vec", f"Snomed2Vec, {recipe}", Search(), icd9)


def recipes(experiment: Experiment, separate_twins: bool, icd9: list[Case] | None) -> None:
    query = """
        select code from stored_concept
        where release_id = %(release)s and id in (
            select unnest(array_agg(id)) from stored_node
            where release_id = %(release)s and neighbours <> '{}'
            group by neighbours having count(*) > 1)
    """
    twins = {code for (code,) in experiment.writer.connection.execute(query, {"release": experiment.live.id})}
    experiment.train("node2vec", separate_twins=separate_twins)
    for recipe in RECIPES:
        experiment.train("text2node", recipe=recipe)
        label = f"{recipe}, twins separated" if separate_twins else recipe
        report = measure(experiment, "intrinsic", "text2node", label, NETWORK_ALONE, icd9)
        show("intrinsic, twins only", label, Report([o for o in report.outcomes if twins & set(o.codes)]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--icd9", type=Path, help="a gold file of ICD-9 descriptions")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=PARTS)
    arguments = parser.parse_args()
    parts, icd9 = set(arguments.parts), read_gold(arguments.icd9) if arguments.icd9 else None

    measures = [*(f"top {k}" for k in RANKS), *(f"distance {k}" for k in RANKS), "P", "R", "F"]
    print(f"| test | model | phrases | {' | '.join(measures)} |\n{'|---' * (len(measures) + 3)}|")
    with termserver.connect(connections=2) as ts:
        if parts - {"zero-shot"}:
            with ts.experiment("intrinsic") as experiment:
                if "grid" in parts:
                    experiment.train("node2vec")
                    grid(experiment, "intrinsic", ARCHITECTURES, icd9)
                if "recipes" in parts:
                    recipes(experiment, False, icd9)
                    recipes(experiment, True, None)
                    term_models(experiment, "intrinsic", icd9)
        if "zero-shot" in parts:
            with ts.experiment("zero-shot") as experiment:
                experiment.train("node2vec")
                experiment.train("text2node")
                measure(experiment, "zero-shot", "text2node", "tuned", NETWORK_ALONE)
                grid(experiment, "zero-shot", ("bilstm",), None)
                term_models(experiment, "zero-shot", None)


if __name__ == "__main__":
    main()
