import gzip
import random

import numpy as np
import pytest
from gensim.models.fasttext import FastText, save_facebook_model

from termserver.errors import InputError
from termserver.models.corpus import spooled
from termserver.models.words import glove
from termserver.models.words.fasttext import from_fasttext, learn_fasttext
from termserver.models.words.pretrained import read_pretrained
from termserver.models.words.vectors import UNKNOWN
from termserver.progress import Progress

ORGANS, DRUGS = ["heart", "liver", "kidney", "lung"], ["aspirin", "insulin", "heparin", "codeine"]


def two_topics():
    choose = random.Random(0)
    return [" ".join(choose.sample(topic, 3)) for topic in (ORGANS, DRUGS) * 200]


def test_a_word_that_no_description_has_needs_ten_different_documents():
    documents = [f"visit {n} cough {'zofran' if n < 9 else ''}" for n in range(10)]
    documents += ["smith " * 50, *["jones cough"] * 10]
    with spooled(["rare", "cough"], documents) as corpus:
        assert set(corpus.counts) == {"rare", "cough", "visit"}
        assert {word for sentence in corpus for word in sentence} == set(corpus.counts)
        stored = learn_fasttext(corpus, 8, 1, 1, Progress()).keys
    assert not [key for key in stored if any(part in key for part in ("zof", "smi", "jon"))]


def test_a_reader_that_outlives_the_corpus_ends_quietly():
    with spooled(["heart attack"] * 3) as corpus:
        sentences = iter(corpus)
        assert next(sentences) == ["heart", "attack"]
    assert list(sentences) == []


def test_cooccurrences_agree_with_counting_by_hand_across_chunks(monkeypatch):
    monkeypatch.setattr(glove, "TOKENS_PER_CHUNK", 7)
    choose = random.Random(1)
    sentences = [choose.choices(range(4), k=choose.randint(1, 25)) for _ in range(10)]
    expected = np.zeros((4, 4))
    for sentence in sentences:
        for i, a in enumerate(sentence):
            for j, b in enumerate(sentence):
                expected[a, b] += 1 / abs(i - j) if 0 < abs(i - j) <= glove.WINDOW else 0
    with spooled(" ".join(ORGANS[n] for n in sentence) for sentence in sentences) as corpus:
        assert glove.count_cooccurrences(corpus, ORGANS).toarray() == pytest.approx(expected, rel=1e-4)


@pytest.mark.parametrize("learn", [learn_fasttext, glove.learn_glove])
def test_words_of_one_topic_end_up_together(learn):
    with spooled(two_topics()) as corpus:
        vectors = learn(corpus, 20, 300, 1, Progress()).of(ORGANS + DRUGS)
    distances = np.linalg.norm(vectors[:, None] - vectors, axis=2)
    assert max(distances[:4, :4].max(), distances[4:, 4:].max()) < distances[:4, 4:].min()


def test_glove_gives_every_unseen_word_one_token():
    with spooled(two_topics()) as corpus:
        vectors = glove.learn_glove(corpus, 20, 2, 1, Progress())
    assert (vectors.of(["hart", "xyz"]) == vectors.rows[vectors.keys.index(UNKNOWN)]).all()
    assert vectors.knows(["hart", "heart"]) == {"heart"}


@pytest.fixture(scope="module")
def fasttext():
    return FastText([["Heart", "failure", "hearing", "smart"]], vector_size=6, min_count=1, bucket=500)


def test_subword_vectors_agree_with_gensim(fasttext):
    words = ["abab", "ababab", "ababa", "bababa"]
    vectors = from_fasttext(fasttext.wv, words, fasttext.wv[words])
    assert vectors.of(["abababab", "abab"]) == pytest.approx(fasttext.wv[["abababab", "abab"]], abs=1e-6)


def lower_case(words):
    return map(str.lower, words)


@pytest.mark.parametrize("name", ["w.txt", "w.bin", "w.vec.gz", "glove.txt", "windows.txt", "fasttext.bin"])
def test_every_pretrained_format_gives_the_same_vectors(fasttext, tmp_path, name):
    path = tmp_path / name
    if name == "fasttext.bin":
        save_facebook_model(fasttext, str(path))
    else:
        fasttext.wv.save_word2vec_format(str(path), binary=name == "w.bin", write_header=name != "glove.txt")
    if name == "glove.txt":
        path.write_text(path.read_text() + ". . . 1 2 3 4 5 6\n")
    if name == "windows.txt":
        path.write_text(path.read_text() + "\n", encoding="utf-8-sig", newline="\r\n")

    vectors = read_pretrained(path, ["heart", "liver", "lung"], lower_case, seed=1)
    assert set(vectors.words) == {"heart", "liver", "lung", "failure", "hearing", "smart"}
    assert vectors.of(["heart", "smart"]) == pytest.approx(fasttext.wv[["Heart", "smart"]], abs=1e-6)
    assert not np.allclose(*vectors.of(["liver", "lung"]))


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "dimensions"),
        (b"heart 1 2 3\nliver 1 2\n", "row 2 has 2 numbers"),
        (b"heart 1 nan\n", "not finite"),
        (b"3 2\nheart 1 2\n", "promises 3 words"),
        (b"99999999999 300\nheart", "more than 20,000,000 words"),
        (b"2 2\nheart \x00\x01", "Cannot read"),
        (gzip.compress(b"heart 1 2"), "Cannot read"),
        (b"corazon 1 2\n", "no word that the descriptions have"),
    ],
)
def test_a_bad_pretrained_file_is_refused_with_its_cause(tmp_path, content, cause):
    (tmp_path / "vectors").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_pretrained(tmp_path / "vectors", ["heart"], lower_case, seed=1)
