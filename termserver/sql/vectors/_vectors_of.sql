-- The text of a query for the stored vectors of some concepts. Its parameters are the release, the model, and
-- the array of concept ids.
create or replace function _vectors_of(space stored_model)
returns text
language sql immutable parallel safe
return format($query$
    -- The ids are in subqueries, so that the planner does not weigh each one.
    select * from %1$I
    where release_id = $1 and model_id = $2 and concept_ids[1] = any ((select $3)::integer[])
    union all
    select * from %1$I
    where release_id = $1 and model_id = $2 and concept_ids[1] <> any (concept_ids)
      and concept_ids && (select $3) and concept_ids[1] not in (select unnest($3))
$query$, space.name || '_embedding');
