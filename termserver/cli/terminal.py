"""Progress and notes, on stderr."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from termserver.progress import Advance, Progress

if TYPE_CHECKING:
    import rich.progress


class Terminal(Progress):
    """Live bars on a terminal; in a log, a line for each step that ends."""

    def __init__(self) -> None:
        self._bars: rich.progress.Progress | None = None

    def note(self, message: str) -> None:
        print(message, file=sys.stderr)  # While bars are shown, rich puts this above them.

    @contextmanager
    def step(self, title: str, total: int | None = None) -> Iterator[Advance]:
        with super().step(title, total) as advance:
            if not sys.stderr.isatty():
                yield advance
                return
            with self._showing_bars() as bars:
                task = bars.add_task(title, total=total)
                yield lambda amount: bars.advance(task, amount)
                bars.remove_task(task)

    @contextmanager
    def _showing_bars(self) -> Iterator["rich.progress.Progress"]:
        from rich import console, progress

        if self._bars:
            yield self._bars
            return
        title = progress.TextColumn("{task.description}", markup=False)
        columns = title, progress.BarColumn(), progress.TaskProgressColumn(), progress.TimeElapsedColumn()
        self._bars = progress.Progress(
            *columns, console=console.Console(stderr=True), transient=True, redirect_stdout=False
        )
        try:
            with self._bars:
                yield self._bars
        finally:
            self._bars = None
