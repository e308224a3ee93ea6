"""Well-known language refsets, under the aliases that ECL gives them."""

from termserver import snomed

REFSET_OF_TAG = {
    "da-DK": "554461000005103",
    "de": "722130004",
    "en-AU": "32570271000036106",
    "en-CA": "19491000087109",
    "en-GB": str(snomed.GB_ENGLISH),
    "en-IE": "21000220103",
    "en-int-gmdn": "608771002",
    "en-nhs-clinical": "999001261000000100",
    "en-nhs-dmd": "999000671000001103",
    "en-nhs-pharmacy": "999000691000001104",
    "en-NZ": "271000210107",
    "en-NZ-x-pat": "281000210109",
    "en-uk-drug": "999000681000001101",
    "en-uk-ext": "999001251000000103",
    "en-US": str(snomed.US_ENGLISH),
    "es": "450828004",
    "es-UY": "5641000179103",
    "et-EE": "71000181105",
    "fr": "722131000",
    "fr-BE": "21000172104",
    "fr-CA": "20581000087109",
    "ja": "722129009",
    "nb-NO": "61000202103",
    "nl-BE": "31000172101",
    "nl-NL": "31000146106",
    "nn-NO": "91000202106",
    "sv-SE": "46011000052107",
    "zh": "722128001",
}
TAG_OF_REFSET = {refset: tag for tag, refset in REFSET_OF_TAG.items()}


def refset_of(tag: str) -> str | None:
    """The language refset that a tag or an ECL dialect alias names, in any letter case."""
    return next((refset for known, refset in REFSET_OF_TAG.items() if known.lower() == tag.lower()), None)
