import csv
import io
import json
import random
from datetime import date, datetime, time

import openpyxl
import polars as pl
import pytest

from termserver import InputError, NotFoundError
from termserver.cli.mapped_files import default_connections
from termserver.demo.release import concept_id
from termserver.mapping import Mapper

ASTHMA, STROKE = str(concept_id("Asthma")), str(concept_id("Stroke"))
ROWS = [
    ["007", "Asthma", "=1+1"],
    ["1E5", "Asthma", "NA"],
    ["250.00", "", "-x"],
    ["450229981000132104", "Stroke", "café"],
    ["NA", "NA", "@a"],
    ["9", "qqzzxx", "+1"],
]
HEADER = ["code", "text", "note"]


def as_csv(rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(rows)
    return text.getvalue()


def as_workbook(rows):
    workbook, data = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        workbook.active.append(row)
    for row in workbook.active:
        for cell in row:
            cell.data_type = "s"
    workbook.save(data)
    return data.getvalue()


@pytest.fixture
def codes(tmp_path):
    path = tmp_path / "codes.csv"
    path.write_text(as_csv([HEADER, *ROWS]))
    return path


def test_every_row_comes_back_in_order_as_typed(demo, cli, codes):
    result = cli(demo, "map", "--input", codes, "--column", "text")
    header, *rows = csv.reader(io.StringIO(result.stdout))
    assert header[:6] == [*HEADER, "rank", "concept_code", "concept_name"]
    assert [row[:3] for row in rows] == ROWS
    assert [row[4] for row in rows[:4]] == [ASTHMA, ASTHMA, "", STROKE]
    decisions = [row[header.index("decision")] for row in rows]
    assert decisions[2] == decisions[5] == "no_match"
    auto, review, none = map(decisions.count, ["auto", "review", "no_match"])
    assert result.stderr.splitlines()[-1] == f"6 rows: {auto} auto, {review} review, {none} no match."


@pytest.mark.parametrize(
    "data",
    [
        as_csv([HEADER, *ROWS], ";").encode("cp1252"),
        as_csv([HEADER, *ROWS], "\t").encode("utf-16"),
        as_csv([["Export of May"], [], HEADER, *ROWS[:2], [], *ROWS[2:]]).encode("utf-8-sig"),
        as_workbook([["Export of May"], [], HEADER, *ROWS]),
    ],
    ids=["cp1252", "utf-16", "title", "xlsx"],
)
def test_other_forms_give_the_same_result_also_on_standard_input(demo, cli, codes, data):
    clean = cli(demo, "map", "--input", codes, "--column", "text").stdout
    assert cli(demo, "map", "--input", "-", "--column", "TEXT", input=data).stdout == clean


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".parquet"])
def test_each_output_can_be_mapped_again_without_overwriting_a_column(demo, codes, tmp_path, suffix):
    output = tmp_path / f"out{suffix}"
    demo.map_file(codes, "text", output)
    again = demo.map_file(output, "text").frame
    assert again[HEADER].fill_null("").rows() == list(map(tuple, ROWS))
    assert again["concept_code"].to_list() == again["match_concept_code"].to_list()
    assert again["concept_code"][0] == ASTHMA


def test_json_keeps_codes_as_text(demo, cli, codes, tmp_path):
    rows = cli.rows(demo, "map", "--input", codes, "--column", "text")
    assert (rows[3]["code"], rows[3]["concept_code"]) == ("450229981000132104", STROKE)
    demo.map_file(codes, "text", tmp_path / "out.json")
    assert json.loads((tmp_path / "out.json").read_text()) == rows


def test_a_workbook_keeps_its_numbers_and_dates(demo, tmp_path, caplog):
    header = ["text", "code", "uses", "rate", "day", "seen", "hour", "open", "gaps", "empty"]
    day = datetime(2025, 1, 2)
    rows = [
        ("Asthma", "007", 310, 1e-12, day, day.replace(hour=3, minute=4), time(3, 4), True, "NA", None),
        ("Stroke", "8", None, 2, None, datetime(2025, 1, 3), None, False, 5, None),
    ]
    workbook = openpyxl.Workbook()
    for row in [["Export of May"], header, rows[0], [], rows[1]]:
        workbook.active.append(row)
    workbook.save(tmp_path / "in.xlsx")
    mapped = demo.map_file(tmp_path / "in.xlsx", "text", tmp_path / "out.xlsx", k=2)
    assert mapped.frame.filter(rank=1)[header[1:]].rows() == [
        ("007", "310", "0.000000000001", "2025-01-02", "2025-01-02 03:04:00", "03:04:00", "true", "NA", None),
        ("8", None, "2", None, "2025-01-03 00:00:00", None, "false", "5", None),
    ]
    written = [row[:8] for row in openpyxl.load_workbook(tmp_path / "out.xlsx").active.values]
    assert written[1:] == [row[:8] for row in rows for _ in range(2)]
    assert not caplog.records


def test_parquet_keeps_its_types(demo, tmp_path):
    frame = pl.DataFrame({"id": [450229981000132104], "day": [date(2025, 1, 2)], "text": ["Asthma"]})
    frame.write_parquet(tmp_path / "in.parquet")
    demo.map_file(tmp_path / "in.parquet", "text", tmp_path / "out.parquet")
    assert pl.read_parquet(tmp_path / "out.parquet")[frame.columns].equals(frame)


def test_a_file_with_only_a_header(demo, cli):
    result = cli(demo, "map", "--input", "-", "--column", "text", input="code,text\n")
    assert result.stdout.startswith("code,text,rank,")
    assert result.stdout.count("\n") == 1


def test_each_distinct_phrase_is_sent_once_and_answered_as_it_is_alone(demo, tmp_path, monkeypatch):
    chance = random.Random(1)
    words = ["asthma", "acute", "heart", "attack", "kidney", "pain", "left", "fracture", "qqzz", "stroke"]
    phrases = [" ".join(chance.choices(words, k=chance.randint(1, 3))) for _ in range(400)]
    (tmp_path / "in.csv").write_text(as_csv([["n", "text"], *enumerate(phrases)]))
    alone = {phrase: demo.map(phrase, 2) for phrase in set(phrases)}
    sent, map_batch = [], Mapper.map_batch
    monkeypatch.setattr(
        Mapper, "map_batch", lambda self, batch, *rest: sent.extend(batch) or map_batch(self, batch, *rest)
    )
    mapped = demo.map_file(tmp_path / "in.csv", "text", k=2)
    assert sorted(sent) == sorted(alone)
    assert mapped.frame["n", "rank", "concept_code", "score", "decision"].rows() == [
        (str(n), match.rank, match.concept_code, match.score, match.decision)
        for n, phrase in enumerate(phrases)
        for match in alone[phrase]
    ]
    assert mapped.counts.total() == 400


def test_each_row_has_its_own_scope(demo, tmp_path):
    scopes = [STROKE, "", f"{STROKE} | {ASTHMA}", STROKE]
    (tmp_path / "in.csv").write_text(as_csv([["text", "in"], *(["Asthma", scope] for scope in scopes)]))
    found = demo.map_file(tmp_path / "in.csv", "text", within_column="in").frame["concept_code"]
    assert [code == ASTHMA for code in found] == [False, True, True, False]
    both = demo.map_file(tmp_path / "in.csv", "text", within_column="in", within=STROKE).frame
    assert ASTHMA not in both["concept_code"].to_list()


def test_an_unknown_scope_names_its_line(demo, tmp_path):
    (tmp_path / "in.csv").write_text(f"text,in\nAsthma,{ASTHMA}\nStroke,123\nStroke,123\n")
    with pytest.raises(NotFoundError, match="line 3: '123' is neither"):
        demo.map_file(tmp_path / "in.csv", "text", within_column="in")


@pytest.mark.parametrize(
    ("name", "cause"), [("codes.csv", "input too"), ("out.xls", "which format"), ("no/out.csv", "no folder")]
)
def test_a_bad_output_is_refused(demo, codes, name, cause):
    before = codes.read_bytes()
    with pytest.raises(InputError, match=cause):
        demo.map_file(codes, "text", codes.parent / name)
    assert codes.read_bytes() == before


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Give some phrases"),
        (["--input", "x.csv"], "needs --column"),
        (["asthma", "--output", "x.csv"], "--output needs --input"),
        (["asthma", "--input", "x.csv"], "cannot go with phrases"),
    ],
)
def test_options_that_do_not_fit(demo, cli, arguments, cause):
    result = cli(demo, "map", *arguments)
    assert result.exit_code == 2
    assert cause in result.stderr


@pytest.mark.parametrize(("cores", "on_the_embedded_server"), [(None, 1), (2, 2), (64, 8)])
def test_only_the_embedded_server_gets_a_connection_for_each_core(monkeypatch, cores, on_the_embedded_server):
    monkeypatch.setattr("os.cpu_count", lambda: cores)
    assert default_connections(None) == on_the_embedded_server
    assert default_connections("dbname=terms") == 4
