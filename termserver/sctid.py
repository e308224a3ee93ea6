"""SNOMED identifiers: an item number, an optional namespace, a partition and a Verhoeff check digit."""

import re
from enum import IntEnum


class Component(IntEnum):
    """What an identifier names: the second digit of its partition."""

    CONCEPT = 0
    DESCRIPTION = 1
    RELATIONSHIP = 2


def _table(rows: str) -> tuple[tuple[int, ...], ...]:
    return tuple(tuple(map(int, row)) for row in rows.split())


# Verhoeff's scheme: digits are permuted by position, then multiplied in the dihedral group of order 10.
PRODUCT = _table(
    "0123456789 1234067895 2340178956 3401289567 4012395678 "
    "5987604321 6598710432 7659821043 8765932104 9876543210"
)
PERMUTATION = _table(
    "0123456789 1576283094 5803796142 8916043527 9453126870 4286573901 2793806415 7046913258"
)
INVERSE = tuple(row.index(0) for row in PRODUCT)

# 6 to 18 digits. The partition's first digit says whether a seven-digit namespace precedes it.
_SHAPE = re.compile(r"[1-9](?:[0-9]{2,14}0|[0-9]{7,14}1)(?P<component>[012])[0-9]")


def check_digit(digits: str) -> int:
    """The Verhoeff digit that goes after `digits`."""
    product = 0
    for position, digit in enumerate(reversed(digits), start=1):
        product = PRODUCT[product][PERMUTATION[position % len(PERMUTATION)][int(digit)]]
    return INVERSE[product]


def component_of(text: str) -> Component | None:
    """What `text` identifies, or None where it is no well-formed identifier."""
    shape = _SHAPE.fullmatch(text)
    if shape is None or check_digit(text[:-1]) != int(text[-1]):
        return None
    return Component(int(shape["component"]))


def make_id(item: int, component: Component, namespace: int | None = None) -> int:
    """The identifier of an item number: in the long form with a namespace, else in the short form."""
    digits = f"{item}0{component}" if namespace is None else f"{item}{namespace:07}1{component}"
    if not _SHAPE.fullmatch(digits + "0") or not 0 <= (namespace or 0) < 10**7:
        raise ValueError(f"item {item} and namespace {namespace} make no identifier of 6 to 18 digits")
    return int(f"{digits}{check_digit(digits)}")
