-- `_map_many` for phrases that the client has encoded. A null phrase is matched by its point alone.
create or replace function _map_points(
    model stored_model, phrases text[], points text[], k integer, allowed int4multirange, metric text
)
returns setof _match_row
language plpgsql stable as $$
declare
    phrase text;
    point halfvec;
begin
    k := _checked_k(k);
    for phrase, point in select * from unnest(phrases, points) loop
        if _is_too_long(phrase) then
            return query select * from _map(model, phrase, k, allowed);
        else
            return query select * from _matches(model.release_id, array(
                select c from _map_by_similarity(model, phrase, point, k, allowed, metric) c));
        end if;
    end loop;
end
$$;
