-- Whether a phrase relates its words differently from a term that has them all, which a sum of words cannot see.
create or replace function _termvec_is_linked_otherwise(typed text, reading _termvec_phrase_row, named stored_term)
returns boolean
language plpgsql stable parallel safe as $$
declare
    dangling constant text := '^(to|for|from|due to|secondary to) | (to|from|for|by|at|of|in|on|with|as|but)$';
    said text[] := _termvec_links(typed);
    has text[] := _termvec_links(named.normalised);
begin
    -- "For colonoscopy", "hypertension secondary to", or a text that was cut short: "fracture of".
    if typed ~ dangling and named.normalised !~ dangling then
        return true;
    -- "Transfer from" and "transfer to"; "fall on" and "fall from"; "with" and "due to"; "or" and "and".
    elsif not (said <@ has or has <@ said) and said || has && '{to,from,cause,or}' then
        return true;
    -- "Cancer to lung" is not lung cancer. "Allergy to" is fine, as some name of its concept says so too.
    elsif 'to' = any (said) and not _termvec_has_name_with(named, ' (in)?to ') then
        return true;
    end if;
    -- "Child to mother"; "right to left"; "10 mL per 5 mg"; "A due to B"; "acute on chronic".
    return (said && '{to,from,cause,on}' and has && '{to,from,cause,on}'
            or reading.marks -> 'side' @> '["left", "right"]'
            or reading.marks -> 'direction' @> '["more", "less"]'
            or jsonb_array_length(reading.marks -> 'number') > 1) is true
        and _termvec_is_reordered(_termvec_spellings(reading.words), _termvec_tokens(named.term));
end
$$;
