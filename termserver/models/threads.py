"""How many threads gensim trains on."""

import os

# Threads update shared vectors in no fixed order. Smaller jobs run on one, and so repeat exactly.
MIN_TOKENS_FOR_THREADS = 12_000_000
MAX_THREADS = 16


def threads_for(tokens: int) -> int:
    """`tokens` are counted over all epochs."""
    return 1 if tokens < MIN_TOKENS_FOR_THREADS else min(os.cpu_count() or 1, MAX_THREADS)
