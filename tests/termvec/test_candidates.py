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
    # No letter twice, so none is doubled.
    words = ["".join(chance.sample("aeioubcdfg", 7)) for _ in range(300)]
    typos = ["".join(letter for letter in word if chance.random() < 0.8) for word in words]
    query = """
        select termserver._termvec_is_harmless_slip(typo, word) as harmless
        from unnest(%s::text[], %s::text[]) as pair (typo, word)
    """
    assert [row["harmless"] for row in sql(findings, query, [typos, words])] == [
        bool(re.fullmatch(re.sub("(?<=.)([aeiou])(?=.)", r"\1?", word), typo))
        for typo, word in zip(typos, words, strict=True)
    ]


def padded_scope(size):
    """Three concepts. A scope's size decides how it is searched, so ids that no concept has are added."""
    return f"""
        termserver._restriction(termserver.release_id(), '{{knee,cirrhosis,dm2}}', false, null)
        + '{{[1000,{1000 + size})}}'
    """


def map_with_an_index_that_finds_only(client, code, phrase, allowed, *, by_rare_words=True, score="score"):
    with psycopg.connect(client.pool.address.url) as connection:
        connection.execute(f"""
            set search_path = termserver, public;
            create or replace function _scan_index(
                space stored_model, point halfvec, allowed int4multirange, most integer, breadth integer
            ) returns setof _candidate_row language sql
            as $$
                select concept_id, term_id, {score}, confidence, decision, flags from _scan_exactly(
                    space, point, null, array[_concept_id(release_id(), '{code}')], most, 'cosine')
            $$
        """)
        if not by_rare_words:
            connection.execute("update termvec_word set concept_ids = null")
        query = f"select concept_code from _map({MODEL}, %s, 1, {allowed})"
        (found,) = connection.execute(query, [phrase]).fetchone()
        connection.rollback()
    return found


@pytest.mark.parametrize("score", [0.1, 0.85])
def test_a_rare_word_finds_its_concept_where_the_index_does_not(findings, score):
    found = map_with_an_index_that_finds_only(findings, "gi", "liver cirhosis", "null", score=score)
    assert found == "cirrhosis"


@pytest.mark.parametrize(("size", "is_found"), [(100, True), (5_000, True), (50_000, False)])
def test_all_of_a_modest_scope_is_compared_where_the_index_finds_nothing_close(findings, size, is_found):
    found = map_with_an_index_that_finds_only(
        findings, "knee", "liver cirhosis", padded_scope(size), by_rare_words=False
    )
    assert (found == "cirrhosis") == is_found


@pytest.mark.parametrize("size", [100, 5_000, 50_000])
def test_closer_concepts_outside_a_scope_of_any_size_are_left_out(findings, sql, size):
    query = f"select concept_code from termserver._map({MODEL}, %s, 3, {padded_scope(size)})"
    for phrase, best in [("right knee pain", "knee"), ("type 1 diabetes", "dm2")]:
        codes = [row["concept_code"] for row in sql(findings, query, [phrase])]
        assert (codes[0], sorted(codes)) == (best, ["cirrhosis", "dm2", "knee"])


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
