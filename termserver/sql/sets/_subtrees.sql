-- These concepts and their descendants.
create or replace function _subtrees(release integer, ids integer[])
returns int4multirange
language plpgsql stable parallel safe as $$
begin
    return (
        select coalesce(range_agg(n.subtree), '{}')
        from stored_node n
        where n.release_id = release and n.id = any (ids)
    );
end
$$;
