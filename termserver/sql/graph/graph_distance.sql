-- The fewest active relationships that join two concepts, followed either way. Null where none do.
create or replace function graph_distance(
    a text, b text, is_a_only boolean default false, terminology text default null
)
returns integer
language plpgsql stable parallel safe as $$
declare
    release integer := release_id(terminology);
    a_id integer := _concept_id(release, a);
    b_id integer := _concept_id(release, b);
begin
    return case when a_id = b_id then 0 else (_bridge(release, a_id, b_id, is_a_only)).distance end;
end
$$;
