-- Searches breadth first from two different concepts, a whole level at a time, until one edge joins the two
-- searches. Gives the length of the shortest path and that edge, a's end first; nulls where there is no path,
-- or none that is `shorter_than` a known one.
create or replace function _bridge(
    release integer, a integer, b integer, is_a_only boolean, shorter_than integer,
    out distance integer, out edge integer[]
)
language plpgsql stable parallel safe
set enable_seqscan = off
set enable_bitmapscan = off as $$
declare
    -- Edges run both ways, so a search need only remember its last two levels.
    near integer[] := array[a];
    near_before integer[] := '{}';
    near_edges bigint;
    far integer[] := array[b];
    far_edges bigint := _fan_out(release, far, is_a_only);
    far_before integer[] := '{}';
    near_is_a boolean := true;
    levels integer := 0;
begin
    while near <> '{}' and (levels + 1 >= shorter_than) is not true loop
        levels := levels + 1;
        -- Growing the side with fewer edges leaves a hub's thousands unfollowed.
        near_edges := _fan_out(release, near, is_a_only);
        if far_edges < near_edges then
            select far, far_before, near, near_before, near_edges, not near_is_a
            into near, near_before, far, far_before, far_edges, near_is_a;
        end if;

        select levels, case when near_is_a then array[origin, neighbour] else array[neighbour, origin] end
        into distance, edge
        from _edges(release, near, is_a_only)
        where (neighbour in (select unnest(far))) is true  -- "is true" makes this a hash look-up, not a join.
        limit 1;
        exit when found or levels + 1 = shorter_than;

        select array(
            select distinct neighbour
            from _edges(release, near, is_a_only)
            where neighbour not in (select unnest(near || near_before))
        ), near
        into near, near_before;
    end loop;
end
$$;
