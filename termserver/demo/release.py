"""Turns the sample's outline into RF2 rows."""

import hashlib
import uuid
from collections import defaultdict
from datetime import date
from pathlib import Path

import polars as pl

from termserver import snomed
from termserver.demo import rf2
from termserver.demo.metadata import MODEL_COMPONENT_NAME, RETIREMENT_REASONS, STRUCTURAL_CONCEPTS
from termserver.demo.outline import Entry, Outline, inferred_groups
from termserver.sctid import Component, make_id

_ROOT_NAME = "Demo concept - not SNOMED CT"
_MODULE_NAME = "termserver demo module"
_DIALECTS = (snomed.US_ENGLISH, snomed.GB_ENGLISH)

# Under a namespace of its own, an invented id cannot be taken for one of the International Edition's.
_NAMESPACE = 9_999_999

_STANDARD_IDS = {
    _ROOT_NAME: snomed.ROOT,
    MODEL_COMPONENT_NAME: snomed.MODEL_COMPONENT,
    **{name: code for code, name in STRUCTURAL_CONCEPTS.items()},
}


def write_outline(outline: Outline, target: Path) -> None:
    rows = _Rows(outline | {entry.name: entry for entry in _metadata()})
    package = rf2.Package("NotSnomedCT_TermserverDemo", "DEMO", concept_id(_MODULE_NAME), date(2026, 1, 1))
    package.write(target, rows.tables())


def concept_id(name: str) -> int:
    return _STANDARD_IDS.get(name) or _invented_id(Component.CONCEPT, name)


def _invented_id(component: Component, *identity: object) -> int:
    digest = int.from_bytes(hashlib.sha256(repr(identity).encode()).digest())
    return make_id(10**7 + digest % (9 * 10**7), component, _NAMESPACE)


def _metadata() -> list[Entry]:
    names = [*STRUCTURAL_CONCEPTS.values(), _MODULE_NAME]
    return [
        Entry(_ROOT_NAME, "root"),
        Entry(MODEL_COMPONENT_NAME, "metadata"),
        *(Entry(name, "metadata", [MODEL_COMPONENT_NAME]) for name in names),
    ]


class _Rows:
    def __init__(self, outline: Outline) -> None:
        self._outline = outline
        self._rows: dict[rf2.File, list[dict[str, object]]] = defaultdict(list)
        for entry in outline.values():
            self._add(rf2.CONCEPT, id=concept_id(entry.name), active=entry.active)
            self._add_terms(entry)
            self._add_relationships(entry)
            self._add_retirement(entry)

    def tables(self) -> list[rf2.Table]:
        return [(file, pl.DataFrame(rows)) for file, rows in self._rows.items()]

    def _add(self, file: rf2.File, **row: object) -> None:
        self._rows[file].append(row)

    def _add_member(self, file: rf2.File, refset: int, component: int, **fields: int) -> None:
        member = uuid.uuid5(uuid.NAMESPACE_OID, repr((refset, component, fields)))
        self._add(file, id=str(member), refsetId=refset, referencedComponentId=component, **fields)

    def _add_terms(self, entry: Entry) -> None:
        self._add_term(entry, f"{entry.name} ({entry.tag})", snomed.FSN, _DIALECTS)
        if entry.british_name:
            self._add_term(entry, entry.name, snomed.SYNONYM, (snomed.US_ENGLISH,))
            self._add_term(entry, entry.british_name, snomed.SYNONYM, (snomed.GB_ENGLISH,))
        else:
            self._add_term(entry, entry.name, snomed.SYNONYM, _DIALECTS)
        for synonym in entry.synonyms:
            self._add_term(entry, synonym, snomed.SYNONYM, _DIALECTS, snomed.ACCEPTABLE)
        if entry.definition:
            self._add_term(entry, entry.definition, snomed.DEFINITION, _DIALECTS)

    def _add_term(
        self,
        entry: Entry,
        term: str,
        type_id: int,
        dialects: tuple[int, ...],
        acceptability: int = snomed.PREFERRED,
    ) -> None:
        description = _invented_id(Component.DESCRIPTION, entry.name, term)
        self._add(
            rf2.TEXT_DEFINITION if type_id == snomed.DEFINITION else rf2.DESCRIPTION,
            id=description,
            conceptId=concept_id(entry.name),
            typeId=type_id,
            term=term,
        )
        for dialect in dialects:
            self._add_member(rf2.LANGUAGE, dialect, description, acceptabilityId=acceptability)

    def _add_relationships(self, entry: Entry) -> None:
        if entry.name == _ROOT_NAME:
            return
        is_a = tuple((STRUCTURAL_CONCEPTS[snomed.IS_A], parent) for parent in entry.parents or [_ROOT_NAME])
        for number, group in enumerate([is_a, *inferred_groups(self._outline, entry.name)]):
            for attribute, value in group:
                self._add(
                    rf2.RELATIONSHIP,
                    id=_invented_id(Component.RELATIONSHIP, entry.name, number, attribute, value),
                    active=entry.active,
                    sourceId=concept_id(entry.name),
                    destinationId=concept_id(value),
                    relationshipGroup=number,
                    typeId=concept_id(attribute),
                )

    def _add_retirement(self, entry: Entry) -> None:
        concept = concept_id(entry.name)
        for refset, successor in entry.successors:
            self._add_member(rf2.ASSOCIATION, refset, concept, targetComponentId=concept_id(successor))
        for reason in {RETIREMENT_REASONS[refset] for refset, _ in entry.successors}:
            self._add_member(rf2.ATTRIBUTE_VALUE, snomed.CONCEPT_INACTIVATION, concept, valueId=reason)
