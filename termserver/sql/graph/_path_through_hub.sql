-- The concepts on the shortest path from a to b that passes a hub. Each end walks down its stored distance.
create or replace function _path_through_hub(a stored_node, b stored_node, hub integer)
returns integer[]
language plpgsql stable strict parallel safe as $$
begin
    if get_byte(a.hub_distances, hub) > 0 then
        return a.id || _path_through_hub(_step_to_hub(a, hub), b, hub);
    elsif get_byte(b.hub_distances, hub) > 0 then
        return _path_through_hub(a, _step_to_hub(b, hub), hub) || b.id;
    end if;
    return array[a.id];
end
$$;
