-- A concept's place in the graph.
create or replace function _node_by_id(release integer, concept integer)
returns stored_node
language plpgsql stable strict parallel safe as $$
begin
    return (select n from stored_node n where n.release_id = release and n.id = concept);
end
$$;
