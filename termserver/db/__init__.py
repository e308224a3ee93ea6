"""Everything that is about PostgreSQL rather than about terminologies."""
