-- A phrase read and encoded, with each abbreviation in its first meaning.
create or replace function _termvec_likeliest(model stored_model, phrase text)
returns _termvec_phrase_row
language plpgsql stable parallel safe as $$
begin
    return _termvec_encode(model, (select e.tokens from _termvec_expansions(model, phrase) e limit 1));
end
$$;
