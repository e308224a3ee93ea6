import pickle

import numpy as np
import pytest
import torch

import termserver
from termserver.models.text2node import losses, training
from tests.toy_taxonomy import UNSEEN, load_toy

PHRASES = [phrase for phrase, _ in UNSEEN]


@pytest.fixture(scope="module")
def trained(lasting_client, tmp_path_factory):
    client = load_toy(lasting_client(), tmp_path_factory.mktemp("toy"), train="node2vec,snomed2vec")
    client.train("text2node", epochs=20)
    return client


@pytest.fixture(scope="module")
def retrained(lasting_client, tmp_path_factory):
    """For tests that train text2node again."""
    return load_toy(lasting_client(), tmp_path_factory.mktemp("toy"), train="node2vec")


@pytest.mark.parametrize(
    ("arch", "words", "recipe"),
    [
        ("linear", "glove", "paper"),
        ("cnn", "fasttext", "paper"),
        ("bilstm", "glove", "paper"),
        ("linear", "fasttext", "tuned"),
        ("cnn", "glove", "tuned"),
    ],
)
def test_each_architecture_learns_to_map_phrases_that_it_never_saw(retrained, arch, words, recipe):
    retrained.train("text2node", arch=arch, words=words, recipe=recipe, epochs=30)
    report = retrained.evaluate(UNSEEN, model="text2node", k=3, distances=False)
    assert report.accuracy(3).value >= 0.5  # Chance is 3 in 30.


def test_the_default_maps_unseen_phrases_and_words(trained):
    assert trained.evaluate(UNSEEN, model="text2node", k=1).accuracy().value >= 0.9
    assert trained.map("neoplasms", model="text2node")[0].decision == "review"


def test_a_large_graph_is_learned_against_a_sample_of_rivals(retrained, monkeypatch):
    monkeypatch.setattr(losses, "MAX_RIVALS", 8)
    retrained.train("text2node", arch="cnn", epochs=15)
    assert retrained.evaluate(UNSEEN, model="text2node", k=1).accuracy().value >= 0.8


def test_training_stops_when_validation_stops_improving(retrained, monkeypatch, caplog):
    monkeypatch.setattr(training, "MIN_STEPS", 0)
    monkeypatch.setattr(training, "MIN_GAIN", 0.99)
    state = torch.get_rng_state()
    with caplog.at_level("INFO", "termserver"):
        retrained.train("text2node", arch="linear")
    assert "trained for 5 epochs" in caplog.text  # One to set the mark, two without a gain, two to cool.
    assert torch.equal(torch.get_rng_state(), state)


def test_any_client_gets_the_same_answer_alone_and_in_a_batch(trained, cli):
    other = pickle.loads(pickle.dumps(trained))
    batch = list(other.map_many(PHRASES * 6, 3, model="text2node"))
    other.close()
    assert batch[:5] == [trained.map(phrase, 3, model="text2node") for phrase in PHRASES[:5]]
    rows = cli.rows(trained, "map", PHRASES[0], "-k", 3, "--model", "text2node")
    assert [(row["concept_code"], row["score"]) for row in rows] == [
        (m.concept_code, m.score) for m in batch[0]
    ]


@pytest.mark.parametrize("phrase", [None, "", " ? ", "qqq zzz", "heart " * 2000])
def test_nothing_known_gives_no_match(trained, phrase):
    assert [match.decision for match in trained.map(phrase, model="text2node")] == ["no_match"]


def test_results_per_hierarchy_are_refused_with_the_reason(trained, cli):
    result = cli(trained, "map", "renal pain", "--per-hierarchy", 2, "--model", "text2node")
    assert result.exit_code == 1
    assert "no vectors of terms" in result.stderr


def test_exact_names_come_first_and_restrictions_hold(trained):
    first = trained.map("Renal pain", model="text2node")[0]
    assert (first.concept_code, first.score, first.decision) == ("KIDNEY-PAIN", 1, "review")
    within = trained.map("renal pain", 9, model="text2node", within="SKIN", leaves=True)
    assert [match.concept_code[:5] for match in within] == ["SKIN-"] * 4


@pytest.mark.parametrize("metric", ["cosine", "l2"])
def test_encoded_rows_agree_with_map_and_with_a_plain_join(trained, sql, cli, metric):
    sql(trained, f'create table "Notes {metric}" as select unnest(%s::text[]) as said', [[*PHRASES, None]])
    result = cli(trained, "encode", "--table", f"Notes {metric}", "--column", "said", "--model", "text2node")
    assert "Encoded 21 rows" in result.stderr
    operator = {"cosine": "<=>", "l2": "<->"}[metric]
    rows = sql(
        trained,
        f"""
        select said, m.concept_code,
               (select concept_code from termserver.node2vec_vector v
                where n.embedding is not null order by v.embedding {operator} n.embedding limit 1) as joined
        from "Notes {metric}" n, termserver.nearest(embedding, model_id, k => 1, metric => %s) m
        """,
        [metric],
    )
    assert len(rows) == 21
    for row in rows:
        mapped = trained.map(row["said"], model="text2node", metric=metric)[0].concept_code
        assert row["concept_code"] == row["joined"] == mapped


def test_encode_rewrites_its_own_columns_and_never_a_users(trained, sql):
    sql(trained, "create table mine as select 'heart ache' as said, 'precious' as embedding")
    with pytest.raises(termserver.InputError, match="data of its own in the column embedding"):
        trained.encode("mine", "said", model="text2node")
    trained.encode("mine", "said", model="text2node", into="point")
    done = trained.encode("mine", "SAID", model="snomed2vec", into="point")
    query = """
        select embedding, point_model_id, point = termserver.embed(said, 'snomed2vec')::halfvec as same
        from mine
    """
    assert sql(trained, query) == [{"embedding": "precious", "point_model_id": done.model_id, "same": True}]


@pytest.mark.parametrize(
    ("table", "column", "cause"),
    [
        ("absent", "a", "no table 'absent'"),
        ("plain; drop table plain", "a", "no table"),
        ("plain", "b", "no column 'b'. It has: a"),
        ("termserver.stored_term", "term", "own tables"),
    ],
)
def test_encode_names_what_is_wrong(trained, sql, table, column, cause):
    sql(trained, "create table if not exists plain (a text)")
    with pytest.raises(termserver.TermserverError, match=cause):
        trained.encode(table, column, model="snomed2vec")


def test_map_phrase_points_to_encode(trained, sql):
    with pytest.raises(Exception, match="termserver encode"):
        sql(trained, "select * from termserver.map_phrase('heart ache', model => 'text2node')")


def test_it_never_answers_from_the_space_of_other_node_vectors(retrained, sql):
    retrained.train("text2node", arch="linear", epochs=2)
    sql(retrained, "create table old as select 'heart ache' as said")
    retrained.encode("old", "said", model="text2node")
    retrained.train("node2vec", seed=2)
    with pytest.raises(termserver.NotFoundError, match="train text2node"):
        retrained.map("heart ache", model="text2node")
    with pytest.raises(Exception, match="has been replaced"):
        sql(retrained, "select m.* from old, termserver.nearest(embedding, model_id) m")


def test_both_models_take_pretrained_vectors_and_a_corpus(retrained, tmp_path):
    words = ["Heart", "ticker", "liver", "pain", "tumour"]
    numbers = np.random.default_rng(0).normal(size=(5, 40))
    numbers[1] = numbers[0]
    vectors, corpus = tmp_path / "glove.txt", tmp_path / "notes.txt"
    vectors.write_text("".join(f"{w} {' '.join(map(str, n))}\n" for w, n in zip(words, numbers, strict=True)))
    corpus.write_text("".join(f"Café visit {n}: heart pain of patient{n}\n" for n in range(10)), "utf-16")
    for model, settings in [("snomed2vec", {}), ("text2node", {"arch": "cnn", "recipe": "paper"})]:
        retrained.train(model, word_vectors=vectors, **settings)
        assert retrained.map("ticker pain", model=model)[0].concept_code == "HEART-PAIN"
        retrained.train(model, corpus=corpus, **settings)
        vocabulary = {near.word for near in retrained.similar_words("heart", 1000, model=model)}
        assert "cafe" in vocabulary
        assert "patient3" not in vocabulary


@pytest.mark.parametrize(
    ("model", "settings"),
    [
        ("text2node", {"arch": "gru"}),
        ("text2node", {"epochs": 0}),
        ("snomed2vec", {"words": "bert"}),
        ("node2vec", {"walks": 0}),
        ("node2vec", {"q": 0}),
        ("node2vec", {"seed": -1}),
        ("termvec", {"epochs": 0}),
        ("node2vec", {"colour": 1}),
    ],
)
def test_bad_settings_are_refused_by_name(retrained, model, settings):
    with pytest.raises(termserver.InputError, match=next(iter(settings))):
        retrained.train(model, **settings)


@pytest.mark.parametrize("model", ["text2node", "snomed2vec"])
def test_the_picture_names_every_concept(trained, cli, tmp_path, model):
    with pytest.importorskip("matplotlib").rc_context({"svg.fonttype": "none"}):
        cli(trained, "plot", "heart ache $x_$", "-o", tmp_path / "p.svg", "-k", 8, "--model", model)
    for match in trained.map("heart ache $x_$", 8, model=model):
        assert f"{match.rank}. {match.concept_name}<" in (tmp_path / "p.svg").read_text()
    assert "nothing to plot" in cli(trained, "plot", "qqq", "-o", tmp_path / "q.png", "--model", model).stderr
