-- The shortest terms that match a query, among the allowed concepts.
create or replace function _shortest_terms(release integer, query tsquery, allowed int4multirange, most integer)
returns setof stored_term
language plpgsql stable parallel safe
set enable_seqscan = off as $$
declare
    few integer[] := _ids_if_few(allowed, 2000);
    hits stored_term[];
begin
    -- A letter or two start thousands of words, whose index entries take longer to read than the first terms.
    if allowed is null and query::text ~ '^''.{1,3}'':\*$' then
        hits := array(
            select t from stored_term t
            where t.release_id = release and t.id < 10000 and ts_match_vq(t.words, query)
            order by t.id
            limit most);
    end if;

    if cardinality(hits) = most then
        return query select * from unnest(hits);
    elsif few is not null then
        return query
        select t.* from stored_term t
        where t.release_id = release and t.concept_id = any (few) and ts_match_vq(t.words, query)
        order by t.id + 0
        limit most;
    else
        -- Terms are stored shortest first and a bitmap scan reads in that order, so it can stop early.
        return query
        select t.* from stored_term t
        where t.release_id = release and t.words @@ query and (allowed is null or t.concept_id <@ allowed)
        limit most;
    end if;
end
$$;
