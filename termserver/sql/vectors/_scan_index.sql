-- The terms of about the nearest `most` vectors by cosine, through the HNSW index. It may give fewer.
create or replace function _scan_index(space stored_model, embedding halfvec, allowed int4multirange, most integer)
returns setof _candidate_row
language plpgsql stable rows 40
set enable_sort = off as $$
declare
    breadth integer := greatest(most, coalesce((space.parameters -> 'ef_search')::integer, 100));
    -- A SET clause for these needs a superuser until pgvector is loaded, so they are set and put back by hand.
    ef_search text := current_setting('hnsw.ef_search', true);
    iterative_scan text := current_setting('hnsw.iterative_scan', true);
begin
    perform set_config('hnsw.ef_search', breadth::text, true),
            set_config('hnsw.iterative_scan', 'relaxed_order', true);
    if space.name = 'termvec' then  -- Spelt out, because planning each call would slow the mapper by a fifth.
        return query
        select unnest(concept_ids), unnest(term_ids), 1 - distance, null::double precision, null, null::text[]
        from (
            select e.concept_ids, e.term_ids, e.embedding <=> _scan_index.embedding as distance
            from termvec_embedding e
            where e.release_id = space.release_id and e.model_id = space.id
              and (allowed is null or allowed @> any (e.concept_ids))
            order by distance
            limit most
        ) as near;
    else
        return query execute format($query$
            select unnest(concept_ids), unnest(term_ids), 1 - distance, null::double precision, null, null::text[]
            from (
                select e.concept_ids, e.term_ids, e.embedding <=> $3 as distance
                from %I e
                where e.release_id = $1 and e.model_id = $2 and ($4 is null or $4 @> any (e.concept_ids))
                order by distance
                limit $5
            ) as near
        $query$, space.name || '_embedding')
        using space.release_id, space.id, embedding, allowed, most;
    end if;
    perform set_config('hnsw.ef_search', nullif(ef_search, ''), true),
            set_config('hnsw.iterative_scan', nullif(iterative_scan, ''), true);
end
$$;
