-- What map refsets give for a concept, such as ICD-10 codes. Each group gives one code: that of the first
-- priority whose rule holds for the patient.
create or replace function translate(code text, refset text default null, terminology text default null)
returns setof _translation_row
language plpgsql stable parallel safe rows 10 as $$
declare
    release integer := release_id(terminology);
begin
    return query select * from _translations(release, array[_concept_id(release, code)], refset, 'map');
end
$$;
