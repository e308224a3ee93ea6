-- `search` among the allowed concepts.
create or replace function _search(release integer, typed text, k integer, allowed int4multirange)
returns setof _search_row
language plpgsql stable parallel safe rows 10 as $$
declare
    wanted text := normalise(_checked_length(typed));
    query tsquery := (select string_agg(distinct format('%L:*', word), '&') from unnest(_words(wanted)) as word);
    most integer := 60 + 4 * _checked_k(k);
    hits stored_term[];
begin
    if query is null then
        return;
    end if;
    loop
        hits := array(select t from _shortest_terms(release, query, allowed, most) t);
        exit when cardinality(hits) < most or (select count(distinct concept_id) from unnest(hits)) >= k;
        most := most * 4;
    end loop;

    return query
    with scored as (
        select t.concept_id, t.term, t.id,
               case when t.normalised = wanted then 0
                    when t.normalised ^@ wanted then 1
                    else 2 end as tier
        from unnest(hits) t
    ), best as (
        select * from (select distinct on (concept_id) * from scored order by concept_id, tier, id) as own
        order by tier, id
        limit k
    )
    select (row_number() over (order by best.tier, best.id))::integer,
           c.code, c.name, c.semantic_tag, c.hierarchy, best.term
    from best
    join stored_concept c on c.release_id = release and c.id = best.concept_id
    order by 1;
end
$$;
