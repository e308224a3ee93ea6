"""OBO flat files, plain or gzipped.

Lines are parsed in bulk with polars. fastobo, the usual parser, refuses a whole ontology over one malformed
line, even in a tag that is not needed here, and yields a Python object for every clause.
"""

import gzip
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from pathlib import Path
from typing import IO, cast

import polars as pl

from termserver.content import Content, DescriptionType, Loader, MemberKind
from termserver.errors import InputError
from termserver.progress import Progress

from .blocks import Block, line_blocks, readable, split_lines

_SCOPES = {
    "EXACT": DescriptionType.SYNONYM.value,
    "NARROW": DescriptionType.NARROW.value,
    "BROAD": DescriptionType.BROAD.value,
    "RELATED": DescriptionType.RELATED.value,
}
_SYNONYM_TAGS = ["synonym", *(f"{scope.lower()}_synonym" for scope in _SCOPES)]  # The rest are OBO 1.0's.
_WITHDRAWN_SYNONYM_TYPES = ["obsolete_synonym", "DEPRECATED", "EXCLUDE"]  # HPO's and Mondo's.
_SUCCESSORS = {"replaced_by": MemberKind.REPLACEMENT.value, "consider": MemberKind.ALTERNATIVE.value}
_HEADER_TAGS = ["ontology", "data-version", "date"]
_TERM_TAGS = ["id", "name", "def", "is_a", "relationship", "is_obsolete", "alt_id", "xref"]
_TAGS = pl.Enum([*_HEADER_TAGS, *_TERM_TAGS, *_SYNONYM_TAGS, *_SUCCESSORS])
_QUOTED = r'^"(?<text>(?:[^"\\]|\\.)*)"\s*(?<scope>[A-Z]*)\s*(?<type>[^\s\[{!]*)'
_TRAILER = r"(\s+\{[\w:./#-]+\s*=.*\})?(\s+!(\s.*)?)?$"  # {modifier="..."} ! comment

_tag, _value = pl.col("tag"), pl.col("value")


def read(paths: Sequence[Path], progress: Progress) -> Content:
    """Read one or more OBO files as one ontology. Stanzas that share an id are merged."""
    with progress.step("Reading OBO"):
        headers, terms = zip(*map(_read_file, paths), strict=True)
        clauses = pl.concat(terms)
        concepts = _concepts(clauses)
        merged = _merged_ids(clauses, concepts)
        retired = merged.join(concepts, on="code", how="anti").unique(
            "code", keep="first", maintain_order=True
        )
        ontology = headers[0].get("ontology", "").removesuffix(".obo").removesuffix(".owl")
        return Content(
            concepts=pl.concat([concepts, retired.select("code", "name", active=False)]),
            descriptions=_descriptions(clauses),
            relationships=_relationships(clauses, concepts),
            members=_members(clauses, merged),
            released=_released(headers[0]),
            edition=ontology or None,
            uri=_uri(ontology),
        )


def _read_file(path: Path) -> tuple[dict[str, str], pl.DataFrame]:
    """The header's tags, and the clauses of the [Term] stanzas as code, tag and value."""
    lines = pl.concat(_lines(path)).with_columns(
        pl.col("kind").forward_fill(), stanza=pl.col("kind").is_not_null().cum_sum()
    )
    terms = lines.filter(kind="term")
    if terms.is_empty():
        raise InputError(
            f"{path} has no [Term] stanza, so it is not an OBO file. Use the ontology's .obo form."
        )
    ids = terms.filter(_tag == "id", _value != "").select("stanza", "line", code=_word(0))
    quoted = terms.filter(_tag.is_in(["def", *_SYNONYM_TAGS]))
    faults = {
        "the term has no id": terms.filter(_tag.is_null()).join(ids, on="stanza", how="anti"),
        "a second id, with no [Term] line before it": ids.filter(~pl.col("stanza").is_first_distinct()),
        "the text must stand in double quotes": quoted.filter(~_value.str.contains(_QUOTED)),
    }
    for fault, rows in faults.items():
        if not rows.is_empty():
            raise InputError(f"{path}, line {rows['line'].min()!s}: {fault}.")
    header = dict(lines.filter(stanza=0).select("tag", "value").iter_rows())
    clauses = terms.filter(_value != "").join(ids, on="stanza", maintain_order="left")
    return header, clauses.select("code", "tag", "value")


def _lines(path: Path) -> Iterator[pl.DataFrame]:
    """The lines that open a stanza (with its `kind`) or hold a tag that is used."""
    yield _parse(split_lines(Block(b"", 1), str(path)))
    with readable(str(path)), path.open("rb") as file:
        stream = cast(IO[bytes], gzip.open(file)) if file.peek(2).startswith(b"\x1f\x8b") else file  # noqa: SIM115
        for block in line_blocks(stream, str(path)):
            yield _parse(split_lines(block, str(path)))


def _parse(lines: pl.DataFrame) -> pl.DataFrame:
    return (
        lines.with_columns(pl.col("text").str.splitn(":", 2).struct.rename_fields(["head", "value"]))
        .unnest("text")
        .with_columns(pl.col("head").str.strip_chars().str.to_lowercase())
        .select(
            "line",
            _value.str.strip_chars(),
            kind=pl.col("head").str.extract(r"^\[(\w+)\]"),
            tag=pl.col("head").cast(_TAGS, strict=False),
        )
        .filter(pl.col("kind").is_not_null() | (_tag.is_not_null() & _value.is_not_null()))
    )


def _unescape(text: pl.Expr) -> pl.Expr:
    escapes = {"\\" + character: character for character in '\\":,()[]{}!'}
    return text.str.replace_many(escapes | {r"\n": "\n", r"\t": "\t", r"\W": " "}).str.strip_chars()


def _word(position: int) -> pl.Expr:
    return _unescape(_value.str.extract(rf"^(?:\S+\s+){{{position}}}((?:[^\s\\!{{]|\\.)+)"))


def _names(clauses: pl.DataFrame) -> pl.DataFrame:
    return clauses.filter(tag="name").select("code", name=_unescape(_value.str.replace(_TRAILER, "")))


def _concepts(clauses: pl.DataFrame) -> pl.DataFrame:
    obsolete = clauses.filter(_tag == "is_obsolete", _value.str.contains("(?i)^true"))["code"]
    return (
        clauses.filter(tag="id")
        .select(pl.col("code").unique(maintain_order=True))
        .join(_names(clauses).unique("code", keep="first"), on="code", how="left", maintain_order="left")
        .with_columns(
            pl.col("name").fill_null(pl.col("code")), active=~pl.col("code").is_in(obsolete.implode())
        )
    )


def _merged_ids(clauses: pl.DataFrame, concepts: pl.DataFrame) -> pl.DataFrame:
    """Each `alt_id` that is not a live term itself, with the term that it was merged into."""
    return (
        clauses.filter(tag="alt_id")
        .join(concepts, on="code", maintain_order="left")
        .select("name", code=_word(0), target="code")
        .drop_nulls()
        .join(concepts.filter("active"), on="code", how="anti", maintain_order="left")
    )


def _descriptions(clauses: pl.DataFrame) -> pl.DataFrame:
    names = _names(clauses).select(
        "code", term="name", type=pl.lit(DescriptionType.SYNONYM.value), active=True
    )
    tag_scope = _tag.cast(pl.String).str.strip_suffix("_synonym").str.to_uppercase()
    scope = pl.when(tag="synonym").then("scope").otherwise(tag_scope)
    quoted = (
        clauses.filter(_tag.is_in(["def", *_SYNONYM_TAGS]))
        .with_columns(_value.str.extract_groups(_QUOTED))
        .unnest("value")
        .select(
            "code",
            term=_unescape(pl.col("text")),
            type=pl.when(tag="def")
            .then(pl.lit(DescriptionType.DEFINITION.value))
            .otherwise(scope.replace_strict(_SCOPES, default=pl.lit(_SCOPES["RELATED"]))),
            active=~pl.col("type").is_in(_WITHDRAWN_SYNONYM_TYPES),
        )
    )
    return (
        pl.concat([names, quoted])
        .filter(pl.col("term") != "")
        .unique(["code", "term"], keep="first", maintain_order=True)
        .rename({"code": "concept_code"})
    )


def _relationships(clauses: pl.DataFrame, concepts: pl.DataFrame) -> pl.DataFrame:
    # A clause with a gci_relation holds only in some context, such as one species.
    links = clauses.filter(_tag.is_in(["is_a", "relationship"]), ~_value.str.contains("gci_relation"))
    is_a = links.filter(tag="is_a").select("code", type_code=pl.lit("is_a"), destination_code=_word(0))
    others = links.filter(tag="relationship").select("code", type_code=_word(0), destination_code=_word(1))
    return (
        pl.concat([is_a, others])
        .drop_nulls()
        .unique(maintain_order=True)
        .join(concepts.select("code", "active"), on="code", maintain_order="left")
        .rename({"code": "source_code"})
        .with_columns(group_number=pl.lit(0, pl.Int32))
    )


def _members(clauses: pl.DataFrame, merged: pl.DataFrame) -> pl.DataFrame:
    successors = clauses.filter(_tag.is_in(list(_SUCCESSORS))).select(
        "code", refset_code=_tag.cast(pl.String), target=_word(0)
    )
    merges = merged.select("code", refset_code=pl.lit("replaced_by"), target="target")
    xrefs = (
        clauses.filter(_tag == "xref", ~_value.str.contains(r"^\w+\\?://"))
        .select("code", _word(0).str.extract_groups("^(?<refset_code>[^:]+):(?<target>.+)").alias("parts"))
        .unnest("parts")
        .with_columns(kind=pl.lit(MemberKind.MAP.value))
    )
    history = pl.concat([successors, merges]).with_columns(kind=pl.col("refset_code").replace(_SUCCESSORS))
    members = pl.concat([history, xrefs]).drop_nulls().unique(maintain_order=True)
    return members.rename({"code": "component_code"}).with_columns(active=True)


def _released(header: dict[str, str]) -> date | None:
    patterns = {
        "data-version": r"(?P<year>(19|20)\d\d)[-_.]?(?P<month>\d\d)[-_.]?(?P<day>\d\d)",
        "date": r"(?P<day>\d\d):(?P<month>\d\d):(?P<year>\d{4})",
    }
    for tag, pattern in patterns.items():
        if found := re.search(pattern, header.get(tag, "")):
            with suppress(ValueError):
                return date(int(found["year"]), int(found["month"]), int(found["day"]))
    return None


def _uri(ontology: str) -> str | None:
    if not ontology:
        return None
    return ontology if "://" in ontology else f"http://purl.obolibrary.org/obo/{ontology}.owl"


LOADER = Loader(read)
