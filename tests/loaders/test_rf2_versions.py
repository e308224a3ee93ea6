"""Full and Delta files, extensions, and which rows make the release."""

import io
import random
from datetime import date

import polars as pl
import pytest

from termserver import snomed
from termserver.errors import InputError
from termserver_loaders import blocks
from termserver_loaders.rf2 import versions
from tests.loaders.samples import ASTHMA, FINDING, LUNG, names, sample, tables
from tests.rf2_package import Package

EXTENSION, EDITION = 11000999105, 21000999103


def stored(content):
    """The source tables as they come back from storage."""
    base = {}
    for name, frame in content.source.items():
        frame.write_parquet(data := io.BytesIO())
        base[name] = pl.read_parquet(data.getvalue())
    return base


def parents(content, code):
    rows = content.relationships.filter("active", source_code=code, type_code=snomed.IS_A)
    return set(rows["destination_code"])


@pytest.mark.parametrize("seed", range(12))
def test_the_latest_row_wins_and_ties_are_counted(read_rf2, monkeypatch, seed):
    monkeypatch.setattr(blocks, "BLOCK_BYTES", 500)
    monkeypatch.setattr(versions, "_SLACK_ROWS", 5)
    chance, history = random.Random(seed), {}
    packages = [sample(form="Full"), Package(root=False, form="Delta"), Package(root=False)]
    for package in packages:
        for _ in range(20):
            id, time = chance.randrange(1001, 1016), chance.choice(["20200131", "20200731", "20210131", ""])
            term, active = chance.choice("ab"), chance.random() < 0.7
            package.description(LUNG, term, id=id, time=time, active=active)
            history.setdefault(id, {}).setdefault(time or "unpublished", []).append((term, active))
    newest = {id: rows[max(rows)] for id, rows in history.items()}
    ties = sum(len(set(rows)) > 1 for rows in newest.values())

    content = read_rf2(*packages)
    found = content.descriptions.filter(pl.col("code") < 2000).select("code", "term", "active")
    assert {id: (term, active) for id, term, active in found.rows()} == {
        id: rows[-1] for id, rows in newest.items()
    }
    assert [f": {ties}. " in note for note in content.notes] == [True] * bool(ties)
    assert tables(read_rf2(*packages[1:], base=stored(read_rf2(packages[0])))) == tables(content)


def retiring_delta():
    delta = Package("20250701", root=False, form="Delta")
    delta.concept(ASTHMA, active=False)
    delta.relationship(ASTHMA, FINDING, active=False)
    delta.member(snomed.REPLACED_BY, ASTHMA, targetComponentId=FINDING)
    return delta


def test_the_order_of_packages_does_not_matter(read_rf2):
    content = read_rf2(retiring_delta(), sample())
    assert tables(content) == tables(read_rf2(sample(), retiring_delta()))
    assert content.concepts.filter(~pl.col("active"))["name"].to_list() == ["Asthma"]
    assert content.members.filter(kind="replacement")["target"].to_list() == [str(FINDING)]
    assert parents(content, ASTHMA) == set()
    assert content.released == date(2025, 7, 1)


def test_a_full_release_as_of_a_date(read_rf2):
    full = sample(form="Full")
    full.concept(ASTHMA, active=False, time="20250701")
    full.concept(1001, "Unpublished", time="")
    snapshot = read_rf2(full).concepts
    assert (snapshot.height, snapshot["active"].sum()) == (5, 4)
    both = full.files() | dict.fromkeys(sample().files(), b"Reading this would be an error.")
    assert tables(read_rf2(both, as_of=date(2025, 6, 30))) == tables(read_rf2(sample()))
    assert read_rf2(full, as_of="20250701").concepts["active"].sum() == 3
    with pytest.raises(InputError, match="as of 1999-01-01"):
        read_rf2(full, as_of=date(1999, 1, 1))


def test_a_snapshot_cannot_be_wound_back(read_rf2):
    with pytest.raises(InputError, match="needs the Full files"):
        read_rf2(sample(), as_of=date(2024, 1, 1))
    with pytest.raises(InputError, match="loaded release has rows from after"):
        read_rf2(retiring_delta(), base=stored(read_rf2(sample())), as_of=date(2024, 1, 1))


def test_only_rf2_can_be_a_base(read_rf2):
    with pytest.raises(InputError, match="itself loaded from RF2"):
        read_rf2(retiring_delta(), base={})


def test_an_edge_exists_if_any_of_its_ids_is_active(read_rf2):
    package = sample()
    package.relationship(ASTHMA, FINDING, id=1001, active=False, time="20250701")
    assert parents(read_rf2(package), ASTHMA) == {FINDING}


def test_only_inferred_rows_count_where_there_are_any(read_rf2):
    package = sample()
    package.relationship(ASTHMA, LUNG, characteristic=snomed.STATED)
    package.relationship(ASTHMA, snomed.ROOT, characteristic=900000000000227009)
    assert tables(read_rf2(package)) == tables(read_rf2(sample()))


def test_stated_rows_stand_in_and_a_small_extension_does_not_displace_them(read_rf2):
    files = {
        name: data.replace(b"900000000000011006", b"900000000000010007")
        for name, data in sample().files().items()
    }
    extension = Package(root=False)
    extension.concept(1001, "Classified")
    for content in (read_rf2(files), read_rf2(files, extension)):
        assert parents(content, ASTHMA) == {FINDING}
        assert "the stated ones are used" in content.notes[0]


def extension(time="20250301"):
    package = Package(time, EXTENSION, root=False)
    package.concept(1001, "Local asthma", parents=[ASTHMA])
    package.depends_on(snomed.CORE_MODULE)
    return package


def test_an_extension_without_its_base_names_the_module(read_rf2):
    with pytest.raises(
        InputError, match=f"lack the root concept.*missing module {snomed.CORE_MODULE}.*--onto"
    ):
        read_rf2(extension())


def test_dangling_rows_are_allowed_up_to_one_in_a_hundred(read_rf2):
    package = sample()
    for index in range(185):
        package.description(LUNG, f"Lung {index}")
    package.description(1001, "Dangles")
    package.relationship(LUNG, 1001)
    package.description(1002, "Inactive", active=False)
    assert len(names(read_rf2(package))) == 4
    package.relationship(1002, LUNG, module=EXTENSION)
    with pytest.raises(InputError, match="3 of 201 active descriptions and relationships"):
        read_rf2(package)


@pytest.mark.parametrize("table", ["description", "relationship"])
def test_a_release_that_lacks_a_core_file(read_rf2, table):
    package = sample()
    del package.rows[table]
    with pytest.raises(InputError, match=f"have no .*{table}s"):
        read_rf2(package)


def test_oddities_of_official_releases_load(read_rf2):
    package = sample()
    package.concept(1001, "Parentless", parents=[])
    package.relationship(FINDING, ASTHMA)
    package.depends_on(snomed.CORE_MODULE)
    content = read_rf2(package)
    assert parents(content, FINDING) == {snomed.ROOT, ASTHMA}
    assert names(content)[1001] == "Parentless"


def test_the_edition_changes_with_extensions_and_not_with_time(read_rf2):
    later = sample(time="20260101")
    later.member(1001, ASTHMA, module=1204363008)  # A new map from SNOMED International.
    assert read_rf2(sample()).edition == read_rf2(later).edition == str(snomed.CORE_MODULE)
    assert (
        read_rf2(sample(), extension()).edition
        == read_rf2(later, extension("20260301")).edition
        == str(EXTENSION)
    )
    national = extension()
    national.depends_on(EXTENSION, module=EDITION)
    assert read_rf2(sample(), national).edition == str(EDITION)


def test_a_delta_that_skips_a_release_is_refused(read_rf2):
    base = read_rf2(Package("20250101")).source
    delta = Package("20250301", root=False, form="Delta")
    delta.concept(195967001, "Asthma")

    def since(day):
        return delta.files() | {"release_package_information.json": b'{"deltaFromDate": "%s"}' % day}

    assert "onto the release of 20250101" in read_rf2(since(b"20250101"), base=base).notes[0]
    with pytest.raises(InputError, match="changes since 20250201"):
        read_rf2(since(b"20250201"), base=base)
