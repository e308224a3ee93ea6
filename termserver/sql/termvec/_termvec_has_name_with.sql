-- Whether a regular expression is found in any name of a term's concept.
create or replace function _termvec_has_name_with(named stored_term, pattern text)
returns boolean
language plpgsql stable parallel safe as $$
begin
    return exists (
        select from stored_term t
        where t.release_id = named.release_id and t.concept_id = named.concept_id and t.normalised ~ pattern);
end
$$;
