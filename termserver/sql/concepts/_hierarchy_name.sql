-- The name of a concept's top level in a language or dialect. Only its usual name is stored with the concept.
create or replace function _hierarchy_name(concept stored_concept, language text)
returns text
language plpgsql stable parallel safe as $$
begin
    return (
        select _name(concept.release_id, top.code, language)
        from stored_node own
        join stored_concept top on top.release_id = concept.release_id and top.id = any (own.ancestors || own.id)
        where own.release_id = concept.release_id and own.id = concept.id
          and top.name = concept.hierarchy and top.hierarchy = concept.hierarchy
        order by top.id  -- Ids run down the hierarchy, so this is the highest of any namesakes.
        limit 1
    );
end
$$;
