-- Whether a term's concept has a name that fits one of the patterns, once a space is put at each end.
create or replace function _termvec_has_name_like(named stored_term, patterns text[])
returns boolean
language plpgsql stable parallel safe as $$
begin
    return exists (
        select from stored_term t
        where t.release_id = named.release_id and t.concept_id = named.concept_id
          and ' ' || t.normalised || ' ' like any (patterns));
end
$$;
