"""HL7's SNOMED CT terminology-server tests, over HTTP."""

import json
from collections import Counter

import pytest

from tests.web.fhir_calls import message, validate, values

PATHS = {
    "lookup": "CodeSystem/$lookup",
    "cs-validate-code": "CodeSystem/$validate-code",
    "validate-code": "ValueSet/$validate-code",
    "expand": "ValueSet/$expand",
}
# ECL's `*` is any concept. HL7's results leave out the three that have no parent.
WILDCARD_TESTS = {"snomed-expand-ecl-wildcard", "snomed-expand-ecl-wildcard-minus"}
INACTIVE_WARNING = ("warning", "business-rule")  # HL7's results lack it.
PARENTLESS = {"31000003106", "900000000000012004", "900000000000207008"}


@pytest.fixture(scope="module")
def subset_http(lasting_server, lasting_client, shared_data):
    client = lasting_client()
    client.load("rf2", shared_data / "rf2/hl7-subset-20250909.zip", train=False)
    return lasting_server(client)


@pytest.fixture(scope="module", params=["r4", "r5"])
def results(request, subset_http, shared_data):
    """Each test's name, whether it is post-coordinated, the reply, and what HL7 expects."""
    http, folder = subset_http, shared_data / "hl7-tx-tests"

    def read(name):
        return json.loads((folder / name).read_text("utf-8-sig"))

    found = []
    for suite in read("test-cases.json")["suites"]:
        setup = [read(name) for name in suite["setup"]]
        for test in suite["tests"]:
            body = read(test["request"])
            asked = values(body)
            used = [given for given in setup if given["url"] == asked.get("url")]
            listed = [
                c["code"] for v in used for rule in v["compose"]["include"] for c in rule.get("concept", [])
            ]
            is_expression = not all(code.isdigit() for code in [asked.get("code", "0"), *listed])
            expected = read(test["response"])
            # One test has an expression, but expects to hear first that its value set does not exist.
            is_expression &= expected["resourceType"] != "OperationOutcome"
            body["parameter"] += read("parameters-default.json")["parameter"]
            body["parameter"] += [{"name": "tx-resource", "resource": given} for given in setup]
            reply = http.post(f"/fhir/{request.param}/{PATHS[test['operation']]}", json=body)
            validate(reply.json(), request.param)
            found.append((test["name"], is_expression, reply, expected))
    return found


def kinds(issues):
    return [(issue["severity"], issue["code"], issue["details"].get("coding")) for issue in issues]


def essentials(resource):
    if resource["resourceType"] == "OperationOutcome":
        return kinds(resource["issue"])
    if resource["resourceType"] == "ValueSet":
        expansion = resource["expansion"]
        items = Counter(
            (c["system"], c["code"], c["display"], c.get("inactive")) for c in expansion.get("contains", [])
        )
        return {"total": expansion["total"], "contains": items}
    found = values(resource)
    issues = kinds(found.get("issues", {}).get("issue", []))
    return {
        **{name: found.get(name) for name in ("result", "code", "display", "system", "version", "name")},
        "issues": [kind for kind in issues if kind[:2] != INACTIVE_WARNING],
        "designations": sorted((d["value"], d["use"]["code"]) for d in found.get("designation", [])),
    }


def test_codes_totals_results_and_displays_agree(results):
    compared = [row for row in results if not row[1] and row[0] not in WILDCARD_TESTS]
    for name, _, reply, expected in compared:
        assert essentials(reply.json()) == essentials(expected), name
        assert reply.is_client_error == (expected["resourceType"] == "OperationOutcome"), name
    assert len(compared) == 49


def test_lookup_has_every_expected_property(results):
    ((reply, expected),) = [(reply, expected) for name, _, reply, expected in results if name == "lookup"]
    ours = values(reply.json())["property"]
    for wanted in expected["parameter"]:
        if wanted["name"] == "property" and not wanted.get("$optional$"):
            assert values(wanted) in ours


def test_the_wildcard_differs_by_the_parentless_concepts_alone(results):
    pairs = [(essentials(r.json()), essentials(e)) for name, _, r, e in results if name in WILDCARD_TESTS]
    assert len(pairs) == 2
    for ours, theirs in pairs:
        assert ours["contains"] > theirs["contains"]
        assert {code for _, code, *_ in ours["contains"] - theirs["contains"]} == PARENTLESS
        assert ours["total"] == theirs["total"] + 3


def test_post_coordination_is_refused(results):
    refused = [(name, reply) for name, is_expression, reply, _ in results if is_expression]
    for name, reply in refused:
        assert reply.status_code == 422, name
        assert "Post-coordinated" in message(reply.json()), name
    assert len(refused) == 30
