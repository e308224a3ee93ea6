"""The HTTP server: a JSON API, FHIR terminology operations and a page. It needs the `serve` extra."""
