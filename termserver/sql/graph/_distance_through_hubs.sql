-- The length of the shortest path that passes a hub. Null where none does.
create or replace function _distance_through_hubs(a stored_node, b stored_node)
returns integer
language plpgsql immutable strict parallel safe as $$
declare
    no_path constant integer := 255;
    shortest integer := no_path;
begin
    for hub in 0 .. length(a.hub_distances) - 1 loop
        shortest := least(shortest, get_byte(a.hub_distances, hub) + get_byte(b.hub_distances, hub));
    end loop;
    return nullif(shortest, no_path);
end
$$;
