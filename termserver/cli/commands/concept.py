"""`concept`: everything about one code."""

from collections.abc import Iterator
from typing import NamedTuple

import click

from termserver.cli.app import main
from termserver.cli.options import client, query_options
from termserver.cli.output import as_cell, chosen_format, print_rows, printable
from termserver.results import Concept


class Fact(NamedTuple):
    section: str
    type: str | None = None
    group: int | None = None
    concept_code: str | None = None
    concept_name: str | None = None
    value: str | None = None
    detail: str | None = None


@main.command()
@click.argument("code")
@click.option("--language", metavar="TAG", help="A language or dialect, such as es or en-GB.")
@query_options
def concept(code: str, language: str | None) -> None:
    """Show a concept's names, relatives, attributes, refsets and maps."""
    facts = list(_facts(client().concept(code, language)))
    if chosen_format() == "table":
        _print_outline(facts)
    else:
        print_rows(Fact._fields, facts)


def _facts(found: Concept) -> Iterator[Fact]:
    status = "active" if found.active else "retired"
    yield Fact(
        "concept", found.semantic_tag, None, found.concept_code, found.concept_name, status, found.hierarchy
    )
    if found.retirement_reason:
        yield Fact("reason", value=found.retirement_reason)
    for new in found.replacements:
        doubt = None if new.is_equivalent else "needs review"
        yield Fact("replacement", new.association, None, new.concept_code, new.concept_name, detail=doubt)
    for name in found.names:
        marks = {"preferred": name.preferred_in, "acceptable": name.acceptable_in}
        dialects = "; ".join(f"{mark} in {', '.join(tags)}" for mark, tags in marks.items() if tags)
        yield Fact("name", name.type, value=name.term, detail=dialects or name.language)
    for section, relatives in (("parent", found.parents), ("child", found.children)):
        yield from (Fact(section, None, None, row.concept_code, row.concept_name) for row in relatives)
    for link in found.attributes:
        value = as_cell(link.value) or None
        yield Fact(
            "attribute", link.type_name, link.group_number, link.concept_code, link.concept_name, value
        )
    for member in found.memberships:
        detail = member.target_name if member.target else as_cell(member.fields or None) or None
        yield Fact("refset", member.refset_name or member.refset_code, value=member.target, detail=detail)
    for row in found.maps:
        refset = row.refset_name or row.refset_code
        yield Fact("map", refset, row.map_group, value=row.target_code, detail=row.map_advice or row.map_rule)


def _print_outline(facts: list[Fact]) -> None:
    previous = None
    for fact in facts:
        kind = fact.type and f"{fact.type}:"
        if fact.section == "concept":
            kind = None
        parts = [fact.group and f"group {fact.group}", kind, fact.concept_code, fact.concept_name, fact.value]
        line = "  ".join(str(part) for part in [*parts, fact.detail and f"[{fact.detail}]"] if part)
        click.echo(f"{fact.section if fact.section != previous else '':12} {printable(line)}")
        previous = fact.section
