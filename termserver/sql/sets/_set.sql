-- The set of concepts with these ids.
create or replace function _set(ids integer[])
returns int4multirange
language plpgsql immutable strict parallel safe as $$
begin
    -- Sorting integers first is quicker than leaving range_agg to sort ranges.
    return (
        select coalesce(range_agg(int4range(id, id + 1)), '{}')
        from (select unnest(ids) as id order by 1) as sorted
        where id is not null
    );
end
$$;
