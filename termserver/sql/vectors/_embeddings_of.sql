-- The stored vectors of some concepts. Inlined into the queries that call it.
create or replace function _embeddings_of(release integer, model integer, concepts integer[])
returns setof _embedding
language sql stable parallel safe
begin atomic
    select * from _embedding e
    where e.release_id = release and e.model_id = model and e.concept_ids[1] = any (concepts)
    union all
    select * from _embedding e
    where e.release_id = release and e.model_id = model
      and e.is_shared and e.concept_ids && concepts and e.concept_ids[1] <> all (concepts);
end;
