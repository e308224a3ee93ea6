-- A concept, active or retired.
create or replace function lookup(code text, terminology text default null)
returns setof _concept_row
language plpgsql stable parallel safe rows 1 as $$
declare
    release integer := release_id(terminology);
begin
    return query select * from _concepts(release, array[_concept_id(release, code)]);
end
$$;
