-- The model that a client looked up earlier, refused if it has been replaced since.
create or replace function _live_model(model_id integer)
returns stored_model
language plpgsql stable parallel safe as $$
declare
    live stored_model;
begin
    select m.* into live from stored_model m where m.id = model_id and m.is_live;
    if not found then
        raise no_data_found using message = format(
            'Model %s has been replaced or dropped, so its points mean nothing now. Encode the phrases again.',
            model_id);
    end if;
    return live;
end
$$;
