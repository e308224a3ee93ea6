"""What a site can teach termvec: abbreviations, examples and its own notes."""

import random

import pytest

from termserver.errors import InputError
from tests.rf2_package import Package

CONCEPTS = [
    ("fever", "Fever"),
    ("cough", "Cough"),
    ("gout", "Gout"),
    ("rash", "Skin rash"),
    ("mi", "Myocardial infarction"),
]


@pytest.fixture
def small(ts, table):
    """No synonyms and no hierarchy."""
    ts.load("table", table(["code", "name"], CONCEPTS), name="small", train="termvec")
    return ts


def first(client, phrase):
    match = client.map(phrase, k=1)[0]
    return match.concept_code, match.decision


def test_imported_abbreviations_hold_at_once_and_overrule_the_built_in_ones(small, table, cli):
    assert first(small, "MI") == ("mi", "auto")
    rows = [("fvx", "fever"), ("MI", "gout"), ("cg", "cough|gout"), ("qry", "suspected"), ("", "")]
    result = cli(small, "abbreviations", "import", table(["Abbreviation", "Meaning"], rows, "short.csv"))
    assert "Imported 4 " in result.stderr

    assert first(small, "FVX") == ("fever", "auto")
    assert first(small, "MI") == ("gout", "auto")
    assert "doubt" in small.map("qry gout")[0].flags
    assert [(m.concept_code, m.flags) for m in small.map("cg", k=2)] == [
        ("cough", ["abbreviation"]),
        ("gout", ["abbreviation"]),
    ]
    listed = {
        row["abbreviation"].lower(): (row["meanings"], row["source"])
        for row in cli.rows(small, "abbreviations", "list")
    }
    assert listed["mi"] == (["gout"], "site")
    assert listed["htn"] == (["hypertension"], "model")

    with pytest.raises(InputError, match=r"line 3: a row needs"):
        small.import_abbreviations(
            table(["abbreviation", "meaning"], [("a1", "gout"), ("b1", "")]), replace=True
        )
    assert first(small, "FVX") == ("fever", "auto")

    small.import_abbreviations(table(["abbreviation", "meaning"], [("IN", "cough")]), replace=True)
    assert first(small, "MI") == ("mi", "auto")
    assert first(small, "IN") == ("cough", "auto")
    assert first(small, "rash in skin") == ("rash", "auto")


def test_examples_are_learned_and_kept_for_the_next_release(small, table):
    assert first(small, "podagra") == (None, "no_match")
    rows = [("podagra", "gout"), ("Cough", "fever"), ("tussis", "cough|retired"), ("parking", "")]
    examples = table(["phrase", "code"], rows, "examples.csv")
    small.train("termvec", examples=examples)
    examples.unlink()
    report = small.load(
        "table", table(["code", "name"], [*CONCEPTS, ("acne", "Acne")]), name="small", train="termvec"
    )

    assert report.is_current
    assert not any("examples" in note for note in report.notes)
    assert first(small, "Podagra") == ("gout", "auto")
    assert first(small, "acute podagra") == ("gout", "review")
    # The name still comes first, but is no longer safe.
    assert [(m.concept_code, m.decision) for m in small.map("cough", k=2)] == [
        ("cough", "review"),
        ("fever", "review"),
    ]

    with pytest.raises(InputError, match="2 of 2 examples name no active concept, such as J45"):
        small.train("termvec", examples=table(["phrase", "code"], [("asthma", "J45"), ("flu", "J11")]))
    assert first(small, "podagra") == ("gout", "auto")


def test_a_corpus_teaches_a_word_that_is_used_like_a_known_one(small, tmp_path):
    chance = random.Random(0)
    contexts = {
        word: [f"{word}x{letter}" for letter in "abcdefgh"] for word in ("fever", "cough", "gout", "rash")
    }
    notes = []
    for _ in range(600):
        word = chance.choice(list(contexts))
        written = "zorbitis" if word == "gout" and chance.random() < 0.5 else word
        notes.append(
            " ".join([*chance.sample(contexts[word], 3), written, *chance.sample(contexts[word], 3)])
        )
    corpus = tmp_path / "notes.txt"
    corpus.write_text("\n".join(notes))

    assert first(small, "zorbitis") == (None, "no_match")
    small.train("termvec", corpus=corpus)
    assert first(small, "zorbitis") == ("gout", "review")


def test_a_seed_repeats_exactly(small, sql):
    def vectors(seed):
        small.train("termvec", epochs=2, seed=seed)
        return sql(small, "select term, embedding::text from termserver.termvec_vector order by term")

    assert vectors(7) == vectors(7) != vectors(8)


def test_names_with_nothing_to_read_can_be_trained_and_found(ts, table):
    names = ["Unspecified", "???", "x" * 4000, "高血压", "उच्च रक्तचाप"]
    ts.load("table", table(["code", "name"], enumerate(names)), train="termvec")
    for code in (0, 2, 3, 4):
        assert first(ts, names[code]) == (str(code), "auto")
    assert first(ts, "रक्तचाप उच्च") == ("4", "auto")


def test_spanish_names_bring_spanish_cues_and_abbreviations(ts, tmp_path):
    package = Package()
    for code, english, spanish in [
        (38341003, "Hypertension", "hipertensión arterial"),
        (386661006, "Fever", "fiebre"),
    ]:
        package.description(package.concept(code, english), spanish, language="es")
    ts.load("rf2", package.write(tmp_path / "release.zip"), train="termvec")

    assert first(ts, "HTA") == first(ts, "HTN") == ("38341003", "auto")
    assert "negation" in ts.map("sin fiebre")[0].flags
    assert "family" in ts.map("antecedentes familiares de hipertension arterial")[0].flags
