"""Reading the vectors of a set of concepts, and the copies that small scopes keep of theirs."""

import random

import psycopg
import pytest

from tests.termvec.conftest import FINDINGS

HEADER = ["code", "name", "synonyms"]
MEMBERS = ["chill", "knee", "mi", "old-mi"]  # "chill" shares a vector with a concept outside.
PHRASES = ["colds", "right knee pain", "hart atack", "anemia"]


@pytest.fixture
def scoped(ts, findings_file):
    ts.load("table", findings_file, name="findings", version="1", train="termvec")
    ts.create_scope("some", MEMBERS)
    return ts


def test_each_vector_of_the_listed_concepts_is_read_once(findings, sql):
    stored = sql(findings, "select model_id, concept_ids, term_ids from termserver.termvec_embedding")
    query = "select term_ids from termserver._embeddings_of(termserver.release_id(), %s, %s::integer[])"
    chance = random.Random(0)
    for _ in range(60):
        ids = chance.choices(range(2 * len(FINDINGS)), k=chance.choice([0, 1, 40, 99, 100, 101, 350]))
        found = sql(findings, query, [stored[0]["model_id"], ids])
        expected = [row for row in stored if set(row["concept_ids"]) & set(ids)]
        assert sorted(row["term_ids"] for row in found) == sorted(row["term_ids"] for row in expected)


@pytest.mark.parametrize("start", [0, 98, 99, 100])
def test_a_shared_vector_is_read_once_through_its_later_concept(findings, sql, start):
    (shared, *_) = sql(findings, "select * from termserver.termvec_embedding where is_shared")
    ids = [-1] * start + shared["concept_ids"][1:] * 2
    query = """
        select count(*) from termserver._embeddings_of(termserver.release_id(), %s, %s::integer[])
        where term_ids = %s::integer[]
    """
    assert sql(findings, query, [shared["model_id"], ids, shared["term_ids"]]) == [{"count": 1}]


@pytest.mark.parametrize("model", ["termvec", "snomed2vec"])
def test_a_scope_answers_as_its_concepts_do_without_one(scoped, model):
    scoped.train(model)
    scoped.create_scope("others", [code for code, *_ in FINDINGS if code not in MEMBERS[1:]])
    in_scope = [scoped.map(phrase, scope="some", model=model) for phrase in PHRASES]
    scoped.drop_scope("some")
    assert [scoped.map(phrase, within=MEMBERS, model=model) for phrase in PHRASES] == in_scope


def test_the_copy_is_read_for_exactly_the_scopes_concepts(scoped, sql):
    def codes(**restriction):
        return {match.concept_code for match in scoped.map("heart attack in the past", **restriction)}

    # What is taken out of the copy shows who reads it.
    statement = """
        delete from termserver.scope_embedding
        where termserver._concept_id(release_id, 'knee') = any (concept_ids)
    """
    sql(scoped, statement)
    assert codes(scope="some") == {"chill", "mi", "old-mi"}
    assert codes(scope="some", within=["knee", "mi"]) == {"knee", "mi"}
    assert codes(within=["knee", "mi", "gi", "aura"]) == {"knee", "mi", "gi", "aura"}


def test_copies_follow_their_scope_model_and_release(scoped, sql, table):
    def copied():
        query = """
            select r.version, e.scope, c.code
            from termserver.scope_embedding e
            join termserver.stored_model m on m.id = e.model_id
            join termserver.stored_release r on r.id = m.release_id
            join termserver.stored_concept c on c.release_id = r.id and c.id = any (e.concept_ids)
        """
        return sorted(" ".join(row.values()) for row in sql(scoped, query))

    scoped.create_scope("some", ["colon"], replace=True)
    scoped.create_scope("two", ["colon", "knee"])
    first = ["1 some colon", "1 two colon", "1 two knee"]
    second = ["2 some colon", "2 two colon", "2 two knee"]
    assert copied() == first
    scoped.train("termvec")
    assert copied() == first
    scoped.load("table", table(HEADER, FINDINGS[:-1]), name="findings", version="2", train="termvec")
    assert copied() == first + second
    scoped.drop("findings@1")
    assert copied() == second
    scoped.drop_scope("two")
    assert copied() == ["2 some colon"]


@pytest.mark.parametrize(("size", "is_copied"), [(8_000, True), (8_001, False)])
def test_a_large_scope_gets_no_copy(scoped, sql, size, is_copied):
    sql(scoped, "delete from termserver.scope_embedding")
    sql(scoped, f"update termserver.scope_extent set concept_ids = '{{[0,{size})}}', size = {size}")
    scoped.train("termvec")
    assert bool(sql(scoped, "select 1 from termserver.scope_embedding")) == is_copied


def test_a_call_reads_no_other_scopes_copy_under_old_statistics(scoped, sql):
    sql(scoped, "alter table termserver.scope_embedding set (autovacuum_enabled = false)")
    sql(scoped, "analyze termserver.scope_embedding, termserver.scope_extent")
    for number in range(10):
        scoped.create_scope(f"other{number}", [code for code, *_ in FINDINGS[number:]])
    with psycopg.connect(scoped.pool.address.url) as connection:
        connection.execute("select * from termserver.map_phrase('hart atack', 1, scope => 'some')")
        query = """
            select sum(pg_stat_get_xact_tuples_returned(oid)) from pg_class where relname ^@ 'scope_embedding'
        """
        (rows_read,) = connection.execute(query).fetchone()
    assert 0 < rows_read < len(FINDINGS)
