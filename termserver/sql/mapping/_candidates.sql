-- The best k of the allowed concepts for one phrase, by a model.
create or replace function _candidates(model stored_model, phrase text, k integer, allowed int4multirange)
returns _candidate_row[]
language plpgsql stable as $$
begin
    if _is_too_long(phrase) then
        -- Not an error, so that one stray cell cannot fail a whole table's query.
        return array[(null, null, null, null, 'no_match', '{too_long}')::_candidate_row];
    elsif model.name = 'termvec' then
        return _termvec_map(model, coalesce(phrase, ''), k, allowed);
    end if;
    return array(select c from _map_by_similarity(model, phrase, _embed(model, phrase), k, allowed, 'cosine') c);
end
$$;
