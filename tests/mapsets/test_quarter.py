"""A whole quarter, through the command line."""

import csv
import io
from pathlib import Path

import polars as pl

from termserver.files.writing import write_table
from tests.mapsets.clinic import ID, JANUARY, JULY, NEW_IN_JULY, fill_in, read_workbook, write_release

EXAMPLES = Path(__file__).parents[2] / "docs" / "examples"
CODES = {
    "007": "Asthma",
    "D1": "Dropsy",
    "D2": "water on the legs",
    "A1": "Ague",
    "P1": "parking fee",
    "M1": "qqhh ward slang",
    "Z1": NEW_IN_JULY,
}


def test_map_review_export_load_upgrade_export(ts, cli, sql, tmp_path):
    def run(*arguments):
        result = cli(ts, *arguments)
        assert result.exit_code == 0, result.stderr
        return result

    def exported():
        rows = csv.DictReader(io.StringIO(run("mapset", "export", "local").stdout))
        return {row["source_code"]: (row["status"], row["concept_code"]) for row in rows}

    codes, first, second = (tmp_path / f"{name}.xlsx" for name in ("codes", "first", "second"))
    write_table(pl.DataFrame({"Code": list(CODES), "Text": list(CODES.values())}), codes)
    mapping = ["map", "--input", codes, "--column", "text", "--mapset", "local", "--code-column", "code"]
    ts.load("rf2", write_release(tmp_path, "20250101"), train="termvec")
    run(*mapping)

    run("mapset", "review-export", "local", "-o", first)
    fill_in(
        first,
        {
            "D2": {"decision": "broader", "target": ID["Dropsy"]},
            "P1": {"decision": "no map"},
            "M1": {"decision": "equivalent", "target": ID["Migraine"]},
        },
    )
    run("mapset", "review-import", "local", first, "--reviewer", "Ada")
    january = {
        "007": ("auto", ID["Asthma"]),
        "D1": ("auto", ID["Dropsy"]),
        "D2": ("reviewed", ID["Dropsy"]),
        "A1": ("auto", ID["Ague"]),
        "P1": ("no_map", ""),
        "M1": ("reviewed", ID["Migraine"]),
        "Z1": ("no_match", ""),
    }
    assert exported() == january

    assert ts.map(CODES["M1"])[0].decision != "auto"
    run("train", "termvec", "--mapset", "local")
    ts.load("rf2", write_release(tmp_path, "20250701"), train="termvec")
    assert ts.map(CODES["M1"])[0].concept_code == ID["Migraine"]  # Learned, and kept for the next release.

    planned = cli.rows(ts, "mapset", "upgrade", "local", "--dry-run")
    assert {row["source_code"]: (row["status"], row["proposed_codes"]) for row in planned} == {
        "D1": ("review", [ID["Edema"]]),
        "D2": ("review", [ID["Edema"]]),
        "A1": ("review", []),
        "Z1": ("auto", []),
    }
    assert exported() == january
    assert f"but {JULY} is current" in run("mapset", "export", "local").stderr
    assert cli.rows(ts, "mapset", "upgrade", "local") == planned
    doubtful = dict.fromkeys(["D1", "D2", "A1"], ("review", ""))
    assert exported() == january | doubtful | {"Z1": ("auto", ID[NEW_IN_JULY])}

    run("mapset", "review-export", "local", "-o", second, "--doubtful-only")
    assert {row["source_code"] for row in read_workbook(second)} == set(doubtful)
    fill_in(second, {"D2": {"decision": "broader"}, "A1": {"decision": "inexact", "target": "candidate 1"}})
    run("mapset", "review-import", "local", second, "--reviewer", "Ben")
    run(*mapping)
    july = exported()
    assert [july[code] for code in doubtful] == [
        ("review", ""),
        ("reviewed", ID["Edema"]),
        ("reviewed", ID["Malaria"]),
    ]

    run("drop", JANUARY, "--yes")
    run("drop", "snomed", "--yes")
    assert exported() == july
    log = cli.rows(ts, "mapset", "log", "local")
    assert [(row["reviewer"], row["release"]) for row in log] == [("Ada", JANUARY)] * 3 + [("Ben", JULY)] * 2
    nightly = "select concept_code, concept_name from termserver_mapsets.current_map where source_code = 'D2'"
    assert sql(ts, nightly) == [{"concept_code": ID["Edema"], "concept_name": "Edema"}]


def test_the_documented_release_goes_onto_the_demo_and_is_not_exported_as_snomed_ct(ts):
    ts.load_demo()
    ts.load("rf2", EXAMPLES / "next-release", onto="demo", train="termvec")
    ts.mapset("local").map_file(EXAMPLES / "codes.csv", "description", "code")
    assert [(row.release, row.target_uri) for row in ts.mapsets()] == [
        ("demo@20260401", "urn:termserver:demo")
    ]
