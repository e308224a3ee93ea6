"""Why a row needs a coder, in words."""

from collections.abc import Iterable

REASONS = {
    "retired_target": "Its target is no longer active.",
    "out_of_scope": "Its target is no longer in the row's scope.",
    "scope_lost": "This release lacks what the row's scope is defined by.",
    "text_changed": "This code was reviewed with another text.",
    "several_texts": "This code has several texts or scopes, which lead to different results.",
    "conflicting_decisions": "Other codes with this text were given different decisions.",
    "match_changed": "The mapper now prefers another concept than the one it gave before.",
    "coder_unsure": "A coder was unsure of it.",
    "negation": "The text and the candidate differ in a negation.",
    "doubt": "The text says that this is only suspected.",
    "history": "The text and the candidate differ on whether this is in the past.",
    "family": "The text and the candidate differ on whether this is about a relative.",
    "side": "The text and the candidate do not name the same side.",
    "number": "The text and the candidate differ in a number, type or stage.",
    "direction": "The text and the candidate differ in direction, such as high and low.",
    "qualifier": "The text and the candidate differ in a qualifier, such as acute and chronic.",
    "opposite": "The text and the candidate are worded alike, but may mean the opposite.",
    "word_order": "The text and the candidate have the same words, but may relate them differently.",
    "spelling": "A word was taken for a typo or a shortening, but may be a word of its own.",
    "composite": "The text seems to name more than one thing.",
    "unexplained_words": "The candidate does not account for every word of the text.",
    "more_specific": "The candidate says more than the text does.",
    "loose_synonym": "It matched a synonym that is not exact.",
    "shared_name": "Several concepts have this name.",
    "abbreviation": "The text has an abbreviation that may mean something else.",
    "low_confidence": "The mapper is not confident enough.",
    "uncalibrated": "This model does not judge its own answers.",
    "too_long": "The text is too long to map.",
}


def in_words(flags: Iterable[str]) -> list[str]:
    return [REASONS.get(flag) or f"{flag.replace('_', ' ').capitalize()}." for flag in flags]
