"""Huge, empty, damaged and right-to-left phrases, through SQL, Python and the command line."""

import csv
import io
import json
from dataclasses import asdict

import pandas as pd
import polars as pl
import pytest

import termserver
from tests.odd_phrases import ODD, each_odd_phrase


def as_csv(phrase):
    text = io.StringIO()
    csv.writer(text).writerows([["id", "phrase"], [1, phrase], [2, "cough"]])
    return text.getvalue().encode(errors="surrogateescape")


@each_odd_phrase(but=["NUL", "surrogate"])  # PostgreSQL's text cannot hold these.
def test_sql(demo, sql, odd):
    odd.check(*sql(demo, "select * from termserver.map_phrase(%s, k => 1)", [odd.phrase]))


@each_odd_phrase()
def test_python(demo, odd):
    odd.check(asdict(demo.map(odd.phrase)[0]))
    frame = pd.DataFrame({"phrase": [odd.phrase]}, dtype=object)
    assert demo.map_frame(frame, "phrase")["decision"].tolist() == [odd.decision]
    assert ("too_long" in demo.map_per_hierarchy(odd.phrase)[0].flags) == odd.is_too_long


@each_odd_phrase()
@pytest.mark.parametrize("method", ["search", "explain"])
def test_python_refuses_only_what_is_too_long(demo, method, odd):
    if odd.is_too_long:
        with pytest.raises(termserver.InputError, match="5000 characters"):
            getattr(demo, method)(odd.phrase)
    elif odd.decision == "auto":
        assert odd.code in str(getattr(demo, method)(odd.phrase))
    else:
        assert isinstance(getattr(demo, method)(odd.phrase), list)


@each_odd_phrase(but=["NUL", "10 MB"])  # The system passes no such argument.
def test_an_argument(demo, cli, odd):
    odd.check(*cli.rows(demo, "map", odd.phrase, "-k", 1))
    table = cli(demo, "map", odd.phrase).stdout
    assert odd.decision in table
    assert "\u202b" not in table


@each_odd_phrase(but=["NUL", "10 MB", "surrogate"])
def test_a_text_file(demo, cli, odd):
    arguments = ["map", "--input", "-", "--column", "phrase", "--format", "json"]
    row, _ = json.loads(cli(demo, *arguments, input=as_csv(odd.phrase)).stdout)
    odd.check(row)
    assert (row["phrase"] or "") == odd.phrase


def test_a_byte_that_is_not_utf8_keeps_its_meaning(demo, cli):
    result = cli(demo, "map", "--input", "-", "--column", "phrase", input=as_csv(ODD["surrogate"].phrase))
    row, _ = csv.DictReader(io.StringIO(result.stdout))
    assert (row["phrase"], row["decision"], row["flags"]) == ("¿pneumonia", "review", "doubt")


@pytest.mark.parametrize(("name", "cause"), [("NUL", "holds a NUL"), ("10 MB", "line 2: .* too long")])
def test_a_text_file_that_is_refused(demo, tmp_path, name, cause):
    (tmp_path / "in.csv").write_bytes(as_csv(ODD[name].phrase))
    with pytest.raises(termserver.InputError, match=cause):
        demo.map_file(tmp_path / "in.csv", "phrase")


@each_odd_phrase(but=["surrogate"])
def test_a_parquet_file(demo, cli, tmp_path, odd):
    pl.DataFrame({"id": [1], "phrase": [odd.phrase]}).write_parquet(tmp_path / "in.parquet")
    odd.check(*cli.rows(demo, "map", "--input", tmp_path / "in.parquet", "--column", "phrase"))
