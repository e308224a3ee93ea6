import polars as pl
import pytest

from termserver.errors import InputError
from termserver.progress import Progress
from termserver_loaders import table


@pytest.fixture
def read(tmp_path):
    def read(*texts, **options):
        paths = [tmp_path / f"part{index}.csv" for index in range(len(texts))]
        for path, text in zip(paths, texts, strict=True):
            path.write_text(text, "utf-8")
        return table.read(paths, Progress(), **options)

    return read


def edges(content):
    return content.relationships.select("source_code", "destination_code").rows()


def terms(content, code):
    return content.descriptions.filter(concept_code=code)["term"].to_list()


def test_codes_names_parents_and_synonyms(read):
    content = read(
        "Code,Name,Parents,Synonyms,Active,Definition\n"
        "007,Lung disease,007,,,\n"
        " 1E5 ,NA,007,,yes,\n"
        '250.00,Asthma,"007, 1E5",Wheeze; chronic | Asthma | ,1,Narrowed airways\n'
        "old,Phthisis,007,,No,\n"
    )
    assert content.concepts.rows() == [
        ("007", "Lung disease", True),
        ("1E5", "NA", True),
        ("250.00", "Asthma", True),
        ("old", "Phthisis", False),
    ]
    assert edges(content) == [("1E5", "007"), ("250.00", "007"), ("250.00", "1E5"), ("old", "007")]
    assert content.relationships["active"].to_list() == [True, True, True, False]
    assert terms(content, "250.00") == ["Asthma", "Wheeze; chronic", "Narrowed airways"]
    assert content.notes == ()


def test_a_flat_list_under_the_users_own_headings(read):
    content = read("id,ICD,Text\n1,A00,Cholera\n", code_column="icd", name_column="text")
    assert content.concepts.rows() == [("A00", "Cholera", True)]
    assert edges(content) == []


def test_rows_and_files_that_share_a_code_are_merged(read):
    content = read("code,name,parent\na,A,\nb,B,\nc,C,a\nc,,b\n", "id;label\nc;See\n")
    assert content.concepts["name"].to_list() == ["A", "B", "C"]
    assert edges(content) == [("c", "a"), ("c", "b")]
    assert terms(content, "c") == ["C", "See"]
    assert "part1.csv, line 2" in content.notes[0]


def test_semicolons_separate_synonyms_where_nothing_else_does(read):
    content = read("code,name,synonyms\na,A,one; two\n")
    assert terms(content, "a") == ["A", "one", "two"]
    assert "split at ';'" in content.notes[0]


def test_a_parent_code_with_a_comma_and_an_unknown_parent(read):
    content = read("code;name;parent\n1,5;A;top\nb;B;1,5\n")
    assert ("b", "1,5") in edges(content)
    assert "line 2: parent 'top' is not among the codes" in content.notes[0]


def test_parquet_lists_and_numbers(tmp_path):
    frame = pl.DataFrame({"code": [1, 450229981000132104], "name": ["A", "B"], "parents": [[], [1]]})
    frame.write_parquet(tmp_path / "own.parquet")
    assert edges(table.read([tmp_path / "own.parquet"], Progress())) == [("450229981000132104", "1")]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("code,name\n", {}, "no rows"),
        ("code,name\na,A\n ,B\n", {}, "line 3: the code is empty"),
        ("code,name\na,A\n\nb,\n", {}, "line 4: code 'b' has no name"),
        ("code,name,active\na,A,maybe\n", {}, "line 2: active is 'maybe'"),
        (
            "code,name,parent\na,A,\nb,B,A\nc,C,B\n",
            {},
            "line 3: parent 'A' is not among the codes, nor is any",
        ),
        ("code,name\na,A\n", {"parent_column": "above"}, "no column 'above'"),
    ],
)
def test_refusals_name_the_line(read, text, options, message):
    with pytest.raises(InputError, match=message):
        read(text, **options)
