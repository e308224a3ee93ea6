"""A small invented release with a little of everything that the server shows."""

from termserver import snomed
from termserver.sctid import Component, make_id
from tests.rf2_package import Package

SCT = "http://snomed.info/sct"
OLD_DAY, DAY = "20240101", "20250101"
EDITION = f"{SCT}/{snomed.CORE_MODULE}"
OLD_VERSION, VERSION = f"{EDITION}/version/{OLD_DAY}", f"{EDITION}/version/{DAY}"
ICD_10, ICD_10_MAP, SPANISH = "http://hl7.org/fhir/sid/icd-10", "447562003", "450828004"

CODES = [str(make_id(7000 + number, Component.CONCEPT)) for number in range(13)]
DISEASE, LUNG_DISEASE, ASTHMA, OEDEMA, NEWCOMER, RETIRED, MARKUP = CODES[:7]
LUNG, SITE, STRENGTH, TABLET, FAVOURITES, ARABIC = CODES[7:]
MARKUP_NAME = '<img src=x onerror="window.hacked=1"> & <b>bold</b>'
WARDS = "code,name,parent\nW,Ward,\nW/1,Cardiac ward,W\n007,Chest ward,W\n"


def package(day, **settings):
    release = Package(time=day, **settings)
    release.concept(DISEASE, "Disease")
    release.concept(LUNG_DISEASE, "Lung disease", [DISEASE])
    release.concept(ASTHMA, "Asthma", [LUNG_DISEASE], ["Bronchial asthma"], defined=True)
    release.description(ASTHMA, "Asthma NOS", active=False)
    release.description(ASTHMA, "asma", language="es", preferred=[SPANISH])
    release.concept(OEDEMA, "Lung edema", [LUNG_DISEASE])
    release.description(OEDEMA, "Lung oedema", preferred=[snomed.GB_ENGLISH])
    if day == DAY:
        release.concept(NEWCOMER, "New lung disease", [LUNG_DISEASE, DISEASE])
    release.concept(RETIRED, "Wheezy chest", [LUNG_DISEASE], active=False)
    release.concept(MARKUP, MARKUP_NAME, [DISEASE], ["Markup <script>window.hacked=1</script>"])
    release.concept(ARABIC, "التهاب الرئة", [DISEASE])
    release.concept(LUNG, "Lung structure", tag="body structure")
    release.concept(SITE, "Finding site", tag="attribute")
    release.concept(STRENGTH, "Strength", tag="attribute")
    release.concept(TABLET, "Tablet", tag="product")
    release.concept(FAVOURITES, "Favourites", tag="foundation metadata concept")

    for group in (1, 2):
        release.relationship(ASTHMA, LUNG, type=SITE, group=group)
    release.relationship(LUNG, MARKUP, type=MARKUP)
    release.concrete_value(TABLET, "#2.5", STRENGTH)

    release.member(FAVOURITES, ASTHMA)
    release.member(FAVOURITES, TABLET)
    release.member(FAVOURITES, OEDEMA, active=False)
    release.member(snomed.SAME_AS, RETIRED, "c", targetComponentId=ASTHMA)
    release.member(snomed.POSSIBLY_EQUIVALENT_TO, RETIRED, "c", targetComponentId=OEDEMA)
    for concept, priority, rule, target in [
        (ASTHMA, 1, "TRUE", "J45.9"),
        (OEDEMA, 1, "IFA 248152002 | Female |", "J81.0"),
        (OEDEMA, 2, "OTHERWISE TRUE", "J81"),
        (DISEASE, 1, "TRUE", ""),
    ]:
        fields = {
            "mapGroup": 1,
            "mapPriority": priority,
            "mapRule": rule,
            "mapAdvice": "",
            "mapTarget": target,
        }
        release.member(ICD_10_MAP, concept, "iisss", **fields)
    return release
