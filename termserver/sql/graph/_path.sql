-- The concepts on a shortest path, or null. Unless it passes a hub: those up to its middle edge, then those after it.
create or replace function _path(release integer, a integer, b integer, is_a_only boolean)
returns integer[]
language plpgsql stable strict parallel safe as $$
declare
    start stored_node;
    finish stored_node;
    hub integer;
    through_hub integer;
    edge integer[];
begin
    if a = b then
        return array[a];
    elsif not is_a_only then
        start := _node_by_id(release, a);
        finish := _node_by_id(release, b);
        select * into hub, through_hub from _nearest_hub(start, finish);
    end if;
    edge := (_bridge(release, a, b, is_a_only, through_hub)).edge;
    if edge is null then
        return _path_through_hub(start, finish, hub);
    end if;
    return _path(release, a, edge[1], is_a_only) || _path(release, edge[2], b, is_a_only);
end
$$;
