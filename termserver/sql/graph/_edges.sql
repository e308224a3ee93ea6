-- The edges that leave these concepts. Inlined into the queries that call it.
create or replace function _edges(release integer, ids integer[], links text)
returns table (origin integer, neighbour integer)
language sql stable parallel safe
begin atomic
    select n.id, unnest(_neighbours(n, links))
    from stored_node n
    where n.release_id = release and n.id = any (ids);
end;
