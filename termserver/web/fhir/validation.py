"""$validate-code, on a code system and on a value set."""

from dataclasses import dataclass, field, replace

from termserver.errors import InputError
from termserver.web.entries import Entry
from termserver.web.fhir.call import Call, unknown_code
from termserver.web.fhir.inputs import CODEABLE_CONCEPT, Coding
from termserver.web.fhir.outcomes import Issue, Resource, outcome, parameter, parameters
from termserver.web.fhir.systems import CodeSystem, split_edition
from termserver.web.fhir.value_sets import Part, Resolver


@dataclass
class Verdict:
    """What was found about one coding."""

    coding: Coding
    system: CodeSystem | None = None
    found: Entry | None = None
    absence: Issue | None = None  # Why it is not a member. Another coding may make up for that.
    issues: list[Issue] = field(default_factory=list)


def in_code_system(call: Call) -> Resource:
    inputs = call.inputs
    inputs.refuse("date", "codeSystem", "useSupplement")
    uri, own_version = split_edition(inputs.text("url", "system") or "")
    if not uri and inputs.text("code"):
        raise InputError("Say which code system the code is of, with `url`.")
    verdicts = []
    for coding in _codings(call, uri or None, inputs.text("version") or own_version):
        if uri and coding.system != uri:
            absence = Issue("error", "code-invalid", f"{_named(coding)} is not of {uri}.", "invalid-code")
            verdicts.append(Verdict(coding, absence=absence))
        elif not uri and not call.serves(coding.system or ""):
            verdicts.append(_of_unknown_system(coding))
        else:
            verdicts.append(_examined(call, call.system(coding.system, coding.version), coding))
    return _reply(call, verdicts)


def in_value_set(call: Call) -> Resource:
    inputs = call.inputs
    codings = _codings(call, inputs.text("system"), inputs.text("systemVersion", "version"))
    definition, parts = Resolver(call, codings).requested()
    return _reply(call, [_as_member(call, coding, parts, definition.canonical) for coding in codings])


def _codings(call: Call, system: str | None, version: str | None) -> list[Coding]:
    if codings := call.inputs.codings(system=system, version=version):
        return codings
    raise InputError("$validate-code needs `code`, `coding` or `codeableConcept`.")


def _as_member(call: Call, coding: Coding, parts: list[Part], value_set: str) -> Verdict:
    if not coding.system and (call.inputs.text("code") or call.inputs.flag("inferSystem")):
        uris = {part.system.uri for part in parts}
        if len(uris) != 1:
            raise InputError("Give the code's `system`: the value set does not draw on exactly one.")
        coding = coding.model_copy(update={"system": uris.pop()})
    own = [part for part in parts if part.system.uri == coding.system]
    if not own and not call.serves(coding.system or ""):
        return _of_unknown_system(coding)
    system = own[0].system if own and not coding.version else call.system(coding.system, coding.version)
    fitting = [part for part in own if not coding.version or part.system.release == system.release]
    for part in fitting:
        if part.concepts.among(call.ts.pool, part.system.release.id, [coding.code]):
            return _examined(call, part.system, coding)
    text = f"{_named(coding)} is not in {value_set}."
    if own and not fitting:
        text = (
            f"{_named(coding)} is of version {system.version}, but {value_set} uses {own[0].system.version}."
        )
    return replace(_examined(call, system, coding), absence=Issue("error", "code-invalid", text, "not-in-vs"))


def _of_unknown_system(coding: Coding) -> Verdict:
    text = f"The code system {coding.system!r} is not loaded, so its code cannot be checked."
    if not coding.system:
        text = f"The coding {coding.code!r} has no system, so it has no meaning that can be checked."
    return Verdict(coding, absence=Issue("error", "not-found", text, "not-found"))


def _examined(call: Call, system: CodeSystem, coding: Coding) -> Verdict:
    found = call.find(system, coding.code, described=bool(coding.display))
    if not found:
        unknown = Issue("error", "code-invalid", unknown_code(system, coding.code), "invalid-code")
        return Verdict(coding, system, issues=[unknown])
    issues = _display_issues(call, system, found, coding.display) if coding.display else []
    if not found.active:
        text = f"The concept {found.code!r} is inactive."
        issues.append(
            Issue(
                "error" if call.inputs.flag("activeOnly") else "warning",
                "business-rule",
                text,
                "code-comment",
            )
        )
    return Verdict(coding, system, found, issues=issues)


def _display_issues(call: Call, system: CodeSystem, found: Entry, display: str) -> list[Issue]:
    names = found.names
    # Only displayLanguage narrows the names. Accept-Language is often sent without the user's knowledge.
    if call.inputs.text("displayLanguage") and (language := call.language(system)):
        names = [name for name in names if name["language"] == language.partition("-")[0]] or names
    matching = [name for name in names if name["term"].casefold() == display.casefold()]
    if display.casefold() == found.name.casefold() or any(name["active"] for name in matching):
        return []
    if matching:
        text = f"{display!r} is no longer a name of {found.code!r}. Its name is {found.name!r}."
        return [Issue("warning", "invalid", text, "display-comment")]
    text = f"{display!r} is not a name of {found.code!r}. Its name is {found.name!r}."
    is_lenient = call.inputs.flag("lenient-display-validation")
    return [Issue("warning" if is_lenient else "error", "invalid", text, "invalid-display")]


def _named(coding: Coding) -> str:
    return f"The code '{coding.system}#{coding.code}'"


def _reply(call: Call, verdicts: list[Verdict]) -> Resource:
    """Valid where one coding is a member and none is wrong in itself."""
    member = next((verdict for verdict in verdicts if verdict.found and not verdict.absence), None)
    issues = [issue for verdict in verdicts for issue in verdict.issues]
    for verdict in verdicts:
        if verdict.absence and not member:
            issues.append(verdict.absence)
        elif verdict.absence and not verdict.system:
            issues.append(replace(verdict.absence, severity="warning"))
    best = member or verdicts[0]
    concept = call.inputs.one(CODEABLE_CONCEPT, "codeableConcept")
    return parameters(
        parameter("result", valueBoolean=bool(member) and all(i.severity != "error" for i in issues)),
        parameter("message", valueString=" ".join(issue.text for issue in issues)),
        parameter("display", valueString=best.found and best.found.name),
        parameter("code", valueCode=best.coding.code),
        parameter("system", valueUri=best.coding.system),
        parameter("version", valueString=best.system and best.system.version),
        parameter("inactive", valueBoolean=True if best.found and not best.found.active else None),
        parameter("codeableConcept", valueCodeableConcept=concept and concept.model_dump(exclude_none=True)),
        parameter("issues", resource=outcome(issues) if issues else None),
    )
