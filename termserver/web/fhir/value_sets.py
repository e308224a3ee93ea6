"""Works out the members of a value set: a posted one, or one that its URL defines. Nothing is fetched."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import and_
from string import punctuation
from urllib.parse import quote, unquote

from termserver.errors import InputError
from termserver.web.concept_sets import ConceptSet
from termserver.web.fhir.call import Call
from termserver.web.fhir.definitions import RESOURCE, VALUE_SET, Rule, ValueSet
from termserver.web.fhir.filters import Selector
from termserver.web.fhir.inputs import Coding
from termserver.web.fhir.outcomes import not_found, not_supported, too_costly
from termserver.web.fhir.systems import CodeSystem, split_edition
from termserver.web.limits import MAX_IMPORT_DEPTH, MAX_LISTED_CODES, MAX_VALUE_SET_RULES


@dataclass(frozen=True)
class Part:
    """A value set's members from one release."""

    system: CodeSystem
    concepts: ConceptSet
    listed: list[str] | None = None  # Where every member was named, the order to keep.


Members = dict[int, Part]  # By release.


class Resolver:
    def __init__(self, call: Call, codings: Sequence[Coding] = ()) -> None:
        """`codings` are those to be validated. Their versions are for rules that name none."""
        self.call = call
        self.asked = [coding.code for coding in codings] or None
        self.versions = {coding.system: coding.version for coding in codings if coding.version}
        self.supplied = call.inputs.all(RESOURCE, "tx-resource")
        self.rules_left, self.codes_left = MAX_VALUE_SET_RULES, MAX_LISTED_CODES

    def requested(self) -> tuple[ValueSet, list[Part]]:
        inputs = self.call.inputs
        inputs.refuse("date", "context", "exclude-system", "useSupplement")
        posted, url = inputs.one(VALUE_SET, "valueSet"), inputs.text("url")
        if posted:
            definition, members = posted, self._composed(posted, 0)
        elif url:
            definition, members = self.named(url, inputs.text("valueSetVersion"))
        else:
            raise InputError("Name a value set with `url`, or post one as `valueSet`.")
        return definition, list((_only_active(members) if inputs.flag("activeOnly") else members).values())

    def named(
        self, url: str, version: str | None, importer: ValueSet | None = None, depth: int = 0
    ) -> tuple[ValueSet, Members]:
        if depth > MAX_IMPORT_DEPTH:
            raise too_costly(f"Value sets import each other in a circle, or over {MAX_IMPORT_DEPTH} deep.")
        if importer and url.startswith("#"):
            found = [given for given in importer.contained if given.get("id") == url[1:]]
        else:
            address, _, own_version = url.partition("|")
            found = [
                given
                for given in self.supplied
                if (given.get("resourceType"), given.get("url")) == ("ValueSet", address)
                and (own_version or version) in (None, given.get("version"))
            ]
        if len(found) > 1:
            raise InputError(f"Several value sets were sent as {url!r}. Say which version is meant.")
        if not found:
            # ECL may come with spaces, which no URI in a reply may have.
            return ValueSet(url=quote(url, safe=punctuation)), self._implicit(url, version)
        definition = VALUE_SET.validate_python(found[0])
        if importer and url.startswith("#"):
            definition.contained = importer.contained  # Its siblings.
        return definition, self._composed(definition, depth)

    def _implicit(self, url: str, version: str | None) -> Members:
        base, marker, query = url.partition("?fhir_vs")
        if not marker or query[:1] not in ("", "="):
            raise not_found(
                f"The value set {url!r} is not known. This server stores none: post it as `valueSet` or "
                "`tx-resource`, or use an implicit one such as SYSTEM?fhir_vs=isa/CODE."
            )
        uri, edition = split_edition(base)
        system = self._system(uri, version or edition)
        if edition and version and not system.has_version(edition):
            raise InputError(f"The URL is of {edition}, but the version {version} is not.")
        release, select = system.release.id, Selector(self.call.ts.pool, system, self.asked)
        # An ECL expression is escaped inside the URL, whether or not that URL is escaped again.
        match unquote(query[1:]).split("/", 1):
            case [""]:
                concepts = ConceptSet.everything(release)
            case ["isa", code]:
                concepts = select.within(code)
            case ["refset"]:
                concepts = ConceptSet.refsets(release)
            case ["refset", code]:
                concepts = select.members(code)
            case ["ecl", expression]:
                concepts = select.ecl(expression)
            case ["scope", name]:
                concepts = select.scope(name)
            case _:
                raise not_found(f"{url!r} is no implicit value set. Use isa/, refset/, ecl/ or scope/.")
        return {release: Part(system, concepts)}

    def _composed(self, definition: ValueSet, depth: int) -> Members:
        compose = definition.compose
        if not compose:
            raise InputError(f"There is no `compose` in {definition.canonical}.")
        if compose.locked_date and not all(rule.version or not rule.system for rule in compose.include):
            raise not_supported("compose.lockedDate is not supported. Give each include a version.")
        members: Members = {}
        for rule in compose.include:
            for release, part in self._selected(rule, definition, depth, {}).items():
                members[release] = _union(members[release], part) if release in members else part
        included = {part.system.uri: part.system for part in members.values()}
        for rule in compose.exclude:
            for release, part in self._selected(rule, definition, depth, included).items():
                _require_one_version(part, members)
                if kept := members.get(release):
                    members[release] = replace(kept, concepts=kept.concepts - part.concepts)
        return _only_active(members) if compose.inactive is False else members

    def _selected(self, rule: Rule, owner: ValueSet, depth: int, included: dict[str, CodeSystem]) -> Members:
        """What a rule's system, concepts, filters and value sets have in common."""
        self.rules_left -= 1 + len(rule.filter) + len(rule.value_set)
        if self.rules_left < 0:
            raise too_costly(f"The value set has more than {MAX_VALUE_SET_RULES} rules, filters and imports.")
        self.codes_left -= len(rule.concept)
        if self.codes_left < 0:
            raise too_costly(f"The value set lists more than {MAX_LISTED_CODES:,} codes.")
        sources = [self.named(url, None, owner, depth + 1)[1] for url in rule.value_set]
        if rule.system:
            system = included.get(rule.system) if not rule.version else None
            system = system or self._system(rule.system, rule.version)
            sources.insert(0, {system.release.id: self._own_part(rule, system)})
        return reduce(_intersection, sources)

    def _own_part(self, rule: Rule, system: CodeSystem) -> Part:
        codes = [concept.code for concept in rule.concept]
        select = Selector(self.call.ts.pool, system, self.asked)
        sets = [select.filtered(f.property, f.op, f.value) for f in rule.filter]
        first = select.coded(*codes) if codes else ConceptSet.everything(system.release.id)
        return Part(system, reduce(and_, sets, first), codes or None)

    def _system(self, uri: str, version: str | None) -> CodeSystem:
        return self.call.system(uri, self.versions.get(uri) if version in (None, "*") else version)


def _union(a: Part, b: Part) -> Part:
    return Part(a.system, a.concepts | b.concepts, a.listed + b.listed if a.listed and b.listed else None)


def _intersection(a: Members, b: Members) -> Members:
    for part in b.values():
        _require_one_version(part, a)
    return {
        key: replace(part, concepts=part.concepts & b[key].concepts) for key, part in a.items() if key in b
    }


def _require_one_version(part: Part, others: Members) -> None:
    """Concept ids belong to one release, so sets from two would seem to have nothing in common."""
    for other in others.values():
        if other.system.uri == part.system.uri and other.system.release != part.system.release:
            raise not_supported(
                f"Two versions of {part.system.uri} cannot be intersected or subtracted: "
                f"{other.system.version} and {part.system.version}."
            )


def _only_active(members: Members) -> Members:
    return {
        release: replace(part, concepts=part.concepts & ConceptSet.active(release))
        for release, part in members.items()
    }
