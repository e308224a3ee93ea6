-- A concept's direct parents.
create or replace function parents(code text, language text default null, terminology text default null)
returns setof _concept_row
language plpgsql stable parallel safe rows 10 as $$
declare
    release integer := release_id(terminology);
begin
    return query select * from _concepts(release, (_node(release, code)).parents, language);
end
$$;
