-- The stored vectors of some concepts, each once. Inlined into the queries that call it.
create or replace function _embeddings_of(release integer, model integer, concepts integer[])
returns setof _embedding
language sql stable parallel safe
begin atomic
    select * from _embedding e
    where e.release_id = release and e.model_id = model and e.concept_ids[1] = any (concepts)
    union all
    -- In slices, because the time that GIN takes grows with the square of the number of ids.
    select shared.*
    from generate_series(1, cardinality(concepts), 100) as start,
    lateral (
        select * from _embedding e
        where e.release_id = release and e.model_id = model
          and e.is_shared and e.concept_ids && concepts[start : start + 99]
        offset 0  -- Keeps the planner from reading every shared vector first.
    ) as shared
    where shared.concept_ids[1] <> all (concepts) and not shared.concept_ids && concepts[:start - 1];
end;
