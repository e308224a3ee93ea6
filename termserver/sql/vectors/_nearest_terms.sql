-- The allowed terms nearest to a point, best first: those of `vectors` distinct vectors, and of more where
-- that is what it takes to reach `concepts` different concepts.
create or replace function _nearest_terms(
    model stored_model, embedding halfvec, allowed int4multirange, vectors integer, concepts integer, metric text
)
returns table (concept_id integer, term_id integer, score double precision)
language plpgsql stable rows 40 as $$
declare
    space stored_model := _space(model);
    few integer[] := _few_ids(allowed);
    most integer := greatest(vectors, concepts);
    widest constant integer := 1000;  -- pgvector's limit on a search of the index.
    is_exact boolean := few is not null or metric <> 'cosine' or most > widest;
    hits _candidate_row[];
begin
    -- A zero vector's cosine is NaN, which PostgreSQL ranks above every number.
    if embedding is null or l2_norm(embedding) = 0 then
        return;
    end if;
    loop
        if is_exact then
            hits := array(select h from _scan_exactly(space, embedding, allowed, few, most, metric) h);
        else
            hits := array(select h from _scan_index(space, embedding, allowed, most, greatest(most, 100)) h);
        end if;
        exit when concepts = 1 and allowed is null and hits <> '{}';
        exit when concepts <= (
            select count(distinct h.concept_id) from unnest(hits) h where allowed is null or h.concept_id <@ allowed);
        exit when is_exact and cardinality(hits) < most;
        is_exact := is_exact or cardinality(hits) < most or most * 4 > widest;
        most := most * 4;
    end loop;

    return query
    select h.concept_id, h.term_id, h.score
    from unnest(hits) h
    where allowed is null or h.concept_id <@ allowed
    order by h.score desc, h.concept_id, h.term_id;
end
$$;
