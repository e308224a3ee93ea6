"""Map free text to SNOMED CT and other taxonomies, inside PostgreSQL."""
