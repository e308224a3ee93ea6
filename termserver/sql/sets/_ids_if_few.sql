-- The members of a set, or null where it has more than `most`. Takes no longer for a huge set.
create or replace function _ids_if_few(concepts int4multirange, most integer)
returns integer[]
language plpgsql immutable strict parallel safe as $$
begin
    if most < (select sum(upper(run) - lower(run)) from (select unnest(concepts) as run limit most + 1) as runs) then
        return null;
    end if;
    return _ids(concepts);
end
$$;
