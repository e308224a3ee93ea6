"""From files, through the load, to what the database answers."""

import pytest

from termserver.dialects import refset_of
from termserver.errors import InputError
from tests.loaders.samples import ASTHMA, FINDING, LUNG, edit, only, sample
from tests.rf2_package import Package, write_files

VIEWS = ["concept", "description", "relationship", "transitive_closure", "refset_member"]


def rows_of(sql, ts, view, terminology):
    query = f"""
        select to_jsonb(v) - 'terminology' - 'release_id' as row
        from termserver.{view} v where terminology = %s
    """
    return sorted(repr(found["row"]) for found in sql(ts, query, [terminology]))


def test_awkward_terms_reach_the_database_exactly(ts, sql, tmp_path):
    long_term = " ".join(f"w{number * 7919 % 10007}" for number in range(1000))[:4096]
    terms = ['"Open', r"a\b", r"\N", "NA", "null", long_term]
    package = sample()
    for term in terms:
        package.description(LUNG, term)
    ts.load("rf2", package.write(tmp_path / "release.zip"), train=False)
    found = sql(ts, "select term from termserver.description where concept_code = '450229981000132104'")
    assert {row["term"] for row in found} >= set(terms)
    assert sql(ts, "select concept_code from termserver.search('w7919')") == [{"concept_code": str(LUNG)}]


def test_oddities_are_reported_and_a_bad_file_leaves_the_release_alone(ts, sql, tmp_path):
    package = sample()
    package.concept(1001, "Parentless", parents=[])
    package.relationship(FINDING, ASTHMA)
    package.description(1002, "Dangles", active=False)
    notes = " ".join(ts.load("rf2", package.write(tmp_path / "odd.zip"), train=False).notes)
    assert all(part in notes for part in ["descriptions: 1", "no parent: 1 (1001)", f"[{ASTHMA}, {FINDING}]"])

    before = ts.releases()
    bad = edit(sample(time="20260101").files(), "Concept", b"900000000000207008", b"9.00001E+17")
    with pytest.raises(InputError, match="line 2"):
        ts.load("rf2", write_files(tmp_path / "bad.zip", bad), train=False)
    assert ts.releases() == before
    assert len(rows_of(sql, ts, "concept", "snomed")) == 5


def test_full_and_snapshot_give_the_same_tables(ts, sql, shared_data, tmp_path):
    for form in ["Full", "Snapshot"]:
        files = only(form, shared_data / "rf2/snowowl-mini-20210731.zip")
        ts.load("rf2", write_files(tmp_path / form, files), name=form.lower(), train=False)
    for view in VIEWS:
        assert rows_of(sql, ts, view, "full") == rows_of(sql, ts, view, "snapshot") != []


def test_the_spanish_extension_shows_and_finds_spanish_names(ts, cli, shared_data):
    ts.load("rf2", shared_data / "rf2/wci-mini-20140731.zip", train=False)
    spanish = shared_data / "rf2/spanish-descriptions-20140731.zip"
    assert cli(ts, "load", "rf2", spanish, "--onto", "snomed", "--no-train").exit_code == 0
    best = cli.rows(ts, "search", "hallazgo clinico")[0]
    assert (best["concept_code"], best["concept_name"]) == (str(FINDING), "hallazgo clínico")


def test_phrases_map_in_the_language_of_an_extension(ts, tmp_path):
    spanish = Package(root=False, module=450829007)
    spanish.description(LUNG, "estructura del pulmón", language="es", preferred=[refset_of("es")])
    ts.load("rf2", sample().write(tmp_path / "base"), spanish.write(tmp_path / "es"), train="snomed2vec")
    best = ts.map("Estructura del pulmon", model="snomed2vec")[0]
    assert (best.concept_code, best.concept_name) == (str(LUNG), "estructura del pulmón")


def test_import_cases_build_on_each_other(ts, sql, shared_data):
    def concept_after(case):
        path = shared_data / f"rf2/snowowl-import-cases/SnomedCT_Release_INT_{case}.zip"
        assert ts.load("rf2", path, onto="snomed", train=False).is_current
        query = "select concept_name, active from termserver.concept where concept_code = '63961392103'"
        return tuple(sql(ts, query)[0].values())

    ts.load("rf2", shared_data / "rf2/snowowl-mini-20210131.zip", train=False, languages=["en-GB"])
    assert concept_after("20150131_new_concept") == ("Test", True)
    assert concept_after("20150201_new_description") == ("Test", True)
    assert concept_after("20150203_change_pt")[0] != "Test"
    assert concept_after("20150204_inactivate_concept")[1] is False


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("table", "My codes\n\nCode;Name;Parent\n007;Lung disease;\n1E5;Asthme sévère;007\n"),
        ("obo", "[Term]\nid: 007\nname: Lung disease\n\n[Term]\nid: 1E5\nname: Asthme sévère\nis_a: 007\n"),
    ],
)
def test_other_formats(ts, cli, tmp_path, format, text):
    (tmp_path / "own.txt").write_text(text, "utf-8")
    assert cli(ts, "load", format, tmp_path / "own.txt", "--no-train").exit_code == 0
    found = cli.rows(ts, "descendants", "007", "-t", "own")
    assert [(row["concept_code"], row["concept_name"]) for row in found] == [("1E5", "Asthme sévère")]
