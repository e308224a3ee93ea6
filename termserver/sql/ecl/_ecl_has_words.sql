-- Whether each typed word starts a word of the text. Normalising is slow, so ASCII text must first hold the
-- typed words somewhere: of such text, `normalise` changes only the case, the spaces and the punctuation.
create or replace function _ecl_has_words(candidate text, anywhere text[], at_start text[])
returns boolean
language sql immutable parallel safe
return case
    when replace(lower(candidate collate "C"), '''', '') like all (anywhere)
      or octet_length(candidate) <> length(candidate)
    then ' ' || normalise(candidate) like all (at_start)
    when candidate is not null then false
end;
