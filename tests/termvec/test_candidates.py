"""How a phrase finds the terms that it is compared with."""

import random
import re

import psycopg
import pytest

from termserver.models.termvec.ranker import FEATURES

MODEL = "termserver._model(termserver.release_id(), 'termvec')"


def slips(word):
    for i in range(len(word)):
        yield word[:i] + word[i + 1 :]
        yield word[:i] + "q" + word[i + 1 :]
        yield word[:i] + "q" + word[i:]
        yield word[:i] + word[i : i + 2][::-1] + word[i + 2 :]
    yield word + "q"


@pytest.mark.parametrize("word", ["knee", "tumor", "anemia", "hodgkin", "warfarin"])
def test_every_single_slip_is_repaired(findings, sql, word):
    typos = [typo for typo in slips(word) if len(typo) > 3]
    query = f"""
        select typo from unnest(%s::text[]) as typo
        where not exists (select from termserver._termvec_repairs({MODEL}, typo) r where r.word = %s)
    """
    assert sql(findings, query, [typos, word]) == []


def test_a_lost_letter_is_harmless_only_if_it_is_an_inner_vowel(findings, sql):
    chance = random.Random(0)
    words = [
        "".join(chance.sample("aeioubcdfg", 7)) for _ in range(300)
    ]  # No letter twice, so none is doubled.
    typos = ["".join(letter for letter in word if chance.random() < 0.8) for word in words]
    query = """
        select termserver._termvec_is_harmless_slip(typo, word) as harmless
        from unnest(%s::text[], %s::text[]) as pair (typo, word)
    """
    assert [row["harmless"] for row in sql(findings, query, [typos, words])] == [
        bool(re.fullmatch(re.sub("(?<=.)([aeiou])(?=.)", r"\1?", word), typo))
        for typo, word in zip(typos, words, strict=True)
    ]


def test_a_rare_word_finds_its_concept_where_the_index_does_not(findings):
    with psycopg.connect(findings.pool.address.url) as connection:
        connection.execute("""
            set search_path = termserver, public;
            create or replace function _scan_index(
                space stored_model, point halfvec, allowed int4multirange, most integer, breadth integer
            ) returns setof _candidate_row language sql
            as $$ select * from _scan_exactly(space, point, null, '{0}', most, 'cosine') $$
        """)
        found = connection.execute("select concept_code from map_phrase('liver cirhosis', 1)").fetchall()
        connection.rollback()
    assert found == [("cirrhosis",)]


@pytest.mark.parametrize("size", [100, 5_000, 50_000])
def test_a_scope_of_any_size_gives_its_own_best_concepts(findings, sql, size):
    """Its size decides how it is searched, so it is padded with ids that no concept has."""
    query = f"""
        select concept_code from termserver._map({MODEL}, %s, 3,
            termserver._restriction(termserver.release_id(), %s, false, null)
            + int4multirange(int4range(1000, 1000 + %s::integer)))
    """
    scope = ["knee", "cirrhosis", "dm2"]
    for phrase, best in [
        ("liver cirhosis", "cirrhosis"),
        ("right knee pain", "knee"),
        ("type 1 diabetes", "dm2"),
    ]:
        codes = [row["concept_code"] for row in sql(findings, query, [phrase, scope, size])]
        assert (codes[0], sorted(codes)) == (best, sorted(scope))


@pytest.mark.parametrize("runs", [1, 9, 10, 11, 500])
def test_a_set_is_listed_only_up_to_the_limit(findings, sql, runs):
    ids = list(range(0, 2 * runs, 2))
    (row,) = sql(findings, "select termserver._ids_if_few(termserver._set(%s::integer[]), 10) as few", [ids])
    assert row["few"] == (ids if runs <= 10 else None)


def test_the_view_gives_a_shared_vector_to_each_of_its_concepts(findings, sql):
    query = "select term from termserver.termvec_vector where concept_code = %s order by term"
    assert [[row["term"] for row in sql(findings, query, [code])] for code in ("cold", "chill")] == [
        ["Cold", "Common cold"],
        ["Cold", "Feeling chilly"],
    ]


def test_the_same_words_come_first_whatever_the_ranker_prefers(findings):
    prefers_the_least_similar = str([-1] + [0] * (len(FEATURES) - 1))
    with psycopg.connect(findings.pool.address.url) as connection:
        connection.execute(
            "update termserver.stored_model set parameters['ranking'] = to_jsonb(%s::text)",
            [prefers_the_least_similar],
        )
        query = "select concept_code from termserver.map_phrase('myocardial infarction NOS', 2)"
        found = connection.execute(query).fetchall()
        connection.rollback()
    assert found == [("mi",), ("old-mi",)]
