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


def member_of(builder: Builder, node: syntax.MemberOf) -> str:
    field, *others = node.fields or (COMPONENT,)
    if others or field == "*":
        raise EclUnsupportedError(
            "`^ [...]` with several fields gives rows, not concepts. "
            "Name one field, or query the view refset_member."
        )
    refsets = builder.step(call("_ecl_refsets", builder.codes(node.refsets))) + "::text[]"
    conditions = [f"r.refset_code = any ({refsets})"]
    if not syntax.FilterBlock("member", node.filters).sets_activity:
        conditions.append("r.active")
    # A field's name is checked even where no row gets as far as its condition.
    fields = {name: _field(builder, refsets, name) for name in _field_names(node)}
    conditions += [_condition(builder, each, fields) for each in node.filters]
    if field == COMPONENT:
        found = f"termserver._set({filters.selection('r.concept_id', 'stored_member', conditions)})"
    else:
        values = filters.selection(fields[field], "stored_member", conditions)
        found = call("_ecl_field_concepts", builder.bind(field, "text"), values)
    own = [name for name in fields if name not in COMMON_FIELDS]
    checks = [f"{_key(builder, refsets, name)} is not null" for name in own]
    return builder.step(f"{found} where {' and '.join(checks)}" if checks else found)


def _field_names(node: syntax.MemberOf) -> list[str]:
    return [*node.fields, *(each.name for each in node.filters if each.name not in ROW_FILTERS)]


def _key(builder: Builder, refsets: str, name: str) -> str:
    """The field's name as the refsets spell it."""
    return builder.step(call("_ecl_field", refsets, builder.bind(name, "text")))


def _field(builder: Builder, refsets: str, name: str) -> str:
    return (
        COMMON_FIELDS.get(name) or TARGET_FIELDS.get(name) or f"(r.fields ->> {_key(builder, refsets, name)})"
    )


def _condition(builder: Builder, filter: syntax.Filter, fields: dict[str, str]) -> str:
    if filter.name in ROW_FILTERS:
        return filters.condition(builder, filter)
    comparison, column = filter.comparison, fields[filter.name]
    if (
        filter.name == COMPONENT
        and comparison.operator == "="
        and isinstance(comparison.value, syntax.Constraint)
    ):
        return filters.is_in(builder, "r.concept_id", builder.concepts(comparison.value, inactive_too=True))
    if isinstance(comparison.value, syntax.Texts):
        return filters.compared(builder, column, comparison)
    if isinstance(comparison.value, syntax.Times):
        return filters.compared(builder, f"nullif({column}, '')::date", comparison)
    return filters.compared(builder, f"nullif({column}, '')", comparison)
