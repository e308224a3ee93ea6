-- The concepts with these ids, in their order, and where asked with all their descriptions.
create or replace function _entries(release integer, ids integer[], language text, described boolean)
returns table (
    code text, name text, semantic_tag text, hierarchy text, active boolean, primitive boolean, module text,
    effective_time date, descriptions json
)
language plpgsql stable parallel safe as $$
#variable_conflict use_variable
begin
    return query
    select c.code, case when language is null then c.name else _name(release, c.code, language) end,
           c.semantic_tag, c.hierarchy, c.active, c.primitive, c.module, c.effective_time,
           array_to_json(array(
               select json_build_object('term', d.term, 'type', d.type, 'language', d.language, 'active', d.active)
               from stored_description d
               where described and d.release_id = release and d.concept_id = c.id
               order by d.type, d.language, d.term collate "C"
           ))
    from unnest(ids) with ordinality as wanted (id, place)
    join stored_concept c on c.release_id = release and c.id = wanted.id
    order by wanted.place;
end
$$;
