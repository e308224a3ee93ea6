-- Whether each typed word starts a word of the text. Normalising is slow, so ASCII text must first hold the
-- words' letters somewhere. The patterns come from _ecl_letter_patterns and _ecl_word_patterns.
create or replace function _ecl_has_words(candidate text, letters text[], words text[])
returns boolean
language sql immutable parallel safe
return case
    when replace(lower(candidate collate "C"), '''', '') like all (letters)
      or octet_length(candidate) <> length(candidate)
    then ' ' || normalise(candidate) like all (words)
    when candidate is not null then false
end;
