import random
from urllib.parse import quote

import pytest

from termserver.web.fhir import expansion
from termserver.web.limits import MAX_VALUE_SET_RULES
from tests.web import sample
from tests.web.fhir_calls import Fhir, codes, message, value_set, values
from tests.web.sample import ASTHMA, DISEASE, LUNG, LUNG_DISEASE, NEWCOMER, OEDEMA, RETIRED, SCT, TABLET

EXPAND, VALIDATE = "ValueSet/$expand", "ValueSet/$validate-code"
LUNGS = {LUNG_DISEASE, ASTHMA, OEDEMA, NEWCOMER}
LUNGS_URL = f"{SCT}?fhir_vs=isa/{LUNG_DISEASE}"
EVERYTHING = {*sample.CODES, "138875005"}


def filtered(property, op, value, **rule):
    return {"system": SCT, "filter": [{"property": property, "op": op, "value": value}], **rule}


def listed(*codes, system=SCT, **rule):
    return {"system": system, "concept": [{"code": code} for code in codes], **rule}


FILTERS = [
    (filtered("concept", "is-a", LUNG_DISEASE), LUNGS),
    (filtered("concept", "is-not-a", LUNG_DISEASE), EVERYTHING - LUNGS),
    (filtered("concept", "descendent-of", LUNG_DISEASE), LUNGS - {LUNG_DISEASE}),
    (
        filtered("concept", "descendent-leaf", DISEASE),
        LUNGS - {LUNG_DISEASE} | {sample.MARKUP, sample.ARABIC},
    ),
    (filtered("concept", "child-of", DISEASE), {LUNG_DISEASE, NEWCOMER, sample.MARKUP, sample.ARABIC}),
    (filtered("concept", "generalizes", ASTHMA), {ASTHMA, LUNG_DISEASE, DISEASE, "138875005"}),
    (filtered("concept", "in", sample.FAVOURITES), {ASTHMA, TABLET}),
    (filtered("concept", "not-in", sample.FAVOURITES), EVERYTHING - {ASTHMA, TABLET}),
    (filtered("child", "=", NEWCOMER), {DISEASE, LUNG_DISEASE}),
    (filtered("inactive", "=", "true"), {RETIRED}),
    (filtered(sample.SITE, "=", LUNG), {ASTHMA}),
    (filtered("constraint", "=", f"< {LUNG_DISEASE} minus {ASTHMA}"), {OEDEMA, NEWCOMER}),
    (listed(TABLET, RETIRED, OEDEMA), {TABLET, RETIRED, OEDEMA}),
    ({"valueSet": [LUNGS_URL]}, LUNGS),
    ({"system": SCT}, EVERYTHING),
]


@pytest.mark.parametrize(
    ("url", "members"),
    [
        (f"{SCT}?fhir_vs", EVERYTHING),
        (LUNGS_URL, LUNGS),
        (f"{sample.OLD_VERSION}?fhir_vs=isa/{LUNG_DISEASE}", LUNGS - {NEWCOMER}),
        (f"{SCT}?fhir_vs=refset", {sample.FAVOURITES}),
        (f"{SCT}?fhir_vs=refset/{sample.FAVOURITES}", {ASTHMA, TABLET}),
        (f"{SCT}?fhir_vs=ecl/<< {LUNG_DISEASE} |Lung a/b|", LUNGS),
        (f"{SCT}?fhir_vs=ecl/{quote(f'<< {LUNG_DISEASE} |Lung disease|')}", LUNGS),
        (f"{SCT}?fhir_vs=scope/lungs", LUNGS),
        ("urn:termserver:wards?fhir_vs=isa/W/1", {"W/1"}),
    ],
)
def test_implicit_value_sets(fhir, url, members):
    reply = fhir.get(EXPAND, url=url)
    assert sorted(codes(reply)) == sorted(members)
    assert reply["expansion"]["total"] == len(members)
    assert " " not in reply["url"]


@pytest.mark.parametrize(("rule", "members"), FILTERS)
def test_filters(r4, rule, members):
    assert set(codes(r4.post(EXPAND, valueSet=value_set(rule)))) == members
    for code in (ASTHMA, OEDEMA):
        found = values(r4.post(VALIDATE, valueSet=value_set(rule), system=SCT, code=code))
        assert found["result"] is (code in members)


def test_a_value_set_may_be_the_whole_body(http):
    reply = http.post(f"/fhir/r4/{EXPAND}?count=1", json=value_set(listed(TABLET, ASTHMA)))
    assert codes(reply.json()) == [TABLET]


def test_random_compositions_agree_with_python_sets(r4):
    chance = random.Random(7)
    for _ in range(25):
        include = chance.sample(FILTERS, chance.randint(1, 3))
        exclude = chance.sample(FILTERS, chance.randint(0, 2))
        members = set().union(*(found for _, found in include)).difference(*(found for _, found in exclude))
        given = value_set(*(rule for rule, _ in include), exclude=[rule for rule, _ in exclude])
        whole = codes(r4.post(EXPAND, valueSet=given))
        assert sorted(whole) == sorted(members)
        offset, count = chance.randint(0, 12), chance.randint(0, 6)
        page = r4.post(EXPAND, valueSet=given, offset=offset, count=count)
        assert (codes(page), page["expansion"]["total"]) == (whole[offset : offset + count], len(members))
        code = chance.choice(sample.CODES)
        assert values(r4.post(VALIDATE, valueSet=given, system=SCT, code=code))["result"] is (code in members)


def test_listed_codes_keep_their_order_and_pages_cross_code_systems(fhir):
    given = value_set(
        listed(TABLET, ASTHMA, TABLET), listed("007", "W", system="urn:termserver:wards"), listed(LUNG)
    )
    assert codes(fhir.post(EXPAND, valueSet=given)) == [TABLET, ASTHMA, LUNG, "007", "W"]
    assert codes(fhir.post(EXPAND, valueSet=given, offset=2, count=2)) == [LUNG, "007"]
    assert fhir.post(EXPAND, valueSet=given, includeDefinition=True)["compose"] == given["compose"]


def test_inactive_concepts_are_marked_or_left_out(fhir):
    given = value_set(listed(RETIRED, ASTHMA))
    items = fhir.post(EXPAND, valueSet=given)["expansion"]["contains"]
    assert [item.get("inactive") for item in items] == [True, None]
    assert codes(fhir.post(EXPAND, valueSet=given, activeOnly=True)) == [ASTHMA]
    assert codes(fhir.post(EXPAND, valueSet=value_set(listed(RETIRED, ASTHMA), inactive=False))) == [ASTHMA]


def test_text_filter(fhir):
    reply = fhir.get(EXPAND, url=LUNGS_URL, filter="LUN dis")
    assert (codes(reply), reply["expansion"]["total"]) == ([LUNG_DISEASE, NEWCOMER], 2)
    assert codes(fhir.get(EXPAND, url=LUNGS_URL, filter="lun dis", offset=1, count=5)) == [NEWCOMER]
    assert codes(fhir.get(EXPAND, url=LUNGS_URL, filter=ASTHMA)) == [ASTHMA]
    assert codes(fhir.get(EXPAND, url=LUNGS_URL, filter="tablet")) == []


def test_names_in_an_expansion(fhir):
    reply = fhir.get(
        EXPAND, url=f"{SCT}?fhir_vs=isa/{ASTHMA}", displayLanguage="es", includeDesignations="true"
    )
    (item,) = reply["expansion"]["contains"]
    assert (item["display"], len(item["designation"])) == ("asma", 4)
    reply = fhir.get(EXPAND, url=f"{SCT}?fhir_vs=isa/{ASTHMA}", designation="urn:ietf:bcp:47|es")
    assert [name["value"] for name in reply["expansion"]["contains"][0]["designation"]] == ["asma"]


def test_a_large_expansion_is_refused_and_never_cut_short(r4, monkeypatch):
    monkeypatch.setattr(expansion, "MAX_PAGE_CONCEPTS", 3)
    for inputs in ({}, {"count": 4}):
        assert r4.get(EXPAND, 422, url=LUNGS_URL, **inputs)["issue"][0]["code"] == "too-costly"
    assert len(codes(r4.get(EXPAND, url=LUNGS_URL, count=3))) == 3


def test_a_filter_with_too_many_hits_pages_but_gives_no_total(r4, monkeypatch):
    monkeypatch.setattr(expansion, "MAX_FILTER_HITS", 2)
    assert "total" not in r4.get(EXPAND, url=LUNGS_URL, filter="lung", count=2)["expansion"]
    assert "Type more" in message(r4.get(EXPAND, 422, url=LUNGS_URL, filter="lung"))


def test_imports(r4):
    inner = value_set(listed(ASTHMA, TABLET), url="urn:test:inner")
    outer = value_set({"valueSet": ["urn:test:inner", LUNGS_URL]})
    assert codes(r4.post(EXPAND, valueSet=outer, **{"tx-resource": inner})) == [ASTHMA]
    containing = value_set({"valueSet": ["#own"]}) | {"contained": [inner | {"id": "own"}]}
    assert codes(r4.post(EXPAND, valueSet=containing)) == [ASTHMA, TABLET]
    circle = value_set({"valueSet": ["urn:test:set"]})
    assert "circle" in message(r4.post(EXPAND, 422, url="urn:test:set", **{"tx-resource": circle}))


def test_versions_in_a_value_set(r4):
    old, lungs = f"{SCT}|{sample.OLD_VERSION}", filtered("concept", "is-a", LUNG_DISEASE)
    assert NEWCOMER not in codes(r4.get(EXPAND, url=LUNGS_URL, **{"system-version": old}))
    pinned = value_set(lungs | {"version": sample.VERSION})
    assert NEWCOMER in codes(r4.post(EXPAND, valueSet=pinned, **{"system-version": old}))
    assert NEWCOMER not in codes(r4.post(EXPAND, valueSet=pinned, **{"force-system-version": old}))
    r4.post(EXPAND, 422, valueSet=pinned, **{"check-system-version": old})
    # An exclude without a version follows the include. One of another version must not exclude nothing.
    given = value_set(lungs | {"version": sample.OLD_VERSION}, exclude=[listed(ASTHMA)])
    assert set(codes(r4.post(EXPAND, valueSet=given))) == {LUNG_DISEASE, OEDEMA}
    r4.post(EXPAND, 422, valueSet=value_set(lungs, exclude=[listed(ASTHMA, version=sample.OLD_VERSION)]))


@pytest.mark.parametrize(
    ("given", "status", "says"),
    [
        (value_set(listed(ASTHMA, "12345")), 404, "12345"),
        (value_set(filtered("concept", "in", ASTHMA)), 404, "no refset"),
        (value_set(filtered("concept", "regex", "1.*")), 422, "regex"),
        (value_set(filtered("constraint", "=", "<< <<")), 400, "<< <<"),
        (value_set(filtered("constraint", "=", "(" * 2000 + ASTHMA + ")" * 2000)), 400, "ECL"),
        (value_set({"system": SCT, "filters": []}), 400, "filters"),
        (value_set({"system": SCT}, excludes=[listed(ASTHMA)]), 400, "excludes"),
        (value_set({"system": SCT, "concept": []}), 400, "concept"),
        (value_set({"system": "http://loinc.org"}), 404, "not loaded"),
        (value_set({"valueSet": ["urn:test:absent"]}), 404, "stores none"),
        (value_set({"system": SCT}, lockedDate="2020-01-01"), 422, "lockedDate"),
        (value_set(*[{"system": SCT}] * (MAX_VALUE_SET_RULES + 1)), 422, "rules"),
        ({"resourceType": "ValueSet"}, 400, "compose"),
    ],
)
def test_a_value_set_that_cannot_be_worked_out_is_an_error(r4, given, status, says):
    assert says in message(r4.post(EXPAND, status, valueSet=given))
    assert says in message(r4.post(VALIDATE, status, valueSet=given, system=SCT, code=ASTHMA))


@pytest.mark.parametrize(
    ("inputs", "says"),
    [
        ({"activeonly": True}, "activeOnly?"),
        ({"filters": "lung"}, "filter?"),
        ({"systemVersion": f"{SCT}|{sample.OLD_VERSION}"}, "system-version?"),
        ({"system-version": sample.OLD_DAY}, "SYSTEM|VERSION"),
        ({"system-version": [sample.OLD_VERSION, sample.VERSION]}, "several"),
        ({"url": f"{sample.VERSION}?fhir_vs", "valueSetVersion": sample.OLD_VERSION}, sample.OLD_DAY),
    ],
)
def test_a_parameter_that_would_be_lost_is_an_error(r4, inputs, says):
    assert says in message(r4.get(EXPAND, 400, **{"url": LUNGS_URL} | inputs))


def test_other_clients_own_parameters_are_passed_over(r4):
    own = {"excludeNested": True, "cache-id": "1", "_pretty": True, "default-to-latest-version": True}
    assert set(codes(r4.get(EXPAND, url=LUNGS_URL, **own))) == LUNGS


def test_an_edition_and_a_version_of_it(r4):
    reply = r4.get(EXPAND, url=f"{sample.EDITION}?fhir_vs", valueSetVersion=sample.OLD_VERSION)
    assert set(codes(reply)) == EVERYTHING - {NEWCOMER}


def concept(*codings):
    return {"codeableConcept": {"coding": [{"system": system, "code": code} for system, code in codings]}}


@pytest.mark.parametrize(
    ("inputs", "result"),
    [
        ({"code": ASTHMA, "inferSystem": True}, True),
        ({"code": ASTHMA, "system": SCT, "display": "Tablet"}, False),
        ({"coding": {"code": ASTHMA}}, False),
        ({"coding": {"code": ASTHMA}, "inferSystem": True}, True),
        ({"code": TABLET, "system": SCT}, False),
        ({"code": ASTHMA, "system": "urn:termserver:wards"}, False),
        ({"code": NEWCOMER, "system": SCT, "systemVersion": sample.OLD_VERSION}, False),
        ({"coding": {"system": SCT, "code": ASTHMA, "version": sample.OLD_VERSION}}, True),
        (concept(("http://loinc.org", "1-8"), (SCT, TABLET), (SCT, ASTHMA)), True),
        (concept(("http://loinc.org", "1-8"), (SCT, TABLET)), False),
        (concept((SCT, "12345"), (SCT, ASTHMA)), False),
    ],
)
def test_validate_code(fhir, inputs, result):
    found = values(fhir.post(VALIDATE, url=LUNGS_URL, **inputs))
    assert found["result"] is result
    assert result or found["message"]


def test_a_code_of_another_version_than_the_value_set_is_not_valid(r4):
    url, coding = f"{sample.VERSION}?fhir_vs", {"system": SCT, "code": ASTHMA, "version": sample.OLD_VERSION}
    found = values(r4.post(VALIDATE, url=url, coding=coding))
    assert not found["result"]
    assert sample.VERSION in found["message"]


def test_pages_of_a_tangled_hierarchy_add_up(demo_http, demo):
    fhir, top = Fhir(demo_http, "r4"), demo.search("heart disease")[0].concept_code
    members = {top, *(row.concept_code for row in demo.descendants(top))}
    url = f"urn:termserver:demo?fhir_vs=isa/{top}"
    pages = [codes(fhir.get(EXPAND, url=url, offset=offset, count=4)) for offset in range(0, len(members), 4)]
    assert len(pages) > 2
    assert sorted(code for page in pages for code in page) == sorted(members)


@pytest.mark.parametrize(
    ("url", "versions"),
    [
        (f"{SCT}?fhir_vs=isa/{sample.ASTHMA}", [sample.VERSION]),
        (f"{SCT}?fhir_vs=ecl/<< {sample.ASTHMA}", [sample.VERSION]),
        (f"{sample.OLD_VERSION}?fhir_vs", [sample.OLD_VERSION]),
        (f"{sample.OLD_VERSION}?fhir_vs=isa/{sample.NEWCOMER}", []),
        ("http://loinc.org?fhir_vs", []),
        ("urn:test:set", []),
        ("", []),
    ],
)
def test_a_search_finds_implicit_value_sets(fhir, url, versions):
    found = fhir.get("ValueSet", url=url)
    assert [entry["resource"]["version"] for entry in found.get("entry", [])] == versions
    assert found["total"] == len(versions)
