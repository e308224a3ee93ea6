-- What changed between two releases, each named as NAME or NAME@VERSION. A concept that is missing from the
-- new release counts as retired; one whose parents differ has moved.
create or replace function diff(old_release text, new_release text)
returns table (change text, concept_code text, concept_name text, before text, after text)
language plpgsql stable
set enable_hashjoin = on
set plan_cache_mode = force_custom_plan as $$
declare
    old_id integer := release_id(old_release);
    new_id integer := release_id(new_release);
begin
    return query
    with side as not materialized (
        select c.release_id, c.code, c.name, string_agg(parent.code, '|' order by parent.code) as parents
        from stored_concept c
        join stored_node n on n.release_id = c.release_id and n.id = c.id
        left join lateral unnest(n.parents) as link (id) on true
        left join stored_concept parent on parent.release_id = c.release_id and parent.id = link.id
        where c.active
        group by c.release_id, c.code, c.name
    )
    select kind.change, code collate "default", coalesce(now.name, was.name),
           kind.before collate "default", kind.after collate "default"
    from (select * from side where side.release_id = old_id) as was
    full join (select * from side where side.release_id = new_id) as now using (code)
    cross join lateral (
        values ('added', was.name is null, null, null),
               ('retired', now.name is null, null, null),
               ('renamed', was.name <> now.name, was.name, now.name),
               ('moved', was.name is not null and now.name is not null
                         and was.parents is distinct from now.parents, was.parents, now.parents)
    ) as kind (change, applies, before, after)
    where kind.applies
    order by kind.change, code;
end
$$;
