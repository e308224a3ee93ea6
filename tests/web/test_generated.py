"""Generated requests never give a server error."""

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance, status_code_conformance

from tests.web import sample
from tests.web.sample import SCT

SEEDED = settings(derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck))


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
def test_requests_from_the_openapi_spec(demo_http, mode):
    schema = schemathesis.openapi.from_url(f"{demo_http.base_url}/openapi.json")
    operations = [found.ok() for found in schema.get_all_operations()]
    assert len(operations) == 9

    @settings(SEEDED, max_examples=120)
    @given(st.one_of([operation.as_strategy(generation_mode=mode) for operation in operations]))
    def check(case):
        case.call_and_validate(
            checks=[not_a_server_error, status_code_conformance, response_schema_conformance]
        )

    check()


GOOD = {
    "CodeSystem/$lookup": {"system": SCT, "code": sample.ASTHMA},
    "CodeSystem/$validate-code": {"url": SCT, "code": sample.ASTHMA},
    "CodeSystem/$subsumes": {"system": SCT, "codeA": sample.DISEASE, "codeB": sample.ASTHMA},
    "ValueSet/$expand": {"url": f"{SCT}?fhir_vs"},
    "ValueSet/$validate-code": {"url": f"{SCT}?fhir_vs", "system": SCT, "code": sample.ASTHMA},
    "ConceptMap/$translate": {"system": SCT, "code": sample.ASTHMA},
}
NAMES = """url system version code coding codeableConcept display displayLanguage codeA codingB valueSet
    filter count offset activeOnly designation property tx-resource system-version reverse targetCode"""
KEYS = "resourceType system code coding compose include concept filter valueSet property op value id url"
PREFIXES = [f"{SCT}?fhir_vs={kind}/" for kind in ("isa", "ecl", "refset", "scope")] + [
    f"{SCT}?fhir_cm=",
    f"{SCT}|",
]

texts = st.one_of(
    st.sampled_from([SCT, sample.VERSION, sample.RETIRED, "\0", "\u202eא", "9" * 9000, "%s", " ", "en;q=x"]),
    st.text(max_size=8),
    st.builds(str.__add__, st.sampled_from(PREFIXES), st.text(max_size=4)),
)
anything = st.recursive(
    texts | st.integers() | st.booleans() | st.none(),
    lambda inner: (
        st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=3)
    ),
    max_leaves=5,
)


@settings(SEEDED, max_examples=400)
@given(
    st.sampled_from(list(GOOD)), st.dictionaries(st.sampled_from(NAMES.split()), texts | anything, max_size=2)
)
def test_spoilt_fhir_requests(http, path, changes):
    parameters = [{"name": name, "valueString": value} for name, value in (GOOD[path] | changes).items()]
    reply = http.post(f"/fhir/r5/{path}", json={"resourceType": "Parameters", "parameter": parameters})
    assert reply.status_code in (200, 400, 404, 422), reply.text
    assert (reply.json()["resourceType"] == "OperationOutcome") == reply.is_error
