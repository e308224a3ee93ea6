import polars as pl
import pytest
import xlsxwriter

import termserver
from termserver import InputError, NotFoundError
from termserver.snomed import ROOT
from tests.releases.conftest import ASTHMA, ECZEMA, GOUT, RASH
from tests.rf2_package import Package


def load(ts, path, **options):
    return ts.load("rf2", path, **{"train": False, **options})


def standing(ts):
    return {f"{r.terminology}@{r.version}": r.is_current for r in ts.releases()}


def test_a_newer_release_becomes_current_and_the_old_one_still_answers(ts, january, july, sql):
    load(ts, january)
    assert load(ts, july).is_current
    assert ts.lookup(ASTHMA).concept_name == "Bronchial asthma"
    assert ts.on("snomed@20250101").lookup(ASTHMA).concept_name == "Asthma"
    assert len(sql(ts, "select * from termserver.concept where concept_code = %s", [str(ASTHMA)])) == 1


def test_an_older_release_stays_aside_until_it_is_used(ts, january, july, cli):
    load(ts, july)
    result = cli(ts, "load", "rf2", january, "--no-train")
    assert "older" in result.stderr
    assert standing(ts) == {"snomed@20250701": True, "snomed@20250101": False}
    assert cli(ts, "use", "snomed@20250101").exit_code == 0
    assert [row["version"] for row in cli.rows(ts, "list") if row["is_current"]] == ["20250101"]


def test_another_edition_stays_aside(ts, january, tmp_path):
    national = Package("20260101", module=999000011000000103)
    national.concept(ASTHMA, "Asthma")
    load(ts, january)
    report = load(ts, national.write(tmp_path / "national.zip"))
    assert not report.is_current
    assert "another edition" in report.notes[-1]


def test_the_same_files_again_change_nothing(ts, january, tmp_path):
    load(ts, january)
    before = ts.releases()
    assert not load(ts, january.rename(tmp_path / "renamed.zip")).is_new
    assert ts.releases() == before


def test_the_same_delta_again_changes_nothing(ts, january, tmp_path):
    delta = Package("20250201", root=False, form="Delta")
    delta.concept(RASH, "Rash")
    path = delta.write(tmp_path / "delta.zip")
    load(ts, january)
    assert load(ts, path, onto="snomed").is_new
    assert not load(ts, path, onto="snomed").is_new
    assert not load(ts, path, onto="snomed@20250101").is_new
    assert standing(ts) == {"snomed@20250101": False, "snomed@20250201": True}


def test_the_same_files_again_get_the_models_that_they_lack(ts, january):
    load(ts, january)
    assert load(ts, january, train=["node2vec"]).models == ["node2vec"]


def test_a_version_that_is_taken_gets_a_suffix(ts, january, july):
    load(ts, january, version="v1")
    assert load(ts, july, version="v1").release == "snomed@v1-2"


def test_diff(ts, january, july, cli):
    load(ts, january)
    load(ts, july)
    assert [tuple(row.values()) for row in cli.rows(ts, "diff", "snomed@20250101", "snomed")] == [
        ("added", str(RASH), "Rash", None, None),
        ("moved", str(ECZEMA), "Eczema", str(ROOT), str(RASH)),
        ("renamed", str(ASTHMA), "Bronchial asthma", "Asthma", "Bronchial asthma"),
        ("retired", str(GOUT), "Gout", None, None),
    ]


def test_drop_frees_the_tables_and_asks_first(ts, january, july, cli, owners_of_tables):
    load(ts, january, train=["node2vec"])
    load(ts, july)
    assert cli(ts, "drop", "snomed@20250101", input="n\n").exit_code == 1
    assert "is the current release" in cli(ts, "drop", "snomed@20250701", "--yes").stderr
    assert len(standing(ts)) == 2
    assert cli(ts, "drop", "snomed@20250101", "--yes").exit_code == 0
    stored, published = owners_of_tables(ts)
    assert stored == published == {f"r{ts.release_id()}"}
    assert ts.drop("snomed") == ["snomed@20250701"]
    assert owners_of_tables(ts) == (set(), set())


def test_the_only_terminology_is_the_default_and_the_demo_does_not_count(ts, january, july):
    load(ts, january, name="demo")
    assert ts.lookup(ASTHMA).concept_name == "Asthma"
    load(ts, july)
    assert ts.lookup(ASTHMA).concept_name == "Bronchial asthma"
    load(ts, july, name="other")
    with pytest.raises(InputError, match="demo, other, snomed"):
        ts.lookup(ASTHMA)
    with pytest.raises(NotFoundError, match=r"'snomed@1' is not loaded.*snomed@20250701"):
        ts.on("snomed@1").lookup(ASTHMA)


def test_a_scope_follows_new_releases_and_the_load_names_what_it_lost(ts, january, july, cli):
    load(ts, january)
    assert cli(ts, "scope", "create", "clinic", GOUT, ECZEMA).exit_code == 0
    assert "already has" in cli(ts, "scope", "create", "clinic", GOUT).stderr
    assert "'123'" in cli(ts, "scope", "create", "typo", 123).stderr
    assert any("clinic" in note and str(GOUT) in note for note in load(ts, july).notes)
    assert [(row["name"], row["concepts"]) for row in cli.rows(ts, "scope", "list")] == [("clinic", 1)]
    assert ts.search("asthma", scope="clinic") == []
    ts.drop_scope("clinic")
    with pytest.raises(NotFoundError, match="no scope 'clinic'"):
        ts.search("asthma", scope="clinic")


def test_a_scope_takes_its_codes_from_any_kind_of_table(ts, january, cli, tmp_path):
    load(ts, january)
    pl.DataFrame({"code": [float(GOUT), None]}).write_parquet(tmp_path / "gaps.parquet")
    with xlsxwriter.Workbook(tmp_path / "wards.xlsx") as workbook:
        workbook.add_worksheet("East").write_column(0, 0, [GOUT])
        workbook.add_worksheet("West").write_column(0, 0, [ASTHMA, ECZEMA])
    cli(ts, "scope", "create", "gaps", "--input", tmp_path / "gaps.parquet")
    cli(ts, "scope", "create", "west", "--input", tmp_path / "wards.xlsx", "--sheet", "West")
    assert [(scope.name, scope.concepts) for scope in ts.scopes()] == [("gaps", 1), ("west", 2)]


def test_training_settings_are_reused_and_a_lost_file_is_named(ts, january, july, sql, tmp_path):
    corpus = tmp_path / "notes.txt"
    corpus.write_text("wheeze with asthma\n")
    load(ts, january)
    ts.train("snomed2vec", seed=7, corpus=corpus)
    corpus.unlink()
    report = load(ts, july, train=["snomed2vec"])
    assert any("notes.txt" in note for note in report.notes)
    query = "select settings from termserver.stored_model where id = termserver.model_id('snomed2vec')"
    assert sql(ts, query) == [{"settings": {"seed": 7}}]


def test_retraining_replaces_the_model_and_its_old_points_are_refused(ts, january, sql, owners_of_tables):
    load(ts, january)
    old = ts.train("snomed2vec")
    new = ts.train("snomed2vec")
    nearest = "select concept_name from termserver.nearest(termserver.embed('gout'), %s, 1)"
    assert sql(ts, nearest, [new]) == [{"concept_name": "Gout"}]
    with pytest.raises(Exception, match=f"Model {old} has been replaced"):
        sql(ts, nearest, [old])
    assert owners_of_tables(ts)[0] == {f"r{ts.release_id()}", f"m{new}"}


def test_a_load_reports_cycles_orphans_and_dangling_rows(ts, tmp_path):
    package = Package()
    for code in range(1, 200):
        package.concept(code * 1000 + 100001, f"Filler {code}")
    package.concept(ASTHMA, "Asthma", parents=[ROOT, GOUT])
    package.concept(GOUT, "Gout", parents=[ASTHMA])
    package.concept(ECZEMA, "Eczema", parents=[RASH])
    notes = " ".join(load(ts, package.write(tmp_path / "odd.zip")).notes)
    assert f"[{ASTHMA}, {GOUT}]" in notes
    assert f"no parent: 1 ({ECZEMA})" in notes
    assert "relationships: 1" in notes
    assert ts.subsumes(ASTHMA, GOUT)
    assert ts.subsumes(GOUT, ASTHMA)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["rf2", "missing.zip"], "missing.zip"),
        (["rf2", __file__, "--train", "bert"], "no model 'bert'"),
        (["rf2", __file__, "--name", "a@b"], "without '@'"),
    ],
)
def test_a_refused_load_names_the_cause(ts, cli, arguments, cause):
    result = cli(ts, "load", *arguments)
    assert result.exit_code == 1
    assert cause in result.stderr


def test_the_environments_terminology_does_not_name_a_load(ts, tmp_path, monkeypatch):
    monkeypatch.setenv("TERMSERVER_TERMINOLOGY", "snomed")
    (tmp_path / "2026.csv").write_text("code,name,status\nW1,Ward one,retired\n")
    (tmp_path / "wards.csv").symlink_to(tmp_path / "2026.csv")
    with termserver.connect(ts.pool.address.url) as client:
        report = client.load("table", tmp_path / "wards.csv", train=False)
    assert report.release.startswith("wards@")
    assert "not read: status" in report.notes[0]


def test_a_terminology_that_is_given_names_a_load_even_if_the_environment_agrees(ts, january, monkeypatch):
    monkeypatch.setenv("TERMSERVER_TERMINOLOGY", "mine")
    with termserver.connect(ts.pool.address.url, "mine") as client:
        assert load(client, january).release == "mine@20250101"


def test_a_terminology_without_releases_can_still_be_dropped(ts, january):
    load(ts, january)
    ts.create_scope("clinic", GOUT)
    ts.drop("snomed@20250101")
    assert ts.drop("snomed") == []
    load(ts, january)
    assert ts.scopes() == []


def test_a_load_names_the_models_that_it_leaves_behind(ts, january, july):
    load(ts, january, train=["node2vec"])
    assert "node2vec" in load(ts, july).notes[-1]
