-- Where a search goes from a concept. Over all relationships, nowhere from a hub: stored distances cover those paths.
create or replace function _neighbours(node stored_node, is_a_only boolean)
returns integer[]
language sql immutable parallel safe
return case
    when is_a_only then node.parents || node.children
    when position('\x00' in node.hub_distances) > 0 then '{}'
    else node.neighbours
end;
