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
    return (typed ~ dangling and named.normalised !~ dangling)
        -- "Transfer from" and "transfer to"; "fall on" and "fall from"; "with" and "due to"; "or" and "and".
        or (said <> '{}' and has <> '{}' and not (said <@ has or has <@ said) and said || has && '{to,from,cause,or}')
        -- "Cancer to lung" is not lung cancer. "Allergy to" is fine, as some name of its concept says so too.
        or ('to' = any (said) and not exists (
            select from stored_term t
            where t.release_id = named.release_id and t.concept_id = named.concept_id and t.normalised ~ ' (in)?to '))
        -- "Child to mother"; "right to left"; "10 mL per 5 mg"; "A due to B"; "acute on chronic".
        or ((said && '{to,from,cause,on}' and has && '{to,from,cause,on}'
             or reading.marks -> 'side' @> '["left", "right"]'
             or reading.marks -> 'direction' @> '["more", "less"]'
             or jsonb_array_length(reading.marks -> 'number') > 1) is true
            and _termvec_is_reordered(array(select w.word from unnest(reading.words) w), _termvec_tokens(named.term)));
end
$$;
