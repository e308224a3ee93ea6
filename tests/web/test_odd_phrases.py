"""Huge, empty, damaged and right-to-left phrases, through the JSON API and FHIR."""

import json

import pytest

from tests.odd_phrases import ODD, each_odd_phrase
from tests.web.fhir_calls import codes, message

EXPAND = "/fhir/r4/ValueSet/$expand"


def post(http, path, body):
    """With surrogates escaped, as browsers send them. httpx would refuse them."""
    return http.post(path, content=json.dumps(body), headers={"content-type": "application/json"})


def filtered_by(text):
    parameters = [
        {"name": "url", "valueUri": "urn:termserver:demo?fhir_vs"},
        {"name": "filter", "valueString": text},
    ]
    return {"resourceType": "Parameters", "parameter": parameters}


@each_odd_phrase(but=["10 MB"])
def test_the_json_api(demo_http, odd):
    (match,) = post(demo_http, "/api/map", {"phrase": odd.phrase, "k": 1}).json()
    odd.check(match)
    (row,) = post(demo_http, "/api/map/batch", {"phrases": [odd.phrase]}).json()
    assert row == {"phrase": odd.phrase.replace("\udcbf", "\ufffd"), "matches": [match]}
    assert post(demo_http, "/api/search", {"text": odd.phrase}).status_code == (
        400 if odd.is_too_long else 200
    )


@each_odd_phrase(but=["10 MB", "past the limit", "NUL", "surrogate", "empty", "whitespace"])
def test_a_fhir_filter(demo_http, odd):
    found = codes(post(demo_http, EXPAND, filtered_by(odd.phrase)).json())
    assert found[:1] == ([odd.code] if odd.decision == "auto" else [])


@pytest.mark.parametrize("name", ["empty", "whitespace"])
def test_a_blank_fhir_filter_keeps_every_concept(demo, demo_http, name):
    reply = post(demo_http, EXPAND, filtered_by(ODD[name].phrase)).json()
    assert set(codes(reply)) >= set(demo.ecl_codes("*"))


@pytest.mark.parametrize(
    ("name", "cause"), [("past the limit", "5000 characters"), ("NUL", "NUL"), ("surrogate", "surrogate")]
)
def test_a_fhir_filter_that_is_refused(demo_http, name, cause):
    reply = post(demo_http, EXPAND, filtered_by(ODD[name].phrase))
    assert reply.status_code == 400
    assert cause in message(reply.json())


@pytest.mark.parametrize("path", ["/api/map", EXPAND])
def test_a_huge_phrase_is_refused_unread(demo_http, path):
    reply = post(demo_http, path, {"phrase": ODD["10 MB"].phrase})
    assert reply.status_code == 413
    assert "4 MB" in reply.text
