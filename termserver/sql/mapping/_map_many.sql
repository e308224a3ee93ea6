-- `map_phrase` for a batch, in order. Each phrase's rows start at rank 1.
create or replace function _map_many(model stored_model, phrases text[], k integer, allowed int4multirange)
returns setof _match_row
language plpgsql stable as $$
declare
    phrase text;
begin
    k := _checked_k(k);
    foreach phrase in array phrases loop
        return query select * from _map(model, phrase, k, allowed);
    end loop;
end
$$;
