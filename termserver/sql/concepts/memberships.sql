-- A concept's active refset members, each with its refset's own columns in `fields`.
-- A retired concept has one of the kind 'reason', which says why.
create or replace function memberships(code text, language text default null, terminology text default null)
returns table (kind text, refset_code text, refset_name text, target text, target_name text, fields jsonb)
language plpgsql stable parallel safe rows 10 as $$
#variable_conflict use_variable
declare
    release integer := release_id(terminology);
    concept integer := _concept_id(release, code);
begin
    return query
    select m.kind, m.refset_code, _name(release, m.refset_code, language), m.target,
           case when m.kind <> 'map' then _name(release, m.target, language) end, m.fields::jsonb
    from stored_member m
    where m.release_id = release and m.concept_id = concept and m.active
    order by m.kind, m.refset_code, m.target, m.code;
end
$$;
