import pytest

from termserver import InputError
from termserver.evaluation.scoring import Search
from termserver.models.corpus import MIN_DOCUMENTS
from termserver.models.words import sources
from termserver.sctid import Component, make_id
from tests.rf2_package import Package

EVERYTHING = """
    select (select count(*) from pg_class where relnamespace = 'termserver'::regnamespace) as relations,
           (select array_agg(r::text) from termserver.stored_release r) as releases,
           (select array_agg(m::text order by id) from termserver.stored_model m) as models,
           (select array_agg(t::text) from termserver.terminology t) as terminologies,
           (select array_agg(s::text) from termserver.training_settings s) as settings,
           (select count(*) from termserver.stored_term) as terms
"""


@pytest.fixture(scope="module")
def secrets(lasting_client, tmp_path_factory):
    """Each name has a word of its own, so a model can know that word only by having seen that name."""
    package = Package()
    for n in range(24):
        again = [f"ALPHA{n}  finding", f"Béta{n}-finding", f"beta{n // 2 * 2} finding"]
        package.concept(
            make_id(1000 + n, Component.CONCEPT), f"Alpha{n} finding", synonyms=[*dict.fromkeys(again)]
        )
    client = lasting_client()
    client.load("rf2", package.write(tmp_path_factory.mktemp("secrets") / "release.zip"), train="snomed2vec")
    return client


@pytest.mark.parametrize("protocol", ["intrinsic", "zero-shot"])
def test_held_out_phrases_reach_no_model_and_no_table(secrets, sql, protocol, tmp_path, monkeypatch):
    before = sql(secrets, EVERYTHING)
    read = []
    spooled = sources.spooled

    def spy(descriptions, documents):
        documents = list(documents)
        read.extend([*descriptions, *documents])
        return spooled(descriptions, documents)

    monkeypatch.setattr(sources, "spooled", spy)
    with secrets.experiment(protocol, size=6) as experiment:
        hidden = {phrase.split()[0] for phrase in experiment.held_out} - {"snomed"}
        assert len(hidden) >= 6
        corpus = tmp_path / "corpus.txt"
        corpus.write_text("".join(f"{case.phrase}\n" for case in experiment.cases * MIN_DOCUMENTS) + "a note")
        experiment.train("node2vec", separate_twins=True)
        experiment.train("termvec")
        experiment.train("snomed2vec", corpus=corpus)
        experiment.train("text2node", arch="linear", epochs=2, corpus=corpus)

        stored = """
            select term as text from termserver.stored_term where release_id = %(id)s
            union all select term from termserver.stored_description where release_id = %(id)s
            union all select name from termserver.stored_concept where release_id = %(id)s
            union all select word from termserver.word_vector where release_id = %(id)s
            union all select key from termserver.text2node_input where release_id = %(id)s
        """
        query = f"""
            select string_to_table(termserver.normalise(text collate "default"), ' ') as w
            from ({stored}) s where text not like ' %%'
        """
        words = {row["w"] for row in sql(secrets, query, {"id": experiment.scratch.id})}
        assert "finding" in words
        assert "a note" in read
        assert not hidden & (words | {word for text in read for word in text.split()})
        assert not any(outcome.is_exact for outcome in experiment.score("snomed2vec", Search()).outcomes)

        # Meanwhile, users see only the live release, where every one of them is an exact name.
        assert len(secrets.releases()) == 1
        assert secrets.evaluate(experiment.cases).accuracy(exact=True)[3:] == (1, len(experiment.cases))
    assert sql(secrets, EVERYTHING) == before


def test_intrinsic_leaves_each_concept_a_name_and_zero_shot_leaves_none(secrets, sql):
    query = """
        select distinct c.code from termserver.stored_term t
        join termserver.stored_concept c on (c.release_id, c.id) = (t.release_id, t.concept_id)
        where t.release_id = %s
    """
    for protocol, size, left in [("intrinsic", 1000, 25), ("zero-shot", 5, 20)]:
        with secrets.experiment(protocol, size=size) as experiment:
            assert len(sql(secrets, query, [experiment.scratch.id])) == left


def test_the_command_trains_what_text2node_needs(secrets, cli):
    arguments = "evaluate", "--protocol", "intrinsic", "--model", "text2node", "--arch", "linear", "--size", 4
    figures = cli.rows(secrets, *arguments)
    assert {"measure": "accuracy", "phrases": "all", "k": 50, "value": 1, "n": 4} in figures
    assert secrets.releases()[0].models == ["snomed2vec"]


@pytest.mark.parametrize("size", [0, -1])
def test_something_must_be_held_out(secrets, size):
    with pytest.raises(InputError, match="At least one"), secrets.experiment("zero-shot", size=size):
        pass
