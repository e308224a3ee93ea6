"""What termvec answers for each kind of phrase that other tools get wrong."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st


@pytest.mark.parametrize(
    ("phrase", "code"),
    [
        ("heart attack", "mi"),
        ("MENIERES DISEASE", "meniere"),
        ("Non-Hodgkin lymphoma", "non-hodgkin"),
        ("lymphoma, nonHodgkin", "non-hodgkin"),
        ("migraine w/o aura", "no-aura"),
        ("migraine w/ aura", "aura"),
        ("diabetes mellitus type 2", "dm2"),
        ("digoxin .5mg tablet", "digoxin-half"),
        ("digoxin 0,5 mg tablet", "digoxin-half"),
        ("T1DM", "dm1"),
        ("CKD stage V", "ckd5"),
        ("R atrial enlargement", "right-atrium"),
        ("h/o myocardial infarction", "old-mi"),
        ("oesophageal tumours", "tumor"),
        ("Appendicitis, unspecified", "appendicitis"),
        ("vomiting & nausea", "nv"),
        ("poisoning by L-dopa", "dopa"),
    ],
)
def test_another_wording_of_a_name_is_accepted(findings, phrase, code):
    first = findings.map(phrase)[0]
    assert (first.concept_code, first.decision, first.flags) == (code, "auto", [])


@pytest.mark.parametrize(
    ("phrase", "code"),
    [
        ("hart attack", "mi"),
        ("thrombocytopnia", "platelets"),
        ("apendicitis", "appendicitis"),
        ("Trnsplnt orgn", "transplant"),
        ("ventric sept def", "vsd"),
        ("kidney disease stage V", "ckd5"),
        ("chronic renal disease, first stage", "ckd1"),
    ],
)
def test_damaged_words_still_find_the_concept(findings, phrase, code):
    assert findings.map(phrase)[0].concept_code == code


@pytest.mark.parametrize(
    ("phrase", "code", "flag"),
    [
        ("no gastrointestinal hemorrhage", "gi", "negation"),
        ("appendicitis ruled out", "appendicitis", "negation"),
        ("no migraine without aura", "no-aura", "negation"),
        ("r/o myocardial infarction", "mi", "doubt"),
        ("?appendicitis", "appendicitis", "doubt"),
        ("FHx colon cancer", "colon", "family"),
        ("previous colon cancer", "colon", "history"),
        ("left knee pain", "knee", "side"),
        ("viral hepatitis C", "hepatitis-b", "number"),
        ("CD4- cell count", "cd4", "number"),
        ("Fetal station -2", "station", "number"),
        ("ventricular septal defect repair", "vsd", "unexplained_words"),
        ("septal defect", "vsd", "more_specific"),
        ("lactate", "lactates", "loose_synonym"),
        ("CL", "cirrhosis", "abbreviation"),
    ],
)
def test_a_match_that_says_something_else_is_flagged(findings, phrase, code, flag):
    matches = findings.map(phrase, k=2)
    assert matches[0].decision == "review"
    assert flag in next(match for match in matches if match.concept_code == code).flags


def test_the_unsided_concept_comes_before_the_other_side(findings):
    assert [match.concept_code for match in findings.map("left knee pain", k=2)] == ["knee", "right-knee"]


@pytest.mark.parametrize(
    "phrase",
    [
        "normal hearing",
        "hyperkalemia",
        "stable angina",
        "kidney disease due to hypertension",
        "park",
        "Warfarin .5 mg tablet",
        "Warfarin 0,5 mg tablet",
        "Dose of 1/2 tablets",
        "Dose of 1,2 tablets",
        "Colony count 10²",
        "chronic kidney disease stage 3",
        "parking fee",
    ],
)
def test_a_look_alike_is_never_accepted(findings, phrase):
    assert findings.map(phrase)[0].decision != "auto"


@pytest.mark.parametrize("phrase", ["parking fee", "", "   ", None, "?!", "of the", "שלום עולם", "\0"])
def test_nothing_near_is_one_empty_row(findings, phrase):
    assert [(match.decision, match.concept_code) for match in findings.map(phrase)] == [("no_match", None)]


@pytest.mark.parametrize(
    ("phrase", "codes", "flag"),
    [
        ("anemia and thrombocytopenia", {"anemia", "platelets"}, "composite"),
        ("appendicitis; knee pain", {"appendicitis", "knee"}, "composite"),
        ("MS", {"sclerosis", "mitral"}, "abbreviation"),
        ("cold", {"cold", "chill"}, "shared_name"),
        ("antibody anti c", {"anti-C", "anti-c"}, "shared_name"),
    ],
)
def test_several_possible_concepts_are_listed_for_review(findings, phrase, codes, flag):
    matches = findings.map(phrase, k=2)
    assert {match.concept_code for match in matches} == codes
    assert matches[0].decision == "review"
    assert flag in matches[0].flags


@pytest.mark.parametrize("code", ["anti-C", "anti-c"])
def test_the_name_in_the_same_case_comes_first(findings, code):
    first = findings.map(f"A{code[1:]} antibody")[0]
    assert (first.concept_code, first.decision) == (code, "review")


def test_a_scope_holds_for_exact_names_too(findings):
    assert findings.map("knee pain", within="right-knee")[0].concept_code == "right-knee"


TEXT = "no left R knee pain and , type 2 diabetes MS cold lymphoma non w/o aura ? hart ( zzz % \\ ' 中"


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(TEXT.split()), max_size=7).map(" ".join), st.sampled_from([2, 5, 1000]))
def test_any_phrase_gives_well_formed_rows_and_k_changes_nothing_about_the_first(findings, phrase, k):
    matches = findings.map(phrase, k=k)
    assert matches[0] == findings.map(phrase, k=1)[0]
    assert [match.rank for match in matches] == list(range(1, len(matches) + 1))
    assert len({match.concept_code for match in matches}) == len(matches) <= k
    for match in matches:
        assert (match.decision == "review") == bool(match.flags)
        assert match.decision != "auto" or match.rank == 1
        assert match.decision == "no_match" or 0 <= match.confidence <= 1


def test_a_very_long_phrase_is_not_accepted_on_its_first_words(findings):
    assert findings.map("anemia " * 100 + "appendicitis")[0].decision != "auto"


def test_explain_shows_the_reading_and_the_reasons(findings, cli):
    result = cli(findings, "map", "no L knee pian", "--explain", "--format", "json")
    assert "no ¬left ¬knee ¬pian (pain?" in result.stderr
    assert "first because" in result.stderr
    assert "negation, side" in result.stderr
    assert result.stdout.startswith("[")


def test_embed_and_nearest_are_the_two_halves(findings, sql):
    query = (
        "select concept_code from termserver.nearest(termserver.embed(%s), termserver.model_id('termvec'), 1)"
    )
    assert sql(findings, query, ["infarction, myocardial"]) == [{"concept_code": "mi"}]


NEAR_TWINS = [
    "Dysphagia",
    "Insulin",
    "Sodium nitrate",
    "Colostomy",
    "Gastrinoma",
    "Left to right shunt",
    "COVID-19",
    "Cough",
    "Femur",
    "Stroke",
    "Lung cancer",
    "Transfer to hospital",
    "Mother to child transmission",
    "Nausea and vomiting",
    "Anemia due to kidney disease",
    "Morphine 10 mg per 5 mL solution",
    "Asthma",
    "Atrial fibrillation",
    "Allergy to peanut",
    "Suspected pneumonia",
    "Non-smoker",
    "No teeth",
    "IV infusion",
    "Fifth disease",
    "Cold",
    "MRI of liver without contrast",
    "CT of head with and without contrast",
    "Hepatitis A",
    "Acute on chronic liver failure",
    "Dinitrophenol poisoning",
    "Increased appetite",
]


@pytest.fixture(scope="module")
def near_twins(lasting_client, tmp_path_factory):
    file = tmp_path_factory.mktemp("twins") / "twins.csv"
    file.write_text("code,name\n" + "".join(f"{number},{name}\n" for number, name in enumerate(NEAR_TWINS)))
    client = lasting_client()
    client.load("table", file, train="termvec")
    return client


@pytest.mark.parametrize(
    ("flag", "phrases"),
    [
        ("spelling", ["dysphasia", "inulin", "sodium nitrite", "colotomy", "gastrin"]),
        ("negation", ["COVID-19 (-)", "-cough", "¬cough", "asthma: not applicable"]),
        ("negation", ["- cough", "— cough", "-- cough", "'- cough", "－cough", "!cough", "!! cough"]),
        ("negation", ["never smoker", "No. teeth", "no, teeth"]),
        ("number", ["four infusions", "V disease", "patient has a hepatitis"]),
        (
            "negation",
            ["[ ] asthma", "() asthma", "MRI liver w/wo contrast", "MRI liver without/with contrast"],
        ),
        ("history", ["had stroke", "has had asthma", "was non-smoker", "appetite was↑"]),
        ("doubt", ["？asthma", "~asthma", "pneumonia unlikely"]),
        ("unexplained_words", ["#femur"]),
        (
            "word_order",
            ["right to left shunt", "child to mother transmission", "morphine 10 mL per 5 mg solution"],
        ),
        (
            "word_order",
            [
                "chronic on acute liver failure",
                "lung cancer with",
                "cancer to lung",
                "transfer from hospital",
                "nausea or vomiting",
            ],
        ),
        ("word_order", ["kidney disease from anemia", "anemia with kidney disease"]),
    ],
)
def test_the_same_letters_or_words_can_mean_something_else(near_twins, flag, phrases):
    for phrase in phrases:
        first = near_twins.map(phrase)[0]
        assert (first.decision, flag in first.flags) == ("review", True), (phrase, first)
        assert first.confidence < 0.9


@pytest.mark.parametrize(
    "phrase",
    ["CT head w/wo contrast", "atrial fibrilation", "atrial fibrillaiton", "• cough", "allergy to peanuts"],
)
def test_a_harmless_slip_is_still_accepted(near_twins, phrase):
    assert near_twins.map(phrase)[0].decision == "auto"


def test_a_word_that_is_an_acronym_in_capitals_is_accepted_only_in_lower_case(near_twins):
    assert [near_twins.map(phrase)[0].flags for phrase in ("cold", "COLD")] == [[], ["abbreviation"]]


def test_the_comma_in_a_chemical_name_does_not_make_a_list(near_twins):
    first = near_twins.map("2,4-dinitrophenol poisoning")[0]
    assert first.concept_name == "Dinitrophenol poisoning"
    assert "composite" not in first.flags


@pytest.mark.parametrize("phrase", ["parking fee", "hello world"])
def test_a_guess_at_one_word_does_not_make_off_topic_text_near(demo, phrase):
    assert demo.map(phrase)[0].decision == "no_match"
