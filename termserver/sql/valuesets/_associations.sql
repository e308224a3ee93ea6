-- The concepts that association refsets link a code to or, `backwards`, link to it.
create or replace function _associations(release integer, code text, backwards boolean)
returns table (refset_code text, kind text, concept_code text, concept_name text)
language plpgsql stable parallel safe rows 2 as $$
#variable_conflict use_variable
declare
    concept integer := _concept_id(release, code);
begin
    return query
    select distinct link.refset_code, link.kind, link.other, _name(release, link.other)
    from (
        select m.refset_code, m.kind, m.active, m.target as other
        from stored_member m
        where not backwards and m.release_id = release and m.concept_id = concept
        union all
        select m.refset_code, m.kind, m.active, m.component_code
        from stored_member m
        where backwards and m.release_id = release and m.concept_id is not null
          and left(m.target, 100) = left(code, 100) and m.target = code
    ) as link
    where link.active and link.kind in ('replacement', 'alternative', 'association')
    order by 1, 3;
end
$$;
