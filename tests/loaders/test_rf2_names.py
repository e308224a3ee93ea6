"""Dialects, and the names that follow them."""

import pytest

from termserver import snomed
from termserver.dialects import REFSET_OF_TAG, refset_of
from termserver.errors import InputError
from termserver.sctid import Component, component_of
from termserver_loaders.rf2.names import MAX_DIALECTS
from tests.loaders.samples import names
from tests.rf2_package import Package

ANEMIA = 271737000


def international():
    package = Package()
    package.concept(ANEMIA, "Anemia", synonyms=["Absolute anemia"])
    package.description(ANEMIA, "Anaemia", preferred=[snomed.GB_ENGLISH])
    return package


def translation(tag, term, concept=ANEMIA, refset=None, module=11000999105):
    package = Package(root=False, module=module)
    fsn = f"{term} ({'disorder' if tag.startswith('en') else 'trastorno'})"
    for kind, text in [(snomed.FSN, fsn), (snomed.SYNONYM, term)]:
        package.description(concept, text, kind, tag[:2], preferred=[refset or refset_of(tag)])
    return package


def tags(content):
    return [dialect.tag for dialect in content.dialects]


@pytest.mark.parametrize(
    ("extensions", "order", "name"),
    [
        ([], ["en-US", "en-GB"], "Anemia"),
        ([translation("es", "anemia")], ["es", "en-US", "en-GB"], "anemia"),
        ([translation("es", "es"), translation("es-UY", "uy")], ["es-UY", "es", "en-US", "en-GB"], "uy"),
        ([translation("en-AU", "Anaemia AU")], ["en-AU", "en-GB", "en-US"], "Anaemia AU"),
        (
            [translation("en-nhs-clinical", "Root", snomed.ROOT)],
            ["en-nhs-clinical", "en-GB", "en-US"],
            "Anaemia",
        ),
        (
            [translation("en-GB", "Root", snomed.ROOT, module=999000011000000103)],
            ["en-GB", "en-US"],
            "Anaemia",
        ),
        ([translation("en-int-gmdn", "Device")], ["en-US", "en-GB", "en-int-gmdn"], "Anemia"),
        ([translation("fi", "anemia fi", refset=1001)], ["fi", "en-US", "en-GB"], "anemia fi"),
    ],
)
def test_the_default_order_is_the_editions_own(read_rf2, extensions, order, name):
    content = read_rf2(international(), *extensions)
    assert (tags(content), names(content)[ANEMIA]) == (order, name)
    assert content.concepts.filter(code=ANEMIA)["semantic_tag"].item() == "disorder"


@pytest.mark.parametrize(
    ("languages", "name"),
    [
        (["EN-gb"], "Anaemia"),
        ([str(snomed.GB_ENGLISH)], "Anaemia"),
        (["en"], "Anemia"),
        (["en-AU", "es"], "Anemia"),
        (["es-MX", "en-GB"], "anemia"),
    ],
)
def test_languages_override_the_order(read_rf2, languages, name):
    assert names(read_rf2(international(), translation("es", "anemia"), languages=languages))[ANEMIA] == name


def test_the_languages_of_a_release_hold_for_what_goes_onto_it(read_rf2):
    base = read_rf2(international(), languages="en-GB").source
    assert names(read_rf2(translation("es", "anemia"), base=base))[ANEMIA] == "Anaemia"
    assert names(read_rf2(translation("es", "anemia"), base=base, languages=["es"]))[ANEMIA] == "anemia"


def test_an_absent_language_lists_the_choices(read_rf2):
    with pytest.raises(InputError, match=r"no language 'de'\. It has en-US, en-GB, en\."):
        read_rf2(international(), languages=["de"])


def test_an_unknown_refset_takes_its_tag_from_the_file_name_and_keeps_it(read_rf2):
    files = {
        name.replace("-en_", "-de-ch_"): data
        for name, data in translation("de", "Anämie", refset=1001).files().items()
    }
    content = read_rf2(international(), files)
    assert tags(content)[0] == tags(read_rf2(international(), base=content.source))[0] == "de-CH"


def test_without_a_language_refset_the_fsn_gives_the_name(read_rf2):
    package = international()
    del package.rows["language"]
    assert names(read_rf2(package))[ANEMIA] == "Anemia"
    assert names(read_rf2(package, translation("es", "anemia")))[ANEMIA] == "anemia"
    assert names(read_rf2(package, translation("es", "anemia"), languages=["en"]))[ANEMIA] == "Anemia"


def test_an_inactive_description_is_a_name_only_where_none_is_active(read_rf2):
    package = international()
    package.concept(1001)
    package.description(1001, "Active")
    old = package.description(1001, "Old", preferred=[snomed.US_ENGLISH])
    package.description(
        1001, "Old", id=old, active=False, time="20250701"
    )  # Its language member stays active.
    package.concept(1002, active=False)
    package.description(1002, "Gone (disorder)", snomed.FSN, active=False)
    found = names(read_rf2(package))
    assert (found[1001], found[1002]) == ("Active", "Gone")


def test_a_withdrawn_preference_no_longer_counts(read_rf2):
    package = international()
    package.description(ANEMIA, "Anemia", acceptable=[snomed.US_ENGLISH], time="20250701")
    package.description(ANEMIA, "Absolute anemia", preferred=[snomed.US_ENGLISH], time="20250701")
    assert names(read_rf2(package))[ANEMIA] == "Absolute anemia"


def test_the_limit_on_dialects(read_rf2):
    package = Package()
    package.concept(ANEMIA, "Anemia")
    package.description(ANEMIA, "Everywhere", preferred=range(1, MAX_DIALECTS))
    assert read_rf2(package).descriptions["preferred_in"][-1].to_list() == [*range(1, MAX_DIALECTS)]
    package.description(ANEMIA, "One more", preferred=[MAX_DIALECTS])
    with pytest.raises(InputError, match="over the limit"):
        read_rf2(package)


def test_the_well_known_refsets_have_valid_check_digits():
    assert set(map(component_of, REFSET_OF_TAG.values())) == {Component.CONCEPT}
