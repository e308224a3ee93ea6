import pickle
import re
from random import Random

import pytest

from termserver import InputError, ecl
from termserver.ecl.parsing import MAX_CHARACTERS, MAX_NESTING, parse
from termserver.ecl.query import MAX_PARTS
from tests.ecl.oracle import Oracle
from tests.ecl.world import World

DEBRIS = [
    *"(){}[]|\"\\*^:.,=<>!#%'\n\0",
    "/*",
    "{{",
    "}}",
    " AND ",
    " R ",
    "9" * 30,
    "\ud800",
    "ſ",
    "٣",
    "\u202e",
]


def test_every_published_example_compiles(shared_data):
    examples = list((shared_data / "ecl/examples").glob("*/*.txt"))
    assert len(examples) == 121
    for path in examples:
        assert ecl.compile(path.read_text(encoding="utf-8")).sql, path.name


@pytest.mark.parametrize(
    ("brief", "other"),
    [
        ("<<100001:[1..*]R100002!=*", "descendantOrSelfOf 100001 : [1 to many] reverseOf 100002 NOT = any"),
        ("^100001,!!>100002", "memberOf 100001 |A (b) OR c| /* why */ and\r\n\ttop 100002"),
        ("*{{type=(syn fsn def)}}", "* {{ D type = (synonym fullySpecifiedName DEFINITION) }}"),
        ("<< 100001", "\ufeff<<\u00a0(100001)\n"),
        ("LOINC#54486-6", '"LOINC#54486-6" |Name|'),
    ],
)
def test_spellings_of_one_expression_give_one_tree(brief, other):
    assert parse(brief) == parse(other)


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("¦", "found the end"),
        ("<< ¦abc", "an id of 6 to 18 digits"),
        ("<< ¦1234567890123456789", "an id of 6 to 18 digits"),
        ("<< 100001 ¦<<", "found '<<'"),
        ("(100001 OR\n 100002¦", "')'"),
        ("100001 OR 100002\n ¦AND 100003", "add brackets"),
        ("100001 MINUS 100002 ¦MINUS 100003", "add brackets"),
        ("* : 100001 = * , 100002 = * ¦OR 100003 = *", "add brackets"),
        ("* : 100001 = * ¦MINUS 100002 = *", "cannot join attributes"),
        ("* : [¦2..1] 100001 = *", "above the maximum"),
        ("* : ¦{ 100001 = *, { 100002 = * } }", "another group"),
        ("100001 ¦|Never closed", "never closed"),
        ('* {{ C effectiveTime ¦= "20210231" }}', "YYYYMMDD"),
        ("100001 |a¦\0|", "not a character"),
    ],
)
def test_a_syntax_error_points_at_the_place(marked, reason):
    with pytest.raises(ecl.EclSyntaxError, match=re.escape(reason)) as caught:
        parse(marked.replace("¦", ""))
    lines_before = marked.partition("¦")[0].split("\n")
    error = pickle.loads(pickle.dumps(caught.value))
    assert (error.position, error.line) == (marked.index("¦"), len(lines_before))
    assert str(error).splitlines()[-1] == " " * (2 + len(lines_before[-1])) + "^"


@pytest.mark.parametrize(
    "expression",
    [
        "^ [*] 100001",
        "^ [referencedComponentId, mapTarget] 100001",
        "<< 100001 {{ M active = 1 }}",
        "* : { R 100001 = * }",
        "* : R 100001 = #5",
        "* {{ dialect = en-us (100001) }}",
    ],
)
def test_what_is_not_evaluated_is_refused(expression):
    with pytest.raises(ecl.EclUnsupportedError):
        ecl.compile(expression)


@pytest.mark.parametrize(
    "expression",
    [
        "(" * (MAX_NESTING + 1) + "*" + ")" * (MAX_NESTING + 1),
        "(" * 400_000,
        "* : * = (" * 40_000,
        "* {{ C moduleId = " * 20_000,
        "*" + " . 100001" * MAX_PARTS,
        "*" + " " * MAX_CHARACTERS,
    ],
    ids=["one too deep", "brackets", "refinements", "filters", "dots", "length"],
)
def test_what_is_past_a_limit_is_refused(expression):
    with pytest.raises(ecl.EclLimitError, match="which is the limit"):
        ecl.compile(expression)


def test_damaged_expressions_compile_or_get_a_clear_error():
    random = Random(0)
    oracle, refused = Oracle(World(random)), 0
    for _ in range(150):
        whole, _ = oracle.constraint(1, oracle.active)
        for _ in range(15):
            start = random.randrange(len(whole))
            filling = random.choice(["", random.choice(DEBRIS), whole[random.randrange(len(whole)) :][:12]])
            damaged = whole[:start] + filling + whole[start + random.choice([0, 1, 5, 10_000]) :]
            try:
                ecl.compile(damaged)
            except InputError as error:
                refused += 1
                assert len(str(error).encode()) < 800, damaged  # noqa: PT017
    assert 1000 < refused < 150 * 15
