"""The members of every refset but the language ones, without their ids."""

from collections.abc import Iterator

import polars as pl

from termserver import snomed
from termserver.demo import rf2
from termserver.demo.metadata import RETIREMENT_REASONS

from .chance import Chance

_LATERALIZABLE = 723264001
_OWL_AXIOMS = 733073007
_SIMPLE_MAP = 900000000000497000
_EXTENDED_MAP = 447562003
_UNSPECIFIED_CORRELATION = 447561005
_CLASSIFIED = 447637006
_CONCEPT_NOT_CURRENT = 900000000000495008
_ROLE_GROUP = 609096000

REFSET_CONCEPTS = {
    _LATERALIZABLE: "Lateralizable structures",
    _OWL_AXIOMS: "OWL axioms",
    _SIMPLE_MAP: "Legacy code map",
    _EXTENDED_MAP: "Classification map",
    _UNSPECIFIED_CORRELATION: "Correlation not specified",
    _CLASSIFIED: "Properly classified",
    _CONCEPT_NOT_CURRENT: "Concept not current",
    _ROLE_GROUP: "Role group",
    snomed.DESCRIPTION_INACTIVATION: "Description inactivation reason",
    snomed.MODULE_DEPENDENCY: "Module dependency",
}

_CHAINED_SHARE = 0.05


def make_refsets(
    concepts: pl.DataFrame, descriptions: pl.DataFrame, edges: pl.DataFrame, chance: Chance
) -> Iterator[rf2.Table]:
    active, retired = concepts.filter("active"), concepts.filter(~pl.col("active"))
    retired = retired.with_columns(association=chance.pick(list(RETIREMENT_REASONS), len(retired), 0.6))
    structures = chance.share_of(active.filter(tag="body structure"), 0.5)
    yield rf2.SIMPLE, _members(structures, _LATERALIZABLE)
    yield rf2.ASSOCIATION, _associations(retired, active, chance)
    yield rf2.ATTRIBUTE_VALUE, _reasons(retired, descriptions, chance)
    yield rf2.SIMPLE_MAP, _simple_map(chance.share_of(concepts, 0.5), chance)
    yield rf2.EXTENDED_MAP, _extended_map(active.filter(tag="disorder"), chance)
    yield rf2.OWL_EXPRESSION, _axioms(edges)


def module_dependencies(effective_time: str) -> pl.DataFrame:
    times = dict.fromkeys(["effectiveTime", "sourceEffectiveTime", "targetEffectiveTime"], effective_time)
    return pl.DataFrame(
        {"refsetId": snomed.MODULE_DEPENDENCY, "referencedComponentId": snomed.MODEL_MODULE, **times}
    )


def _members(
    components: pl.DataFrame, refset: int | str, **fields: pl.Expr | pl.Series | int
) -> pl.DataFrame:
    return components.select(refsetId=refset, referencedComponentId="id", **fields)


def _associations(retired: pl.DataFrame, active: pl.DataFrame, chance: Chance) -> pl.DataFrame:
    # Some point at the row before, which is retired too: chains, but no cycles.
    chained = pl.when(chance.sometimes(_CHAINED_SHARE, len(retired))).then(pl.col("id").shift())
    ambiguous = retired.filter(association=snomed.POSSIBLY_EQUIVALENT_TO)
    return pl.concat(
        [
            _members(retired, "association", targetComponentId=pl.coalesce(chained, "twin")),
            _members(ambiguous, "association", targetComponentId=chance.pick(active["id"], len(ambiguous))),
        ]
    )


def _reasons(retired: pl.DataFrame, descriptions: pl.DataFrame, chance: Chance) -> pl.DataFrame:
    reason = pl.col("association").replace_strict(RETIREMENT_REASONS)
    stranded = descriptions.filter("active", pl.col("conceptId").is_in(retired["id"].implode()))
    outdated = chance.share_of(descriptions.filter(~pl.col("active")), 0.3)
    return pl.concat(
        [
            _members(retired, snomed.CONCEPT_INACTIVATION, valueId=reason),
            _members(
                chance.share_of(stranded, 0.6), snomed.DESCRIPTION_INACTIVATION, valueId=_CONCEPT_NOT_CURRENT
            ),
            _members(outdated, snomed.DESCRIPTION_INACTIVATION, valueId=snomed.OUTDATED),
        ]
    )


def _simple_map(concepts: pl.DataFrame, chance: Chance) -> pl.DataFrame:
    return _members(concepts, _SIMPLE_MAP, mapTarget="X" + chance.uuids(len(concepts)).str.head(4))


def _extended_map(disorders: pl.DataFrame, chance: Chance) -> pl.DataFrame:
    """One target for each disorder; some have a second group, or a rule that is tried first."""
    always = {"mapRule": pl.lit("TRUE"), "advice": pl.lit("ALWAYS")}
    conditional = chance.mask(0.08, len(disorders))
    rows = pl.concat(
        [
            disorders.filter(~conditional).select("id", mapGroup=1, mapPriority=1, **always),
            disorders.filter(conditional).select(
                "id",
                mapGroup=1,
                mapPriority=1,
                mapRule=pl.format("IFA {} | {} |", pl.col("id").reverse(), pl.col("name").reverse()),
                advice=pl.format("IF {} CHOOSE", pl.col("name").reverse().str.to_uppercase()),
            ),
            disorders.filter(conditional).select(
                "id", mapGroup=1, mapPriority=2, mapRule=pl.lit("OTHERWISE TRUE"), advice=always["advice"]
            ),
            chance.share_of(disorders, 0.25).select("id", mapGroup=2, mapPriority=1, **always),
        ]
    )
    codes = [
        f"{letter}{number // 10:02}.{number % 10}" for letter in "ACDEGHIJKLMNQRST" for number in range(700)
    ]
    targets = chance.pick(chance.pick(codes, len(codes)), len(rows), skew=0.7)
    return rows.with_columns(
        refsetId=_EXTENDED_MAP,
        referencedComponentId="id",
        mapTarget=targets,
        mapAdvice=pl.col("advice") + " " + targets,
        correlationId=_UNSPECIFIED_CORRELATION,
        mapCategoryId=_CLASSIFIED,
    )


def _axioms(edges: pl.DataFrame) -> pl.DataFrame:
    is_a = pl.col("typeId") == snomed.IS_A
    terms = (
        edges.with_columns(
            term=pl.when(is_a)
            .then(pl.format(":{}", "destinationId"))
            .otherwise(pl.format("ObjectSomeValuesFrom(:{} :{})", "typeId", "destinationId"))
        )
        .group_by("sourceId", "relationshipGroup", maintain_order=True)
        .agg("term")
    )
    role_group = pl.format(f"ObjectSomeValuesFrom(:{_ROLE_GROUP} {{}})", _intersection())
    axioms = (
        terms.with_columns(
            term=pl.when(relationshipGroup=0).then(pl.col("term").list.join(" ")).otherwise(role_group)
        )
        .group_by(id="sourceId", maintain_order=True)
        .agg("term")
    )
    return _members(axioms, _OWL_AXIOMS, owlExpression=pl.format("SubClassOf(:{} {})", "id", _intersection()))


def _intersection() -> pl.Expr:
    """The class expressions in the list `term` as one. OWL has no intersection of a single class."""
    joined = pl.col("term").list.join(" ")
    several = (pl.col("term").list.len() > 1) | joined.str.contains(r"^:\d+ ")
    return pl.when(several).then(pl.format("ObjectIntersectionOf({})", joined)).otherwise(joined)
