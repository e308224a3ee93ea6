"""What is inside the files: values kept exactly, untidy files, and faults."""

import json
import re
from datetime import date

import pytest

from termserver import snomed
from termserver.errors import InputError
from termserver_loaders import blocks
from tests.loaders.samples import ASTHMA, FINDING, ICD_10, LUNG, SITE, edit, names, sample, tables


def test_a_package_becomes_the_row_model(read_rf2):
    content = read_rf2(sample())
    provenance = {"active": True, "module": snomed.CORE_MODULE, "effective_time": date(2025, 1, 1)}
    assert content.concepts.filter(code=ASTHMA).to_dicts() == [
        {"code": ASTHMA, "name": "Asthma", "semantic_tag": "disorder", "primitive": False, **provenance}
    ]
    descriptions = content.descriptions.filter(concept_code=ASTHMA)
    assert descriptions.select("term", "type", "language", "preferred_in", "acceptable_in").rows() == [
        ("Asthma (disorder)", "fsn", "en", [snomed.US_ENGLISH], []),
        ("Asthma", "synonym", "en", [snomed.US_ENGLISH], []),
        ("Asthme sévère", "synonym", "en", [], [snomed.US_ENGLISH]),
    ]
    assert content.relationships.filter(source_code=ASTHMA).rows() == [
        (ASTHMA, snomed.IS_A, 0, True, FINDING),
        (ASTHMA, SITE, 1, True, 450229981000132104),
    ]
    assert (content.released, content.notes) == (date(2025, 1, 1), ())


@pytest.mark.parametrize("line_by_line", [False, True])
def test_terms_are_kept_exactly(read_rf2, line_by_line):
    terms = ['"Open', 'a "b" c', '"whole"', r"\b", r"\N", "n/a", "NA", "null", " padded ", "# 1", "é" * 4096]
    package = sample()
    for term in terms:
        package.description(LUNG, term)
    files = edit(package.files(), "Description", b"\r\n", b"\r\n \t\r\n" if line_by_line else b"\r\n")
    assert read_rf2(files).descriptions["term"].to_list()[-len(terms) :] == terms


def lower_header(data):
    header, rest = data.split(b"\n", 1)
    return header.lower() + b"\n" + rest


UNTIDY = {
    "BOM": lambda data: b"\xef\xbb\xbf" + data,
    "lower-case header": lower_header,
    "LF": lambda data: data.replace(b"\r\n", b"\n"),
    "no final newline": lambda data: data.removesuffix(b"\r\n"),
    "empty lines": lambda data: b"\r\n" + data.replace(b"\r\n", b"\r\n\r\n\n"),
    "empty rows": lambda data: data.replace(b"\r\n", b"\r\n\t\t\t\t\r\n"),
    "columns in another order": lambda data: re.sub(rb"(?m)^(.+?)\t(.+?)\t", rb"\2\t\1\t", data),
}


@pytest.mark.parametrize("change", UNTIDY)
def test_an_untidy_file_is_the_same_as_the_clean_one(read_rf2, change):
    files = {name: UNTIDY[change](data) for name, data in sample().files().items()}
    assert tables(read_rf2(files)) == tables(read_rf2(sample()))


def test_empty_and_unused_files(read_rf2):
    content = read_rf2(
        sample().files()
        | {
            "sct2_TextDefinition_Snapshot_INT.txt": b"",
            "der2_Refset.txt": b"id\teffectiveTime\tactive\tmoduleId\trefsetId\treferencedComponentId",
            "sct2_Identifier_Snapshot_INT.txt": b"identifierSchemeId\talternateIdentifier\n1\tx\n",
            "Readme.txt": b"\xff",
        }
    )
    assert tables(content) == tables(read_rf2(sample()))
    assert [note.partition(":")[0] for note in content.notes] == ["Skipped sct2_Identifier_Snapshot_INT.txt"]


def test_refsets_keep_their_own_fields(read_rf2):
    package, advice = sample(), 'IF "X" \\ ' * 2000
    package.member(1001, ASTHMA, "iss", mapPriority="", mapAdvice=advice, mapTarget="")
    package.member(1002, ASTHMA, "cisc", site=LUNG, rank=2, label="007", other="")
    package.member(1003, ASTHMA, site=LUNG)
    package.member(1004, ASTHMA)
    package.member(snomed.SAME_AS, ASTHMA, targetComponentId=LUNG)
    package.member(snomed.WAS_A, ASTHMA, targetComponent=LUNG)
    package.member(1005, ASTHMA, targetComponentId=LUNG)
    package.member(snomed.CONCEPT_INACTIVATION, ASTHMA, valueId=snomed.DUPLICATE)
    members = (
        read_rf2(package)
        .members.filter(component_code=ASTHMA)
        .select("refset_code", "kind", "target", "fields")
    )
    link = {"targetComponentId": str(LUNG)}
    assert {refset: (kind, target, json.loads(own)) for refset, kind, target, own in members.rows()} == {
        ICD_10: ("map", "J45.9", {"mapGroup": 1, "mapTarget": "J45.9"}),
        1001: ("map", None, {"mapPriority": None, "mapAdvice": advice, "mapTarget": ""}),
        1002: ("other", None, {"site": str(LUNG), "rank": 2, "label": "007", "other": None}),
        1003: ("other", None, {"site": str(LUNG)}),
        1004: ("simple", None, {}),
        snomed.SAME_AS: ("replacement", str(LUNG), link),
        snomed.WAS_A: ("alternative", str(LUNG), link),
        1005: ("association", str(LUNG), link),
        snomed.CONCEPT_INACTIVATION: ("reason", str(snomed.DUPLICATE), {"valueId": str(snomed.DUPLICATE)}),
    }


def test_concrete_values_become_json(read_rf2):
    values = {
        "#500": 500,
        "#0": 0,
        "#-0.25": -0.25,
        "#+.5": 0.5,
        "#007": 7,
        '"5 \\"mg\\""': '5 "mg"',
        '""': "",
        "true": True,
    }
    package = sample()
    for value in values:
        package.concrete_value(LUNG, value, SITE)
    found = read_rf2(package).concrete_values.filter(source_code=LUNG)["value"]
    assert [json.loads(value) for value in found] == list(values.values())


def test_a_text_definition_is_never_a_name(read_rf2):
    package = sample()
    package.concept(1001)
    package.description(1001, "A long account.", type=snomed.DEFINITION, preferred=[snomed.US_ENGLISH])
    content = read_rf2(package)
    assert content.descriptions.filter(concept_code=1001)["type"].item() == "definition"
    assert names(content)[1001] == "1001"
    assert "no description" in content.notes[0]


@pytest.mark.parametrize("block_bytes", [150, 1 << 20])
@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("Concept", b"195967001\t", b"195967001\t\t", "line 5: 6 columns, where the header has 5"),
        ("isRefset", b"\tJ45.9", b"", "line 2: 7 columns, where the header has 8"),
        ("Description", b"Lung (", b"Lung\t(", "line 6: 10 columns"),
        ("Description", b"Lung (", b"Lung\n(", "line 6: 8 columns"),
        ("Concept", b"195967001", b"19596700I", "line 5: id '19596700I' is not an id"),
        ("Concept", b"195967001", b"-195967001", "line 5: id '-195967001'"),
        ("Concept", b"195967001", b"", "line 5: id ''"),
        ("Concept", b"195967001", b"1" * 19, "line 5: id '1111"),
        ("Concept", b"900000000000207008", b"9.00001E+17", "line 2: moduleId '9.00001E.17' .* spreadsheet"),
        (
            "Concept",
            b"900000000000073002",
            b"900000000000073000",
            "line 5: definitionStatusId .* spreadsheet",
        ),
        ("Description", b"900000000000013009", b"900000000000013000", "line 3: typeId .* spreadsheet"),
        ("Concept", b"195967001\t20250101", b"195967001\t20250231", "line 5: effectiveTime '20250231'"),
        ("Concept", b"195967001\t20250101", b"195967001\t2025011", "line 5: effectiveTime '2025011'"),
        ("Concept", b"20250101\t1", b"20250101\t2", "line 2: active '2' is not 1 or 0"),
        ("Language", b"-", b"x", "line 2: id .* is not a UUID"),
        ("isRefset", b"\t1\tJ", b"\tone\tJ", "line 2: mapGroup 'one'"),
        ("Concrete", b"#5", b"5 mg", "line 2: value '5 mg'"),
        ("Description", "é".encode(), b"\xe9", "line 10: this is not UTF-8"),
        ("Description", b"Lung", b"Lu\0ng", "line 6: this is not UTF-8"),
        (
            "Relationship_",
            b"\tsourceId",
            b",sourceId",
            "line 1: this is not an RF2 header. It lacks moduleId, sourceId",
        ),
        ("Description", b"\tLung\t", b"\t\t", "line 7: term '' is not a term"),
        ("Description", b"\ten\t", b"\tEnglish\t", "line 2: languageCode 'English'"),
    ],
)
def test_a_fault_is_refused_with_file_and_line(read_rf2, monkeypatch, block_bytes, file, old, new, message):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", block_bytes)
    with pytest.raises(InputError, match=rf"\.zip/Snapshot/.*{file}.*\.txt, {message}"):
        read_rf2(edit(sample().files(), file, old, new))


def test_a_line_over_the_limit(read_rf2, monkeypatch):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 100)
    monkeypatch.setattr(blocks, "MAX_LINE_BYTES", 1000)
    with pytest.raises(InputError, match="line over the limit"):
        read_rf2(edit(sample().files(), "Description", b"Lung", b"x" * 2000))
