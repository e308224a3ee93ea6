"""Calls FHIR operations, and has other people's models validate every reply."""

from importlib import import_module


class Fhir:
    def __init__(self, http, release):
        self.http, self.release = http, release

    def get(self, path, status=200, headers=None, **inputs):
        return self._checked(
            self.http.get(f"/fhir/{self.release}/{path}", params=inputs, headers=headers), status
        )

    def post(self, path, status=200, **inputs):
        body = {"resourceType": "Parameters", "parameter": list(_parameters(inputs))}
        return self._checked(self.http.post(f"/fhir/{self.release}/{path}", json=body), status)

    def _checked(self, reply, status):
        assert reply.status_code == status, reply.text
        assert reply.headers["content-type"] == "application/fhir+json"
        assert (reply.json()["resourceType"] == "OperationOutcome") == (status != 200)
        validate(reply.json(), self.release)
        return reply.json()


def validate(resource, release):
    """fhirclient has R4's own elements. fhir.resources has R4B's and R5's, and checks values too."""
    kind = resource["resourceType"]
    if release == "r4":
        getattr(import_module(f"fhirclient.models.{kind.lower()}"), kind)(resource, strict=True)
    package = "fhir.resources.R4B" if release == "r4" else "fhir.resources"
    getattr(import_module(f"{package}.{kind.lower()}"), kind).model_validate(resource)
    assert not _has_empty_value(resource)


def _has_empty_value(item):
    inside = item.values() if isinstance(item, dict) else item if isinstance(item, list) else []
    return item in (None, "", [], {}) or any(map(_has_empty_value, inside))


def _parameters(inputs):
    for name, given in inputs.items():
        for value in given if isinstance(given, list) else [given]:
            key = {bool: "valueBoolean", int: "valueInteger", str: "valueString"}.get(type(value))
            if not key:
                key = "valueCodeableConcept" if "coding" in value else "valueCoding"
                key = "resource" if "resourceType" in value else key
            yield {"name": name, key: value}


def values(parameters):
    """Each parameter's value by its name. Of those with parts, a list."""
    found = {}
    for given in parameters.get("parameter") or parameters["part"]:
        if "part" in given:
            found.setdefault(given["name"], []).append(values(given))
        else:
            found[given["name"]] = next(v for k, v in given.items() if k.startswith(("value", "resource")))
    return found


def codes(value_set):
    return [item["code"] for item in value_set["expansion"].get("contains", [])]


def message(outcome):
    return outcome["issue"][0]["details"]["text"]


def value_set(*include, url="urn:test:set", **compose):
    return {"resourceType": "ValueSet", "url": url, "compose": {"include": list(include), **compose}}
