import subprocess
import sys
from zipfile import ZipFile

import polars as pl
import pytest

from termserver import snomed
from termserver.demo import EXAMPLE_PHRASES, read_sample, write_release
from termserver.demo.outline import inferred_groups, parse_outline
from termserver.demo.release import concept_id, write_outline
from termserver.progress import Progress
from termserver.sctid import Component, component_of
from termserver_loaders import rf2


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    return write_release(tmp_path_factory.mktemp("demo") / "new folder")


@pytest.fixture(scope="module")
def content(package):
    return rf2.read([package], Progress())


def names(content):
    return dict(content.concepts.select("code", "name").iter_rows())


def test_the_loader_reads_every_concept_without_remark(content):
    assert content.notes == ()
    assert set(read_sample()) < set(names(content).values())
    assert content.concepts.height > 300


def test_it_says_that_it_is_not_snomed_ct(package, content):
    assert "not SNOMED CT" in names(content)[snomed.ROOT]
    assert "not-snomed-ct" in package.name
    assert content.edition != str(snomed.CORE_MODULE)


def test_no_two_rows_share_an_id(package):
    with ZipFile(package) as archive:
        lines = [line for name in archive.namelist() for line in archive.read(name).splitlines()[1:]]
    assert len({line.split(b"\t")[0] for line in lines}) == len(lines)


@pytest.mark.parametrize("component", Component)
def test_ids_are_valid(content, component):
    assert {component_of(str(code)) for code in content.source[component.name.lower()]["code"]} == {component}


def test_no_two_concepts_share_a_term(content):
    assert content.descriptions["term"].str.to_lowercase().is_unique().all()


def test_active_relationships_join_active_concepts_and_reach_the_root(content):
    active = set(content.concepts.filter("active")["code"])
    edges = content.relationships.filter("active")
    assert {*edges["source_code"], *edges["type_code"], *edges["destination_code"]} == active
    assert active - set(edges.filter(type_code=snomed.IS_A)["source_code"]) == {snomed.ROOT}


def test_names_follow_the_dialect(package, content):
    british = rf2.read([package], Progress(), languages=["en-GB"])
    assert names(content)[concept_id("Anemia")] == "Anemia"
    assert names(british)[concept_id("Anemia")] == "Anaemia"


def test_a_retired_concept_has_a_reason_and_a_replacement(content):
    apoplexy = concept_id("Apoplexy")
    members = content.members.filter(component_code=apoplexy).select(pl.col("kind").cast(str), "target")
    assert not content.concepts.filter(code=apoplexy)["active"].item()
    assert dict(members.iter_rows()) == {
        "reason": str(snomed.DUPLICATE),
        "replacement": str(concept_id("Stroke")),
    }


def test_role_groups_are_inherited_unless_refined():
    assert set(inferred_groups(read_sample(), "ST elevation myocardial infarction")) == {
        (("Course", "Acute"),),
        (("Finding site", "Myocardium"), ("Morphology", "Infarct")),
    }


def test_adding_a_line_changes_no_other_id(tmp_path):
    def rows(text):
        write_outline(parse_outline(text), tmp_path / "outline.zip")
        source = rf2.read([tmp_path / "outline.zip"], Progress()).source
        return {row for table in ("concept", "description", "relationship") for row in source[table].rows()}

    assert rows("Finding (finding)\n  Pain | Ache") < rows("Finding (finding)\n  Cough\n  Pain | Hurt | Ache")


def test_two_concepts_cannot_share_a_name():
    with pytest.raises(ValueError, match="'Pain'"):
        parse_outline("Finding (finding)\n  Pain\n  Pain")


def test_the_same_bytes_are_written_each_time(package, tmp_path):
    assert write_release(tmp_path).read_bytes() == package.read_bytes()


def test_only_the_first_example_is_a_term_as_it_stands(content):
    terms = set(content.descriptions["term"].str.to_lowercase())
    assert [phrase for phrase in EXAMPLE_PHRASES if phrase.lower() in terms] == [EXAMPLE_PHRASES[0]]


def test_importing_the_demo_leaves_polars_unimported():
    script = "import sys, termserver.demo; sys.exit('polars' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
