"""Builds the syntax tree as the parser goes: one method for each rule of grammar.lark."""

from dataclasses import replace
from datetime import date
from decimal import Decimal
from typing import Any, cast

from lark import Token, Transformer, v_args

from termserver import snomed
from termserver.ecl import syntax
from termserver.ecl.errors import EclUnsupportedError

BRIEF_OPERATORS = {
    "descendantof": "<",
    "descendantorselfof": "<<",
    "childof": "<!",
    "childorselfof": "<<!",
    "ancestorof": ">",
    "ancestororselfof": ">>",
    "parentof": ">!",
    "parentorselfof": ">>!",
    "top": "!!>",
    "bottom": "!!<",
}
FULL_WORDS = {"syn": "synonym", "def": "definition", "fullyspecifiedname": "fsn"}
ACCEPTABILITIES = {
    **dict.fromkeys(["prefer", "preferred", str(snomed.PREFERRED)], "preferred"),
    **dict.fromkeys(["accept", "acceptable", str(snomed.ACCEPTABLE)], "acceptable"),
}


class Misplaced(Exception):
    """A token that the grammar lets through, but the language does not."""

    def __init__(self, token: Token, reason: str) -> None:
        self.position, self.reason = token.start_pos or 0, reason


@v_args(inline=True)
class TreeBuilder(Transformer[Token, syntax.Constraint]):
    def concept(self, code: Token) -> syntax.Concept:
        return syntax.Concept(str(code))

    def anything(self, _: Token) -> syntax.Anything:
        return syntax.Anything()

    def alternate_id(self, identifier: Token) -> syntax.AlternateId:
        return syntax.AlternateId(*identifier.strip('"').split("#", 1))

    def fields(self, *names: Token) -> tuple[str, ...]:
        return tuple("*" if name.type == "ANY" else name.lower() for name in names)

    def member_of(self, fields: tuple[str, ...] | None, refsets: syntax.Constraint) -> syntax.MemberOf:
        return syntax.MemberOf(refsets, fields or ())

    def operand(self, operator: Token | None, focus: syntax.Constraint, *rest: Any) -> syntax.Constraint:
        *blocks, history = rest
        while blocks and blocks[0].rows == "member" and isinstance(focus, syntax.MemberOf):
            focus = replace(focus, filters=focus.filters + blocks.pop(0).filters)
        if operator:
            focus = syntax.Related(BRIEF_OPERATORS.get(operator.lower(), str(operator)), focus)
        if blocks:
            focus = syntax.Filtered(focus, tuple(blocks))
        return syntax.WithHistory(focus, history) if history else focus

    def history(self, associations: Token | syntax.Constraint | None) -> syntax.Constraint | str:
        if isinstance(associations, Token):
            return associations[1:].lower()
        return "max" if associations is None or isinstance(associations, syntax.Anything) else associations

    def compound(self, *items: Any) -> syntax.Compound:
        return syntax.Compound(_only_joiner(items[1::2]), items[::2])

    def concept_list(self, *concepts: syntax.Concept) -> syntax.Compound:
        return syntax.Compound("or", concepts)

    def dotted(self, focus: syntax.Constraint, *attributes: syntax.Constraint) -> syntax.Dotted:
        return syntax.Dotted(focus, attributes)

    def refined(self, focus: syntax.Constraint, refinement: syntax.Refinement) -> syntax.Refined:
        return syntax.Refined(focus, refinement)

    def conditions(self, *items: Any) -> syntax.Conditions:
        joiner = _only_joiner(items[1::2])
        if joiner == "minus":
            raise Misplaced(
                items[1], "MINUS cannot join attributes; put brackets around the refined concepts"
            )
        return syntax.Conditions(joiner, items[::2])

    def attribute(
        self,
        cardinality: syntax.Cardinality | None,
        reverse: Token | None,
        name: syntax.Constraint,
        comparison: syntax.Comparison,
    ) -> syntax.Attribute:
        return syntax.Attribute(cardinality or syntax.Cardinality(), bool(reverse), name, comparison)

    def group(
        self, cardinality: syntax.Cardinality | None, brace: Token, refinement: syntax.Refinement
    ) -> syntax.Group:
        if _has_group(refinement):
            raise Misplaced(brace, "a group cannot hold another group")
        return syntax.Group(cardinality or syntax.Cardinality(), refinement)

    def cardinality(self, least: Token, most: Token) -> syntax.Cardinality:
        if most.type == "MANY":
            return syntax.Cardinality(int(least))
        if int(least) > int(most):
            raise Misplaced(least, "the minimum is above the maximum")
        return syntax.Cardinality(int(least), int(most))

    def comparison(self, operator: Token, value: Any) -> syntax.Comparison:
        if operator.type == "EQUALITY":
            return syntax.Comparison("=" if operator == "=" else "!=", value)
        if isinstance(value, syntax.Texts):  # Text has no order, so these must be dates.
            value = _times(operator, value)
        return syntax.Comparison(str(operator), value)

    def number(self, number: Token) -> Decimal:
        return Decimal(number[1:])

    def truth(self, truth: Token) -> bool:
        return truth.lower() == "true"

    def text(self, technique: Token | None, string: Token) -> syntax.Text:
        return syntax.Text(technique and technique.lower(), string[1:-1])

    def texts(self, *texts: syntax.Text) -> syntax.Texts:
        return syntax.Texts(texts)

    def words(self, *words: Token) -> syntax.Words:
        return syntax.Words(tuple(FULL_WORDS.get(word.lower(), word.lower()) for word in words))

    def description_filters(self, *filters: syntax.Filter) -> syntax.FilterBlock:
        return syntax.FilterBlock("description", filters)

    def concept_filters(self, *filters: syntax.Filter) -> syntax.FilterBlock:
        return syntax.FilterBlock("concept", filters)

    def member_filters(self, *filters: syntax.Filter) -> syntax.FilterBlock:
        return syntax.FilterBlock("member", filters)

    def filter(self, name: Token, operator: Token, value: Any) -> syntax.Filter:
        if name.type == "TERM" and not all(text.escaped for text in value.alternatives):
            raise Misplaced(operator, "the term to look for is empty")
        return self.field_filter(name, self.comparison(operator, value))

    def field_filter(self, name: Token, comparison: syntax.Comparison) -> syntax.Filter:
        return syntax.Filter(name.lower(), comparison)

    def time_filter(self, name: Token, operator: Token, texts: syntax.Texts) -> syntax.Filter:
        return self.filter(name, operator, _times(operator, texts))

    def active_filter(self, name: Token, operator: Token, activity: Token) -> syntax.Filter:
        known = {"1": True, "true": True, "0": False, "false": False}
        return self.filter(name, operator, known.get(activity.lower(), syntax.Anything()))

    def dialect_filter(
        self,
        name: Token,
        operator: Token,
        dialects: tuple[syntax.Dialect, ...],
        shared: tuple[str, ...] | None,
    ) -> syntax.Filter:
        marked = (replace(each, acceptabilities=each.acceptabilities or shared or ()) for each in dialects)
        return self.filter(name, operator, syntax.Dialects(tuple(marked)))

    def listed(self, *dialects: syntax.Dialect) -> tuple[syntax.Dialect, ...]:
        return dialects

    def dialect(
        self, refsets: Token | syntax.Constraint, marks: tuple[str, ...] | None = None
    ) -> syntax.Dialect:
        return syntax.Dialect(refsets.lower() if isinstance(refsets, Token) else refsets, marks or ())

    def acceptabilities(self, *marks: Token) -> tuple[str, ...]:
        for mark in marks:
            if mark.lower() not in ACCEPTABILITIES:
                raise EclUnsupportedError(f"The acceptability {mark} is neither Preferred nor Acceptable.")
        return tuple(ACCEPTABILITIES[mark.lower()] for mark in marks)


def _only_joiner(tokens: tuple[Token, ...]) -> syntax.Joiner:
    first, *others = ("and" if token == "," else token.lower() for token in tokens)
    for token, joiner in zip(tokens[1:], others, strict=True):
        if joiner != first or joiner == "minus":
            raise Misplaced(token, f"{joiner.upper()} after {first.upper()} is ambiguous; add brackets")
    return cast(syntax.Joiner, first)


def _has_group(refinement: syntax.Refinement) -> bool:
    if isinstance(refinement, syntax.Conditions):
        return any(map(_has_group, refinement.parts))
    return isinstance(refinement, syntax.Group)


def _times(operator: Token, texts: syntax.Texts) -> syntax.Times:
    for text in texts.alternatives:
        if text.technique or not (text.escaped == "" or _is_date(text.escaped)):
            raise Misplaced(operator, 'a date must follow here, written as "YYYYMMDD"')
    return syntax.Times(tuple(text.escaped for text in texts.alternatives))


def _is_date(text: str) -> bool:
    try:
        return len(text) == 8 and text.isdigit() and bool(date.fromisoformat(text))
    except ValueError:
        return False
