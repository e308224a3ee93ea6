"""`concept`, `translate` and `search`."""

import random
from dataclasses import asdict

import pytest

from termserver import NotFoundError, snomed
from tests.rf2_package import Package

ANAEMIA, BLOOD, SITE, STRENGTH, ICD_10, GP = 271737000, 87612001, 363698007, 1142135004, 447562003, 450970008
OLD, OLDER, VAGUE, FORKED, LOOP_A, LOOP_B, LONG, ACCENTED = (100000000 + n * 1000 + 1 for n in range(8))
LONG_TERM = "Lengthy " + "x" * 4088


@pytest.fixture(scope="module")
def loaded(lasting_client, tmp_path_factory):
    package = Package()
    package.concept(ANAEMIA, "Anemia")
    package.description(ANAEMIA, "Anaemia", preferred=[snomed.GB_ENGLISH])
    package.description(ANAEMIA, "Blutarmut", language="de")
    package.description(ANAEMIA, "Thin blood", active=False)
    for code, name in {
        BLOOD: "Blood",
        SITE: "Finding site",
        STRENGTH: "Strength",
        ICD_10: "ICD-10 map",
    }.items():
        package.concept(code, name)
    package.concept(snomed.OUTDATED, "Outdated")
    package.concept(LONG, LONG_TERM)
    package.concept(ACCENTED, "Ménière's disease", synonyms=["मधुमेह रोग"])
    package.relationship(ANAEMIA, BLOOD, SITE, group=1)
    package.concrete_value(ANAEMIA, "#500", STRENGTH, group=1)
    package.member(GP, ANAEMIA)
    for priority, rule, target in [(2, "OTHERWISE TRUE", "D64.9"), (1, "IFA 77386006 | Pregnant |", "O99.0")]:
        fields = {
            "mapGroup": 1,
            "mapPriority": priority,
            "mapRule": rule,
            "mapAdvice": "ADVICE",
            "mapTarget": target,
        }
        package.member(ICD_10, ANAEMIA, "iisss", **fields)
    links = [
        (OLDER, snomed.SAME_AS, OLD),
        (OLD, snomed.REPLACED_BY, ANAEMIA),
        (VAGUE, snomed.POSSIBLY_EQUIVALENT_TO, OLD),
        (FORKED, snomed.SAME_AS, ANAEMIA),
        (FORKED, snomed.REPLACED_BY, BLOOD),
        (LOOP_A, snomed.SAME_AS, LOOP_B),
        (LOOP_B, snomed.SAME_AS, LOOP_A),
    ]
    for retired in {link[0] for link in links}:
        package.concept(retired, f"Anemia of old {retired}", active=False)
    for retired, association, target in links:
        package.member(association, retired, "c", targetComponentId=target)
    package.member(snomed.CONCEPT_INACTIVATION, OLDER, "c", valueId=snomed.OUTDATED)
    client = lasting_client()
    client.load("rf2", package.write(tmp_path_factory.mktemp("rf2") / "release.zip"), train=False)
    return client


def test_names_follow_the_dialect(loaded):
    names = {tag: loaded.concept(ANAEMIA, tag).concept_name for tag in (None, "en-US", "en-gb", "de")}
    assert names == {None: "Anemia", "en-US": "Anemia", "en-gb": "Anaemia", "de": "Blutarmut"}
    assert [name.term for name in loaded.concept(ANAEMIA, "en-GB").names] == ["Anaemia"]
    assert loaded.concept(BLOOD, "de").concept_name == "Blood"
    with pytest.raises(NotFoundError, match=r"no names in 'fr'.*en-GB"):
        loaded.concept(ANAEMIA, "fr")


def test_the_hierarchy_is_named_in_the_dialect_too(ts, tmp_path):
    package = Package()
    package.concept(ANAEMIA, "Anemia")
    package.description(ANAEMIA, "Blutarmut", language="de")
    package.concept(OLD, "Anemia", parents=[ANAEMIA])
    package.concept(OLDER, "Old anemia", parents=[OLD])
    ts.load("rf2", package.write(tmp_path / "release.zip"), train=False)
    found = ts.concept(OLD, "de")
    assert {row.hierarchy for row in [found, *found.parents, *found.children]} == {"Blutarmut"}
    assert ts.concept(OLD).hierarchy == "Anemia"
    assert ts.concept(snomed.ROOT, "de").hierarchy is None


def test_a_concept_has_its_relatives_attributes_refsets_and_maps(loaded, cli):
    found = loaded.concept(ANAEMIA)
    assert (found.semantic_tag, found.hierarchy) == ("disorder", "Anemia")
    assert [parent.concept_code for parent in found.parents] == [str(snomed.ROOT)]
    assert str(ANAEMIA) in [child.concept_code for child in loaded.concept(snomed.ROOT).children]
    assert [(a.group_number, a.type_name, a.concept_name, a.value) for a in found.attributes] == [
        (1, "Strength", None, 500),
        (1, "Finding site", "Blood", None),
    ]
    assert [member.refset_code for member in found.memberships] == [str(GP)]
    assert found.maps == loaded.translate(ANAEMIA)
    sections = {row["section"] for row in cli.rows(loaded, "concept", ANAEMIA)}
    assert sections == {"concept", "name", "parent", "attribute", "refset", "map"}
    assert "group 1  Finding site:  87612001  Blood" in cli(loaded, "concept", ANAEMIA).stdout


@pytest.mark.parametrize(
    ("retired", "expected"),
    [
        (OLDER, [("Anemia", True)]),
        (VAGUE, [("Anemia", False)]),
        (FORKED, [("Anemia", False), ("Blood", False)]),
        (LOOP_A, []),
        (ANAEMIA, []),
    ],
)
def test_replacements_follow_chains(loaded, retired, expected):
    assert [(r.concept_name, r.is_equivalent) for r in loaded.concept(retired).replacements] == expected


def test_a_retired_code_says_why(loaded):
    assert loaded.concept(OLDER).retirement_reason == "Outdated"


def test_translate_lists_rules_in_order_in_every_interface(loaded, sql, cli):
    rows = [asdict(row) for row in loaded.translate(ANAEMIA, ICD_10)]
    assert [(row["map_priority"], row["target_code"]) for row in rows] == [(1, "O99.0"), (2, "D64.9")]
    assert (
        rows
        == sql(loaded, f"select * from termserver.translate('{ANAEMIA}')")
        == cli.rows(loaded, "translate", ANAEMIA)
    )
    with pytest.raises(NotFoundError, match=f"no map refset '{GP}'"):
        loaded.translate(ANAEMIA, GP)


def test_a_reverse_look_up_says_that_it_is_no_equivalence(loaded, cli):
    (row,) = cli.rows(loaded, "translate", "O99.0", "--reverse")
    assert (row["concept_name"], row["relation"]) == ("Anemia", "reverse look-up, not an equivalence")


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("meni dis", ACCENTED),
        ("DIS MÉN", ACCENTED),
        ("मधु", ACCENTED),
        ("anae", ANAEMIA),
        (LONG_TERM, LONG),
        ("xxx", LONG),
    ],
    ids=range(6),
)
def test_search_finds_word_prefixes_in_any_order_and_script(loaded, typed, expected):
    assert [hit.concept_code for hit in loaded.search(typed)] == [str(expected)]


@pytest.mark.parametrize("typed", ["thin", "old", "emia", "", "' & !:*\\", None])
def test_search_finds_nothing_retired_and_takes_text_as_text(loaded, typed):
    assert loaded.search(typed) == []


def test_search_agrees_with_a_scan_of_the_terms(demo, sql, cli):
    terms = sql(
        demo,
        """
        select concept_code, string_to_array(termserver.normalise(term), ' ') as words
        from termserver.description d join termserver.concept c using (concept_code)
        where d.active and c.active and d.type = 'synonym'
    """,
    )
    chance = random.Random(0)
    for term in chance.sample(terms, 40):
        typed = [word[: chance.randint(1, 5)] for word in chance.choices(term["words"], k=2)]
        expected = {
            t["concept_code"] for t in terms if all(any(w.startswith(p) for w in t["words"]) for p in typed)
        }
        assert {hit.concept_code for hit in demo.search(" ".join(typed), 1000)} == expected
    hits = [asdict(hit) for hit in demo.search("pain", 3)]
    assert hits[0]["concept_name"] == "Pain"
    assert (
        hits
        == cli.rows(demo, "search", "pain", "-k", 3)
        == sql(demo, "select * from termserver.search('pain', 3)")
    )
