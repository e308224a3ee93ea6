import csv

import pytest

# Small enough that every answer can be worked out by eye. Each row: code, name, synonyms.
FINDINGS = [
    ("gi", "Gastrointestinal hemorrhage", "Gastrointestinal bleeding"),
    ("mi", "Myocardial infarction", "Heart attack"),
    ("old-mi", "History of myocardial infarction", ""),
    ("colon", "Colon cancer", ""),
    ("appendicitis", "Appendicitis", ""),
    ("hodgkin", "Hodgkin lymphoma", ""),
    ("non-hodgkin", "Non-Hodgkin lymphoma", ""),
    ("aura", "Migraine with aura", ""),
    ("no-aura", "Migraine without aura", ""),
    ("dm1", "Type I diabetes mellitus", ""),
    ("dm2", "Type II diabetes mellitus", ""),
    ("ckd1", "Chronic kidney disease stage 1", ""),
    ("ckd5", "Chronic kidney disease stage 5", ""),
    ("left-atrium", "Left atrial enlargement", ""),
    ("right-atrium", "Right atrial enlargement", ""),
    ("knee", "Knee pain", ""),
    ("right-knee", "Right knee pain", ""),
    ("vsd", "Ventricular septal defect", ""),
    ("parkinsonism", "Parkinsonism", ""),
    ("anemia", "Anemia", ""),
    ("platelets", "Thrombocytopenia", ""),
    ("nv", "Nausea and vomiting", ""),
    ("sclerosis", "Multiple sclerosis", ""),
    ("mitral", "Mitral stenosis", ""),
    ("cold", "Common cold", "Cold"),
    ("chill", "Feeling chilly", "Cold"),
    ("meniere", "Ménière's disease", ""),
    ("cirrhosis", "Cirrhosis of liver", "CL - Cirrhosis of liver"),
    ("transplant", "Organ transplant", ""),
    ("tumor", "Esophageal tumor", ""),
    ("hearing", "Abnormal hearing", ""),
    ("potassium", "Hypokalemia", ""),
    ("dopa", "L-dopa poisoning", ""),
    ("cd4", "CD4+ cell count", ""),
    ("anti-C", "Anti-C antibody", ""),
    ("anti-c", "Anti-c antibody", ""),
    ("hepatitis-b", "Viral hepatitis B", ""),
    ("renal-htn", "Hypertension due to kidney disease", ""),
    ("station", "Fetal station 2", ""),
    ("warfarin-5", "Warfarin 5 mg tablet", ""),
    ("digoxin-half", "Digoxin 0.5 mg tablet", ""),
    ("range", "Dose of 1-2 tablets", ""),
    ("102", "Colony count 102", ""),
    ("lactates", "Lactates", ""),
    ("angina", "Unstable angina", ""),
]


def write_csv(path, header, rows):
    with path.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([header, *rows])
    return path


@pytest.fixture(scope="session")
def findings_file(tmp_path_factory):
    return write_csv(
        tmp_path_factory.mktemp("termvec") / "findings.csv", ["code", "name", "synonyms"], FINDINGS
    )


@pytest.fixture(scope="session")
def findings(lasting_client, findings_file):
    """FINDINGS with termvec. Tests must not change it."""
    client = lasting_client()
    client.load("table", findings_file, train="termvec")
    return client


@pytest.fixture
def table(tmp_path):
    """`table(header, rows)`: a CSV file."""
    return lambda header, rows, name="table.csv": write_csv(tmp_path / name, header, rows)
