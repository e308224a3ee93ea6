"""Compiles description and concept filters, and those that every kind of row has."""

import re
from collections.abc import Sequence

from termserver import dialects, snomed
from termserver.ecl import comparisons, syntax
from termserver.ecl.errors import EclUnsupportedError
from termserver.ecl.query import RELEASE, Builder, call

# What each keyword compares, in a row named `r`.
COLUMNS = {
    "active": "r.active",
    "moduleid": "r.module",
    "effectivetime": "r.effective_time",
    "term": "r.term",
    "id": "r.code",
    "language": "split_part(r.language, '-', 1)",
    "type": "r.type",
    "typeid": f"case r.type when 'fsn' then '{snomed.FSN}' when 'synonym' then '{snomed.SYNONYM}' "
    f"when 'definition' then '{snomed.DEFINITION}' end",
    "definitionstatus": "case r.primitive when true then 'primitive' when false then 'defined' end",
    "definitionstatusid": f"case r.primitive when true then '{snomed.PRIMITIVE}' "
    f"when false then '{snomed.DEFINED}' end",
}
# The filters whose column can hold only a few concepts, with the keyword as ECL spells it.
POSSIBLE_IDS = {
    "typeid": ("typeId", [snomed.FSN, snomed.SYNONYM, snomed.DEFINITION]),
    "definitionstatusid": ("definitionStatusId", [snomed.PRIMITIVE, snomed.DEFINED]),
}


def filtered(builder: Builder, focus: str, blocks: Sequence[syntax.FilterBlock]) -> str:
    for block in blocks:
        if block.rows == "member":
            raise EclUnsupportedError("A member filter must come straight after `^` and its reference set.")
        conditions = [condition(builder, each) for each in block.filters]
        if block.rows == "description" and not block.sets_activity:
            conditions.insert(0, "r.active")
            focus = _narrowed_by_index(builder, focus, block.filters)
        key = "r.id" if block.rows == "concept" else "r.concept_id"
        rows = selection(key, f"stored_{block.rows}", [is_in(builder, key, focus), *conditions])
        focus = builder.step(f"termserver._set({rows})")
    return focus


def selection(column: str, table: str, conditions: Sequence[str]) -> str:
    """An array of a column's values, from the release's rows that meet the conditions."""
    where = "\n        and ".join([f"r.release_id = {RELEASE}", *conditions])
    return f"array(\n      select {column} from termserver.{table} r\n      where {where})"


def is_in(builder: Builder, key: str, concepts: str) -> str:
    return f"{key} = any ({builder.step(f'termserver._ids({concepts})')}::integer[])"


def condition(builder: Builder, filter: syntax.Filter) -> str:
    comparison = filter.comparison
    if isinstance(comparison.value, syntax.Dialects):
        in_any = " or ".join(_in_dialect(builder, dialect) for dialect in comparison.value.alternatives)
        return comparisons.as_asked(comparison, in_any)
    _require_possible(builder, filter)
    return compared(builder, COLUMNS[filter.name], comparison)


def _require_possible(builder: Builder, filter: syntax.Filter) -> None:
    """A value that no row can have is a mistake, which an empty set would hide."""
    value = filter.comparison.value
    if filter.name == "language" and isinstance(value, syntax.Words):
        builder.lookup(call("_ecl_require_languages", builder.bind(list(value.alternatives), "text[]")))
    elif filter.name in POSSIBLE_IDS and isinstance(value, syntax.Constraint):
        keyword, ids = POSSIBLE_IDS[filter.name]
        possible = builder.bind(list(map(str, ids)), "text[]")
        builder.lookup(f"termserver._ecl_require_one_of('{keyword}', {builder.codes(value)}, {possible})")


def compared(builder: Builder, column: str, comparison: syntax.Comparison) -> str:
    match comparison.value:
        case syntax.Times() as times:
            return comparisons.is_at_time(builder, column, comparison.operator, times)
        case syntax.Texts() as texts:
            return comparisons.as_asked(comparison, comparisons.has_text(builder, column, texts))
        case syntax.Words(words):
            return comparisons.as_asked(comparison, f"{column} = any ({builder.bind(list(words), 'text[]')})")
        case concepts if isinstance(concepts, syntax.Constraint):
            among = comparisons.is_among(builder, column, concepts)
            return f"{column} is not null and {comparisons.as_asked(comparison, among)}"
        case truth_or_number:
            sql_type = "boolean" if isinstance(truth_or_number, bool) else "numeric"
            return f"({column})::{sql_type} {comparison.operator} {builder.bind(truth_or_number, sql_type)}"


def _in_dialect(builder: Builder, dialect: syntax.Dialect) -> str:
    if isinstance(alias := dialect.refsets, str):
        known = builder.bind(dialects.refset_of(alias), "text")
        refsets = builder.lookup(call("_ecl_dialect", builder.bind(alias, "text"), known))
    elif isinstance(alias, syntax.Concept):
        code = builder.bind(alias.code, "text")
        refsets = builder.lookup(call("_ecl_dialect", code, code))
    else:
        refsets = builder.codes(alias)
    # Null stands for every refset, and any array that is not empty overlaps itself.
    return " or ".join(
        f"coalesce(r.{mark}_in && coalesce({refsets}, r.{mark}_in), false)"
        for mark in dialect.acceptabilities or ("preferred", "acceptable")
    )


def _narrowed_by_index(builder: Builder, focus: str, filters: Sequence[syntax.Filter]) -> str:
    """Leave out the concepts that the word index rules out, so that fewer descriptions are read."""
    for each in filters:
        if each.comparison.operator == "=" and isinstance(texts := each.comparison.value, syntax.Texts):
            starts = [builder.bind(_word_starts(text), "text") for text in texts.alternatives]
            focus = builder.step(" + ".join(call("_ecl_candidates", focus, words) for words in starts))
    return focus


def _word_starts(text: syntax.Text) -> str:
    """Text whose words each start a word of every term that matches."""
    if text.technique == "wild":
        return " ".join(re.findall(r"(?:^| )([A-Za-z]+)", text.escaped))
    return comparisons.unescaped(text)
