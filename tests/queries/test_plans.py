"""No query reads a whole table, on a server with stock settings and straight after a load."""

import psycopg
import pytest

STOCK_SETTINGS = """
    set random_page_cost = 4; set work_mem = '4MB'; set effective_cache_size = '4GB'; set jit = on;
    set search_path = termserver;
"""
CIRRHOSIS, HEPATITIS = "19943007", "3738000"


def whole_tables_read(client, call):
    with psycopg.connect(client.pool.address.url) as connection:
        connection.execute(STOCK_SETTINGS)
        assert connection.execute(f"select * from {call}").fetchall()
        query = "select relname from pg_stat_xact_user_tables where seq_tup_read > 1000"
        return [name for (name,) in connection.execute(query)]


@pytest.mark.parametrize(
    "call",
    [
        "map_phrase('cirrhosis of liver')",
        "map_phrase('cirhosis of the livr, qzx')",
        f"map_phrase('cirhosis', within => '{{{CIRRHOSIS}}}')",
        "map_phrase('liver cirrhosis', model => 'snomed2vec')",
        "search('cirr liv')",
        f"lookup('{CIRRHOSIS}')",
        f"ancestors('{CIRRHOSIS}')",
        f"descendants('{CIRRHOSIS}')",
        f"similar_concepts('{CIRRHOSIS}')",
        f"subsumes('{CIRRHOSIS}', '{HEPATITIS}')",
        f"graph_distance('{CIRRHOSIS}', '{HEPATITIS}')",
        f"graph_path('{CIRRHOSIS}', '{HEPATITIS}')",
        f"termvec_vector where release_id = release_id() and concept_code = '{CIRRHOSIS}'",
    ],
)
def test_a_query_follows_indexes(hl7, call):
    assert whole_tables_read(hl7, call) == []


def test_reading_a_whole_table_is_noticed(hl7):
    assert whole_tables_read(hl7, "concept") != []
