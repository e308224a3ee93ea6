"""Other projects' public test packages."""

from datetime import date

import pytest

from termserver.errors import InputError
from tests.loaders.samples import names, only, tables

REFUSED_CASES = {
    "member_with_non_uuid": "line 2: id '900000000000207008' is not a UUID",
    "concept_with_desc_as_defStatusId": "line 2: definitionStatusId '11320138110'",
    "map_to_reference_set": "line 2: 8 columns, where the header has 7",
}


@pytest.mark.parametrize("day", ["20210131", "20210731"])
def test_full_and_snapshot_give_the_same_tables(read_rf2, shared_data, day):
    path = shared_data / f"rf2/snowowl-mini-{day}.zip"
    assert tables(read_rf2(only("Full", path))) == tables(read_rf2(only("Snapshot", path)))


def test_successive_releases_are_one_edition(read_rf2, shared_data):
    january, july = (shared_data / f"rf2/snowowl-mini-2021{day}.zip" for day in ("0131", "0731"))
    before, after = read_rf2(january), read_rf2(july)
    assert before.edition == after.edition
    updated = names(read_rf2(only("Delta", july), base=before.source))
    # July's files add two concepts under earlier dates, so its Delta lacks them and its history has them.
    backdated = {code: names(after)[code] for code in (448878007, 448906006)}
    assert updated | backdated == names(after)
    assert names(read_rf2(july, as_of=date(2021, 1, 31))) == names(before) | backdated


def test_the_hl7_subset(read_rf2, shared_data):
    content = read_rf2(shared_data / "rf2/hl7-subset-20250909.zip")
    assert (content.concepts.height, content.concepts["active"].sum()) == (2258, 2254)
    assert (content.relationships.height, content.edition) == (6945, "31000003106")


def test_the_spanish_extension(read_rf2, shared_data):
    base, spanish = (
        shared_data / f"rf2/{name}-20140731.zip" for name in ("wci-mini", "spanish-descriptions")
    )
    assert names(read_rf2(base))[404684003] == "Clinical finding"
    assert names(read_rf2(base, spanish))[404684003] == "hallazgo clínico"
    with pytest.raises(InputError, match="needs its base"):
        read_rf2(spanish)


def test_each_import_case_loads_or_is_refused_for_its_fault(read_rf2, shared_data):
    base = read_rf2(shared_data / "rf2/snowowl-mini-20210131.zip")
    cases = sorted((shared_data / "rf2/snowowl-import-cases").glob("*.zip"))
    assert len(cases) == 33
    for case in cases:
        if faults := [fault for name, fault in REFUSED_CASES.items() if name in case.name]:
            with pytest.raises(InputError, match=faults[0]):
                read_rf2(case, base=base.source)
        else:
            assert names(read_rf2(case, base=base.source)).keys() >= names(base).keys()
