"""Recognising a file by its header, and the table that its rows go to.

The tables are a stored format: a release keeps them, and later files are loaded on top of them.
Each holds the latest row for every id, whether active or not, and a null `effective_time` means unpublished.
Their columns are the names on the left below; `member` has those of `termserver.content.MEMBERS`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import polars as pl

from termserver import snomed
from termserver.content import MemberKind

from . import fields
from .fields import Field

Columns = Mapping[str, tuple[str, Field]]  # A table's column: its heading in the file, and its kind.

_COMPONENT: Columns = {
    "code": ("id", fields.ID),
    "effective_time": ("effectiveTime", fields.DATE),
    "active": ("active", fields.ACTIVE),
    "module": ("moduleId", fields.ID),
}
_ATTRIBUTE: Columns = {
    **_COMPONENT,
    "source_code": ("sourceId", fields.ID),
    "type_code": ("typeId", fields.ID),
    "group_number": ("relationshipGroup", fields.GROUP),
    "characteristic": ("characteristicTypeId", fields.TYPE_ID),
}
_MEMBER: Columns = {
    **_COMPONENT,
    "code": ("id", fields.UUID),
    "refset_code": ("refsetId", fields.ID),
    "component_code": ("referencedComponentId", fields.ID),
}
TABLES: Mapping[str, Columns] = {
    "language": {
        **_MEMBER,
        "code": ("id", fields.COMPACT_UUID),
        "preferred": ("acceptabilityId", fields.PREFERRED),
    },
    "member": _MEMBER,
    "concept": {**_COMPONENT, "primitive": ("definitionStatusId", fields.PRIMITIVE)},
    "description": {
        **_COMPONENT,
        "concept_code": ("conceptId", fields.ID),
        "language": ("languageCode", fields.LANGUAGE),
        "type_code": ("typeId", fields.TYPE_ID),
        "term": ("term", fields.TERM),
        "case_significance": ("caseSignificanceId", fields.ID),
    },
    "relationship": {**_ATTRIBUTE, "destination_code": ("destinationId", fields.ID)},
    "concrete_value": {**_ATTRIBUTE, "value": ("value", fields.CONCRETE_VALUE)},
}

# The standard refsets' own fields, so that neither the header's letter case nor the file's name matters.
_STANDARD_FIELDS = {
    "c": "targetComponentId valueId correlationId mapCategoryId attributeDescription attributeType "
    "descriptionFormat domainId ruleStrengthId contentTypeId mrcmRuleRefsetId linkedToId typeId",
    "i": "mapGroup mapPriority mapBlock attributeOrder descriptionLength grouped order",
    "s": "mapTarget mapSource mapRule mapAdvice owlExpression sourceEffectiveTime targetEffectiveTime query "
    "annotation attributeCardinality attributeInGroupCardinality rangeConstraint attributeRule guideURL "
    "domainConstraint parentDomain proximalPrimitiveConstraint proximalPrimitiveRefinement "
    "domainTemplateForPrecoordination domainTemplateForPostcoordination languageDialectCode",
}
_STANDARD = {
    name.lower(): (name, letter) for letter, names in _STANDARD_FIELDS.items() for name in names.split()
}
_STANDARD["targetcomponent"] = _STANDARD["targetcomponentid"]  # Its name in early releases.
_FIELD_OF_LETTER = {"c": fields.OPTIONAL_ID, "i": fields.INTEGER, "s": fields.TEXT}

_INACTIVATION_REFSETS = [snomed.CONCEPT_INACTIVATION, snomed.DESCRIPTION_INACTIVATION]
_REPLACEMENT_REFSETS = [snomed.SAME_AS, snomed.REPLACED_BY]
_ALTERNATIVE_REFSETS = [
    snomed.POSSIBLY_EQUIVALENT_TO,
    snomed.POSSIBLY_REPLACED_BY,
    snomed.PARTIALLY_EQUIVALENT_TO,
    snomed.WAS_A,
    snomed.SIMILAR_TO,
    snomed.ALTERNATIVE,
]


@dataclass(frozen=True)
class Layout:
    table: str
    fields: Mapping[str, Field]  # By heading, in the file's order.
    columns: Mapping[str, pl.Expr]  # The table's columns, from those fields.


def recognise(header: Sequence[str], pattern: str = "") -> Layout | None:
    """The layout of a file with this header. `pattern` types a refset's own fields: see `field_pattern`."""
    headings = {heading.lower(): heading for heading in header}
    if len(headings) < len(header):
        return None
    for table, columns in TABLES.items():
        if all(heading.lower() in headings for heading, _ in columns.values()):
            parsed = dict.fromkeys(header, fields.TEXT)
            parsed |= {headings[heading.lower()]: field for heading, field in columns.values()}
            selected = {
                name: pl.nth(header.index(headings[heading.lower()]))
                for name, (heading, _) in columns.items()
            }
            if table == "member":
                common = {heading.lower() for heading, _ in columns.values()}
                own = _own_fields([heading for heading in header if heading.lower() not in common], pattern)
                parsed |= {heading: field for heading, (_, field) in own.items()}
                values = {
                    name: _json_value(pl.nth(header.index(heading)), field)
                    for heading, (name, field) in own.items()
                }
                selected |= _member_columns(selected["refset_code"], values)
            return Layout(table, parsed, selected)
    return None


def lacking(header: Sequence[str]) -> list[str]:
    """The headings that would make this the header of the table that it is most like."""
    present = {heading.lower() for heading in header}
    layouts = [[heading for heading, _ in columns.values()] for columns in TABLES.values()]
    nearest = max(
        layouts, key=lambda headings: (sum(name.lower() in present for name in headings), -len(headings))
    )
    return [heading for heading in nearest if heading.lower() not in present]


def blank_layout(table: str) -> Layout:
    layout = recognise([heading for heading, _ in TABLES[table].values()])
    assert layout
    return layout


def _own_fields(headings: list[str], pattern: str) -> dict[str, tuple[str, Field]]:
    letters = pattern if len(pattern) == len(headings) else "s" * len(headings)
    own = {}
    for heading, declared in zip(headings, letters, strict=True):
        name, letter = _STANDARD.get(heading.lower(), (heading, declared))
        own[heading] = name, _FIELD_OF_LETTER[letter]
    return own


def _json_value(value: pl.Expr, field: Field) -> pl.Expr:
    if field is fields.TEXT:
        return value.fill_null("")
    return value if field is fields.INTEGER else value.cast(pl.String)


def _member_columns(refset: pl.Expr, values: dict[str, pl.Expr]) -> dict[str, pl.Expr]:
    def kind(name: MemberKind) -> pl.Expr:
        return pl.lit(name.value, pl.Enum(MemberKind))

    target, meaning = pl.lit(None, pl.String), kind(MemberKind.OTHER if values else MemberKind.SIMPLE)
    if "mapTarget" in values:
        target, meaning = pl.when(values["mapTarget"] != "").then(values["mapTarget"]), kind(MemberKind.MAP)
    elif "targetComponentId" in values:
        target = values["targetComponentId"]
        meaning = (
            pl.when(refset.is_in(_REPLACEMENT_REFSETS))
            .then(kind(MemberKind.REPLACEMENT))
            .when(refset.is_in(_ALTERNATIVE_REFSETS))
            .then(kind(MemberKind.ALTERNATIVE))
            .otherwise(kind(MemberKind.ASSOCIATION))
        )
    elif "valueId" in values:
        target = values["valueId"]
        meaning = (
            pl.when(refset.is_in(_INACTIVATION_REFSETS)).then(kind(MemberKind.REASON)).otherwise(meaning)
        )
    as_json = (
        pl.struct(value.alias(name) for name, value in values.items()).struct.json_encode()
        if values
        else pl.lit("{}")
    )
    return {"kind": meaning, "target": target, "fields": as_json}
