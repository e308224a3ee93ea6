-- The hub on the shortest path between two concepts that passes one, and that path's length. Nulls where none does.
create or replace function _nearest_hub(a stored_node, b stored_node, out hub integer, out distance integer)
language plpgsql immutable strict parallel safe as $$
declare
    shortest integer := 255;  -- Stands for no path.
    through integer;
begin
    for i in 0 .. length(a.hub_distances) - 1 loop
        through := get_byte(a.hub_distances, i) + get_byte(b.hub_distances, i);
        if through < shortest then
            shortest := through;
            hub := i;
            distance := through;
        end if;
    end loop;
end
$$;
