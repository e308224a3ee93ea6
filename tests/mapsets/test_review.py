import shutil

import openpyxl
import pytest

from termserver import InputError
from termserver.sctid import Component, make_id
from tests.mapsets.clinic import ID, JANUARY, fill_in, read_workbook, write_csv


def test_the_workbook_puts_doubt_first_by_frequency_and_explains_it(job):
    job.run(*[["auto", "Asthma"]] * 5, ["rare", "no anemia"], *[["007", "no asthma"]] * 2, ["=x", "=qqzz"])
    path = job.workbook()
    rows = read_workbook(path)
    assert [row["source_code"] for row in rows] == ["007", "=x", "rare", "auto"]
    first = rows[0]
    assert "negation" in first["reason"]
    assert [first[f"candidate_1_{part}"] for part in ("code", "name", "hierarchy", "parents")] == [
        ID["Asthma"],
        "Asthma",
        "Finding",
        "Finding",
    ]
    assert first["candidate_5_code"].isdigit()
    sheet = openpyxl.load_workbook(path).active
    decision, target = sheet.data_validations.dataValidation
    assert decision.formula1 == '"equivalent,broader,narrower,inexact,no map,unsure"'
    assert [sheet[f"{str(rule.sqref)[0]}1"].value for rule in (decision, target)] == ["decision", "target"]
    assert sheet.column_dimensions[str(target.sqref)[0]].number_format == "@"
    assert {cell.data_type for cell in sheet["A"]} == {"s"}


def test_a_workbook_is_not_written_over(job):
    job.run(["A", "Asthma"])
    with pytest.raises(InputError, match="may hold a coder's work"):
        job.mapset.review_export(job.workbook())


def test_the_ways_to_give_a_target(job):
    job.run(*([code, f"no asthma {code}"] for code in "ABCD"))
    path = job.workbook()
    shown = {row["source_code"]: row for row in read_workbook(path)}
    fill_in(
        path,
        {
            "A": {"decision": "Equivalent "},
            "B": {"decision": "broader", "target": "Candidate 2|candidate 3", "reviewer": "Ben"},
            "C": {"decision": "inexact", "target": f"{ID['Ague']} |Ague (disorder)| + {ID['Edema']} |Edema|"},
            "D": {"decision": "unsure", "comment": "Ask the ward"},
        },
    )
    assert job.mapset.review_import(path, reviewer="Ada").recorded == 4
    assert [(d.decision, d.concept_codes, d.reviewer, d.release) for d in job.mapset.log()] == [
        ("equivalent", [shown["A"]["suggested_code"]], "Ada", JANUARY),
        ("broader", [shown["B"]["candidate_2_code"], shown["B"]["candidate_3_code"]], "Ben", JANUARY),
        ("inexact", [ID["Ague"], ID["Edema"]], "Ada", JANUARY),
        ("unsure", [], "Ada", JANUARY),
    ]
    assert "Ask the ward" in read_workbook(job.workbook(doubtful_only=True))[0]["reason"]


def test_bad_rows_are_reported_by_number_and_the_rest_is_kept(job, clinic, cli):
    asthma = ID["Asthma"]
    faults = {
        "check digit": {"target": asthma[:-1] + str((int(asthma[-1]) + 1) % 10)},
        "rounded": {"target": float(asthma)},
        "id of a description": {"target": str(make_id(1234, Component.DESCRIPTION))},
        "is not in snomed": {"target": str(make_id(1234, Component.CONCEPT))},
        "not a SNOMED CT id": {"target": "J45.9"},
        f"SAME AS: {ID['Edema']}": {"target": ID["Dropsy"]},
        "outside the row's scope": {"target": f"{asthma}|{ID['Colonoscopy']}"},
        "no candidate 9": {"target": "candidate 9"},
        "has no decision": {"decision": None, "target": asthma},
        "'yes' is no decision": {"decision": "yes"},
        "cannot have a target": {"decision": "no map", "target": asthma},
        "not what was exported": {"source_text": "Anemia"},
        "not exported from this": {"row_key": "row-0-0-0"},
    }
    job.run(*([code, "Asthma"] for code in [*faults, "good"]), on=job.in_july, within=ID["Finding"])
    path = job.workbook(job.in_july)
    numbers = fill_in(
        path, {code: {"decision": "equivalent", **c} for code, c in {**faults, "good": {}}.items()}
    )
    result = cli(clinic, "mapset", "review-import", job.name, path)
    assert result.exit_code == 1
    for cause in faults:
        (line,) = [line for line in result.stderr.splitlines() if f"row {numbers[cause]}:" in line]
        assert cause in line
    assert [decision.source_code for decision in job.mapset.log()] == ["good"]


def test_a_second_import_records_only_what_the_coder_changed(job):
    job.run(["A", "Asthma"], ["B", "Anemia"])
    path, recorded = job.workbook(), []
    for decision in ["broader", "broader", "no map", "broader"]:
        fill_in(path, {"A": {"decision": decision}, "B": {"decision": "equivalent"}})
        recorded.append(job.mapset.review_import(path).recorded)
    assert (recorded, job["A"].relation) == ([2, 0, 1, 1], "broader")


def test_an_old_workbook_never_undoes_a_later_decision(job):
    job.run(["A", "Asthma"])
    old = job.workbook()
    copy = shutil.copy(old, job.folder / "copy.xlsx")
    fill_in(old, {"A": {"decision": "broader"}})
    fill_in(copy, {"A": {"decision": "narrower"}})
    job.mapset.review_import(old, reviewer="Ada")
    assert "Ada has decided this since" in job.mapset.review_import(copy, reviewer="Ben").bad_rows[0]
    new = job.workbook()
    fill_in(new, {"A": {"decision": "no map"}})
    job.mapset.review_import(new, reviewer="Ada")
    again = job.mapset.review_import(old, reviewer="Ada")
    assert (again.recorded, again.unchanged, job["A"].status) == (0, 1, "no_map")


def test_a_row_whose_text_has_changed_since_the_export_is_refused(job):
    job.run(["A", "Asthma"])
    path = job.workbook()
    fill_in(path, {"A": {"decision": "equivalent"}})
    job.run(["A", "Anemia"])
    assert "has changed since the export" in job.mapset.review_import(path).bad_rows[0]


def test_a_workbook_that_was_sorted_and_saved_as_csv(job):
    job.run(["007", "Asthma"], ["008", "Anemia"])
    rows = [row | {"decision": "equivalent"} for row in reversed(read_workbook(job.workbook()))]
    rows[1]["source_code"] = "7"
    job.mapset.review_import(write_csv(job.folder / "back.csv", rows[0], [row.values() for row in rows]))
    assert [(row.status, row.concept_name) for row in job.mapset.rows()] == [
        ("reviewed", "Asthma"),
        ("reviewed", "Anemia"),
    ]


def test_a_file_of_ones_own_must_be_unambiguous(job):
    job.run(["A", "Asthma"], ["A", "Anemia"], ["B", "Ague"])
    rows = ["A", "no map", ""], ["B", "no map", ""], ["B", "broader", ID["Ague"]], ["C", "no map", ""]
    report = job.mapset.review_import(
        write_csv(job.folder / "own.csv", ["Source code", "Decision", "Target"], rows)
    )
    causes = ["several texts", "different decision", "different decision", "no code 'C'"]
    assert [cause in fault for cause, fault in zip(causes, report.bad_rows, strict=True)] == [True] * 4
    assert job.mapset.log() == []


def test_review_waits_for_the_upgrade(job):
    job.run(["A", "Asthma"])
    with pytest.raises(InputError, match="mapset upgrade"):
        job.in_july.review_import(job.workbook())


@pytest.mark.parametrize("target", ["#N/A", "#NAME?", f"{ID['Ague']} | 45O229 | {ID['Edema']}"])
def test_a_failed_lookup_or_a_slip_among_targets_is_not_passed_over(job, target):
    job.run(["A", "no asthma"])
    fill_in(path := job.workbook(), {"A": {"decision": "equivalent", "target": target}})
    (fault,) = job.mapset.review_import(path).bad_rows
    assert "is not a SNOMED CT id" in fault
    assert job["A"].status == "review"


@pytest.mark.parametrize("column", ["target", "reviewer"])
def test_a_formula_with_no_saved_value_does_not_accept_the_suggestion(job, column):
    job.run(["A", "no asthma"])
    fill_in(path := job.workbook(), {"A": {"decision": "equivalent", column: "=VLOOKUP(A2,Old!A:B,2,0)"}})
    (fault,) = job.mapset.review_import(path).bad_rows
    assert f"{column} is a formula with no saved value" in fault
    assert job["A"].status == "review"


def test_a_renamed_target_column_does_not_accept_the_suggestions(job):
    job.run(["A", "no asthma"])
    cells = {"A": {"decision": "equivalent", "target": ID["Ague"]}, "source_code": {"target": "my code"}}
    fill_in(path := job.workbook(), cells)
    with pytest.raises(InputError, match="no column 'target'"):
        job.mapset.review_import(path)


def test_an_old_map_imported_again_undoes_no_correction(job):
    job.run(["A", "a"])
    job.decide(["A", "equivalent", ID["Ague"]])
    fill_in(path := job.workbook(), {"A": {"decision": "equivalent", "target": ID["Edema"]}})
    job.mapset.review_import(path, reviewer="Ben")
    job.decide(["A", "equivalent", ID["Ague"]])
    assert job["A"].concept_code == ID["Edema"]
    job.decide(["A", "equivalent", ID["Ague"], "Right after all"])
    assert job["A"].concept_code == ID["Ague"]
