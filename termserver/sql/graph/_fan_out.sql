-- About how many edges leave these concepts.
create or replace function _fan_out(release integer, ids integer[], is_a_only boolean)
returns bigint
language plpgsql stable parallel safe as $$
begin
    if cardinality(ids) > 500 then  -- Counting would cost about as much as following them.
        return 20 * cardinality(ids);
    end if;
    return (
        select sum(cardinality(_neighbours(n, is_a_only)))
        from stored_node n
        where n.release_id = release and n.id = any (ids)
    );
end
$$;
