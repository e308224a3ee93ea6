-- The edges that leave these concepts. Inlined into the queries that call it.
create or replace function _edges(release integer, ids integer[], is_a_only boolean)
returns table (origin integer, neighbour integer)
language sql stable parallel safe
begin atomic
    select n.id, unnest(_neighbours(n, is_a_only))
    from stored_node n
    where n.release_id = release and n.id = any (ids);
end;
