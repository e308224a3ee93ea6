"""Two releases of a tiny terminology, and a coder who fills in workbooks."""

import csv

import openpyxl

from termserver import snomed
from termserver.sctid import Component, make_id
from tests.rf2_package import Package

FINDINGS = [
    *("Asthma", "Anemia", "Thrombocytopenia", "Myocardial infarction", "Fracture of femur", "Migraine"),
    *(
        "Dropsy",
        "Quinsy",
        "Ague",
        "Grippe",
        "Lumbago",
        "Edema",
        "Peritonsillar abscess",
        "Malaria",
        "Influenza",
    ),
]
PROCEDURES = ["Appendectomy", "Colonoscopy", "Biopsy of liver"]
NEW_IN_JULY = "Zyxwv"
# Of 18 digits, which a spreadsheet or a float would round.
ID = {
    name: str(make_id(45022900 + number, Component.CONCEPT, namespace=1000132))
    for number, name in enumerate(["Finding", "Procedure", NEW_IN_JULY, *FINDINGS, *PROCEDURES])
}
JANUARY, JULY = "snomed@20250101", "snomed@20250701"
# What July retires, with the association and its targets.
RETIRED = {
    "Dropsy": (snomed.SAME_AS, ["Edema"]),
    "Quinsy": (snomed.REPLACED_BY, ["Peritonsillar abscess"]),
    "Ague": (snomed.POSSIBLY_EQUIVALENT_TO, ["Malaria"]),
    "Grippe": (snomed.SAME_AS, ["Influenza", "Malaria"]),
    "Lumbago": (None, []),
}


def write_release(folder, time):
    package, is_july = Package(time), time == "20250701"
    package.concept(snomed.MODEL_COMPONENT, "Model component", tag="metadata")
    for code, name in [
        (snomed.SAME_AS, "SAME AS"),
        (snomed.POSSIBLY_EQUIVALENT_TO, "POSSIBLY EQUIVALENT TO"),
    ]:
        package.concept(code, name, [snomed.MODEL_COMPONENT], tag="metadata")
    for top, names in [("Finding", FINDINGS + [NEW_IN_JULY] * is_july), ("Procedure", PROCEDURES)]:
        package.concept(ID[top], top)
        for name in names:
            package.concept(ID[name], name, [ID[top]], active=not (is_july and name in RETIRED))
    for name, (association, targets) in RETIRED.items() if is_july else []:
        for target in targets:
            package.member(association, ID[name], "c", targetComponentId=ID[target])
    return package.write(folder / f"{time}.zip")


def write_csv(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def read_workbook(path):
    header, *rows = openpyxl.load_workbook(path).active.values
    return [dict(zip(header, row, strict=True)) for row in rows]


def fill_in(path, cells_by_code):
    """Type into a review workbook. Returns the row number of each code."""
    workbook = openpyxl.load_workbook(path)
    columns = {cell.value: cell.column for cell in workbook.active[1]}
    numbers = {cell.value: cell.row for cell in workbook.active["A"]}
    for code, cells in cells_by_code.items():
        for name, value in cells.items():
            workbook.active.cell(numbers[code], columns[name]).value = value
    workbook.save(path)
    return numbers
