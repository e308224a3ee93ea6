-- The best k concepts for a model that does not judge its answers: exact names, then the nearest vectors.
create or replace function _map_by_similarity(
    model stored_model, phrase text, embedding halfvec, k integer, allowed int4multirange, metric text
)
returns setof _candidate_row
language plpgsql stable rows 5 as $$
begin
    return query
    with found as (
        select e.concept_id, e.term_id, 1.0::double precision as score, 0 as tier, e.ordinality
        from _exact_terms(model.release_id, phrase, allowed) with ordinality e
        union all
        select n.concept_id, n.term_id, n.score, 1, n.ordinality
        from _nearest_terms(model, embedding, allowed, 40, k, metric) with ordinality n
    )
    select best.concept_id, best.term_id, best.score, null::double precision, 'review', '{uncalibrated}'::text[]
    from (select distinct on (concept_id) * from found order by concept_id, tier, ordinality) as best
    order by best.tier, best.ordinality
    limit k;
end
$$;
