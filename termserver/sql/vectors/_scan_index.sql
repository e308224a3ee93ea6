-- The terms of about the nearest `most` vectors by cosine, through the HNSW index. It may give fewer.
-- `breadth` is how many the search keeps in view as it goes: more is slower, and misses fewer. It also
-- bounds how far the search goes to find allowed concepts.
create or replace function _scan_index(
    space stored_model, point halfvec, allowed int4multirange, most integer, breadth integer
)
returns setof _candidate_row
language plpgsql stable rows 40
set enable_sort = off as $$
declare
    iterative_scan text := case when allowed is null then 'off' else 'relaxed_order' end;
    settings text[];
begin
    settings := _swap_scan_settings(array[breadth::text, iterative_scan, least(200 * breadth, 20000)::text]);
    return query
    select unnest(concept_ids), unnest(term_ids), 1 - distance, null::double precision, null, null::text[]
    from (
        select e.concept_ids, e.term_ids, e.embedding <=> point as distance
        from _embedding e
        where e.release_id = space.release_id and e.model_id = space.id
          and (allowed is null or allowed @> any (e.concept_ids))
        order by distance
        limit most
    ) as near;
    settings := _swap_scan_settings(settings);
end
$$;
