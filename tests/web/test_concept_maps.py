from termserver import snomed
from termserver.web.fhir.concept_maps import TARGET_SYSTEMS
from tests.web import sample
from tests.web.fhir_calls import Fhir, message, values
from tests.web.sample import ASTHMA, DISEASE, ICD_10, OEDEMA, RETIRED, SCT

TRANSLATE = "ConceptMap/$translate"
ICD_MAP = f"{SCT}?fhir_cm={sample.ICD_10_MAP}"


def targets(found):
    return [match["concept"]["code"] for match in found.get("match", [])]


def test_a_map_refset(fhir):
    code = {"code" if fhir.release == "r4" else "sourceCode": ASTHMA}
    found = values(fhir.get(TRANSLATE, url=ICD_MAP, system=SCT, **code))
    own = {
        "r4": {"equivalence": "relatedto", "source": ICD_MAP},
        "r5": {"relationship": "related-to", "originMap": ICD_MAP},
    }
    match = {
        "concept": {"system": ICD_10, "code": "J45.9"},
        "mapGroup": 1,
        "mapPriority": 1,
        "mapRule": "TRUE",
    }
    assert found == {"result": True, "match": [match | own[fhir.release]]}
    assert values(fhir.get(TRANSLATE, system=SCT, targetSystem=ICD_10, **code)) == found
    assert not values(fhir.get(TRANSLATE, system=SCT, targetsystem=f"{ICD_10}-cm", **code))["result"]


def test_conditional_targets_come_in_order_with_a_caution(fhir):
    found = values(fhir.post(TRANSLATE, url=ICD_MAP, coding={"system": SCT, "code": OEDEMA}))
    assert targets(found) == ["J81.0", "J81"]
    assert "depend on the patient" in found["message"]


def test_a_row_without_a_target_is_no_translation(r4):
    found = values(r4.get(TRANSLATE, url=ICD_MAP, system=SCT, code=DISEASE))
    assert (found["result"], found["match"][0]["equivalence"]) == (False, "unmatched")


def test_associations(r4):
    found = values(r4.get(TRANSLATE, system=SCT, code=RETIRED))
    relations = {match["concept"]["display"]: match["equivalence"] for match in found["match"]}
    assert relations == {"Asthma": "equal", "Lung edema": "inexact"}
    same_as = f"{SCT}?fhir_cm={snomed.SAME_AS}"
    assert targets(values(r4.get(TRANSLATE, url=same_as, system=SCT, code=RETIRED))) == [ASTHMA]
    assert targets(values(r4.get(TRANSLATE, url=same_as, system=SCT, code=ASTHMA, reverse=True))) == [RETIRED]


def test_backwards(r4, http):
    r5 = Fhir(http, "r5")
    for reply in [
        r4.get(TRANSLATE, url=ICD_MAP, system=ICD_10, code="J45.9", reverse=True),
        r4.get(TRANSLATE, system=ICD_10, code="J45.9", reverse=True),
        r5.post(TRANSLATE, targetCoding={"system": ICD_10, "code": "J45.9"}),
        r5.get(TRANSLATE, url=ICD_MAP, targetCode="J45.9"),
        r5.get(TRANSLATE, url=ICD_MAP, system=SCT, targetCode="J45.9"),
        r5.get(TRANSLATE, system=SCT, targetSystem=ICD_10, targetCode="J45.9"),
    ]:
        assert targets(values(reply)) == [ASTHMA]
        assert "not its equivalents" in values(reply)["message"]
    assert not values(r4.get(TRANSLATE, system=f"{ICD_10}-cm", code="J45.9", reverse=True))["result"]


def test_a_map_whose_target_system_is_not_known(r4, monkeypatch):
    monkeypatch.delitem(TARGET_SYSTEMS, sample.ICD_10_MAP)
    asked = {"system": SCT, "code": ASTHMA, "targetsystem": ICD_10}
    assert targets(values(r4.get(TRANSLATE, url=ICD_MAP, **asked))) == ["J45.9"]
    unnamed = values(r4.get(TRANSLATE, **asked))
    assert not unnamed["result"]
    assert sample.ICD_10_MAP in unnamed["message"]


def test_versions(r4):
    for system in (sample.EDITION, f"{SCT}|{sample.OLD_VERSION}"):
        assert targets(values(r4.get(TRANSLATE, url=ICD_MAP, system=system, code=ASTHMA))) == ["J45.9"]
    pinned = f"{sample.VERSION}?fhir_cm={sample.ICD_10_MAP}"
    r4.get(TRANSLATE, 400, url=pinned, system=SCT, version=sample.OLD_VERSION, code=ASTHMA)


def test_scopes_may_be_whole_code_systems(r4):
    asked = {"system": SCT, "code": ASTHMA}
    assert targets(values(r4.get(TRANSLATE, source=f"{SCT}?fhir_vs", target=ICD_10, **asked))) == ["J45.9"]
    assert not values(r4.get(TRANSLATE, target=f"{SCT}?fhir_vs", **asked))["result"]
    r4.get(TRANSLATE, 422, source=f"{SCT}?fhir_vs=isa/{OEDEMA}", **asked)


def test_unknown_maps_and_codes_are_errors(r4):
    assert "no map" in message(r4.get(TRANSLATE, 404, url=f"{SCT}?fhir_cm=12345", system=SCT, code=ASTHMA))
    r4.get(TRANSLATE, 404, url=f"{SCT}?fhir_cm={sample.FAVOURITES}", system=SCT, code=ASTHMA)
    assert "not known" in message(r4.get(TRANSLATE, 404, url="urn:test:map", system=SCT, code=ASTHMA))
    assert "12345" in message(r4.get(TRANSLATE, 404, url=ICD_MAP, system=SCT, code="12345"))
