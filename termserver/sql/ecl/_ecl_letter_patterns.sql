-- LIKE patterns that ASCII text must fit before it is normalised: the letters that each typed word starts
-- with, and a digit after them. Not whole words, since `normalise` respells numbers.
create or replace function _ecl_letter_patterns(typed text)
returns text[]
language plpgsql stable parallel safe as $$
begin
    return array(
        select '%' || letters[1] || '%'
        from regexp_matches(
            normalise(_checked_length(typed)) collate "C", '(?:^| )([^ [:punct:]0-9]+[0-9]?)', 'g') as letters
    );
end
$$;
