-- A phrase read and encoded, with each abbreviation in its first meaning.
create or replace function _termvec_likeliest(model stored_model, phrase text)
returns _termvec_phrase_row
language plpgsql stable parallel safe as $$
begin
    return _termvec_encode(model, (_termvec_expansions(model, phrase))[1].tokens);
end
$$;
