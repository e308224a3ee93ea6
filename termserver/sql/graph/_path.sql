-- The concepts on a shortest path: those up to its middle edge, then those after it.
create or replace function _path(release integer, a integer, b integer, links text)
returns integer[]
language plpgsql stable strict parallel safe as $$
declare
    edge integer[];
begin
    if a = b then
        return array[a];
    end if;
    edge := (_bridge(release, a, b, links)).edge;
    return _path(release, a, edge[1], links) || _path(release, edge[2], b, links);
end
$$;
