-- The concepts with these ids, by code, named in `language` where one is given.
create or replace function _concepts(release integer, ids integer[], language text default null)
returns setof _concept_row
language plpgsql stable parallel safe as $$
begin
    return query
    select c.code,
           case when language is null then c.name else _name(release, c.code, language) end,
           c.semantic_tag,
           case when language is null then c.hierarchy else _hierarchy_name(c, language) end,
           c.active
    from stored_concept c
    where c.release_id = release and c.id = any (ids)
    order by c.code;
end
$$;
