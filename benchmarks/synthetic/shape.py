"""The size and make-up of the International Edition, which the generator imitates at scale 1."""

from dataclasses import dataclass

from termserver import snomed
from termserver.demo.metadata import MODEL_COMPONENT_NAME

RETIRED_CONCEPTS = 153_000
SHARE_WITH_SYNONYMS = 0.39  # Besides the two names, British spellings and acronyms.
INACTIVE_DESCRIPTIONS = 275_000
INACTIVE_RELATIONSHIPS = 2_250_000
TEXT_DEFINITIONS = 15_000
EXTRA_PARENTS = 2.6  # The mean number drawn for a concept with several; some draws coincide.


@dataclass(frozen=True)
class Attribute:
    code: int
    name: str
    values: str  # The tag of the hierarchy that its values come from.
    share: float  # Of the hierarchy's concepts, those that have it.
    skew: float = 1.0  # The Zipf exponent of its values. Over 1, a few become hubs.
    link: str | None = None  # What joins the value's name to the concept's, where the name mentions it.


@dataclass(frozen=True)
class Hierarchy:
    code: int
    name: str
    tag: str
    size: int
    depth: float  # The mean distance from the top, along first parents.
    several_parents: float  # The share of concepts with more than one.
    nouns: str = "general"  # A pool in morphemes.toml.
    attributes: tuple[Attribute, ...] = ()


_FINDING = (
    Attribute(363698007, "Finding site", "body structure", 0.8, 0.9, link="of"),
    Attribute(246075003, "Causative agent", "organism", 0.14, link="caused by"),
    Attribute(116676008, "Associated morphology", "body structure", 0.58, 1.3),
    Attribute(370135005, "Pathological process", "qualifier value", 0.3, 2.4),
    Attribute(246454002, "Occurrence", "qualifier value", 0.14, 2.2),
    Attribute(363714003, "Interprets", "observable entity", 0.24),
    Attribute(363713009, "Has interpretation", "qualifier value", 0.2, 1.8),
    Attribute(263502005, "Clinical course", "qualifier value", 0.14, 2.0),
    Attribute(42752001, "Due to", "event", 0.08, link="due to"),
)
_PROCEDURE = (
    Attribute(405813007, "Procedure site", "body structure", 0.7, 0.9, link="of"),
    Attribute(424226004, "Using device", "physical object", 0.2, link="using"),
    Attribute(260686004, "Method", "qualifier value", 0.92, 1.4),
    Attribute(363700003, "Direct morphology", "body structure", 0.3, 1.3),
    Attribute(363703001, "Has intent", "qualifier value", 0.12, 2.0),
    Attribute(363701004, "Direct substance", "substance", 0.15),
)
_PRODUCT = (
    Attribute(127489000, "Has active ingredient", "substance", 0.92, 0.6, link="containing"),
    Attribute(411116001, "Has dose form", "qualifier value", 0.65, 1.5, link="in"),
    Attribute(766939001, "Plays role", "qualifier value", 0.5, 1.2),
)
_BODY = (Attribute(272741003, "Laterality", "qualifier value", 0.4, 2.0),)
_OBSERVABLE = (Attribute(246093002, "Component", "substance", 0.5, 0.7, link="of"),)
_SITUATION = (Attribute(246090004, "Associated finding", "disorder", 0.9, 0.4, link="of"),)
_SPECIMEN = (Attribute(118169006, "Specimen source", "body structure", 0.8, 0.6, link="from"),)

# A hierarchy comes after those that its attributes' values come from.
HIERARCHIES = (
    Hierarchy(362981000, "Qualifier value", "qualifier value", 12_000, 4, 0.05),
    Hierarchy(123037004, "Body structure", "body structure", 43_000, 7, 0.46, "anatomy", _BODY),
    Hierarchy(410607006, "Organism", "organism", 35_500, 8, 0.04, "organism"),
    Hierarchy(105590001, "Substance", "substance", 28_000, 6, 0.3, "substance"),
    Hierarchy(260787004, "Physical object", "physical object", 15_000, 5, 0.12, "object"),
    Hierarchy(363787002, "Observable entity", "observable entity", 11_000, 5, 0.1, attributes=_OBSERVABLE),
    Hierarchy(272379006, "Event", "event", 3_300, 5, 0.1),
    Hierarchy(404684003, "Clinical finding", "disorder", 127_000, 6, 0.44, "disease", _FINDING),
    Hierarchy(71388002, "Procedure", "procedure", 60_000, 6, 0.42, "operation", _PROCEDURE),
    Hierarchy(373873005, "Pharmaceutical product", "product", 26_500, 5, 0.45, "substance", _PRODUCT),
    Hierarchy(
        243796009, "Situation with explicit context", "situation", 5_100, 5, 0.25, "general", _SITUATION
    ),
    Hierarchy(48176007, "Social context", "social concept", 6_500, 5, 0.05),
    Hierarchy(123038009, "Specimen", "specimen", 1_900, 4, 0.45, attributes=_SPECIMEN),
    Hierarchy(308916002, "Environment or location", "environment", 1_900, 4, 0.03),
    Hierarchy(254291000, "Staging and scales", "assessment scale", 1_800, 2, 0.01),
    Hierarchy(370115009, "Special concept", "navigational concept", 650, 2, 0.01),
    Hierarchy(419891008, "Record artifact", "record artifact", 520, 3, 0.03),
    Hierarchy(78621006, "Physical force", "physical force", 170, 3, 0.03),
    Hierarchy(snomed.MODEL_COMPONENT, MODEL_COMPONENT_NAME, "metadata", 1_900, 4, 0.0),
)

STRENGTH = 1142135004  # The attribute of products whose values are numbers.
