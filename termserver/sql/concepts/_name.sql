-- A concept's name in a language or dialect, else its usual name. Null where the code is no concept.
create or replace function _name(release integer, code text, language text default null)
returns text
language plpgsql stable parallel safe as $$
#variable_conflict use_variable
declare
    refsets text[] collate "C" := _dialects(release, language);
    concept record;
begin
    select c.id, c.name into concept from stored_concept c where c.release_id = release and c.code = code collate "C";
    if language is null then
        return concept.name;
    end if;
    return coalesce((
        with own as (
            select d.* from stored_description d
            where d.release_id = release and d.concept_id = concept.id and d.active
        )
        select synonym.term
        from own as synonym
        where synonym.type = 'synonym'
          and (synonym.preferred_in && refsets or synonym.language = split_part(lower(language), '-', 1))
        order by (select min(array_position(refsets, refset)) from unnest(synonym.preferred_in) as refset),
                 synonym.term <> concept.name,
                 not exists (select from own where own.type = 'fsn' and own.term ^@ (synonym.term || ' (')),
                 synonym.code
        limit 1
    ), concept.name);
end
$$;
