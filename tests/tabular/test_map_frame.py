import pandas as pd
import polars as pl
import pytest

from termserver import InputError, Match
from termserver.demo.release import concept_id

ASTHMA, STROKE = str(concept_id("Asthma")), str(concept_id("Stroke"))


def test_pandas_keeps_its_index_and_types(demo):
    frame = pd.DataFrame(
        {
            "id": pd.array([450229981000132104, None, 3, 4, 5], dtype="Int64"),
            "text": ["Asthma", "Asthma", float("nan"), pd.NA, "Stroke"],
            "ward": pd.Categorical(list("aabba")),
            "Score": [1.5] * 5,
            7: pd.date_range("2025-01-01", periods=5, tz="UTC"),
        },
        index=pd.Index([9, 9, 2, 1, 2], name="visit"),
    )
    before = frame.copy()
    mapped = demo.map_frame(frame, "text")
    pd.testing.assert_frame_equal(frame, before)
    pd.testing.assert_frame_equal(mapped[frame.columns], before)
    assert mapped["concept_code"].fillna("").tolist() == [ASTHMA, ASTHMA, "", "", STROKE]
    assert mapped["match_score"].dtype == "float64"
    assert all(isinstance(flags, list) for flags in mapped["flags"])


def test_several_matches_repeat_a_row_and_its_label(demo):
    index = pd.MultiIndex.from_tuples([("a", 1), ("b", 2)])
    frame = pd.DataFrame({"text": pd.Categorical(["Asthma", None])}, index=index)
    mapped = demo.map_frame(frame, "text", k=3)
    assert mapped.index.tolist() == [("a", 1)] * 3 + [("b", 2)]
    assert mapped["rank"].tolist() == [1, 2, 3, 1]


def test_polars_keeps_its_types(demo):
    frame = pl.DataFrame(
        {"id": [1, 2, 3], "text": ["Stroke", None, "Stroke"]}, {"id": pl.UInt8, "text": pl.Categorical}
    )
    mapped = demo.map_frame(frame, "text")
    assert mapped.columns == ["id", "text", *Match.__dataclass_fields__]
    assert mapped[frame.columns].equals(frame)
    assert mapped["concept_code"].to_list() == [STROKE, None, STROKE]


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
def test_an_empty_frame_gets_the_same_types(demo, kind):
    full = kind({"text": ["Asthma"]})
    assert list(demo.map_frame(full[:0], "text").dtypes) == list(demo.map_frame(full, "text").dtypes)


@pytest.mark.parametrize("kind", [pd.DataFrame, pl.DataFrame])
def test_scopes_may_be_numbers(demo, kind):
    frame = kind({"text": ["Asthma"] * 2, "in": [int(STROKE), int(ASTHMA)]})
    codes = demo.map_frame(frame, "text", within_column="in")["concept_code"].to_list()
    assert [str(code) == ASTHMA for code in codes] == [False, True]


def test_scopes_that_floats_have_rounded_are_refused(demo):
    frame = pd.DataFrame({"text": ["Asthma"] * 2, "in": [450229981000132104, None]})
    with pytest.raises(InputError, match="'in' holds codes that floating point has rounded"):
        demo.map_frame(frame, "text", within_column="in")


def test_what_is_no_frame_or_no_column(demo):
    with pytest.raises(InputError, match="not a list"):
        demo.map_frame(["Asthma"], "text")
    with pytest.raises(InputError, match=r"no column 'txet'\. Its columns are 'text'"):
        demo.map_frame(pl.DataFrame({"text": ["Asthma"]}), "txet")
