-- A concept's name in a language ("es"), a dialect ("en-GB") or a language refset.
create or replace function preferred_name(code text, language text default null, terminology text default null)
returns text
language plpgsql stable parallel safe as $$
declare
    release integer := release_id(terminology);
begin
    return (select c.concept_name from _concepts(release, array[_concept_id(release, code)], language) c);
end
$$;
