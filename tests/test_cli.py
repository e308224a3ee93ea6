import csv
import shlex
import subprocess
import sys
from pathlib import Path

import click
import pytest

from termserver.cli import main

DOCS = Path(__file__).parents[1] / "docs"
HEAVY = {"torch", "gensim", "pandas", "sklearn", "polars", "numpy", "sqlalchemy"}


def every_command(group=main, path="termserver"):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        if isinstance(command, click.Group):
            yield from every_command(command, f"{path} {name}")
        else:
            yield f"{path} {name}"


@pytest.mark.parametrize("command", list(every_command()))
def test_every_command_is_in_the_reference(command):
    assert f"`{command.removeprefix('termserver ')}" in (DOCS / "cli.md").read_text()


def test_queries_import_nothing_heavy(demo):
    script = f"""
import sys
from termserver.cli import main
for arguments in (["map", "pain"], ["search", "pain"], ["list"], ["ecl", "*"]):
    main(["--url", {demo.pool.address.url!r}, *arguments], standalone_mode=False)
sys.exit(" ".join({HEAVY} & sys.modules.keys()) or None)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_csv_keeps_the_users_text_and_a_table_cannot_drive_the_terminal(demo, cli):
    phrase = '=pain, "bad"\x1b[2J'
    (row,) = csv.DictReader(cli(demo, "map", phrase, "-k", 1, "--format", "csv").stdout.splitlines())
    assert row["phrase"] == phrase
    assert "\x1b" not in cli(demo, "map", phrase).stdout


def test_no_rows_is_still_valid_output(demo, cli):
    assert cli.rows(demo, "search", "zzqx") == []
    assert cli(demo, "search", "zzqx", "--format", "csv").stdout.startswith("rank,concept_code,")


def test_the_demo_says_what_it_is_and_its_next_steps_work(demo, cli):
    result = cli(demo, "demo")
    assert "Myocardial infarction" in result.stdout
    assert "not SNOMED CT" in result.stderr
    steps = [shlex.split(line)[1:] for line in result.stderr.partition("Try next:\n")[2].splitlines()]
    for step in steps[:-1]:
        command = [sys.executable, "-m", "termserver", "--url", demo.pool.address.url, *step]
        assert subprocess.run(command, capture_output=True, check=True).stdout
