-- One phrase's match rows, from a model and among the allowed concepts.
create or replace function _map(model stored_model, phrase text, k integer, allowed int4multirange)
returns setof _match_row
language plpgsql stable rows 5 as $$
declare
    candidates _candidate_row[];
begin
    if _is_too_long(phrase) then
        -- Not an error, so that one stray cell cannot fail a whole table's query.
        candidates := array[(null, null, null, null, 'no_match', '{too_long}')::_candidate_row];
    elsif model.name = 'termvec' then
        candidates := _termvec_map(model, coalesce(phrase, ''), k, allowed);
    else
        candidates := array(
            select c from _map_by_similarity(model, phrase, _embed(model, phrase), k, allowed, 'cosine') c);
    end if;
    return query select * from _matches(model.release_id, candidates);
end
$$;
