"""How long jobs report what they are doing."""

import logging
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[int], None]

logger = logging.getLogger("termserver")


class Progress:
    """Reports to the `termserver` logger. The CLI subclasses it to draw on the terminal."""

    def note(self, message: str) -> None:
        """Tell the user something that they should know."""
        logger.info(message)

    @contextmanager
    def step(self, title: str, total: int | None = None) -> Iterator[Advance]:
        """Run one stage of a job. Call the yielded function with each amount of `total` that is done."""
        started = time.perf_counter()
        yield lambda amount: None
        self.note(f"{title}: {time.perf_counter() - started:.1f} s")
