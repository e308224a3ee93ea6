import csv

import pytest

import termserver
from termserver.evaluation.report import Outcome, Report
from tests.toy_taxonomy import UNSEEN, load_toy


@pytest.fixture(scope="module")
def toy(lasting_client, tmp_path_factory):
    return load_toy(lasting_client(), tmp_path_factory.mktemp("toy"), train="snomed2vec")


def outcome(codes, answers, decision="review", confidence=None, is_exact=False, distances=()):
    matches = [
        termserver.Match(rank, code, code, None, None, 0.5, confidence, decision, [], "toy@1")
        for rank, code in enumerate(answers or [None], start=1)
    ]
    return Outcome("phrase", tuple(codes), matches, is_exact, distances)


def test_every_measure_on_a_worked_example():
    report = Report(
        [
            outcome("a", "ab", "auto", 1.0, is_exact=True, distances=[0, 2]),
            outcome("ab", "bc", "auto", 0.96, distances=[0, None]),
            outcome("a", "ca", "auto", 0.95, distances=[3, 0]),
            outcome("a", "", "no_match"),
            outcome("", "c", "review", 0.3),
            outcome("", "d", "auto", 0.9),
            outcome("", "", "no_match"),
        ],
        k=5,
    )
    assert {(f.measure, f.phrases, f.k): (f.value, f.n) for f in report.figures()} == {
        ("accuracy", "all", 1): (0.5, 4),
        ("accuracy", "all", 5): (0.75, 4),
        ("accuracy", "exact", 1): (1, 1),
        ("accuracy", "inexact", 1): (0.3333, 3),
        ("graph_distance", "all", 1): (1, 3),
        ("graph_distance", "all", 5): (1, 5),
        ("precision", "all", 1): (0.4, 5),
        ("recall", "all", 1): (0.5, 4),
        ("f_0.7", "all", 1): (0.4282, 7),
        ("auto_precision", "all", 1): (0.5, 4),
        ("auto_coverage", "all", 1): (0.5714, 7),
        ("auto_precision", "exact", 1): (1, 1),
        ("auto_coverage", "exact", 1): (1, 1),
        ("auto_precision", "inexact", 1): (0.3333, 3),
        ("auto_coverage", "inexact", 1): (0.5, 6),
        ("no_match", "without a code", 1): (0.3333, 3),
        ("auto_coverage", "without a code", 1): (0.3333, 3),
        ("mean_confidence", "confidence 0.20-0.40", 1): (0.3, 1),
        ("share_right", "confidence 0.20-0.40", 1): (0, 1),
        ("mean_confidence", "confidence 0.90-0.95", 1): (0.9, 1),
        ("share_right", "confidence 0.90-0.95", 1): (0, 1),
        ("mean_confidence", "confidence 0.95-1.00", 1): (0.97, 3),
        ("share_right", "confidence 0.95-1.00", 1): (0.6667, 3),
    }
    assert [(miss.concept_code, miss.rank_of_code) for miss in report.misses()] == [
        ("c", 2),
        (None, None),
        ("c", None),
        ("d", None),
    ]


def test_the_command_reads_a_spreadsheets_file_and_writes_the_misses(toy, cli, tmp_path):
    gold, misses = tmp_path / "gold.csv", tmp_path / "misses.csv"
    rows = "Our tests\nPhrase;Code\nrenal pain;X | KIDNEY-PAIN\n;\nskin pain;LUNG-PAIN\npärking;\n"
    gold.write_text(rows, encoding="cp1252")
    figures = cli.rows(toy, "evaluate", "--gold", gold, "--misses", misses)
    values = {(row["measure"], row["phrases"], row["k"]): row["value"] for row in figures}
    assert values["accuracy", "exact", 1] == 0.5
    assert values["accuracy", "all", 50] == values["no_match", "without a code", 1] == 1
    with misses.open(encoding="utf-8-sig") as file:
        assert [(row["phrase"], row["concept_code"]) for row in csv.DictReader(file)] == [
            ("skin pain", "SKIN-PAIN")
        ]
    assert "over the gold file" in cli(toy, "evaluate", "--gold", gold, "--misses", gold).stderr


def test_distances_agree_with_sql(toy):
    for result in toy.evaluate([("heart ache", ["LIVER-PAIN", "SKIN"]), *UNSEEN[:2]]).outcomes:
        expected = [min(toy.distance(m.concept_code, code) for code in result.codes) for m in result.matches]
        assert result.distances == expected


def test_the_reduced_space_is_the_gold_concepts_that_are_allowed(toy):
    cases = [("heart", "HEART-PAIN"), ("liver", "LIVER-PAIN"), ("skin", "SKIN-INJURY")]
    for result in toy.evaluate(cases, reduced=True, within="PAIN").outcomes:
        assert {match.concept_code for match in result.matches} == {"HEART-PAIN", "LIVER-PAIN"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({}, "either a gold file"),
        ({"gold": [("heart", "123")]}, "None of the codes .* 123"),
        ({"gold": UNSEEN, "metric": "l2"}, "Only text2node"),
        ({"gold": UNSEEN, "size": 5}, "need --protocol"),
        ({"protocol": "extrinsic"}, "intrinsic, zero-shot"),
        ({"protocol": "intrinsic", "model": "node2vec"}, "not of phrases"),
    ],
)
def test_what_cannot_be_measured_is_refused(toy, options, cause):
    with pytest.raises(termserver.InputError, match=cause):
        toy.evaluate(**options)


def test_node2vec_ranks_held_out_edges_of_a_real_release_above_random_pairs(hl7, cli):
    (row,) = cli.rows(hl7, "evaluate", "--protocol", "links")
    assert row["n"] > 600
    assert row["value"] >= 0.88
