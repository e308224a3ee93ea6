-- The set of concepts with these ids.
create or replace function _set(ids integer[])
returns int4multirange
language plpgsql immutable strict parallel safe as $$
begin
    return (select coalesce(range_agg(int4range(id, id + 1)), '{}') from unnest(ids) as id where id is not null);
end
$$;
