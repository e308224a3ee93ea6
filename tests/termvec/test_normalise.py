import pytest


@pytest.mark.parametrize(
    ("text", "normalised"),
    [
        ("  Ménière's   DISEASE. ", "menieres disease"),
        ("COVID-19, pre- and post-natal - mild", "covid 19 pre and post natal mild"),
        ("- 2.5 mg", "2.5 mg"),
        ("-2", "- 2"),
        ("Station (-2)", "station - 2"),
        ("CD4+ CD8- cell", "cd4 + cd8 - cell"),
        ("Fy(a-)", "fy a -"),
        ("≥5%", "> = 5 %"),
        ("उच्च रक्तचाप", "उच्च रक्तचाप"),
    ],
)
def test_signs_stay_and_punctuation_goes(findings, sql, text, normalised):
    assert sql(findings, "select termserver.normalise(%s)", [text]) == [{"normalise": normalised}]
