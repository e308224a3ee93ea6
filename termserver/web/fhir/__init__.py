"""FHIR's terminology operations, in R4 and R5."""
