"""Compiles attributes, groups and dots. Each attribute selects relationship rows, which are then counted."""

from collections.abc import Sequence
from decimal import Decimal

from termserver.ecl import comparisons, syntax
from termserver.ecl.errors import EclUnsupportedError
from termserver.ecl.query import Builder, call

ANY_TYPE, ANY_CONCEPT = "null::text[]", "null::int4multirange"
ANY_VALUE = syntax.Comparison("=", syntax.Anything())


def dotted(builder: Builder, focus: str, attributes: Sequence[syntax.Constraint]) -> str:
    for name in attributes:
        links = call("_ecl_links", focus, builder.codes(name), ANY_CONCEPT)
        focus = builder.step(f"termserver._set(array(select distinct destination_id from {links}))")
    return focus


def refined(builder: Builder, focus: str, refinement: syntax.Refinement) -> str:
    match refinement:
        case syntax.Conditions("or", parts):
            return builder.step(" + ".join(refined(builder, focus, part) for part in parts))
        case syntax.Conditions(_, parts):
            for part in parts:
                focus = refined(builder, focus, part)
            return focus
        case syntax.Group(_, inside):
            owners = _groups(builder, focus, inside)
        case syntax.Attribute(is_reversed=True):
            owners = _reversed(builder, focus, refinement)
        case syntax.Attribute():
            owners = f"select source_id from ({_rows(builder, focus, refinement)}) as found"
    least, most = refinement.cardinality.least, refinement.cardinality.most
    bounds = f"{least}, {'null' if most is None else most}"
    return builder.step(f"termserver._ecl_counted({focus}, array({owners}), {bounds})")


def _rows(builder: Builder, focus: str, attribute: syntax.Attribute) -> str:
    """The source and group of each relationship or concrete value that satisfies an attribute."""
    types, comparison = builder.codes(attribute.name), attribute.comparison
    if comparison == ANY_VALUE:
        return _all_rows(focus, types)
    if isinstance(comparison.value, syntax.Constraint):
        rows = call("_ecl_links", focus, types, _other_ends(builder, comparison))
    else:
        rows = f"{call('_ecl_values', focus, types)} where {_value_condition(builder, comparison)}"
    return f"select source_id, group_number from {rows}"


def _all_rows(focus: str, types: str) -> str:
    sources = call("_ecl_links", focus, types, ANY_CONCEPT), call("_ecl_values", focus, types)
    return " union all ".join(f"select source_id, group_number from {source}" for source in sources)


def _other_ends(builder: Builder, comparison: syntax.Comparison) -> str:
    if not isinstance(comparison.value, syntax.Constraint):
        raise EclUnsupportedError("A reversed attribute must be compared with concepts, not with a value.")
    if comparison == ANY_VALUE:
        return ANY_CONCEPT
    named = builder.concepts(comparison.value, inactive_too=True)
    if comparison.operator == "=":
        return named
    return f"{builder.concepts(syntax.Anything(), inactive_too=True)} - {named}"


def _value_condition(builder: Builder, comparison: syntax.Comparison) -> str:
    match comparison.value:
        case bool(truth):
            return f"truth {comparison.operator} {builder.bind(truth, 'boolean')}"
        case Decimal() as number:
            return f"number {comparison.operator} {builder.bind(number, 'numeric')}"
        case syntax.Texts() as texts:
            found = comparisons.has_text(builder, "string", texts, by_default="exact")
            return f"string is not null and {comparisons.as_asked(comparison, found)}"
        case _:
            raise EclUnsupportedError(f"An attribute's text cannot be compared with {comparison.operator}.")


def _reversed(builder: Builder, focus: str, attribute: syntax.Attribute) -> str:
    """A reversed cardinality counts source concepts, not relationships."""
    links = call(
        "_ecl_links", _other_ends(builder, attribute.comparison), builder.codes(attribute.name), focus
    )
    return f"select destination_id from {links} group by destination_id, source_id"


def _groups(builder: Builder, focus: str, inside: syntax.Refinement) -> str:
    """The source of each group that satisfies a refinement. Group 0 holds what is in no group."""
    selections: list[str] = []

    def condition(refinement: syntax.Refinement) -> str:
        if isinstance(refinement, syntax.Conditions):
            return "(" + f" {refinement.joiner} ".join(map(condition, refinement.parts)) + ")"
        if not isinstance(refinement, syntax.Attribute) or refinement.is_reversed:
            raise EclUnsupportedError(
                "A reversed attribute has no meaning in a group. Move it out of the braces."
            )
        selections.append(_rows(builder, focus, refinement))
        count, bounds = f"count(*) filter (where attribute = {len(selections)})", refinement.cardinality
        if bounds.most is None:
            return f"{count} >= {bounds.least}"
        return f"{count} between {bounds.least} and {bounds.most}"

    having = condition(inside)
    if _holds_for_no_rows(inside):  # Then groups in which no attribute selects a row count too.
        selections.append(_all_rows(focus, ANY_TYPE))
    rows = "\n        union all ".join(
        f"select {number} as attribute, * from ({selection}) as found"
        for number, selection in enumerate(selections, 1)
    )
    return (
        f"\n      select source_id from (\n        {rows}\n      ) as tagged"
        f"\n      where group_number > 0 group by source_id, group_number having {having}"
    )


def _holds_for_no_rows(refinement: syntax.Refinement) -> bool:
    if isinstance(refinement, syntax.Conditions):
        return (all if refinement.joiner == "and" else any)(map(_holds_for_no_rows, refinement.parts))
    return refinement.cardinality.least == 0
