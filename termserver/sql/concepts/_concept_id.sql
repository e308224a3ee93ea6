-- A code's internal id. An unknown code is an error, and null stays null.
create or replace function _concept_id(release integer, code text)
returns integer
language plpgsql stable strict parallel safe as $$
declare
    id integer;
begin
    select c.id into id from stored_concept c where c.release_id = release and c.code = _concept_id.code collate "C";
    if not found then
        raise no_data_found using message = format(
            'There is no concept %L in %s.', left(code, 100), _release_label(release));
    end if;
    return id;
end
$$;
