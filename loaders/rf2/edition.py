"""Which edition the rows make up, and whether it is whole."""

from datetime import date

import polars as pl

from termserver import snomed
from termserver.errors import InputError

from .source import Source

MAX_DANGLING_SHARE = 0.01

_INTERNATIONAL_MODULES = {snomed.CORE_MODULE, snomed.MODEL_MODULE, snomed.ICD_10_MAP_MODULE}
_module = pl.col("module")


def edition_modules(source: Source) -> list[int]:
    """The extension modules on which no other depends, or else the International Edition's core module.

    These stay the same from release to release, while the modules below them come and go.
    """
    modules = _modules_with_content(source)
    # SNOMED International's own maps and subsets, whose modules have no namespace, make no new edition.
    modules |= {module for module in _active_modules(source["member"]) if namespace(module)}
    modules -= _INTERNATIONAL_MODULES
    below = {needed for module, needed in _dependencies(source) if module in modules}
    return sorted(modules - below or modules or {snomed.CORE_MODULE})


def namespace(code: int) -> str | None:
    """The seven digits that name the owner of an extension's id."""
    digits = str(code)
    return digits[-10:-3] if len(digits) > 10 and digits[-3] == "1" else None


def check_whole(source: Source, relationships: pl.DataFrame, as_of: date | None) -> None:
    """Refuse what would load as a shell of a terminology: most often an extension or a Delta on its own."""
    concepts, descriptions = source["concept"]["code"], source["description"]
    if snomed.ROOT not in concepts:
        when = f" as of {as_of}" if as_of else ""
        raise _incomplete(source, f"The files lack the root concept {snomed.ROOT}{when}", descriptions)

    known, active = concepts.implode(), pl.col("active")
    dangling = pl.concat(
        [
            descriptions.lazy()
            .filter(active, ~pl.col("concept_code").is_in(known))
            .select("active", "module"),
            relationships.lazy()
            .filter(active)
            .filter(~(pl.col("source_code").is_in(known) & pl.col("destination_code").is_in(known)))
            .select("active", "module"),
        ]
    ).collect()
    total = sum(int(rows["active"].sum()) for rows in (descriptions, relationships))
    if dangling.height > MAX_DANGLING_SHARE * total:
        fault = f"{dangling.height:,} of {total:,} active descriptions and relationships lack their concept"
        raise _incomplete(source, fault, dangling)

    if (descriptions["type_code"] != snomed.DEFINITION).sum() < len(concepts) / 2:
        raise InputError("Most concepts have no descriptions. Include the release's sct2_Description file.")
    if len(concepts) > 1 and relationships.is_empty():
        raise InputError(
            "The files have no inferred or stated relationships. Include the sct2_Relationship file."
        )


def _incomplete(source: Source, fault: str, evidence: pl.DataFrame) -> InputError:
    present = _modules_with_content(source)
    missing = sorted({needed for _, needed in _dependencies(source)} - present)
    if missing:
        fault += f"; they depend on the missing module {_some(missing)}"
    elif modules := sorted(_active_modules(evidence)):
        fault += f" (rows of module {_some(modules)})"
    return InputError(
        f"{fault}. An extension or a Delta needs its base: give the base's path too, or load it with --onto."
    )


def _some(modules: list[int]) -> str:
    return ", ".join(map(str, modules[:5])) + (" and others" if modules[5:] else "")


def _active_modules(rows: pl.DataFrame) -> set[int]:
    return set(rows.select(_module.filter("active").unique()).to_series())


def _modules_with_content(source: Source) -> set[int]:
    tables = ["concept", "description", "relationship", "language"]
    return {module for table in tables for module in _active_modules(source[table])}


def _dependencies(source: Source) -> set[tuple[int, int]]:
    rows = source["member"].filter(
        "active", _module != pl.col("component_code"), refset_code=snomed.MODULE_DEPENDENCY
    )
    return set(rows.select("module", "component_code").iter_rows())
