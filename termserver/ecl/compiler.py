"""Compiles constraints. Sets are multiranges of concept ids, so AND, OR and MINUS are `*`, `+` and `-`."""

from collections import defaultdict
from collections.abc import Sequence

from termserver import snomed
from termserver.ecl import filters, members, refinements, syntax
from termserver.ecl.parsing import parse
from termserver.ecl.query import Builder, Query, call

# Which relatives each operator looks at, and how they combine with the focus.
OPERATORS = {
    "<": ("descendants", "{relatives}"),
    "<<": ("descendants", "{focus} + {relatives}"),
    "<!": ("children", "{relatives}"),
    "<<!": ("children", "{focus} + {relatives}"),
    ">": ("ancestors", "{relatives}"),
    ">>": ("ancestors", "{focus} + {relatives}"),
    ">!": ("parents", "{relatives}"),
    ">>!": ("parents", "{focus} + {relatives}"),
    "!!>": ("descendants", "{focus} - {relatives}"),
    "!!<": ("ancestors", "{focus} - {relatives}"),
}
# Null asks for every historical association. `replaced_by` is what OBO files call REPLACED BY.
HISTORY_PROFILES: dict[str, list[int | str] | None] = {
    "min": [snomed.SAME_AS],
    "mod": [snomed.SAME_AS, snomed.REPLACED_BY, snomed.WAS_A, snomed.PARTIALLY_EQUIVALENT_TO, "replaced_by"],
    "max": None,
}


def compile(expression: str) -> Query:
    """Needs no database, so whether the concepts exist shows only when the query runs."""
    compiler = Compiler()
    return compiler.query(compiler.concepts(parse(expression)))


class Compiler(Builder):
    def concepts(
        self, constraint: syntax.Constraint, among: str | None = None, *, inactive_too: bool = False
    ) -> str:
        match constraint:
            case syntax.Concept(code):
                return self._named([code])
            case syntax.AlternateId(scheme, code):
                return self.lookup(call("_ecl_alternate", self.bind(scheme, "text"), self.bind(code, "text")))
            case syntax.Anything():
                return self.step(call("_all_concepts", f"inactive_too => {inactive_too}".lower()))
            case syntax.Related(operator, focus):
                return self._related(operator, self.concepts(focus, inactive_too=inactive_too))
            case syntax.MemberOf():
                return members.member_of(self, constraint, among)
            case syntax.Compound("or", parts):
                return self._union(parts, among, inactive_too)
            case syntax.Compound("and", parts):
                return self._narrowed("*", sorted(parts, key=_reads_rows), among, inactive_too)
            case syntax.Compound(_, parts):
                return self._narrowed("-", parts, among, inactive_too)
            case syntax.Dotted(focus, attributes):
                return refinements.dotted(self, self.concepts(focus), attributes)
            case syntax.Refined(focus, refinement):
                return refinements.refined(self, self._within(focus, among, inactive_too), refinement)
            case syntax.Filtered(focus, blocks):
                inactive_too |= any(block.rows == "concept" and block.sets_activity for block in blocks)
                return filters.filtered(self, self._within(focus, among, inactive_too), blocks)
            case syntax.WithHistory(focus, associations):
                return self._with_history(self.concepts(focus, inactive_too=inactive_too), associations)

    def _named(self, codes: list[str]) -> str:
        self.named_codes += codes
        return self.lookup(call("_ecl_named", self.bind(codes, "text[]")))

    def _related(self, operator: str, focus: str) -> str:
        kind, combination = OPERATORS[operator]
        relatives = call("_relatives", focus, f"'{kind}'")
        return self.step(combination.format(focus=focus, relatives=relatives))

    def _within(self, constraint: syntax.Constraint, among: str | None, inactive_too: bool) -> str:
        concepts = self.concepts(constraint, among, inactive_too=inactive_too)
        return self.step(f"{among} * {concepts}") if among else concepts

    def _narrowed(
        self, operator: str, parts: Sequence[syntax.Constraint], among: str | None, inactive_too: bool
    ) -> str:
        """AND or MINUS. Each part need only be worked out among the concepts that are left."""
        left = self._within(parts[0], among, inactive_too)
        for part in parts[1:]:
            left = self.step(f"{left} {operator} {self.concepts(part, left, inactive_too=inactive_too)}")
        return left

    def _union(self, parts: Sequence[syntax.Constraint], among: str | None, inactive_too: bool) -> str:
        """Value sets are often thousands of `a OR << b`: those under one operator are looked up together."""
        codes_under: dict[str | None, list[str]] = defaultdict(list)
        sets = []
        for part in parts:
            match part:
                case syntax.Concept(code):
                    codes_under[None].append(code)
                case syntax.Related(operator, syntax.Concept(code)):  # One concept is its own top and bottom.
                    codes_under[None if operator.startswith("!!") else operator].append(code)
                case _:
                    sets.append(self.concepts(part, among, inactive_too=inactive_too))
        for shared, codes in codes_under.items():
            sets.append(self._related(shared, self._named(codes)) if shared else self._named(codes))
        return self.step(" + ".join(sets))

    def _with_history(self, focus: str, associations: syntax.Constraint | str) -> str:
        if isinstance(associations, str):
            profile = HISTORY_PROFILES[associations]
            refsets = self.bind(profile and list(map(str, profile)), "text[]")
        else:
            refsets = self.lookup(call("_refsets", self.codes(associations)))
        return self.step(f"{focus} + {call('_ecl_history', focus, refsets)}")


def _reads_rows(constraint: syntax.Constraint) -> bool:
    return isinstance(constraint, syntax.MemberOf | syntax.Refined | syntax.Filtered)
