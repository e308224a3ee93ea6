import csv
import io
import sys
import zipfile

import polars as pl
import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from termserver.errors import InputError
from termserver.files import reading, xlsx
from termserver.files.reading import read_column, read_table

ROWS = [
    ("007", "Ménière’s disease"),
    ("1E5", 'pain, "sharp"; left'),
    ("250.00", "NA"),
    ("450229981000132104", "NA"),
    ("NaN", None),
    ("null", "two\nlines"),
]
HEADER = ("code", "phrase")


def as_text(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def as_workbook(*hidden, **sheets):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            for index, row in enumerate(rows):
                sheet.write_row(index, 0, row)
            if name in hidden:
                sheet.hide()
    return data.getvalue()


def as_parquet(frame):
    data = io.BytesIO()
    frame.write_parquet(data)
    return data.getvalue()


@pytest.fixture
def save(tmp_path):
    def save(data):
        (tmp_path / "file").write_bytes(data.encode() if isinstance(data, str) else data)
        return tmp_path / "file"

    return save


CLEAN = as_text([HEADER, *ROWS])
UNTIDY = [("Ward list, March",), (), (" CODE ", "Phrase"), *ROWS[:2], (), ("", ""), *ROWS[2:], ()]
FORMS = {
    "clean": CLEAN,
    "no final newline": CLEAN.rstrip(),
    "CR": as_text([HEADER, *ROWS], lineterminator="\r", quoting=csv.QUOTE_ALL),
    "title, blank rows and case": as_text(UNTIDY),
    "empty last column": as_text([(*row, "") for row in [HEADER, *ROWS]]),
    "workbook": as_workbook(Notes=[("Read me",)], Data=UNTIDY),
    "parquet": as_parquet(pl.DataFrame(ROWS, HEADER, orient="row")),
    **{separator: as_text(UNTIDY, delimiter=separator) for separator in ";\t|"},
    **{encoding: CLEAN.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "cp1252"]},
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_of_a_file_gives_the_same_rows(save, form):
    table = read_table(save(FORMS[form]), HEADER)
    assert table.frame.rows() == ROWS
    assert table.text("code").to_list() == [code for code, _ in ROWS]


def test_standard_input(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(CLEAN.encode())))
    assert read_table("-", HEADER).frame.rows() == ROWS


def test_rows_know_their_place_in_the_file(save):
    table = read_table(save('Title\n\ncode,phrase\n1,"a\nb"\n\n2,c\n'), HEADER)
    assert table.numbers.to_list() == [4, 7]
    assert table.where(1).endswith("file, line 7")
    assert read_table(save(FORMS["workbook"]), HEADER).where(2).endswith("sheet 'Data', row 8")


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("phrase\npain, left knee\na; b\n\nc\td\n", ["pain, left knee", "a; b", "c\td"]),
        ('"phrase"\n"pain, left knee"\n""\nx\n', ["pain, left knee", None, "x"]),
        ('phrase\n"walking" pneumonia\n5" nail\n', ['"walking" pneumonia', '5" nail']),
        ('id\tphrase\n1\t"open\n2\tshut\n', ['"open', "shut"]),
        ('id,phrase\n1,5" nail\n2,6" nail\n3\n', ['5" nail', '6" nail', None]),
        ("id;weight, kg;phrase\n1;2,5;a, b\n", ["a, b"]),
        ("phrase\n", []),
    ],
)
def test_separators_and_quotes_inside_phrases(save, text, phrases):
    assert read_table(save(text), ["phrase"]).text("phrase").to_list() == phrases


def test_repeated_and_empty_headings_keep_their_columns(save):
    table = read_table(save(",note,phrase,note,note_4\n0,a,b,c,d\n"), ["phrase"])
    assert table.frame.columns == ["column_1", "note", "phrase", "note_4_", "note_4"]
    with pytest.raises(InputError, match="2 columns named 'note'"):
        table.find("note")


def test_names_resolve_by_alias_and_exact_spelling_first(save):
    table = read_table(save("Concept Code,text,Text\n1,a,b\n"), [("code", "concept_code")])
    assert table.heading(("code", "concept_code")) == "Concept Code"
    assert table.text("Text").item() == "b"
    assert table.find("other") is None


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("Title\ncode;text\n1;a\n", "no column 'phrase'. Its columns are 'code', 'text'"),
        ("code,phrase\n1,a\n2,pain, left\n", "line 3: 3 cells, where the header has 2"),
        ('code,phrase\n1,a\n2,"open\n3,b\n', "line 3: a quote is left open"),
        ("code,phrase,PHRASE ,phrase\n", "2 columns named 'phrase'"),
        ("code,phrase" + ",x" * 2000, "over the limit"),
        ("", "is empty"),
        (bytes(range(256)), "not text in UTF-8"),
        (FORMS["workbook"][:500], "damaged"),
        (FORMS["workbook"][:100] + FORMS["workbook"][1500:], "damaged"),
        (FORMS["parquet"][:-20], "damaged"),
        (as_workbook(A=[HEADER, *[()] * 9999, (None,) * 16383 + ("x",)]), "reaches cell XFD10001"),
        (as_workbook(A=[HEADER], B=[HEADER]), "several sheets that fit: 'A', 'B'"),
        (as_workbook(A=[HEADER, ("1", "a"), (450229981000132104, "b")]), "row 3: code is a number too long"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "bytes",
)
def test_a_file_that_cannot_be_used_is_refused_with_the_cause(save, data, message):
    with pytest.raises(InputError, match=message):
        read_table(save(data), HEADER)


def test_a_missing_file(tmp_path):
    with pytest.raises(InputError, match=r"absent\.csv: No such file"):
        read_table(tmp_path / "absent.csv")


def test_size_limits(save, monkeypatch):
    monkeypatch.setattr(xlsx, "MAX_FILE_BYTES", 10_000)
    with pytest.raises(InputError, match="expands past the limit"):
        read_table(save(as_workbook(A=[HEADER, ("1", "a" * 20_000)])), HEADER)
    monkeypatch.setattr(reading, "MAX_FILE_BYTES", 10)
    with pytest.raises(InputError, match="over the limit"):
        read_table(save(CLEAN), HEADER)


def test_an_encoding_can_be_named(save):
    path = save("phrase\nинфаркт миокарда\nострый бронхит\n".encode("cp1251"))
    assert read_table(path, ["phrase"], encoding="cp1251").text("phrase")[0] == "инфаркт миокарда"
    for encoding, message in [
        (None, "--encoding"),
        ("utf-8", "not in utf-8"),
        ("klingon", "no encoding named"),
    ]:
        with pytest.raises(InputError, match=message):
            read_table(path, ["phrase"], encoding=encoding)


def test_terse_text_in_either_encoding(save):
    for encoding in ["utf-8", "cp1252"]:
        path = save("phrase\n–\n±\nÉÈ\nr/o MI; ?PE ++\n".encode(encoding))
        assert read_table(path).text("phrase").to_list() == ["–", "±", "ÉÈ", "r/o MI; ?PE ++"]


@pytest.mark.parametrize(
    ("cell", "reads_as"),
    [
        ("><f>A1</f><v>5</v>", "5"),
        (' t="str"><f>A1</f><v></v>', None),
        ("><f>A1</f><v></v>", "#UNCALCULATED"),
        ("><f>A1</f><v />", "#UNCALCULATED"),
        (' t="str"><f>A1</f>', "#UNCALCULATED"),
    ],
)
def test_a_formula_with_no_saved_value_is_not_an_empty_cell(save, cell, reads_as):
    with (
        zipfile.ZipFile(io.BytesIO(as_workbook(Data=[HEADER, ("1", 77), ("2", "a")]))) as plain,
        zipfile.ZipFile(changed := io.BytesIO(), "w") as copy,
    ):
        for name in plain.namelist():
            copy.writestr(name, plain.read(name).replace(b"><v>77</v>", cell.encode()))
    path = save(changed.getvalue())
    assert read_table(path, ["code"]).text("phrase")[0] == reads_as
    if reads_as == "#UNCALCULATED":
        with pytest.raises(InputError, match="row 2: phrase is a formula with no saved value"):
            read_table(path, HEADER)


def test_choosing_a_sheet(save):
    path = save(as_workbook("Old", New=[HEADER, (19943007, "new")], Old=[HEADER, (1.5, "old")]))
    assert read_table(path, HEADER).frame.rows() == [("19943007", "new")]
    assert read_table(path, HEADER, sheet="old").frame.rows() == [("1.5", "old")]
    with pytest.raises(InputError, match="Its sheets are 'New', 'Old'"):
        read_table(path, HEADER, sheet="other")


@pytest.mark.parametrize(
    ("number", "number_format", "text"),
    [
        (7, "000", "007"),
        (0, "00", "00"),
        (12345, "000", "12345"),
        (8.1, "000.00", "008.10"),
        (2143380, r"00000\-0000\-00", "00002-1433-80"),
        (7, "000;-000", "007"),
        (12345, '000"."00', "123.45"),
        (123, r"000\.00", "001.23"),
        (7, "00#", "007"),
        (8.1, "000.0#", "008.1"),
        (8.15, "000.0#", "008.15"),
        (7, "[$-409]000_)", "007"),
        (7.25, "000", "7.25"),
        (7, "0.00", "7"),
        ("7", "000", "7"),
    ],
)
def test_a_number_keeps_the_leading_zeros_that_its_format_shows(tmp_path, number, number_format, text):
    with xlsxwriter.Workbook(tmp_path / "codes.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write_column(0, 0, ["code", 7])
        sheet.write(2, 0, number, workbook.add_format({"num_format": number_format}))
    assert read_table(tmp_path / "codes.xlsx", ["code"]).text("code").to_list() == ["7", text]


def test_parquet_keeps_its_types_and_gives_exact_text(save):
    frame = pl.DataFrame({"id": [450229981000132104, None], "gap": [7.0, float("nan")], "big": [4.5e17, 1.0]})
    table = read_table(save(as_parquet(frame)), ["id"])
    assert table.frame.schema == frame.schema
    assert table.text("id").to_list() == ["450229981000132104", None]
    assert table.text("gap").to_list() == ["7", None]
    with pytest.raises(InputError, match="rounded"):
        table.text("big")


@pytest.mark.parametrize(
    "data",
    ["007\n\n42\n", "CODE\n007\n42", "name,code\na,007\nb,42\n", as_workbook(A=[("007",), (), (42,)])],
    ids=["bare", "headed", "wide", "workbook"],
)
def test_a_list_needs_no_header(save, data):
    assert read_column(save(data), ("code", "id")).to_list() == ["007", "42"]


def test_a_list_of_several_columns_needs_one(save):
    with pytest.raises(InputError, match="no column 'code'"):
        read_column(save("007,a\n42,b\n"), "code")


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    cells=st.lists(st.text(' ,;|\t"\n\\aN0é心', min_size=1), max_size=6),
    separator=st.sampled_from(",;|\t"),
    encoding=st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_what_the_csv_module_writes_is_read_back(tmp_path_factory, cells, separator, encoding):
    rows = [(str(index), cell) for index, cell in enumerate(cells)]
    path = tmp_path_factory.getbasetemp() / "round-trip.csv"
    path.write_bytes(as_text([HEADER, *rows], delimiter=separator).encode(encoding))
    assert read_table(path, HEADER).frame.rows() == rows
