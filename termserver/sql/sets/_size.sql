-- How many concepts a set has.
create or replace function _size(concepts int4multirange)
returns integer
language plpgsql immutable strict parallel safe as $$
begin
    return (select coalesce(sum(upper(run) - lower(run)), 0) from (select unnest(concepts) as run) as runs);
end
$$;
