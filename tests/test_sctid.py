import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from termserver.sctid import Component, check_digit, component_of, make_id


@pytest.mark.parametrize("text", ["138875005", "116680003", "900000000000207008", "450229981000132104"])
def test_published_concept_ids_are_valid(text):
    assert component_of(text) is Component.CONCEPT


@pytest.mark.parametrize(
    "text",
    [
        "",
        "138875006",
        "0138875005",
        " 138875005",
        "138875005\n",
        "138875005.0",
        "9.00001E+17",
        "900000000000207000",  # Rounded by a spreadsheet.
        "１３８８７５００５",
        "772010",  # A description.
        f"1000{check_digit('1000')}",
        f"{'1' * 16}00{check_digit('1' * 16 + '00')}",
        f"12310{check_digit('12310')}",  # The long form, with no room for a namespace.
    ],
)
def test_other_text_is_no_concept_id(text):
    assert component_of(text) is not Component.CONCEPT


def test_the_partition_names_the_component():
    assert component_of("772010") is Component.DESCRIPTION
    assert component_of("1801029") is Component.RELATIONSHIP


def test_make_id_rebuilds_published_ids():
    assert make_id(138875, Component.CONCEPT) == 138875005
    assert make_id(45022998, Component.CONCEPT, namespace=1000132) == 450229981000132104


@pytest.mark.parametrize(("item", "namespace"), [(99, None), (10**15, None), (10**8, 1), (1, 10**7), (0, 1)])
def test_make_id_refuses_what_does_not_fit(item, namespace):
    with pytest.raises(ValueError, match="no identifier"):
        make_id(item, Component.CONCEPT, namespace)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.integers(100, 10**8 - 1), st.sampled_from(Component), st.none() | st.integers(0, 10**7 - 1))
def test_every_wrong_digit_and_swap_of_neighbours_is_caught(item, component, namespace):
    text = str(make_id(item, component, namespace))
    wrong_digits = {f"{text[:i]}{digit}{text[i + 1 :]}" for i in range(len(text)) for digit in range(10)}
    swaps = {text[:i] + text[i + 1] + text[i] + text[i + 2 :] for i in range(len(text) - 1)}
    assert component_of(text) is component
    assert [slip for slip in wrong_digits | swaps if component_of(slip) is not None] == [text]
