"""Reads the sample's outline, whose format is described at the top of sample.txt."""

from dataclasses import dataclass, field

from termserver.demo.metadata import RETIREMENT_REASONS, STRUCTURAL_CONCEPTS

_INDENT = 2
_BRITISH = "GB: "
_ASSOCIATIONS = {STRUCTURAL_CONCEPTS[refset]: refset for refset in RETIREMENT_REASONS}

Group = tuple[tuple[str, str], ...]  # Pairs of names: attribute and value.


@dataclass
class Entry:
    name: str
    tag: str
    parents: list[str] = field(default_factory=list)
    synonyms: list[str] = field(default_factory=list)
    british_name: str | None = None
    definition: str | None = None
    groups: list[Group] = field(default_factory=list)
    successors: list[tuple[int, str]] = field(default_factory=list)  # Association refset and name.

    @property
    def active(self) -> bool:
        return not self.successors


Outline = dict[str, Entry]


def parse_outline(text: str) -> Outline:
    outline: Outline = {}
    path: list[Entry] = []
    for line in text.splitlines():
        content = line.strip()
        if content.startswith(":"):
            _add_statement(path[-1], content.removeprefix(": "))
        elif content and not content.startswith("#"):
            del path[line.index(content) // _INDENT :]
            entry = _entry(content, path[-1] if path else None)
            if outline.setdefault(entry.name, entry) is not entry:
                raise ValueError(f"two concepts are named {entry.name!r}")
            path.append(entry)
    return outline


def _entry(line: str, parent: Entry | None) -> Entry:
    heading, *terms = line.split(" | ")
    name, _, tag = heading.removesuffix(")").partition(" (")
    entry = Entry(name, tag or parent.tag, [parent.name]) if parent else Entry(name, tag)
    for term in terms:
        if term.startswith(_BRITISH):
            entry.british_name = term.removeprefix(_BRITISH)
        else:
            entry.synonyms.append(term)
    return entry


def _add_statement(entry: Entry, statement: str) -> None:
    subject, _, value = statement.partition(" = ")
    if subject == "Is a":
        entry.parents.append(value)
    elif subject == "Definition":
        entry.definition = value
    elif subject in _ASSOCIATIONS:
        entry.successors.append((_ASSOCIATIONS[subject], value))
    else:
        pairs = (pair.partition(" = ") for pair in statement.split("; "))
        entry.groups.append(tuple((attribute, value) for attribute, _, value in pairs))


def inferred_groups(outline: Outline, name: str) -> list[Group]:
    """A concept's own role groups and its ancestors', less those that a more specific one implies."""

    def implies(group: Group, other: Group) -> bool:
        implied = {(attribute, above) for attribute, value in group for above in _lineage(outline, value)}
        return implied.issuperset(other)

    groups = dict.fromkeys(group for above in _lineage(outline, name) for group in outline[above].groups)
    return [group for group in groups if not any(implies(rival, group) for rival in groups if rival != group)]


def _lineage(outline: Outline, name: str) -> list[str]:
    """The concept, then its ancestors."""
    return [name, *(above for parent in outline[name].parents for above in _lineage(outline, parent))]
