-- Everything that a concept is a kind of, without the concept itself.
create or replace function ancestors(code text, terminology text default null)
returns setof _concept_row
language plpgsql stable parallel safe rows 20 as $$
declare
    release integer := release_id(terminology);
begin
    return query select * from _concepts(release, (_node(release, code)).ancestors);
end
$$;
