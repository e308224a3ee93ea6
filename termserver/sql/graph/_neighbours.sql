-- Where a search goes from a concept. `links` is 'is_a', 'all', or 'around_hubs', which goes nowhere from a hub.
create or replace function _neighbours(node stored_node, links text)
returns integer[]
language sql immutable parallel safe
return case
    when links = 'is_a' then node.parents || node.children
    when links = 'around_hubs' and position('\x00' in node.hub_distances) > 0 then '{}'
    else node.neighbours
end;
