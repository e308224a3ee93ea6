-- The rows of a set of concepts, in the order of their ids: depth first down the hierarchy.
create or replace function _ecl_concepts(release integer, concepts int4multirange)
returns setof _concept_row
language plpgsql stable parallel safe
set enable_seqscan = off set enable_bitmapscan = off as $$
declare
    ids integer[] := _ids(concepts);
begin
    return query
    select c.code, c.name, c.semantic_tag, c.hierarchy, c.active
    from stored_concept c
    where c.release_id = release and c.id = any (ids)
    order by c.id;
end
$$;
