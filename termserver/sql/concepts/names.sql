-- A concept's active names and definitions, with the dialects that prefer or accept each.
-- `language` keeps those of one language or dialect.
create or replace function names(code text, language text default null, terminology text default null)
returns setof _name_row
language plpgsql stable parallel safe as $$
#variable_conflict use_variable
declare
    release integer := release_id(terminology);
    concept integer := _concept_id(release, code);
    refsets text[] collate "C" := _dialects(release, language);
begin
    return query
    select d.term, d.type, d.language, _dialect_tags(release, d.preferred_in), _dialect_tags(release, d.acceptable_in)
    from stored_description d
    where d.release_id = release and d.concept_id = concept and d.active
      and (language is null or d.language = lower(language) or (d.preferred_in || d.acceptable_in) && refsets)
    order by array_position('{fsn,synonym,narrow,broad,related,definition}', d.type),
             coalesce(cardinality(d.preferred_in), 0) desc, d.language, d.term collate "C";
end
$$;
