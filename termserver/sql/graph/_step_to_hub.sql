-- A neighbour that is one edge nearer to a hub.
create or replace function _step_to_hub(node stored_node, hub integer)
returns stored_node
language plpgsql stable strict parallel safe
set enable_seqscan = off
set enable_bitmapscan = off as $$
begin
    return (
        select n from stored_node n
        where n.release_id = node.release_id and n.id = any (node.neighbours)
          and get_byte(n.hub_distances, hub) < get_byte(node.hub_distances, hub)
        limit 1
    );
end
$$;
