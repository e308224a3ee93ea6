-- Whether a term leaves out the word at this place in the phrase. An aside needs no explaining. That an unknown
-- word is spelt somewhat like one of the term's is no explanation: parking is not parkinsonism.
create or replace function _termvec_is_unexplained(word _termvec_word_row, place bigint, term _termvec_evidence_row)
returns boolean
language sql immutable parallel safe
return not word.is_aside
    and (place = any ((term.alignment).phrase_words_left) or (not word.is_known and word.stands_for is null));
