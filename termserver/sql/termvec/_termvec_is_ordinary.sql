-- Whether a token is a cue or a common word of the terminology, and so an abbreviation only in capitals: AS, ALL.
create or replace function _termvec_is_ordinary(model stored_model, token text)
returns boolean
language plpgsql stable parallel safe as $$
begin
    return exists (
        select from termvec_cue c
        where c.release_id = model.release_id and c.model_id = model.id and c.first_word = token and c.wording = token
    ) or exists (
        select from termvec_word w
        where w.release_id = model.release_id and w.model_id = model.id and w.word = token and w.concepts >= 10
    );
end
$$;
