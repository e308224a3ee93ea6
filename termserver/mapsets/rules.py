"""Where each entry stands, given the mapper's suggestion, the decisions and the release. No SQL here."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from termserver.mapsets.records import Decision, Entry, Outcome, Scope, Targets, wording
from termserver.mapsets.results import Status


@dataclass(frozen=True)
class Facts:
    """What a release says of the concepts in question."""

    names: Mapping[str, str]  # Of active concepts only.
    successors: Mapping[str, str]  # Of retired concepts with one active SAME AS or REPLACED BY.
    outside: set[tuple[Scope, str]]


class Log:
    """The decisions that are in force: the latest for each code, text and scope."""

    def __init__(self, decisions: Iterable[Decision]) -> None:
        self.history: dict[str, list[Decision]] = defaultdict(list)
        self._by_text: dict[tuple[str, str], dict[str, Decision]] = defaultdict(dict)
        for decision in sorted(decisions, key=lambda decision: decision.id):
            self.history[decision.code].append(decision)
            self._by_text[wording(decision.text), decision.scope][decision.code] = decision

    def own(self, entry: Entry) -> Decision | None:
        """One made in another scope holds too, for as long as its targets lie in the present one."""
        made = [d for d in self.history.get(entry.code, []) if wording(d.text) == wording(entry.text)]
        return max(made, key=lambda d: (d.scope == entry.scope.label, d.id), default=None)

    def for_same_text(self, entry: Entry) -> list[Decision]:
        """The latest decision for each different answer that this text was given in this scope."""
        text = wording(entry.text)
        made = self._by_text.get((text, entry.scope.label), {}).values() if text else ()
        return list({d.answer: d for d in sorted(made, key=lambda d: d.id)}.values())

    def targets_in_question(self, entry: Entry) -> set[str]:
        """Every concept that `settle` may ask about for this entry."""
        decisions = [own] if (own := self.own(entry)) else self.for_same_text(entry)
        codes = {code for decision in decisions for code in decision.targets}
        return codes | {*entry.suggestion.candidates[:1], *filter(None, [entry.auto_target])}


def settle(entries: Sequence[Entry], log: Log, facts: Facts) -> list[Entry]:
    """The entries with their outcomes."""
    outcomes = [_outcome(entry, log, facts) for entry in entries]
    answers: dict[str, set[frozenset[str]]] = defaultdict(set)
    for entry, outcome in zip(entries, outcomes, strict=True):
        if not entry.is_superseded:
            answers[entry.code].add(frozenset(outcome.targets))
    settled = []
    for entry, outcome in zip(entries, outcomes, strict=True):
        # A warehouse joins on the code alone, so only a person may give one code different meanings.
        if len(answers[entry.code]) > 1 and outcome.targets and not log.own(entry):
            outcome = Outcome("review", ("several_texts",), proposal=outcome.targets)
        first_auto = entry.auto_target or (outcome.targets[0] if outcome.status == "auto" else None)
        settled.append(replace(entry, outcome=outcome, auto_target=first_auto))
    return settled


def _outcome(entry: Entry, log: Log, facts: Facts) -> Outcome:
    suggestion = entry.suggestion
    if own := log.own(entry):
        return _decided(own, entry.scope, facts)
    if history := log.history.get(entry.code):
        return Outcome("review", ("text_changed", *suggestion.flags), previous=history[-1].targets)
    if decisions := log.for_same_text(entry):
        if len(decisions) > 1:
            return Outcome("review", ("conflicting_decisions",))
        return _decided(decisions[0], entry.scope, facts)
    earlier = (entry.auto_target,) if entry.auto_target else ()
    if lapsed := _lapsed(earlier, entry.scope, facts):
        return lapsed
    if suggestion.decision != "auto":
        return Outcome("review" if earlier else suggestion.decision, suggestion.flags, previous=earlier)
    if earlier and earlier != suggestion.candidates[:1]:
        return Outcome("review", ("match_changed",), previous=earlier)
    return _checked("auto", suggestion.candidates[:1], entry.scope, facts)


def _decided(decision: Decision, scope: Scope, facts: Facts) -> Outcome:
    if decision.verdict == "unsure":
        outcome = Outcome("review", ("coder_unsure",))
    else:
        outcome = _checked("reviewed" if decision.targets else "no_map", decision.targets, scope, facts)
    return replace(outcome, decision_id=decision.id)


def _checked(status: Status, targets: Targets, scope: Scope, facts: Facts) -> Outcome:
    return _lapsed(targets, scope, facts) or Outcome(
        status, targets=targets, target_names=tuple(facts.names[code] for code in targets)
    )


def _lapsed(targets: Targets, scope: Scope, facts: Facts) -> Outcome | None:
    """Back to review, where a target can no longer be used."""

    def usable(code: str) -> bool:
        return code in facts.names and (scope, code) not in facts.outside

    if all(map(usable, targets)):
        return None
    if all(code in facts.names for code in targets):
        return Outcome("review", ("out_of_scope",), previous=targets)
    proposal = tuple(dict.fromkeys(facts.successors.get(code, code) for code in targets))
    return Outcome(
        "review",
        ("retired_target",),
        previous=targets,
        proposal=proposal if all(map(usable, proposal)) else (),
    )
