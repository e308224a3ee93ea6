from random import Random

import pytest

from tests.ecl.oracle import Oracle
from tests.ecl.world import World

EXPRESSIONS = 200


@pytest.fixture(scope="module")
def client(lasting_client):
    return lasting_client()


@pytest.mark.parametrize("seed", range(3))
def test_random_expressions_over_a_random_release(client, sql, tmp_path, seed):
    world, name = World(Random(seed)), f"world{seed}"
    client.load("rf2", world.package.write(tmp_path / "release.zip"), name=name, train=False)
    ts, oracle, answers = client.on(name), Oracle(world), set()

    for number in range(EXPRESSIONS):
        expression, expected = oracle.constraint(depth=number % 3, star=oracle.active)
        codes = ts.ecl_codes(expression)
        assert sorted(map(int, codes)) == sorted(expected), expression
        if number % 10 == 0:
            assert [row.concept_code for row in ts.ecl(expression)] == codes
            assert [row["concept_code"] for row in sql(ts, ts.ecl_sql(expression))] == codes
        answers.add(frozenset(expected))

    assert len(answers) > EXPRESSIONS / 3, "the expressions are too alike to prove much"
