"""Whatever the history, only a usable target that somebody or something vouched for reaches the map."""

from hypothesis import given, settings
from hypothesis import strategies as st

from termserver.mapsets.records import Decision, Entry, Scope, Suggestion
from termserver.mapsets.rules import Facts, Log, settle

WIDE, NARROW = Scope(), Scope(leaves=True)
FACTS = Facts({"1": "one", "2": "two", "3": "three"}, {"old": "1"}, {(NARROW, "3")})

sources = st.tuples(st.sampled_from("ABC"), st.sampled_from("xy"), st.sampled_from([WIDE, NARROW]))
suggestions = st.tuples(st.sampled_from("123"), st.sampled_from(["auto", "review"]))
targets = st.lists(st.sampled_from(["1", "2", "3", "old", "gone"]), unique=True, max_size=2).map(tuple)


@settings(max_examples=400, derandomize=True, deadline=None, database=None)
@given(st.dictionaries(sources, suggestions, max_size=6), st.lists(st.tuples(sources, targets), max_size=5))
def test_settling(suggested, decided):
    entries = [
        Entry(str(source), *source, 1, Suggestion((code,), decision, (), None))
        for source, (code, decision) in suggested.items()
    ]
    log = Log(
        Decision(
            number, code, text, scope.label, "equivalent" if chosen else "no_map", chosen, None, "Ada", None
        )
        for number, ((code, text, scope), chosen) in enumerate(decided, start=1)
    )
    settled = settle(entries, log, FACTS)
    assert settle(settled, log, FACTS) == settled
    latest = dict(decided)
    for entry in settled:
        outcome, source = entry.outcome, (entry.code, entry.text, entry.scope)
        usable = {"1", "2"} | ({"3"} if entry.scope == WIDE else set())
        assert usable >= {*outcome.targets, *outcome.proposal}
        assert bool(outcome.targets) == (outcome.status in ("auto", "reviewed"))
        if source in latest:
            assert outcome.targets == (latest[source] if usable.issuperset(latest[source]) else ())
        if outcome.status == "auto":
            assert suggested[source] == (outcome.targets[0], "auto")
            assert all(code != entry.code for code, _, _ in latest)
            assert {other.outcome.targets for other in settled if other.code == entry.code} == {
                outcome.targets
            }
        if outcome.status == "reviewed":
            assert any(
                text == entry.text and chosen == outcome.targets for (_, text, _), chosen in latest.items()
            )


def test_an_automatic_target_never_changes_in_silence():
    entry = Entry("key", "A", "x", WIDE, 1, Suggestion(("2",), "auto", (), None), auto_target="1")
    outcome = settle([entry], Log([]), FACTS)[0].outcome
    assert (outcome.status, outcome.flags, outcome.previous) == ("review", ("match_changed",), ("1",))
