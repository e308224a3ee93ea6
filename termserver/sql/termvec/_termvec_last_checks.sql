-- The guards that need the term's own text. They are run only on a first match that has passed the others.
create or replace function _termvec_last_checks(
    model stored_model, phrase text, reading _termvec_phrase_row, term_id integer
)
returns text[]
language plpgsql stable parallel safe as $$
declare
    cause constant text := '\m(?:due to|secondary to|caused by|debid[oa] a)\M(.*)';
    term text := (select t.term from stored_term t where t.release_id = model.release_id and t.id = term_id);
    said text[] := array(select w.word from unnest(reading.words) w);
begin
    if _termvec_are_opposites(said, _termvec_tokens(term)) then
        return '{opposite}';
    -- A sum of words cannot tell "A due to B" from "B due to A".
    elsif said[1] = any (_termvec_tokens(substring(lower(term) from cause)))
        and said[1] <> all (_termvec_tokens(substring(lower(phrase) from cause)))
    then
        return '{opposite}';
    -- With no known word beside it, "park" need not be short for anything.
    elsif not exists (select from unnest(reading.words) w where w.is_known or length(w.word) > 5) then
        return '{abbreviation}';
    end if;
    return '{}';
end
$$;
