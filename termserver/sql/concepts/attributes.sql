-- A concept's active attributes, other than is-a, by role group. Each has a concept or a concrete `value`.
create or replace function attributes(code text, language text default null, terminology text default null)
returns table (group_number integer, type_code text, type_name text, concept_code text, concept_name text, value jsonb)
language plpgsql stable parallel safe rows 10 as $$
#variable_conflict use_variable
declare
    release integer := release_id(terminology);
    concept integer := _concept_id(release, code);
    is_a text collate "C" := (select r.is_a from stored_release r where r.id = release);
begin
    return query
    select a.group_number, a.type_code, coalesce(_name(release, a.type_code, language), a.type_code),
           a.code, _name(release, a.code, language), a.value
    from (
        select r.group_number, r.type_code, c.code, null::jsonb as value
        from stored_relationship r
        join stored_concept c on c.release_id = release and c.id = r.destination_id
        where r.release_id = release and r.source_id = concept and r.active and r.type_code <> is_a
        union
        select v.group_number, v.type_code, null, v.value::jsonb
        from stored_concrete_value v
        where v.release_id = release and v.source_id = concept and v.active
    ) as a
    order by a.group_number, a.type_code, a.code, a.value;
end
$$;
