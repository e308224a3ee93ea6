-- The fewest active relationships that join two concepts, followed either way. Null where none do.
create or replace function graph_distance(
    a text, b text, is_a_only boolean default false, terminology text default null
)
returns integer
language plpgsql stable parallel safe as $$
declare
    release integer := release_id(terminology);
    start stored_node := _node(release, a);
    finish stored_node := _node(release, b);
    through_hub integer;
begin
    if start.id = finish.id then
        return 0;
    elsif is_a_only is not true then
        through_hub := (_nearest_hub(start, finish)).distance;
    end if;
    return least(through_hub, (_bridge(release, start.id, finish.id, is_a_only, through_hub)).distance);
end
$$;
