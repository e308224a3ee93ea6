import csv
import zipfile
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal

import openpyxl
import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termserver import InputError
from termserver.files.reading import read_table
from termserver.files.replacing import replacing
from termserver.files.writing import check_output, write_table

RISKY = ["=1+1", "+1", "-1", "@SUM(A1)", "{=A1}", "http://example.org", "007", "<r><t>x</t></r>", "<r>&</r>"]


def test_text_is_never_a_formula_in_a_workbook_and_unchanged_in_csv(tmp_path):
    frame = pl.DataFrame({"=heading": RISKY})
    write_table(frame, tmp_path / "a.xlsx")
    write_table(frame, tmp_path / "a.csv")
    cells = openpyxl.load_workbook(tmp_path / "a.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(text, "s") for text in ["=heading", *RISKY]]
    assert b"<f>" not in zipfile.ZipFile(tmp_path / "a.xlsx").read("xl/worksheets/sheet1.xml")
    assert (tmp_path / "a.csv").read_text().splitlines()[1:] == RISKY


def test_a_workbook_keeps_as_text_what_excel_cannot_hold(tmp_path):
    written = {
        12: 12,
        450229981000132104: "450229981000132104",
        Decimal("1.5"): 1.5,
        float("inf"): "inf",
        True: True,
        date(2025, 1, 2): datetime(2025, 1, 2),
        date(1850, 1, 2): "1850-01-02",
        datetime(2025, 1, 2, tzinfo=UTC): "2025-01-02 00:00:00+00:00",
        timedelta(days=1): "P1D",
        b"\x01": "01",
        ("a", "b"): "a|b",
        (1, 2): "[1,2]",
    }
    write_table(pl.DataFrame({str(n): [value] for n, value in enumerate(written)}), tmp_path / "a.xlsx")
    assert [cell.value for cell in openpyxl.load_workbook(tmp_path / "a.xlsx").active[2]] == [
        *written.values()
    ]


@settings(max_examples=25, derandomize=True, deadline=None, database=None)
@given(st.lists(st.text("a é,;\t\"'\n=<>&_x0\x01", min_size=1), min_size=1, max_size=8))
def test_any_text_is_read_back_as_it_was(tmp_path_factory, texts):
    folder = tmp_path_factory.mktemp("any")
    frame = pl.DataFrame({"id": "x", "text": texts})
    for name in ["a.csv", "a.tsv", "a.xlsx", "a.parquet"]:
        write_table(frame, folder / name)
        assert read_table(folder / name, ["id", "text"]).frame.equals(frame), name
    with (folder / "a.csv").open(newline="", encoding="utf-8") as file:
        assert [row["text"] for row in csv.DictReader(file)] == texts


def test_a_failure_leaves_the_old_file_and_no_other(tmp_path):
    path = tmp_path / "a.xlsx"
    path.write_bytes(b"old")
    with pytest.raises(InputError, match="Row 3 has a cell of 40,000 characters"):
        write_table(pl.DataFrame({"text": ["fine", "x" * 40_000]}), path)
    assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_a_replaced_file_keeps_its_permissions_and_links(tmp_path):
    path, link = tmp_path / "a.csv", tmp_path / "latest.csv"
    path.touch(mode=0o600)
    link.symlink_to(path)
    with replacing(link) as file:
        file.write(b"new")
    assert (link.is_symlink(), path.read_bytes(), path.stat().st_mode & 0o777) == (True, b"new", 0o600)


def test_too_many_rows_for_excel(tmp_path):
    check_output(tmp_path / "a.xlsx", 1_048_575)
    with pytest.raises(InputError, match="more than an Excel sheet holds"):
        check_output(tmp_path / "a.xlsx", 1_048_576)
