-- The terms of exactly the nearest `most` vectors. `few`, where given, lists the allowed concepts.
create or replace function _scan_exactly(
    space stored_model, embedding halfvec, allowed int4multirange, few integer[], most integer, metric text
)
returns setof _candidate_row
language plpgsql stable rows 40 as $$
declare
    score text := case metric when 'l2' then '1 / (1 + (embedding <-> $4))' else '1 - (embedding <=> $4)' end;
    vectors text := case when few is not null then _vectors_of(space) else format(
        'select * from %I where release_id = $1 and model_id = $2 and ($5 is null or $5 @> any (concept_ids))',
        space.name || '_embedding') end;
begin
    return query execute format($query$
        select unnest(concept_ids), unnest(term_ids), score, null::double precision, null, null::text[]
        from (
            select concept_ids, term_ids, %s as score from (%s) as allowed order by score desc, concept_ids limit $6
        ) as near
    $query$, score, vectors)
    using space.release_id, space.id, few, embedding, allowed, most;
end
$$;
