"""Stopwatches for calls and for whole processes."""

import math
import operator
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles

import click

TERMSERVER = [sys.executable, "-m", "termserver"]
TURNS = 5
Call = Callable[..., object]
Draw = Callable[[], tuple[object, ...]]  # The arguments of one call.


@dataclass(frozen=True)
class Timing:
    median: float  # Milliseconds.
    p99: float

    def __str__(self) -> str:
        return f"{rounded(self.median)} / {rounded(self.p99)}"


@dataclass(frozen=True)
class Process:
    seconds: float
    peak_gigabytes: float

    def __str__(self) -> str:
        return f"{rounded(self.seconds)} s, {self.peak_gigabytes:.1f} GB"


@dataclass(frozen=True)
class Ratio:
    job: str
    own: float
    peer: str
    other: float
    unit: str

    def row(self) -> list[str]:
        own, other = (f"{rounded(value)} {self.unit}" for value in (self.own, self.other))
        return [self.job, own, self.peer, other, f"{self.other / self.own:,.1f}"]


def rounded(value: float) -> str:
    return f"{value:,.{2 if value < 1 else 1 if value < 20 else 0}f}"


def milliseconds(call: Call, arguments: Sequence[object]) -> float:
    started = time.perf_counter()
    call(*arguments)
    return 1000 * (time.perf_counter() - started)


def timed(calls: Sequence[Call], draw: Draw, rounds: int) -> list[Timing]:
    """The calls take turns, so that a slow spell of the machine hits them alike. Each gets new arguments."""
    times: list[list[float]] = [[] for _ in calls]
    for turn in range(-1, TURNS):  # The first warms up.
        for call, own in zip(calls, times, strict=True):
            taken = [milliseconds(call, each) for each in _drawn(draw, rounds)]
            own += taken if turn >= 0 else []
    return [Timing(median(own), quantiles(own, n=100, method="inclusive")[-1]) for own in times]


def overhead(call: Call, base: Call, draw: Draw, rounds: int) -> float:
    """The median of what `call` takes beyond `base` for the same arguments, once both have them cached."""
    differences = []
    for _ in range(TURNS):
        arguments = _drawn(draw, rounds)
        _, bases, calls = ([milliseconds(one, each) for each in arguments] for one in (call, base, call))
        differences += map(operator.sub, calls, bases)
    return median(differences)


def _drawn(draw: Draw, rounds: int) -> list[tuple[object, ...]]:
    """For one turn."""
    return [draw() for _ in range(math.ceil(rounds / TURNS))]


def run(command: Sequence[object], stdin: str = "") -> Process:
    with tempfile.TemporaryFile("w+") as given, tempfile.TemporaryFile("w+") as said:
        given.write(stdin)
        given.seek(0)
        started = time.perf_counter()
        process = subprocess.Popen(command, stdin=given, stdout=subprocess.DEVNULL, stderr=said)
        _, status, usage = os.wait4(process.pid, 0)
        if status:
            said.seek(0)
            raise click.ClickException(said.read())
        return Process(time.perf_counter() - started, usage.ru_maxrss / 2**20)
