import pytest
from fhirpy import SyncFHIRClient
from fhirpy.base.exceptions import ResourceNotFound

from tests.web import sample
from tests.web.fhir_calls import Fhir, codes, message, values
from tests.web.sample import ASTHMA, DISEASE, LUNG, LUNG_DISEASE, NEWCOMER, OEDEMA, RETIRED, SCT, TABLET

LOOKUP, VALIDATE = "CodeSystem/$lookup", "CodeSystem/$validate-code"


def properties(reply):
    return [(found["code"], found["value"]) for found in values(reply)["property"]]


def test_metadata(fhir):
    statement = fhir.get("metadata")
    assert statement["fhirVersion"] == {"r4": "4.0.1", "r5": "5.0.0"}[fhir.release]
    for resource in statement["rest"][0]["resource"]:
        for operation in resource["operation"]:
            fhir.get(f"{resource['type']}/${operation['name']}", 400)  # It exists, and wants its inputs.
    systems = fhir.get("metadata", mode="terminology")["codeSystem"]
    assert {system["uri"]: [version["code"] for version in system["version"]] for system in systems} == {
        SCT: [sample.OLD_VERSION, sample.VERSION],
        "urn:termserver:wards": ["1"],
    }


def test_a_search_for_code_systems_names_the_parameters_that_it_used(fhir):
    found = fhir.get("CodeSystem", url="urn:termserver:wards|1", publisher="Nobody")
    assert found["total"] == 1
    assert found["link"][0]["url"].endswith("/CodeSystem?url=urn%3Atermserver%3Awards&version=1")


def test_lookup(fhir):
    reply = fhir.get(LOOKUP, system=SCT, code=ASTHMA)
    assert reply == fhir.post(LOOKUP, coding={"system": SCT, "code": ASTHMA})
    found = values(reply)
    assert (found["display"], found["version"]) == ("Asthma", sample.VERSION)
    names = {name["value"] for name in found["designation"]}
    assert names == {"Asthma", "Asthma (disorder)", "Bronchial asthma", "asma"}
    assert {("parent", LUNG_DISEASE), ("inactive", False), ("sufficientlyDefined", True)} < set(
        properties(reply)
    )
    assert properties(reply).count((sample.SITE, LUNG)) == 1
    assert (sample.STRENGTH, 2.5) in properties(fhir.get(LOOKUP, system=SCT, code=TABLET))
    assert properties(fhir.get(LOOKUP, system=SCT, code=RETIRED, property="inactive")) == [("inactive", True)]
    assert "999" in message(fhir.get(LOOKUP, 404, system=SCT, code="999"))


def test_a_table_is_a_code_system_too(fhir):
    reply = fhir.get(LOOKUP, system="urn:termserver:wards", code="007")
    assert values(reply)["display"] == "Chest ward"
    assert ("parent", "W") in properties(reply)


@pytest.mark.parametrize(
    ("language", "code", "name"),
    [
        ("es", ASTHMA, "asma"),
        ("es-MX", ASTHMA, "asma"),
        ("es", OEDEMA, "Lung edema"),
        ("EN-gb", OEDEMA, "Lung oedema"),
        ("en-x-sctlang-90000000-00005080-04", OEDEMA, "Lung oedema"),
        ("en;q=0.5, fr, es;q=0.75", ASTHMA, "asma"),
        ("es;q=0, fr", ASTHMA, "Asthma"),
    ],
)
def test_display_language(r4, language, code, name):
    assert values(r4.get(LOOKUP, system=SCT, code=code, displayLanguage=language))["display"] == name
    assert (
        values(r4.get(LOOKUP, system=SCT, code=code, headers={"Accept-Language": language}))["display"]
        == name
    )


@pytest.mark.parametrize(
    ("inputs", "result", "says"),
    [
        ({"code": ASTHMA}, True, None),
        ({"code": ASTHMA, "display": "bronchial ASTHMA"}, True, None),
        ({"code": ASTHMA, "display": "Asthma NOS"}, True, "no longer"),
        ({"code": ASTHMA, "display": "Lung edema"}, False, "not a name"),
        ({"code": ASTHMA, "display": "Lung edema", "lenient-display-validation": True}, True, "not a name"),
        ({"code": ASTHMA, "display": "Asthma", "displayLanguage": "es"}, False, "asma"),
        ({"code": RETIRED}, True, "inactive"),
        ({"code": "12345"}, False, "is not in"),
        ({"code": NEWCOMER, "version": sample.OLD_VERSION}, False, sample.OLD_DAY),
        ({"coding": {"system": "http://loinc.org", "code": ASTHMA}}, False, "is not of"),
    ],
)
def test_validate_code(fhir, inputs, result, says):
    found = values(fhir.post(VALIDATE, url=SCT, **inputs))
    assert found["result"] is result
    assert says in found["message"] if says else "message" not in found


@pytest.mark.parametrize(
    ("a", "b", "outcome"),
    [
        (DISEASE, ASTHMA, "subsumes"),
        (ASTHMA, DISEASE, "subsumed-by"),
        (ASTHMA, ASTHMA, "equivalent"),
        (ASTHMA, OEDEMA, "not-subsumed"),
    ],
)
def test_subsumes(fhir, a, b, outcome):
    reply = fhir.get("CodeSystem/$subsumes", system=SCT, codeA=a, codeB=b)
    assert values(reply) == {"outcome": outcome}
    assert reply == fhir.get("CodeSystem/$subsumes", codingA=f"{SCT}|{a}", codingB=f"{SCT}|{b}")


def test_subsumes_refuses_unknown_codes_and_two_systems(r4):
    r4.get("CodeSystem/$subsumes", 404, system=SCT, codeA=DISEASE, codeB="12345")
    r4.get("CodeSystem/$subsumes", 400, codingA=f"{SCT}|{DISEASE}", codingB="urn:termserver:wards|W")


@pytest.mark.parametrize(
    ("asked", "used"),
    [
        (sample.OLD_VERSION, sample.OLD_VERSION),
        (sample.EDITION, sample.VERSION),
        (f"snomed@{sample.OLD_DAY}", sample.OLD_VERSION),
        (sample.VERSION.replace("/sct/", "/xsct/"), sample.VERSION.replace("/sct/", "/xsct/")),
    ],
)
def test_versions(r4, asked, used):
    assert values(r4.get(LOOKUP, system=SCT, code=ASTHMA, version=asked))["version"] == used


@pytest.mark.parametrize("version", [f"{SCT}/731000124108", f"{sample.EDITION}/version/20200101", "wards"])
def test_a_version_that_is_not_loaded_is_never_replaced_by_another(r4, version):
    assert sample.VERSION in message(r4.get(LOOKUP, 404, system=SCT, code=ASTHMA, version=version))


def test_two_editions_need_a_version_unless_the_server_has_its_own(ts, serving, tmp_path):
    national = f"{SCT}/731000124108"
    ts.load("rf2", sample.package(sample.DAY).write(tmp_path / "a.zip"), name="world", train=False)
    ts.load(
        "rf2",
        sample.package(sample.DAY, module=731000124108).write(tmp_path / "b.zip"),
        name="us",
        train=False,
    )
    with serving(ts) as http:
        fhir = Fhir(http, "r4")
        assert national in message(fhir.get(LOOKUP, 422, system=SCT, code=ASTHMA))
        assert national in values(fhir.get(LOOKUP, system=SCT, code=ASTHMA, version=national))["version"]
    with serving(ts.on("us")) as http:
        assert national in values(Fhir(http, "r4").get(LOOKUP, system=SCT, code=ASTHMA))["version"]


def test_the_demo_is_not_served_as_snomed_ct(demo_http, demo):
    fhir, code = Fhir(demo_http, "r4"), demo.search("stroke")[0].concept_code
    assert "urn:termserver:demo" in message(fhir.get(LOOKUP, 404, system=SCT, code=code))
    assert "snomed" not in str(fhir.get(LOOKUP, system="urn:termserver:demo", code=code)).lower()
    assert "snomed" not in str(fhir.get("metadata", mode="terminology")).lower()


def test_what_cannot_be_honoured_is_refused(fhir):
    assert "Post-coordinated" in message(
        fhir.get(LOOKUP, 422, system=SCT, code=f"{ASTHMA}:{sample.SITE}={LUNG}")
    )
    assert "date" in message(fhir.get(LOOKUP, 422, system=SCT, code=ASTHMA, date="2020-01-01"))
    assert "only one" in message(fhir.get(LOOKUP, 400, system=SCT, code=[ASTHMA, OEDEMA]))
    assert "display" in message(fhir.get(VALIDATE, 400, coding=f"{SCT}|{ASTHMA}", display="Tablet"))
    fhir.get("metadata", 406, headers={"Accept": "application/fhir+xml"})
    fhir.get("Patient/1", 404)
    fhir.post("CodeSystem", 405)


def test_a_fhir_client_library_drives_the_server(http):
    client = SyncFHIRClient(f"{http.base_url}/fhir/r4")
    system = client.resources("CodeSystem").search(url=SCT, version=sample.VERSION).get()
    assert client.reference("CodeSystem", system.id).to_resource()["url"] == SCT
    found = client.execute(LOOKUP, method="get", params={"system": SCT, "code": ASTHMA})
    assert found.get_by_path(["parameter", {"name": "display"}, "valueString"]) == "Asthma"
    asked = client.resource(
        "Parameters", parameter=[{"name": "url", "valueUri": f"{SCT}?fhir_vs=isa/{ASTHMA}"}]
    )
    assert codes(client.execute("ValueSet/$expand", data=asked.serialize())) == [ASTHMA]
    with pytest.raises(ResourceNotFound):
        client.execute(LOOKUP, method="get", params={"system": SCT, "code": "12345"})
