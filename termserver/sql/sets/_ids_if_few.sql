-- The members of a set, or null where it has more than `most`. Takes no longer for a huge set.
create or replace function _ids_if_few(concepts int4multirange, most integer)
returns integer[]
language plpgsql immutable strict parallel safe as $$
begin
    -- A run takes under 20 bytes, and `unnest` would read every run before it gave the first.
    if pg_column_size(concepts) > 20 * (most + 1) then
        return null;
    end if;
    if most < (select sum(upper(run) - lower(run)) from (select unnest(concepts) as run limit most + 1) as runs) then
        return null;
    end if;
    return _ids(concepts);
end
$$;
