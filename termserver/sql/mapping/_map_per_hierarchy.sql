-- `map_per_hierarchy` among the allowed concepts.
create or replace function _map_per_hierarchy(model stored_model, phrase text, n integer, allowed int4multirange)
returns setof _hierarchy_match_row
language plpgsql stable rows 20 as $$
declare
    embedding halfvec;
    ranked _candidate_row[];
begin
    n := _checked_k(n);
    if _is_too_long(phrase) then
        return query select m.*, 0 from _map(model, phrase, n, allowed) m;
        return;
    end if;
    embedding := _embed(model, phrase);
    ranked := array(select c from _map_by_similarity(model, phrase, embedding, 1000, allowed, 'cosine') c);
    return query
    with near as (
        select c.code, c.hierarchy
        from (select * from _nearest_terms(model, embedding, allowed, 1000, 1, 'cosine') limit 1000) t
        join stored_concept c on c.release_id = model.release_id and c.id = t.concept_id
    ), counted as (
        select hierarchy, count(*)::integer as terms from near group by hierarchy
    ), placed as (
        select m.*, row_number() over (partition by m.hierarchy order by m.rank) as place,
               min(m.rank) over (partition by m.hierarchy) as best_rank
        from _matches(model.release_id, ranked) m
        where m.rank = 1 or m.score = 1 or m.concept_code in (select code collate "default" from near)
    )
    select (row_number() over (order by p.best_rank, p.place))::integer, p.concept_code, p.concept_name,
           p.hierarchy, p.matched_term, p.score, p.confidence, p.decision, p.flags, p.release,
           coalesce(counted.terms, 0)
    from placed p
    left join counted on counted.hierarchy is not distinct from p.hierarchy
    where p.place <= n
    order by 1;
end
$$;
