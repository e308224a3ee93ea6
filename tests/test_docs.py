"""The examples that run on the demo give what the README and the manual show. Scores may differ."""

import doctest
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.mapsets.clinic import fill_in, read_workbook

ROOT = Path(__file__).parents[1]
SCORE = re.compile(r"\b[01]\.\d+\b")
TIMING = re.compile(r"^.*: \d+\.\d s$", re.MULTILINE)
COMMAND_AND_OUTPUT = re.compile(r"^\$ (.*\n(?:    \S.*\n)*)((?:(?!\$ ).*\n)*)", re.MULTILINE)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / page).read_text(), re.MULTILINE | re.DOTALL)


def gist(output):
    """Without timings, scores and layout."""
    return SCORE.sub("SCORE", TIMING.sub("", output)).split()


@pytest.fixture(scope="module")
def follower(lasting_client):
    """A demo of these tests' own, since the examples change it."""
    client = lasting_client()
    client.load_demo()
    return client


@pytest.fixture(autouse=True)
def _in_the_examples_folder(follower, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(ROOT / "docs/examples", tmp_path / "examples"))
    monkeypatch.setenv("TERMSERVER_URL", follower.pool.address.url)
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")  # Keeps stdout and stderr in a terminal's order.
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


def follow(block):
    examples = COMMAND_AND_OUTPUT.findall(block)
    assert examples
    for command, shown in examples:
        result = subprocess.run(
            ["bash", "-c", command], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
        )
        assert gist(result.stdout) == gist(shown), command


def test_the_readme(follower, cli):
    assert gist(cli(follower, "demo").stdout) == gist(blocks("README.md", "text")[0])


@pytest.mark.parametrize("page", ["concepts", "files"])
def test_commands(page):
    follow("".join(blocks(f"docs/{page}.md", "console")))


def test_python():
    session = doctest.DocTestParser().get_doctest("".join(blocks("docs/python.md", "pycon")), {}, "", "", 0)
    failed, attempted = doctest.DocTestRunner().run(session, clear_globs=False)
    session.globs["ts"].close()
    assert attempted
    assert not failed


def fill_in_as_shown(workbook, table):
    header, _, *lines = (
        [cell.strip().replace(r"\|", "|") for cell in re.split(r"(?<!\\)\|", line)[1:-1]]
        for line in table.splitlines()
    )
    shown = [dict(zip(header, line, strict=True)) for line in lines]
    typed = {row["source_code"]: {name: row.pop(name) for name in ("decision", "target")} for row in shown}
    rows = [{name: str(row[name] or "") for name in shown[0]} for row in read_workbook(workbook)]
    assert [row for row in rows if row["source_code"] in typed] == shown
    fill_in(workbook, typed)


def test_the_map_set_walk_through(follower):
    """Last, because it loads a new release."""
    page = (ROOT / "docs/mapsets.md").read_text()
    first, second = re.findall(r"^\| source_code .*\n(?:\|.*\n)+", page, re.MULTILINE)
    coders_work = {
        "1 bad": ("review.xlsx", first),
        "4 recorded before": ("review.xlsx", first.replace("432052229999999150", "432052229999999105")),
        "--reviewer Ben": ("review-2.xlsx", second),
    }
    for block in blocks("docs/mapsets.md", "console"):
        for sign, work in coders_work.items():
            if sign in block:
                fill_in_as_shown(*work)
        # A new process would spend most of this test's time importing torch, to load or to train.
        if block.startswith("$ termserver load rf2 next-release --onto demo"):
            follower.load("rf2", "next-release", onto="demo", train="termvec")
            block = block[block.index("\n$ ") :]
        if "termserver train" not in block:
            follow(block)
