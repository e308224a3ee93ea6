"""What one request may ask for. docs/limits.md lists these."""

MAX_BODY_BYTES = 4 * 1024 * 1024
MAX_HEAD_BYTES = 64 * 1024  # The URL and the headers.
MAX_BATCH_PHRASES = 1000
MAX_MATCHES = 100
MAX_PAGE_CONCEPTS = 10_000
MAX_FILTER_HITS = 1000  # The most that `search` ranks.
MAX_VALUE_SET_RULES = 200  # Includes, excludes, filters and imports, with those of imported value sets.
MAX_LISTED_CODES = 100_000
MAX_IMPORT_DEPTH = 10
MAX_CODINGS = 100

DEFAULT_TIMEOUT_SECONDS = 20.0
DEFAULT_CONNECTIONS = 8
