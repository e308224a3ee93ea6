import pytest

from termserver import InputError, NotFoundError, UnavailableError, snomed
from termserver.ecl import evaluation
from termserver.ecl.parsing import MAX_NESTING
from tests.rf2_package import Package

DISEASE, LIVER, SITE = 64572001, 10200004, 363698007
REFERENCE_SET, UNUSED = 900000000000455006, 100006
HEART, ATTACK, FAILURE, OLD, MAP = 100001, 100002, 100003, 100004, 100005


def release(path, time="20250101", attack=True, heart=True):
    package = Package(time)
    package.concept(MAP, "A map")
    package.concept(OLD, "Zebra fever", active=False)
    package.concept(FAILURE, "Heart failure", [HEART] if heart else [snomed.ROOT], ["It's 100% Ménière"])
    package.description(FAILURE, "A zebra would notice it.", snomed.DEFINITION)
    package.description(FAILURE, "Fallo (trastorno)", snomed.FSN, "es")
    package.member(MAP, FAILURE, mapTarget="I50")
    if heart:
        package.concept(HEART, "Heart disease")
    if heart and attack:
        package.concept(ATTACK, "Heart attack", [HEART])
    return package, path / f"{time}.zip"


def load(ts, path, **changes):
    package, file = release(path, **changes)
    return ts.load("rf2", package.write(file), train=False)


@pytest.fixture(scope="module")
def small(lasting_client, tmp_path_factory):
    """With enough concepts for term filters on `*` to use the word index."""
    package, file = release(tmp_path_factory.mktemp("ecl"))
    for number in range(1100):
        package.concept(200000 + number, f"Filler {number}")
    package.concept(REFERENCE_SET, "Reference set")
    package.concept(UNUSED, "Unused list", [REFERENCE_SET])
    ts = lasting_client()
    ts.load("rf2", package.write(file), train=False)
    return ts


def codes(ts, expression):
    return set(map(int, ts.ecl_codes(expression)))


@pytest.mark.parametrize(
    ("expression", "total"),
    [
        (f"<< {LIVER}", 310),
        (f"< {DISEASE} : {SITE} = *", 708),
        (f"< {DISEASE} : [1..1] {SITE} = << {LIVER}", 573),
        (f"< {DISEASE} : {{ [1..1] {SITE} = << {LIVER} }}", 661),
    ],
)
def test_totals_that_hl7_publishes(subset, expression, total):
    assert len(subset.ecl_codes(expression)) == total


@pytest.fixture(scope="module")
def subset(lasting_client, shared_data):
    ts = lasting_client()
    ts.load("rf2", shared_data / "rf2/hl7-subset-20250909.zip", train=False)
    return ts


def test_the_quick_check_of_words_rejects_nothing_that_matches(subset, sql):
    query = """
        select term
        from (select term from termserver.description union select unnest(%s::text[])) as terms
        where not termserver._ecl_has_words(
            term, termserver._ecl_letter_patterns(term), termserver._ecl_word_patterns(term))
    """
    assert (
        sql(subset, query, [["Warfarin .5 mg", "0,5 or 1,000 ml", "1:2 at -20", "w/o Crohn's", "A+ b- c.5"]])
        == []
    )


@pytest.mark.parametrize(
    ("search", "expected"),
    [
        ('"att hear"', {ATTACK}),
        ('"attack disor"', {ATTACK}),
        ('"trastorno"', {FAILURE}),
        ('"zebra"', {FAILURE, OLD}),
        ('"meniere"', {FAILURE}),
        ('wild:"heart *ure"', {FAILURE}),
        ('wild:"it\'s 100% MÉN*"', {FAILURE}),
        ('wild:"heart_attack"', set()),
    ],
)
def test_term_filters_find_what_the_word_index_lacks(small, sql, search, expected):
    expression = f"* {{{{ C active = * }}}} {{{{ term = {search} }}}}"
    assert codes(small, expression) == expected
    assert {int(row["concept_code"]) for row in sql(small, small.ecl_sql(expression))} == expected


@pytest.mark.parametrize(
    ("expression", "error", "named"),
    [
        ("<< 99999999", NotFoundError, "99999999"),
        (f"< {ATTACK} {{{{ C moduleId = 99999999 }}}}", NotFoundError, "99999999"),
        ("* {{ dialect = en-au }}", NotFoundError, "en-au"),
        (f"* {{{{ dialectId = {HEART} }}}}", NotFoundError, "no dialect"),
        (f"* MINUS ^ {HEART}", NotFoundError, "no refset"),
        (f"{ATTACK} {{{{ + HISTORY ({HEART}) }}}}", NotFoundError, "no refset"),
        ("* {{ language = (en sv) }}", NotFoundError, "no language 'sv'. It has: en, es"),
        (f"* {{{{ typeId = {HEART} }}}}", InputError, f"typeId needs .*{snomed.SYNONYM}"),
        (f"* {{{{ C definitionStatusId != << {HEART} }}}}", InputError, "definitionStatusId needs"),
        ('* {{ term = "" }}', InputError, "empty"),
        ("LOINC#54486-6", InputError, "alternate identifiers"),
        (f'^ {MAP} {{{{ M mapTraget = "I50" }}}}', InputError, "mapTarget"),
        (f"^ [mapTarget] {MAP}", InputError, "not concepts"),
        ('* {{ term = "?" }}', InputError, "no word"),
    ],
)
def test_what_cannot_be_answered_is_an_error(small, expression, error, named):
    with pytest.raises(error, match=named):
        small.ecl(expression)


def test_filters_take_any_type_and_a_loaded_language(small):
    assert codes(small, "* {{ typeId = *, language = ES }}") == {FAILURE}


def test_a_refset_without_members_is_empty(small):
    assert codes(small, f"^ {UNUSED}") == set()


def test_expressions_within_the_limits_run(small):
    deepest = "* : { [0..0] * = (" * (MAX_NESTING // 2) + str(HEART) + ") }" * (MAX_NESTING // 2)
    assert codes(small, deepest) == set()
    assert codes(small, " AND ".join([f"<< {HEART}"] * 400)) == {HEART, ATTACK, FAILURE}
    assert len(codes(small, " OR ".join(f"<< {200000 + number % 1100}" for number in range(5000)))) == 1100


def test_rows_are_streamed_without_a_cap(small, cli, monkeypatch):
    monkeypatch.setattr(evaluation, "PAGE_CONCEPTS", 7)
    expression = f"* MINUS {ATTACK}"
    assert [row["concept_code"] for row in cli.rows(small, "ecl", expression)] == small.ecl_codes(expression)
    assert cli(small, "ecl", "-", "--sql", input=expression).stdout.strip() == small.ecl_sql(expression)


def test_a_release_dropped_under_a_stream_is_an_error(ts, tmp_path):
    load(ts, tmp_path)
    rows = ts.ecl("*")
    ts.drop("snomed")
    with pytest.raises(UnavailableError, match="dropped"):
        list(rows)


def test_ecl_restricts_before_the_top_k(demo):
    last = demo.search("a", k=50)[-1].concept_code
    assert [hit.concept_code for hit in demo.search("a", k=1, ecl=last)] == [last]
    best, *_, fifth = demo.map("heart disease", k=5)
    assert demo.map("heart disease", k=1, ecl=fifth.concept_code)[0].concept_code == fifth.concept_code
    assert demo.map("heart disease", ecl=f"{best.concept_code} MINUS *")[0].decision == "no_match"
    with pytest.raises(InputError):
        demo.map("heart disease", ecl="")


def test_a_scope_follows_releases_and_fails_closed(ts, tmp_path):
    def found():
        return {int(hit.concept_code) for hit in ts.search("heart", scope="cardiac")}

    load(ts, tmp_path, attack=False)
    ts.create_scope("cardiac", ecl=f"< {HEART}")
    assert found() == {FAILURE}
    load(ts, tmp_path, time="20250201")
    assert found() == {FAILURE, ATTACK}

    report = load(ts, tmp_path, time="20250301", heart=False)
    assert any("'cardiac'" in note and str(HEART) in note for note in report.notes)
    with pytest.raises(InputError, match="cannot be evaluated"):
        found()
    with pytest.raises(NotFoundError):
        ts.create_scope("cardiac", ecl="<< 99999999", replace=True)
    with pytest.raises(InputError, match="not both"):
        ts.create_scope("cardiac", [FAILURE], ecl="*", replace=True)
    assert [(scope.ecl, scope.concepts) for scope in ts.scopes()] == [(f"< {HEART}", None)]


def test_other_terminologies_are_named_by_alternate_identifiers(ts, tmp_path):
    terms = [
        "id: HP:1\nname: Top",
        "id: HP:2\nname: Below\nis_a: HP:1",
        "id: HP:3\nname: Gone\nis_obsolete: true\nreplaced_by: HP:2",
    ]
    path = tmp_path / "tiny.obo"
    path.write_text("format-version: 1.2\n" + "".join(f"\n[Term]\n{term}\n" for term in terms))
    ts.load("obo", path, train=False)

    assert ts.ecl_codes("< HP#1") == ["HP:2"]
    assert ts.ecl_codes("< HP#1 {{ + HISTORY-MOD }}") == ["HP:2", "HP:3"]
    with pytest.raises(NotFoundError, match="HP:4"):
        ts.ecl("HP#4")
