"""What holds for every model that maps phrases in SQL."""

import random
from dataclasses import asdict

import psycopg
import pytest

from termserver import InputError
from termserver.demo.release import concept_id
from termserver.models.names import DEFAULT_MODELS

pytestmark = pytest.mark.parametrize("model", [name for name in DEFAULT_MODELS if name != "node2vec"])


def codes(rows):
    return [row.concept_code for row in rows]


def test_the_three_interfaces_give_the_same_rows(demo, sql, cli, model):
    for phrase in ["heart attack", "pain of the knee", "zzqx"]:
        from_python = [asdict(match) for match in demo.map(phrase, k=4, model=model)]
        assert (
            sql(demo, "select * from termserver.map_phrase(%s, k => 4, model => %s)", [phrase, model])
            == from_python
        )
        assert cli.rows(demo, "map", phrase, "-k", 4, "--model", model) == [
            {"phrase": phrase, **row} for row in from_python
        ]
        assert [[asdict(m) for m in found] for found in demo.map_many([phrase], 4, model=model)] == [
            from_python
        ]


@pytest.mark.parametrize("phrase", ["", "  ", None, "zzqx wvvk", "?!", "\0", "כאב", "pain " * 2000])
def test_nothing_to_go_on_is_one_no_match_row(demo, model, phrase):
    (match,) = demo.map(phrase, model=model)
    assert (match.rank, match.concept_code, match.decision) == (1, None, "no_match")


def test_an_exact_name_comes_before_any_inexact_match(hl7, sql, model):
    query = "select term, type, concept_code from termserver.description "
    query += "join termserver.concept using (concept_code)"
    rows = sql(
        hl7, f"{query} where description.active and concept.active and type <> 'definition' order by 1, 3"
    )
    sample = random.Random(0).sample(rows, 300)
    for row, matches in zip(
        sample, hl7.map_many([row["term"] for row in sample], 5, model=model), strict=True
    ):
        before = matches[: codes(matches).index(row["concept_code"])]
        assert all(match.score == 1 for match in before), row


def test_case_and_accents_do_not_matter(demo, model):
    assert codes(demo.map("PNEUMÓNIA", model=model)) == codes(demo.map("pneumonia", model=model))


def test_retired_concepts_are_never_candidates(demo, sql, model):
    retired = sql(demo, "select concept_code, concept_name from termserver.concept where not active")
    assert retired
    for row in retired:
        assert row["concept_code"] not in codes(demo.map(row["concept_name"], k=1000, model=model))


def test_within_gives_k_concepts_whenever_it_holds_k(hl7, sql, model):
    tops = sql(hl7, "select distinct ancestor_code from termserver.transitive_closure order by 1")
    for row in [*random.Random(0).sample(tops, 40), {"ancestor_code": "138875005"}]:
        top = row["ancestor_code"]
        allowed = {top, *codes(hl7.descendants(top))}
        found = codes(hl7.map(hl7.lookup(top).concept_name + " of liver", k=200, within=top, model=model))
        assert len(set(found)) == len(found) == min(200, len(allowed))
        assert set(found) <= allowed


def test_within_and_leaves_intersect(demo, model):
    found = demo.map("knee pain", k=50, within=concept_id("Knee pain"), leaves=True, model=model)
    assert {match.concept_name for match in found} == {"Left knee pain", "Right knee pain"}


@pytest.mark.parametrize("k", [0, -1, 1001])
def test_k_out_of_range_is_refused(demo, model, k):
    with pytest.raises(InputError, match="between 1 and 1000"):
        demo.map("pain", k, model=model)


def test_per_hierarchy_keeps_the_best_of_each_and_counts_the_nearest_terms(hl7, cli, model):
    rows = cli.rows(hl7, "map", "liver", "--per-hierarchy", 2, "--model", model)
    hierarchies = [row["hierarchy"] for row in rows]
    assert {"Body structure", "Clinical finding", "Procedure"} <= set(hierarchies)
    assert max(map(hierarchies.count, hierarchies)) == 2
    assert sum({row["hierarchy"]: row["hierarchy_count"] for row in rows}.values()) == 1000


def test_embed_and_nearest_are_its_two_halves(demo, sql, model):
    query = """
        select concept_name, score
        from termserver.nearest(
            termserver.embed('lumbago', %(m)s), termserver.model_id(%(m)s), 1, metric => %(by)s)
    """
    for metric in ("cosine", "l2"):
        (row,) = sql(demo, query, {"m": model, "by": metric})
        assert row == {"concept_name": "Low back pain", "score": pytest.approx(1, abs=0.01)}


def test_a_users_own_nearest_neighbour_query_uses_the_index(hl7, sql, model):
    query = f"""
        select concept_code, term from termserver.{model}_vector
        where release_id = termserver.release_id('snomed')
        order by embedding <=> termserver.embed('cirrhosis of liver', '{model}') limit 3
    """
    assert "Order By: (e" in " ".join(row["QUERY PLAN"] for row in sql(hl7, f"explain {query}")).replace(
        "(embedding", "(e"
    )
    assert sql(hl7, query)[0]["concept_code"] == "19943007"


def test_a_search_leaves_the_callers_settings_as_they_were(demo, model):
    with psycopg.connect(demo.pool.address.url) as connection:
        connection.execute(
            "set hnsw.ef_search = 7; set hnsw.iterative_scan = off; set hnsw.max_scan_tuples = 9"
        )
        connection.execute("select termserver.map_phrase('sore chest', model => %s)", [model])
        shown = [
            connection.execute(f"show hnsw.{name}").fetchone()[0]
            for name in ("ef_search", "iterative_scan", "max_scan_tuples")
        ]
        assert shown == ["7", "off", "9"]


def test_neighbours_of_a_concept_and_of_a_word(demo, model):
    knee = concept_id("Left knee pain")
    for neighbours in (demo.similar(knee, 5, model), demo.similar(knee, 5)):
        assert len(neighbours) == 5
        assert str(knee) not in codes(neighbours)
        assert "knee" in neighbours[0].concept_name.lower()
    words = demo.similar_words("Knee", 5, model)
    assert [word.rank for word in words] == [1, 2, 3, 4, 5]
    assert "knee" not in [word.word for word in words]
    assert [word.score for word in words] == sorted((word.score for word in words), reverse=True)


def test_a_column_with_a_collation_of_its_own_is_like_any_other(demo, sql, model):
    calls = [
        "map_phrase(phrase, within => array[code], model => model, terminology => name)",
        "map_per_hierarchy(phrase, model => model)",
        "explain_phrase(phrase)",
        "embed(phrase, model)",
        "similar_words(word, model => model)",
        "search(phrase, within => array[code])",
        "similar_concepts(code, model => model)",
        *(f"{name}(code)" for name in ("lookup", "ancestors", "descendants", "attributes", "memberships")),
        *(f"{name}(code, 'en-GB')" for name in ("names", "parents", "replacements")),
        *(f"{name}(code)" for name in ("translate", "reverse_lookup")),
        *(f"{name}(code, code)" for name in ("subsumes", "graph_distance", "graph_path")),
    ]
    values = {
        "phrase": "sore knee",
        "word": "knee",
        "code": concept_id("Knee pain"),
        "model": model,
        "name": "demo",
    }

    def rows(call, collation):
        columns = ", ".join(f"'{value}' collate {collation} as {name}" for name, value in values.items())
        return sql(demo, f"select found.* from (select {columns}) as mine, termserver.{call} as found")

    for call in calls:
        assert rows(call, "pg_c_utf8") == rows(call, '"default"'), call


def test_similar_gives_as_many_concepts_as_the_limit_allows(hl7, model):
    assert len(hl7.similar("19943007", 1000, model)) == 1000
