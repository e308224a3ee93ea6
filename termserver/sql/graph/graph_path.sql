-- A shortest path from a to b, a row per concept, with the relationship that leads to it from the row before:
-- 'forward' where that row is the relationship's source. No rows where there is no path.
create or replace function graph_path(
    a text, b text, is_a_only boolean default false, terminology text default null
)
returns table (step integer, concept_code text, concept_name text, type_code text, type_name text, direction text)
language plpgsql stable parallel safe rows 5 as $$
declare
    release integer := release_id(terminology);
    is_a text collate "C" := (select r.is_a from stored_release r where r.id = release);
    path integer[] := _path(release, _concept_id(release, a), _concept_id(release, b), is_a_only is true);
begin
    return query
    select i - 1, c.code, c.name, link.type_code,
           coalesce(_name(release, link.type_code), link.type_code), link.direction
    from generate_subscripts(path, 1) as i
    join stored_concept c on c.release_id = release and c.id = path[i]
    left join lateral (
        select r.type_code, way.direction
        from (values ('forward', path[i - 1], path[i]), ('backward', path[i], path[i - 1]))
            as way (direction, source_id, destination_id)
        join stored_relationship r on r.release_id = release and r.source_id = way.source_id
        where r.active and r.destination_id + 0 = way.destination_id  -- "+ 0": never by a hub's incoming edges.
        order by r.type_code <> is_a, r.type_code
        limit 1
    ) as link on true
    order by i;
end
$$;
