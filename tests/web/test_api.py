from dataclasses import asdict

import pytest

from termserver.web.limits import MAX_BATCH_PHRASES
from tests.web import sample


def as_json(rows):
    return [asdict(row) for row in rows]


def test_map_gives_the_clients_answer(demo_http, demo):
    expected = as_json(demo.map("hart attack", k=3))
    assert demo_http.get("/api/map", params={"phrase": "hart attack", "k": 3}).json() == expected
    assert demo_http.post("/api/map", json={"phrase": "hart attack", "k": 3}).json() == expected


def test_restrictions_reach_the_mapper(demo_http, demo):
    code = demo.search("diabetes mellitus")[0].concept_code
    inside = {code, *(row.concept_code for row in demo.descendants(code))}
    for restriction in ({"within": [code]}, {"ecl": f"<< {code}"}):
        found = demo_http.get(
            "/api/map", params={"phrase": "diabetes of heart", "k": 20, **restriction}
        ).json()
        assert {match["concept_code"] for match in found} <= inside


def test_a_batch_keeps_every_row_in_order(demo_http, demo):
    phrases = ["stroke", None, "", "asthma", "stroke"] * 50
    rows = demo_http.post("/api/map/batch", json={"phrases": phrases}).json()
    assert [row["phrase"] for row in rows] == phrases
    assert [row["matches"] for row in rows] == [as_json(matches) for matches in demo.map_many(phrases)]


@pytest.mark.parametrize(
    "phrase", ["a\0b", "x" * 1_000_000, "\u202eالتهاب الرئة", "'; select 1; --", "😷"], ids=len
)
def test_any_phrase_gets_a_row(demo_http, phrase):
    (match,) = demo_http.post("/api/map", json={"phrase": phrase, "k": 1}).json()
    assert match["decision"] != "auto"


def test_concept_search_and_ecl(http, small):
    assert http.get(f"/api/concepts/{sample.ASTHMA}").json() == asdict(small.concept(sample.ASTHMA))
    assert (
        http.get("/api/concepts/W/1", params={"terminology": "wards"}).json()["concept_name"]
        == "Cardiac ward"
    )
    hits = http.get("/api/search", params={"text": "lun", "scope": "lungs"}).json()
    assert hits == as_json(small.search("lun", scope="lungs"))
    page = http.get("/api/ecl", params={"expression": f"<< {sample.LUNG_DISEASE}", "count": 1}).json()
    assert page == {"total": 4, "offset": 0, "concepts": as_json([small.lookup(sample.LUNG_DISEASE)])}


def test_terminologies(http):
    found = http.get("/api/terminologies").json()
    assert [(row["terminology"], row["is_current"], row["is_default"]) for row in found] == [
        ("snomed", False, False),
        ("snomed", True, True),
        ("wards", True, False),
    ]
    assert [[scope["concepts"] for scope in row["scopes"]] for row in found] == [[3], [4], []]


@pytest.mark.parametrize(
    ("path", "body", "status", "says"),
    [
        ("map", {"phrase": "asthma"}, 404, "termserver train"),
        ("search", {"text": "a", "terminology": "loinc"}, 404, "snomed, wards"),
        ("search", {"text": "a", "withn": ["1"]}, 422, "withn"),
        ("search", {"text": "a", "k": 101}, 422, "100"),
        ("search", {"text": "a", "scope": "a\0"}, 400, "NUL"),
        ("map/batch", {"phrases": ["a"] * (MAX_BATCH_PHRASES + 1)}, 422, "1000"),
    ],
)
def test_errors_name_the_cause(http, path, body, status, says):
    reply = http.post(f"/api/{path}", json=body)
    assert (reply.status_code, says in reply.json()["detail"]) == (status, True), reply.text


def test_a_restriction_is_never_lost(http):
    assert "in its body" in http.post("/api/search?scope=lungs", json={"text": "lung"}).json()["detail"]
    assert "only once" in http.get("/api/search?text=lung&scope=lungs&scope=x").json()["detail"]
    both = http.get("/api/search", params={"text": "lung", "within": [sample.OEDEMA, sample.LUNG]})
    assert {hit["concept_code"] for hit in both.json()} == {sample.OEDEMA, sample.LUNG}
