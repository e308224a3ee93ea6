-- For each typed word, a LIKE pattern that finds it after a space.
create or replace function _ecl_word_patterns(typed text)
returns text[]
language plpgsql stable parallel safe as $$
declare
    words text[] := string_to_array(normalise(_checked_length(typed)), ' ');
begin
    if words = '{}' then
        raise invalid_parameter_value using message = format(
            'There is no word to match in %L. To look for signs, use wild:"...".', left(typed, 100));
    end if;
    return array(select '% ' || regexp_replace(word, '[%_\\]', '\\\&', 'g') || '%' from unnest(words) as word);
end
$$;
