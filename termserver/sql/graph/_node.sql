-- A concept's place in the graph.
create or replace function _node(release integer, code text)
returns stored_node
language plpgsql stable strict parallel safe as $$
declare
    concept integer := _concept_id(release, code);
begin
    return (select n from stored_node n where n.release_id = release and n.id = concept);
end
$$;
