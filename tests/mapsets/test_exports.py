import csv
import json
import os
import shutil
import subprocess

import pytest

from termserver import InputError
from termserver.mapsets.exports.sssom import Prefixes
from tests.mapsets.clinic import ID, read_workbook, write_csv
from tests.mapsets.conftest import Job

URI = "https://example.org/codes"
AWKWARD = '# NOF\t"left"\nside'


@pytest.fixture(scope="module")
def done(clinic, tmp_path_factory):
    """A map set with a row of every kind."""
    job = Job(clinic, tmp_path_factory.mktemp("exports"))
    texts = {
        "A 1/x": "Asthma",
        "B": AWKWARD,
        "C": "c",
        "D": "d",
        "E": "e",
        "F": "f",
        "G": "no asthma",
        "H": "qqzz",
    }
    job.run(*texts.items(), source_uri=URI)
    job.decide(
        ["B", "broader", ID["Fracture of femur"]],
        ["C", "narrower", ID["Migraine"]],
        ["D", "inexact", ID["Ague"], "Overlaps"],
        ["E", "equivalent", f"{ID['Anemia']}|{ID['Thrombocytopenia']}"],
        ["F", "no map"],
    )
    return job


def read(path, separator=","):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader((line for line in file if line[0] != "#"), delimiter=separator))


def test_tables_have_every_code_and_no_concept_where_there_is_doubt(done, tmp_path):
    done.mapset.export(tmp_path / "map.csv")
    done.mapset.export(tmp_path / "map.xlsx")
    rows = read(tmp_path / "map.csv")
    assert [(row["status"], row["concept_code"]) for row in rows[-3:]] == [
        ("no_map", ""),
        ("review", ""),
        ("no_match", ""),
    ]
    assert ID["Asthma"] not in str(rows[-2])
    assert [row["concept_code"] or "" for row in read_workbook(tmp_path / "map.xlsx")] == [
        row["concept_code"] for row in rows
    ]


def test_reviewed_only(done, tmp_path):
    report = done.mapset.export(tmp_path / "map.json", reviewed_only=True)
    assert (report.rows, report.left_out["auto"]) == (6, 1)


def test_fhir(done, tmp_path):
    from fhir.resources.R4B.conceptmap import ConceptMap as WithPrimitiveFormats
    from fhirclient.models.conceptmap import ConceptMap

    report = done.mapset.export(tmp_path / "map.json")
    resource = json.loads((tmp_path / "map.json").read_text())
    WithPrimitiveFormats.model_validate(resource)
    (group,) = ConceptMap(resource, strict=True).group
    assert (group.source, group.target) == (URI, "http://snomed.info/sct")
    assert group.targetVersion == "http://snomed.info/sct/900000000000207008/version/20250101"
    targets = [(element.code, target) for element in group.element for target in element.target]
    assert [(code, target.equivalence, target.code) for code, target in targets] == [
        ("A 1/x", "equivalent", ID["Asthma"]),
        ("B", "wider", ID["Fracture of femur"]),
        ("C", "narrower", ID["Migraine"]),
        ("D", "inexact", ID["Ague"]),
        ("E", "wider", ID["Anemia"]),
        ("E", "wider", ID["Thrombocytopenia"]),
        ("F", "unmatched", None),
    ]
    assert all(target.comment for _, target in targets if target.equivalence in ("narrower", "inexact"))
    assert (report.rows, report.left_out.total()) == (7, 2)


def test_sssom(done, tmp_path):
    done.mapset.export(tmp_path / "map.sssom.tsv")
    rows = read(tmp_path / "map.sssom.tsv", "\t")
    assert [(row["subject_id"], row["predicate_id"], row["object_id"]) for row in rows] == [
        ("source:A%201%2Fx", "skos:exactMatch", f"SCTID:{ID['Asthma']}"),
        ("source:B", "skos:broadMatch", f"SCTID:{ID['Fracture of femur']}"),
        ("source:C", "skos:narrowMatch", f"SCTID:{ID['Migraine']}"),
        ("source:D", "skos:relatedMatch", f"SCTID:{ID['Ague']}"),
        ("source:E", "skos:broadMatch", f"SCTID:{ID['Anemia']}"),
        ("source:E", "skos:broadMatch", f"SCTID:{ID['Thrombocytopenia']}"),
        ("source:F", "skos:exactMatch", "sssom:NoTermFound"),
    ]


def test_the_sssom_toolkit_accepts_it_and_keeps_every_row(done, tmp_path):
    sssom = os.environ.get("TERMSERVER_TEST_SSSOM") or shutil.which("sssom")
    if not sssom:
        pytest.skip("needs the sssom command: put it on the PATH, or name it in TERMSERVER_TEST_SSSOM")
    ours, theirs = tmp_path / "map.sssom.tsv", tmp_path / "parsed.sssom.tsv"
    done.mapset.export(ours)
    subprocess.run([sssom, "validate", ours], check=True)
    subprocess.run([sssom, "parse", ours, "--output", theirs], check=True)

    def mappings(path):
        return sorted((r["subject_id"], r["subject_label"], r["object_id"]) for r in read(path, "\t"))

    assert len(mappings(theirs)) == 7
    assert mappings(theirs) == mappings(ours)


def test_sssom_identifiers_of_other_systems():
    prefixes = Prefixes()
    assert prefixes.in_system("target", "http://purl.obolibrary.org/obo/hp.owl", "HP:01") == "HP:01"
    assert prefixes.in_system("source", "urn:oid:1.2", "a:b") == "source:a%3Ab"
    assert prefixes == {"HP": "http://purl.obolibrary.org/obo/HP_", "source": "urn:oid:1.2:"}


@pytest.mark.parametrize("format", ["fhir", "sssom"])
def test_the_source_uri_is_needed_and_kept(job, clinic, cli, format):
    job.run(["A", "Asthma"])
    export = ["mapset", "export", job.name, "--format", format]
    assert "--source-uri" in cli(clinic, *export).stderr
    assert "is not a URI" in cli(clinic, *export, "--source-uri", "our codes").stderr
    cli(clinic, *export, "--source-uri", URI)
    assert URI in cli(clinic, *export).stdout


@pytest.fixture
def athena(tmp_path):
    concepts = [
        ("concept_id", "concept_name", "vocabulary_id", "standard_concept", "concept_code", "invalid_reason"),
        (1, '"Unclosed quote', "SNOMED", "S", ID["Asthma"], ""),
        (2, "Not standard", "SNOMED", "", ID["Fracture of femur"], ""),
        (3, "Standard", "OMOP Extension", "S", "OMOP3", ""),
        (4, "Another vocabulary", "Other", "S", ID["Asthma"], ""),
        (5, "Anemia", "SNOMED", "S", ID["Anemia"], ""),
        (6, "Migraine", "SNOMED", "S", ID["Migraine"], ""),
    ]
    links = [
        ("concept_id_1", "concept_id_2", "relationship_id", "invalid_reason"),
        *[(own, own, "Maps to", "") for own in (1, 3, 4, 5, 6)],
        (2, 3, "Maps to", ""),
        (2, 5, "Maps to", "D"),
        (2, 1, "Is a", ""),
    ]
    for name, rows in [("CONCEPT.csv", concepts), ("CONCEPT_RELATIONSHIP.csv", links)]:
        (tmp_path / name).write_text("".join("\t".join(map(str, row)) + "\n" for row in rows))
    return tmp_path


def test_omop_follows_maps_to_and_counts_what_it_cannot_say(done, athena):
    report = done.mapset.export(athena / "map.csv", "omop", athena=athena, source_vocabulary="LOCAL")
    rows = [list(row.values()) for row in read(athena / "map.csv")]
    assert rows == [
        ["A 1/x", "0", "LOCAL", "Asthma", "1", "SNOMED", "1970-01-01", "2099-12-31", ""],
        ["B", "0", "LOCAL", AWKWARD, "3", "OMOP Extension", "1970-01-01", "2099-12-31", ""],
        ["F", "0", "LOCAL", "f", "0", "None", "1970-01-01", "2099-12-31", ""],
    ]
    assert report.left_out == {
        "narrower, which OMOP cannot say": 1,
        "inexact, which OMOP cannot say": 1,
        "no standard concept in the Athena files": 1,
        "awaiting review": 1,
        "nothing found, and not reviewed": 1,
    }


def test_omop_is_refused_without_usable_athena_files(done, athena):
    output = athena / "map.csv"
    output.write_text("old")
    with pytest.raises(InputError, match="--athena"):
        done.mapset.export(output, "omop")
    with pytest.raises(InputError, match="no concepts of the vocabulary 'ICD10'"):
        done.mapset.export(output, "omop", athena=athena, vocabulary="ICD10")
    (athena / "CONCEPT.csv").write_text("concept_id,concept_code\n")
    with pytest.raises(InputError, match="tab-separated"):
        done.mapset.export(output, "omop", athena=athena)
    assert output.read_text() == "old"


def test_omop_leaves_out_a_code_whose_texts_mean_different_things(job, athena):
    job.run(*([code, f"{code} {text}"] for code in ("same", "differs", "doubt") for text in "xy"))
    targets = {
        "same x": "Asthma",
        "same y": "Asthma",
        "differs x": "Asthma",
        "differs y": "Anemia",
        "doubt x": "Anemia",
    }
    rows = [[text.split()[0], text, "equivalent", ID[name]] for text, name in targets.items()]
    job.mapset.review_import(
        write_csv(athena / "d.csv", ["source_code", "source_text", "decision", "target"], rows)
    )
    report = job.mapset.export(athena / "map.csv", "omop", athena=athena)
    assert [row["source_code"] for row in read(athena / "map.csv")] == ["same"]
    assert report.left_out["a code with several meanings, which OMOP cannot tell apart"] == 3
