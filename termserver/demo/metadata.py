"""The concepts that an RF2 release needs in order to describe itself."""

from termserver import snomed

MODEL_COMPONENT_NAME = "Model component"

# The children of the model component.
STRUCTURAL_CONCEPTS = {
    snomed.IS_A: "Is a",
    snomed.PRIMITIVE: "Primitive definition status",
    snomed.DEFINED: "Sufficient definition status",
    snomed.FSN: "Fully specified name",
    snomed.SYNONYM: "Synonym",
    snomed.DEFINITION: "Definition",
    snomed.CASE_INSENSITIVE: "Case-insensitive term",
    snomed.CASE_SENSITIVE: "Case-sensitive term",
    snomed.INFERRED: "Inferred relationship",
    snomed.EXISTENTIAL: "Existential modifier",
    snomed.US_ENGLISH: "US English",
    snomed.GB_ENGLISH: "GB English",
    snomed.PREFERRED: "Preferred",
    snomed.ACCEPTABLE: "Acceptable",
    snomed.CONCEPT_INACTIVATION: "Concept inactivation reason",
    snomed.DUPLICATE: "Duplicate",
    snomed.OUTDATED: "Outdated",
    snomed.AMBIGUOUS: "Ambiguous",
    snomed.SAME_AS: "SAME AS",
    snomed.REPLACED_BY: "REPLACED BY",
    snomed.POSSIBLY_EQUIVALENT_TO: "POSSIBLY EQUIVALENT TO",
}

# For each association of a retired concept, the reason that goes with it.
RETIREMENT_REASONS = {
    snomed.SAME_AS: snomed.DUPLICATE,
    snomed.REPLACED_BY: snomed.OUTDATED,
    snomed.POSSIBLY_EQUIVALENT_TO: snomed.AMBIGUOUS,
}
