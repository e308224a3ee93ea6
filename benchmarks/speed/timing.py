"""Stopwatches for calls and for whole processes."""

import math
import operator
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import median, quantiles

import click

TERMSERVER = [sys.executable, "-m", "termserver"]
TURNS = 5
CALLS_IN_SHORT_TURN = 5
Call = Callable[..., object]
Draw = Callable[[], tuple[object, ...]]  # The arguments of one call.

# In a small process of its own, because a child's peak memory starts from its parent's.
_STOPWATCH = """
import resource, subprocess, sys, time
started = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
print(time.perf_counter() - started, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


@dataclass(frozen=True)
class Timing:
    median: float  # Milliseconds.
    p99: float
    calls: int

    def __str__(self) -> str:
        return rounded(self.median) + (f" / {rounded(self.p99)}" if self.calls >= 100 else "")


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
    return f"{value:,.{2 if abs(value) < 1 else 1 if abs(value) < 20 else 0}f}"


def milliseconds(call: Call, arguments: Sequence[object]) -> float:
    started = time.perf_counter()
    call(*arguments)
    return 1000 * (time.perf_counter() - started)


def timed(calls: Sequence[Call], draw: Draw, rounds: int) -> list[Timing]:
    """The calls take turns, so that a slow spell of the machine hits them alike. Each gets new arguments."""
    times: list[list[float]] = [[] for _ in calls]
    for turn in range(-1, TURNS):  # The first warms up.
        for call, own in zip(calls, times, strict=True):
            taken = [milliseconds(call, draw()) for _ in range(math.ceil(rounds / TURNS))]
            own += taken if turn >= 0 else []
    return [Timing(median(own), quantiles(own, n=100, method="inclusive")[-1], len(own)) for own in times]


def overhead(call: Call, base: Call, draw: Draw, rounds: int) -> float:
    """The median of what `call` takes beyond `base` for the same arguments, once both have them cached.

    The turns are short: a machine that slows by a fifth between two would add 2 ms to a call of 10 ms.
    """
    differences = []
    for turn in range(math.ceil(rounds / CALLS_IN_SHORT_TURN)):
        arguments = [draw() for _ in range(CALLS_IN_SHORT_TURN)]
        order = (call, base) if turn % 2 else (base, call)
        for _ in ("warm up", "time"):
            times = {one: [milliseconds(one, each) for each in arguments] for one in order}
        differences += map(operator.sub, times[call], times[base])
    return median(differences)


def run(command: Sequence[object], stdin: str = "") -> str:
    done = subprocess.run(command, input=stdin, capture_output=True, text=True)
    if done.returncode:
        raise click.ClickException(done.stderr)
    return done.stdout


def measured(command: Sequence[object], stdin: str = "") -> Process:
    seconds, kilobytes = run([sys.executable, "-c", _STOPWATCH, *command], stdin).split()
    return Process(float(seconds), int(kilobytes) / 2**20)
