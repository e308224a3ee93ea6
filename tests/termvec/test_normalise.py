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
        ("Warfarin .5 mg, 0,5 mg or -.5", "warfarin .5 mg 0,5 mg or - .5"),
        ("1/2, 1-2, 1:2, 1½ and/or No.2", "1 / 2 1 2 1 / 2 1 1 / 2 and or no 2"),
        ("10² or 10⁻³ per m²", "10 ^ 2 or 10 ^ - 3 per m2"),
        ("1,2-dichloroethane [46,XY]", "1 2 dichloroethane 46 xy"),
        ("≥5%", "> = 5 %"),
        ("उच्च रक्तचाप", "उच्च रक्तचाप"),
    ],
)
def test_signs_stay_and_punctuation_goes(findings, sql, text, normalised):
    assert sql(findings, "select termserver.normalise(%s)", [text]) == [{"normalise": normalised}]
