-- The terms of exactly the nearest `most` vectors. `few`, where given, lists the allowed concepts.
create or replace function _scan_exactly(
    space stored_model, point halfvec, allowed int4multirange, few integer[], most integer, metric text
)
returns setof _candidate_row
language plpgsql stable parallel safe rows 40
set enable_seqscan = off as $$  -- A small scope must not be read along with all the large ones.
declare
    copied text := _scope_with_copy(space, allowed, cardinality(few));
begin
    return query
    select unnest(concept_ids), unnest(term_ids), score, null::double precision, null, null::text[]
    from (
        select e.concept_ids, e.term_ids,
               case metric when 'l2' then 1 / (1 + (e.embedding <-> point)) else 1 - (e.embedding <=> point) end
                   as score
        from (
            select concept_ids, term_ids, embedding from scope_embedding
            where copied is not null and release_id = space.release_id and scope = copied and model_id = space.id
            union all
            select concept_ids, term_ids, embedding from _embeddings_of(space.release_id, space.id, few)
            where copied is null and few is not null
            union all
            select concept_ids, term_ids, embedding from _embedding
            where few is null and release_id = space.release_id and model_id = space.id
              and (allowed is null or allowed @> any (concept_ids))
        ) as e
        order by score desc, e.concept_ids
        limit most
    ) as near;
end
$$;
