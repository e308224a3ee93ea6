"""Compiles `^`, with its field and its member filters."""

from termserver.ecl import filters, syntax
from termserver.ecl.errors import EclUnsupportedError
from termserver.ecl.query import Builder, call

COMPONENT = "referencedcomponentid"
ROW_FILTERS = ("active", "moduleid", "effectivetime")
COMMON_FIELDS = {
    COMPONENT: "r.component_code",
    "refsetid": "r.refset_code",
    "moduleid": "r.module",
    "id": "r.code",
}
# These fields are kept in a column too, which is much quicker to read than JSON.
TARGET_FIELDS = {
    "maptarget": "case when r.kind = 'map' then coalesce(r.target, '') end",
    "targetcomponentid": "case when r.kind in ('replacement', 'alternative', 'association') then r.target "
    "else r.fields ->> 'targetComponentId' end",
}


def member_of(builder: Builder, node: syntax.MemberOf, among: str | None) -> str:
    field, *others = node.fields or (COMPONENT,)
    if others or field == "*":
        raise EclUnsupportedError(
            "`^ [...]` with several fields gives rows, not concepts. "
            "Name one field, or query the view refset_member."
        )
    refsets = builder.lookup(call("_refsets", builder.codes(node.refsets))) + "::text[]"
    if among and field == COMPONENT and not node.filters:
        return builder.step(call("_members_among", refsets, among))
    conditions = [f"r.refset_code = any ({refsets})"]
    if not syntax.FilterBlock("member", node.filters).sets_activity:
        conditions.append("r.active")
    conditions += [_condition(builder, refsets, each) for each in node.filters]
    if field == COMPONENT:
        return builder.step(
            f"termserver._set({filters.selection('r.concept_id', 'stored_member', conditions)})"
        )
    values = filters.selection(_field(builder, refsets, field), "stored_member", conditions)
    return builder.step(call("_ecl_field_concepts", builder.bind(field, "text"), values))


def _field(builder: Builder, refsets: str, name: str) -> str:
    if name in COMMON_FIELDS:
        return COMMON_FIELDS[name]
    key = builder.lookup(call("_ecl_field", refsets, builder.bind(name, "text")))
    return TARGET_FIELDS.get(name, f"(r.fields ->> {key})")


def _condition(builder: Builder, refsets: str, filter: syntax.Filter) -> str:
    if filter.name in ROW_FILTERS:
        return filters.condition(builder, filter)
    comparison, column = filter.comparison, _field(builder, refsets, filter.name)
    names_members = filter.name == COMPONENT and comparison.operator == "="
    match comparison.value:
        case syntax.Texts():
            return filters.compared(builder, column, comparison)
        case syntax.Times():
            return filters.compared(builder, f"nullif({column}, '')::date", comparison)
        case value if names_members and isinstance(value, syntax.Constraint):
            return filters.is_in(builder, "r.concept_id", builder.concepts(value, inactive_too=True))
        case _:
            return filters.compared(builder, f"nullif({column}, '')", comparison)
