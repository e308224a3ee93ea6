-- The terms of exactly the nearest `most` vectors. `few`, where given, lists the allowed concepts.
create or replace function _scan_exactly(
    space stored_model, embedding halfvec, allowed int4multirange, few integer[], most integer, metric text
)
returns setof _candidate_row
language plpgsql stable rows 40
set enable_seqscan = off as $$
begin
    return query execute format($query$
        select unnest(concept_ids), unnest(term_ids), score, null::double precision, null, null::text[]
        from (
            select e.concept_ids, e.term_ids, %2$s as score
            from %1$I e
            where e.release_id = $1 and e.model_id = $2 and %3$s
            order by score desc, e.concept_ids
            limit $6
        ) as near
    $query$,
        space.name || '_embedding',
        case metric when 'l2' then '1 / (1 + (e.embedding <-> $3))' else '1 - (e.embedding <=> $3)' end,
        -- In a subquery, so that the planner does not weigh every id.
        case when few is not null then 'e.concept_ids && (select $5)'
             else '($4 is null or $4 @> any (e.concept_ids))' end)
    using space.release_id, space.id, embedding, allowed, few, most;
end
$$;
